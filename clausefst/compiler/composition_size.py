"""How large a composition would be, found without building it.

OpenFst cannot be stopped once it has begun to compose, not even by Ctrl-C.
"""

import numpy as np
from numpy.typing import NDArray

from clausefst.model.machine import EPSILON, Machine

Numbers = NDArray[np.int64]
_LABELS = 1 << 21


def fits(first: Machine, second: Machine, most_states: int, most_arcs: int, tight: bool) -> bool:
    """Walks the pairs of states breadth first. `tight` is as in `fst.compose_tightly`."""
    offsets, written, targets = (
        np.array(each, np.int64) for each in (first.offsets, first.outputs, first.targets)
    )
    sources = np.repeat(np.arange(second.size), np.diff(second.offsets))
    keys = sources * _LABELS + second.inputs
    order = np.argsort(keys)
    keys, onward = keys[order], np.array(second.targets, np.int64)[order]
    waits = np.full(second.size, not tight)
    waits[sources[np.array(second.inputs) != EPSILON]] = waits[list(second.finals)] = True

    seen = fresh = {first.start * second.size + second.start}
    while fresh:
        ones, others = np.divmod(np.fromiter(fresh, np.int64), second.size)
        fans = offsets[ones + 1] - offsets[ones]
        if len(seen) > most_states or fans.sum() > most_arcs:
            return False
        arcs, beside = _ranges(offsets[ones], fans), np.repeat(others, fans)
        silent = written[arcs] == EPSILON
        alone = silent & waits[beside]
        # `second` reads what an arc of `first` wrote, or reads nothing while `first` stays.
        after = np.concatenate([targets[arcs[~silent]], ones])
        sought = np.concatenate([(beside * _LABELS + written[arcs])[~silent], others * _LABELS])
        starts = np.searchsorted(keys, sought)
        counts = np.searchsorted(keys, sought, "right") - starts
        most_arcs -= int(counts.sum() + alone.sum())
        if most_arcs < 0:
            return False
        together = np.repeat(after, counts) * second.size + onward[_ranges(starts, counts)]
        apart = targets[arcs[alone]] * second.size + beside[alone]
        fresh = {*together.tolist(), *apart.tolist()} - seen
        seen |= fresh
    return True


def _ranges(starts: Numbers, lengths: Numbers) -> Numbers:
    """The numbers of all these ranges, one range after another."""
    return np.repeat(starts - np.cumsum(lengths) + lengths, lengths) + np.arange(lengths.sum())
