"""Checking ads that have no callbacks."""
