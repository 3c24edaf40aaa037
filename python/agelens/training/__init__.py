"""Word vectors from Wikipedia or any other text: clean, select, train."""
