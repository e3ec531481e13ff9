"""How people spell numbers, directions, claims and networks."""
