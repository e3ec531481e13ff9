"""What certsep asks of the machine: its floating-point modes, its cores and its files."""
