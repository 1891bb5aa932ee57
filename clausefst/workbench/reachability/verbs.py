"""Sorts a grammar's verbs into the kinds that a traversal tells apart."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import permutations

from clausefst.errors import BundleError
from clausefst.lexicon.verb_kinds import VerbKind
from clausefst.lexicon.words import Word
from clausefst.model.inventory import Frame, Inventory


def short_frames(inventory: Inventory) -> list[Frame]:
    """Every frame of up to two cases."""
    frames: dict[Frame, None] = {}
    for size in range(3):
        for cases in permutations(inventory.cases, size):
            with suppress(BundleError):
                frames[inventory.frame(cases)] = None
    return list(frames)


class VerbsByKind:
    """Each verb in these frames, or else in its own; one that lists none, as an intransitive."""

    def __init__(self, verbs: Sequence[Word], frames: Sequence[Frame] = ()) -> None:
        uses = {
            valency: [
                VerbKind(frame, valency.facts_in(frame)) for frame in frames or verb.frames or ((),)
            ]
            for valency, verb in {verb.valency: verb for verb in verbs}.items()
        }
        every = dict.fromkeys(kind for own in uses.values() for kind in own)
        self.kinds = sorted(every, key=lambda kind: len(kind.frame))
        bit = {kind: 1 << number for number, kind in enumerate(self.kinds)}
        masks = {at: sum({bit[kind] for kind in own}) for at, own in uses.items()}
        self.members = [(verb, masks[verb.valency]) for verb in verbs]

    def verbs(self, kind: int) -> Iterable[Word]:
        return (verb for verb, kinds in self.members if kinds >> kind & 1)
