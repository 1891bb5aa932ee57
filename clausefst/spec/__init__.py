"""Reading grammar files into a checked set of definitions."""
