"""What a compiled grammar is: its features, slots and machines, and its file."""
