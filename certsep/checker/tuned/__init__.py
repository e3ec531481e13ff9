"""Methods that hold only for the paper's factor."""
