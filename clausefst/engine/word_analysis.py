"""Analysis of single words: a lemma, with the tags that a word table would give the form."""

from collections.abc import Callable

from clausefst.engine.analysis.found import Reading
from clausefst.errors import NoAnswer
from clausefst.lexicon.form_index import FormIndex

_REMEMBERED = 200_000  # a text repeats its words
_new = tuple.__new__  # several times as quick as a named tuple's constructor


class WordAnalysis:
    """The index answers for a word as it is listed, and `others` for any other."""

    def __init__(
        self, index: FormIndex, others: Callable[[str], tuple[list[Reading], str]], every: bool
    ) -> None:
        self._index, self._others, self._every = index, others, every
        self._answers: dict[str, tuple[str, bool] | NoAnswer] = {}

    def readings(self, word: str) -> list[Reading]:
        """Best first. NoAnswer says why if there are none."""
        if not word[:1].isupper() and (readings := listed_readings(self._index, word)):
            return readings
        readings, problem = self._others(word)
        if not readings:
            raise NoAnswer(problem, "unknown word")
        return readings.copy()

    def answer(self, word: str) -> tuple[str, bool] | NoAnswer:
        answer = self._answers.get(word)
        if answer is None:
            if len(self._answers) >= _REMEMBERED:
                self._answers.clear()
            try:
                answer = self._answer(word)
            except NoAnswer as failure:
                answer = failure.with_traceback(None)
            self._answers[word] = answer
        return answer

    def _answer(self, word: str) -> tuple[str, bool]:
        if not self._every and (keys := self._index.find(word)):
            return f"{self._index.lemma(keys[0])} {self._index.tags(keys[0])}", False
        readings = self.readings(word)[: None if self._every else 1]
        return "||".join([f"{each[0]} {each[1]}" for each in readings]), readings[0][2]


def listed_readings(index: FormIndex, form: str) -> list[Reading]:
    readings = [_new(Reading, (index.lemma(at), index.tags(at), False)) for at in index.find(form)]
    return list(dict.fromkeys(readings)) if len(readings) > 1 else readings
