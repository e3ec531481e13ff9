"""The content of a written proof, a section to a file."""
