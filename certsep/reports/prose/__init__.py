"""A report's words and formulas, free of any output format."""
