"""General rules for neurons and networks."""
