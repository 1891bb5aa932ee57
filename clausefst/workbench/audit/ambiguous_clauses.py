"""Finds clauses that show an ambiguity within the frames that their verbs take."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from clausefst.engine.analysis.found import Reading
from clausefst.lexicon.words import Word
from clausefst.memo import Memo
from clausefst.model.inventory import Frame
from clausefst.workbench.tracing.clauses import Tracer

_OTHER_VERBS, _OWN_ROWS, _FRAME_PAIRS = 8, 6, 6

Values = list[int]


class AmbiguousClauses:
    def __init__(self, tracer: Tracer, verbs: Sequence[Word]) -> None:
        self._grammar = tracer.grammar
        inventory = self._inventory = tracer.compiled.inventory
        members = (at + side for at in inventory.places for side in (0, 1))
        self._objects = {*inventory.arguments.values(), *members}
        self._takers: Memo[tuple[Frame, Frame], list[Word]] = Memo(
            lambda frames: list(
                islice((verb for verb in verbs if all(map(verb.takes, frames))), _OTHER_VERBS)
            )
        )
        self._own_rows: Memo[str, list[Values]] = Memo(self._some_rows)

    def of(self, verb: Word, texts: Iterable[str], variable: int) -> Iterator[tuple[set[int], str]]:
        """Clauses like these of the verb, each with the several values that analysis finds."""
        for text in texts:
            for other, clause in self._alike(verb, text, variable):
                readings = self._grammar.analyze(clause, guess=not other.listed)
                values = {bundle[variable] for bundle in self._bundles(other, readings)}
                if len(values) > 1:
                    yield values, clause

    def _alike(self, verb: Word, text: str, variable: int) -> Iterator[tuple[Word, str]]:
        """The text itself, then with the verb's own objects, then with verbs that take its own."""
        yield verb, text
        say = self._grammar.generator.say
        bundles = self._bundles(verb, self._grammar.analyze(text) + self._grammar.guesses(text))
        for row in self._own_rows[verb.lemma] if bundles and variable not in self._objects else ():
            values = [(row if at in self._objects else bundles[0])[at] for at in range(len(row))]
            yield from ((verb, clause) for clause in say(verb, values))
        pairs = {
            (self._frame(first), self._frame(second)): first
            for first in bundles
            for second in bundles
            if first[variable] < second[variable]
        }
        served = (pair for pair in pairs.items() if self._takers[pair[0]])
        for frames, values in islice(served, _FRAME_PAIRS):
            for other in self._takers[frames]:
                yield from ((other, clause) for clause in say(other, values))

    def _bundles(self, verb: Word, readings: Iterable[Reading]) -> list[Values]:
        own = (
            self._grammar.bundles.exact(at.features) for at in readings if at.lemma == verb.lemma
        )
        return list(filter(None, own))

    def _frame(self, values: Values) -> Frame:
        return tuple(sorted(self._inventory.frame_of(values)))

    def _some_rows(self, lemma: str) -> list[Values]:
        frames = self._grammar.frames(lemma)
        if not frames:
            return []
        table = self._grammar.table(lemma, min(frames, key=len))
        count = table.count()
        rows = table.rows_at(range(0, count, count // _OWN_ROWS + 1))
        return list(filter(None, (self._grammar.bundles.exact(row.features) for row in rows)))
