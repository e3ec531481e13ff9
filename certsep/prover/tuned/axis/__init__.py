"""One integral by the rule of L37, to many digits or with many coordinates."""
