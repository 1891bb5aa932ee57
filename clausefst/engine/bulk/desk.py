"""Room to analyse one line."""

from typing import NamedTuple

import numpy as np

from clausefst.engine.bulk.arrays import Arrays
from clausefst.engine.bulk.bundles import TESTED
from clausefst.engine.bulk.kernels import Array
from clausefst.text import MAX_TEXT

MOST_READINGS = 512
VERB_OF, ORDER_OF, VALUES = range(3)  # the columns of a reading
# The entries of `terms`: the cost of the text itself, the cost from which readings are dropped,
# and how far above the best one that is.
SURCHARGE, BOUND, SLACK = range(3)


class Desk(NamedTuple):
    line: Array
    symbols: Array
    steps: Array
    forks: Array
    labels: Array
    values: Array
    terms: Array
    readings: Array
    costs: Array
    ranks: Array
    found: Array  # the number of readings


def furnish(arrays: Arrays) -> Desk:
    variables = arrays.bundles.size + arrays.lexicon.profiles.shape[1]
    return Desk(
        np.zeros(MAX_TEXT + 2, np.int32),
        np.zeros(MAX_TEXT + 2, np.int32),
        np.zeros(MAX_TEXT + 4, np.int32),
        np.zeros((MAX_TEXT + 4, 3), np.int32),
        np.zeros(len(arrays.automaton.offsets), np.int32),
        np.zeros(2 * variables + TESTED, np.int32),
        np.zeros(3),
        np.zeros((MOST_READINGS, VALUES + arrays.bundles.size), np.int32),
        np.zeros(MOST_READINGS),
        np.zeros(MOST_READINGS, np.int32),
        np.zeros(1, np.int64),
    )
