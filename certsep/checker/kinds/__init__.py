"""One module for each kind, whose `derive` proves its quantities. Each is imported on demand."""
