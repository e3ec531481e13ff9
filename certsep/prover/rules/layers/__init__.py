"""The gap of a network of three or more layers, as a sum over a product pair's centres (L46)."""
