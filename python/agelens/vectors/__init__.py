"""Word vectors: reading files, and the default table."""
