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
    """A reading is valid if analysis gives it, or would if the named frames were every verb's."""

    def __init__(self, grammar: Grammar, frames: Sequence[str] | None) -> None:
        self._grammar = grammar
        self._named = {frozenset(grammar.compiled.inventory.read_frame(at)) for at in frames or ()}

    def joined(self, task: mrl.MrlTask, cells: DrawnRows) -> str:
        """The drawn answer comes first."""
        source, target = cells[0], cells[-1]
        if task is mrl.ANALYSIS:
            others = [f"{at.lemma} {at.features}" for at in self._readings(source.clause)]
        else:
            others = self._grammar.inflect_all(target.lemma, target.features)
        if task is mrl.REINFLECTION:
            for reading in self._readings(source.clause):
                if reading.lemma != source.lemma and reading.features == source.features:
                    others = others + self._clauses(reading.lemma, target.features)
        return mrl.OR.join(dict.fromkeys([answer(task, cells), *others]))

    def _readings(self, clause: str) -> list[Reading]:
        guesses = self._grammar.guesses(clause) if self._named else []
        named = (at for at in guesses if clause in self._clauses(at.lemma, at.features))
        return [*self._grammar.analyze(clause), *named]

    def _clauses(self, lemma: str, features: str) -> list[str]:
        """None in a frame that the verb does not have, though the grammar would inflect it."""
        verb, generator = self._grammar.word(lemma), self._grammar.generator
        try:
            frame = generator.frame_of(verb, features)
            is_valid = verb.listed and (verb.takes(frame) or frozenset(frame) in self._named)
            return generator.clauses(verb, features) if is_valid else []
        except NoAnswer:
            return []
