"""What holds only for the paper's factor."""
