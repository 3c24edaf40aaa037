"""Estimators: arrays and frames in and out."""
