"""The word layer: the lexicon, and the rules that realize each cell."""
