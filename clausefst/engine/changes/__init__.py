"""Changes some features of a sentence, and keeps the rest as it was written."""
