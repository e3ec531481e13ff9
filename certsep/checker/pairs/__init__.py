"""The pairs of distributions."""
