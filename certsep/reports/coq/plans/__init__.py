"""Untrusted: how Coq should compute each quantity. A poor plan can only make a proof fail."""
