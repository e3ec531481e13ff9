"""The midpoint rule on any line, in balls."""
