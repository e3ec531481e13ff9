"""The midpoint rule on the real axis, with its nodes in arrays, for many unequal coordinates."""
