"""Small kernels that analysis and generation share."""

from clausefst.runtime.bulk.arrays import Bundles, Lexicon
from clausefst.runtime.bulk.kernels import Array, kernel


@kernel
def frame_bits(bundles: Bundles, values: Array) -> int:
    """A bit for each case, or -1 if one stands twice or out of order."""
    frame = 0
    for variable in range(bundles.size):
        case = bundles.case_bits[variable, values[variable]]
        if frame & case:
            return -1
        frame |= case
    for at in range(1, len(bundles.places)):
        if 0 < values[bundles.places[at]] < values[bundles.places[at - 1]]:
            return -1
    return frame


@kernel
def find_use(lexicon: Lexicon, verb: int, frame: int) -> int:
    use = lexicon.use_offsets[verb]
    while lexicon.use_frames[use] != frame and lexicon.use_frames[use] >= 0:
        use += 1
    return int(use)
