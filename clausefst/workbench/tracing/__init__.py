"""Which rows of a grammar give a clause or a word form."""
