"""Sorts a grammar's verbs into the kinds that a traversal tells apart."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from itertools import permutations
from typing import Generic, TypeVar

from clausefst.errors import BundleError
from clausefst.lexicon.verb_kinds import VerbKind
from clausefst.lexicon.words import Word
from clausefst.model.inventory import Frame, Inventory
from clausefst.model.slots import Slot

H = TypeVar("H", bound=Hashable)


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
                VerbKind(frame, valency.profile_for(frame))
                for frame in frames or verb.frames or ((),)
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


class Fillers(Generic[H]):
    """For each slot, the ways in which verbs can behave there, and the kinds that have each."""

    def __init__(
        self, by_kind: VerbsByKind, slots: dict[int, Slot], behaviour: Callable[[Word, Slot], H]
    ) -> None:
        self.kinds: dict[int, dict[H, int]] = {slot: {} for slot in slots}
        self._verbs: dict[int, list[tuple[Word, int]]] = {slot: [] for slot in self.kinds}
        for verb, kinds in by_kind.members:
            for slot, known in self.kinds.items():
                way = behaviour(verb, slots[slot])
                if new := kinds & ~known.get(way, 0):
                    known[way] = known.get(way, 0) | new
                    self._verbs[slot].append((verb, new))

    def verbs(self, slot: int, kind: int) -> list[Word]:
        """One of this kind for each behaviour."""
        return [verb for verb, kinds in self._verbs.get(slot, ()) if kinds >> kind & 1]
