"""The functions behind the public names. Each reads its input and calls one part."""
