"""Making and scoring data sets."""
