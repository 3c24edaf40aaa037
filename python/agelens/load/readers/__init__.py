"""One module for each kind of table. `kinds` lists them."""
