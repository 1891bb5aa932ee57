"""The word layer: cells, lexicon entries and conjugation."""
