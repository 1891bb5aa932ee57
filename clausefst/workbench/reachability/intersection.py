"""Runs a machine over the text of every clause, as it is before the rewrites."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from clausefst.lexicon.verb_kinds import EVERY_KIND
from clausefst.lexicon.words import Word
from clausefst.model.rewriter import Pairs, Rewriter
from clausefst.model.slots import Slot
from clausefst.model.tokens import Act, Token
from clausefst.workbench.reachability.traversal import EXAMPLES, Arrival, Traversal
from clausefst.workbench.reachability.verbs import VerbsByKind


class Run(NamedTuple):
    states: frozenset[int]  # of the machine
    stuck_at: Token | None = None  # what it cannot read from there


class Intersection:
    """In a slot, verbs whose forms lead between the same states of the machine count as one."""

    def __init__(
        self,
        traversal: Traversal,
        by_kind: VerbsByKind,
        slots: dict[int, Slot],
        machine: Rewriter,
        with_accepted: bool,
    ) -> None:
        self._traversal, self._machine = traversal, machine
        self._kinds: dict[int, dict[Pairs, int]] = {number: {} for number in slots}
        self._verbs: dict[int, list[tuple[Word, int]]] = {}
        for verb, kinds in by_kind.members:
            forms, accepted = verb.forms, verb.accepted if with_accepted else {}
            for number, slot in slots.items():
                if texts := slot.texts(forms) + slot.texts(accepted):
                    spelt = [at for text in texts for at in machine.spellings(text).values()]
                    pairs = spelt[0] if len(spelt) == 1 else frozenset().union(*spelt)
                    known = self._kinds[number]
                    if new := kinds & ~known.get(pairs, 0):
                        known[pairs] = known.get(pairs, 0) | new
                        self._verbs.setdefault(number, []).append((verb, new))

    def ends(self) -> Iterator[tuple[Arrival[Run], bool]]:
        """Each place where a run ends or is stuck, and whether the machine accepts there."""
        machine = self._machine.machine
        start = Run(frozenset(state for _, state in self._machine.closures[machine.start]))
        for arrival in self._traversal.arrivals(start, self._read):
            states, stuck_at = arrival.reading
            if stuck_at or arrival.state in self._traversal.machine.finals:
                arrival.ends = True
                yield arrival, not (stuck_at or machine.finals.isdisjoint(states))

    def examples(
        self, arrivals: Sequence[Arrival[Run]], count: int = EXAMPLES
    ) -> Iterator[tuple[Word, list[int]]]:
        """About `count` bundles through these arrivals, each with the verbs that differ there."""
        for values, slot, kind in self._traversal.examples(arrivals, count):
            verbs = self._verbs.get(slot, ())
            yield from ((verb, values) for verb, kinds in verbs if kinds >> kind & 1)

    def _read(self, run: Run, token: Token) -> Iterator[tuple[Run, int]]:
        states, moves = run.states, self._machine.moves
        stuck = Run(states, token)
        if token.act is Act.TEXT:
            for letter in token.text:
                states = frozenset(end for at in states for _, end in moves[at, letter])
            yield Run(states) if states else stuck, EVERY_KIND
        elif token.act is Act.SLOT:
            for pairs, kinds in self._kinds[token.number].items():
                after = frozenset(end for at, end in pairs if at in states)
                yield Run(after) if after else stuck, kinds
