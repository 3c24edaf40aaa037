"""Files in, Arrow out."""
