"""The product pair of any factor."""
