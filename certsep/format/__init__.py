"""Certificate types, exact numbers, and reading and writing files (docs/format.md)."""
