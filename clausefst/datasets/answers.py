"""The question that drawn cells make for each task, and its answers."""

from collections.abc import Sequence

from clausefst.datasets import mrl
from clausefst.datasets.verb_tables import DrawnRows
from clausefst.engine.analysis.found import Reading
from clausefst.errors import NoAnswer
from clausefst.grammar import Grammar


def question(task: mrl.MrlTask, cells: DrawnRows) -> tuple[str, ...]:
    first, last = cells[0], cells[-1]
    if task is mrl.REINFLECTION:
        return first.features, first.clause, last.features
    return (first.lemma, first.features) if task is mrl.INFLECTION else (first.clause,)


def answer(task: mrl.MrlTask, cells: DrawnRows) -> str:
    lemma, clause, features = cells[-1]
    return f"{lemma} {features}" if task is mrl.ANALYSIS else clause


class ValidAnswers:
    """An answer is valid if some listed verb's table, with its alternatives, has it."""

    def __init__(self, grammar: Grammar, frames: Sequence[str] | None) -> None:
        self._grammar = grammar
        self._inventory = grammar.compiled.inventory
        self._named = {tuple(sorted(self._inventory.read_frame(at))) for at in frames or ()}

    def joined(self, task: mrl.MrlTask, cells: DrawnRows) -> str:
        """The drawn answer comes first."""
        source, target = cells[0], cells[-1]
        if task is mrl.ANALYSIS:
            readings = self._readings(source.clause)
            others = [
                f"{at.lemma} {at.features}"
                for at in readings
                if (at.lemma, at.features) != (source.lemma, source.features)
                and self._gives(at, source.clause)
            ]
        else:
            others = self._grammar.inflect_all(target.lemma, target.features)
        if task is mrl.REINFLECTION:
            for reading in self._readings(source.clause):
                namesake = reading.lemma != source.lemma and reading.features == source.features
                if namesake and self._gives(reading, source.clause):
                    others = others + self._clauses(reading.lemma, target.features)
        return mrl.OR.join(dict.fromkeys([answer(task, cells), *others]))

    def _readings(self, clause: str) -> list[Reading]:
        """A named frame counts for every verb, whether or not it lists it."""
        grammar = self._grammar
        return grammar.analyze(clause) + (grammar.guesses(clause) if self._named else [])

    def _gives(self, reading: Reading, clause: str) -> bool:
        return clause in self._clauses(reading.lemma, reading.features)

    def _clauses(self, lemma: str, features: str) -> list[str]:
        """None in a frame that the verb does not have, though the grammar would inflect it."""
        grammar = self._grammar
        values = grammar.bundles.exact(features)
        frame = tuple(sorted(self._inventory.frame_of(values))) if values else ()
        own = {tuple(sorted(at)) for at in grammar.vocabulary.word(lemma).frames}
        if self._inventory.cases and frame not in own and frame not in self._named:
            return []
        try:
            return self._grammar.inflect_all(lemma, features)
        except NoAnswer:
            return []
