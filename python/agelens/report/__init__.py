"""The report, its figures and its tables, from a built warehouse."""
