"""The constants that the modules of the search share. Each compiles them as its own."""

ACCEPTED_COST = 1000.0  # puts readings that are only accepted after all others

# What a search is for. KNOWN readings have a listed verb in a frame that it takes, and DOUBTFUL
# ones are all others. With ANY_WORD it only asks where some verb could stand.
KNOWN, BEST_KNOWN, DOUBTFUL, ANY_WORD = range(4)

# The fields of an edge of the lattice. A word's edge has a port, and a second symbol for its exit.
# The detail is the place of its listings, the number of a tail, or the closing before an END.
SYMBOL, BIT, PORT, EXIT, TARGET, DETAIL, EDGE = range(7)
ANY_EXIT = -1

Span = tuple[int, int]  # of a text
# Sorts best first: the cost, the verb's rank and the bundle's; then the lemma, the features, the
# role and lemma of each other word, and the part of the cost that is for punctuation.
Scored = tuple[float, int, bytes, str, str, tuple[tuple[str, str], ...], float]
