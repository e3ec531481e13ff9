"""Verdicts on statements, about one d or about every d."""
