"""Claims: what they must look like, and their proofs from bounds on the quantities."""
