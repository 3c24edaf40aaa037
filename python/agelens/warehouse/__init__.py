"""Connecting to a warehouse, and reading it."""

from agelens.warehouse.connections import file_of, open_file
from agelens.warehouse.reading import Warehouse, users_query

__all__ = ["Warehouse", "file_of", "open_file", "users_query"]
