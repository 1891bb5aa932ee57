"""The constants that the modules of the search share. Each compiles them as its own."""

ACCEPTED_COST = 1000.0  # puts readings that are only accepted after all others
ROUNDER = 2.0**30  # added and taken away, it evens out sums that were made in different orders

# What a search is for. KNOWN readings have a listed verb in a frame that it takes, and DOUBTFUL
# ones a listed verb otherwise. With ANY_WORD it only asks where some verb could stand.
KNOWN, BEST_KNOWN, DOUBTFUL, ANY_WORD, UNLISTED = range(5)

MOST_SEGMENTS = 300  # in one clause

Span = tuple[int, int]  # of a text
