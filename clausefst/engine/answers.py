"""The answers to rows of queries, as text."""

from collections.abc import Callable, Sequence
from itertools import compress

from clausefst.engine.analysis.diagnosis import Diagnosis
from clausefst.engine.analysis.found import Reading
from clausefst.engine.analysis.sentences import Sentences
from clausefst.engine.generator import Generator
from clausefst.errors import NoAnswer
from clausefst.lexicon.vocabulary import Vocabulary
from clausefst.model.bundles import BundleReader

Answer = tuple[str, bool]  # alternatives joined by ||, and whether they rest on a guess


class Inflection:
    def __init__(self, generator: Generator, vocabulary: Vocabulary, every: bool) -> None:
        self._generator, self._word, self._every = generator, vocabulary.word, every
        self._learned = vocabulary.maker.learns

    def clauses(self, lemma: str, features: str) -> tuple[list[str], bool]:
        verb = self._word(lemma)
        clauses, known = self._generator.answer(verb, features, self._every)
        if known and self._learned:
            known = not self._generator.needs_learned_form(verb, features)
        return clauses, not known

    def answer(self, lemma: str, features: str) -> Answer:
        clauses, guess = self.clauses(lemma, features)
        return "||".join(clauses), guess

    def of_readings(self, readings: list[Reading], features: str) -> tuple[list[str], bool]:
        """The preferred clause of the first verb that can have these features, or all."""
        found: list[str] = []
        guess, failure = False, None
        for lemma in dict.fromkeys([reading[0] for reading in readings]):
            try:
                clauses, guessed = self.clauses(lemma, features)
            except NoAnswer as error:
                failure = failure or error
                continue
            if not self._every:
                return clauses, guessed or readings[0][2]
            guess = guess or guessed
            found += clauses
        if not found:
            raise failure or NoAnswer("there is no reading", "no reading")
        return list(dict.fromkeys(found)), guess or readings[0][2]


class Analysis:
    def __init__(
        self,
        sentences: Sentences,
        diagnosis: Diagnosis,
        bundles: BundleReader,
        is_bundle: Callable[[Reading, str], bool | None],
        guess: bool,
        every: bool,
    ) -> None:
        self._sentences, self._diagnosis, self._bundles = sentences, diagnosis, bundles
        self._is_bundle, self._guess, self._every = is_bundle, guess, every

    def answer(self, clause: str) -> Answer:
        readings = self._sentences.analyze(clause, self._guess, self._every)
        if not readings:
            raise self._diagnosis.why_unread(clause, self._guess)
        best = readings[0]  # a named tuple is slow to unpack
        if self._every and len(readings) > 1:
            return "||".join([f"{each[0]} {each[1]}" for each in readings]), best[2]
        return f"{best[0]} {best[1]}", best[2]

    def best(self, clause: str) -> Reading:
        readings = self._sentences.analyze(clause, self._guess, False)
        if not readings:
            raise self._diagnosis.why_unread(clause, self._guess)
        return Reading(*readings[0])

    def readings(self, clause: str, source: str | None) -> list[Reading]:
        """Those that fit the source's features. NoAnswer says why if there are none."""
        readings = everything = self._sentences.analyze(clause, self._guess, True)
        if not everything:
            raise self._diagnosis.why_unread(clause, self._guess)
        if source is not None:
            source = self._bundles.in_tags(source)
            readings = self._fitting(everything, source)
            if self._guess and not readings:
                readings = self._fitting(self._sentences.guesses(clause), source)
        if not readings:
            raise NoAnswer(
                f"{clause!r} is not {source}; it reads as {everything[0].features}",
                "the clause does not have the source features",
            )
        return readings

    def _fitting(self, readings: list[Reading], source: str) -> list[Reading]:
        if same := [reading for reading in readings if reading[1] == source]:
            return same
        verdicts = [self._is_bundle(reading, source) for reading in readings]
        if None not in verdicts:
            return list(compress(readings, verdicts))
        meant = [{option.value for option in options} for options in self._bundles.read(source)]
        exact = self._bundles.exact
        return [at for at in readings if all(map(set.__contains__, meant, exact(at[1]) or [-1]))]


class Reinflection:
    def __init__(self, analysis: Analysis, inflection: Inflection) -> None:
        self._analysis, self._inflection = analysis, inflection

    def clauses(self, source: str, clause: str, features: str) -> tuple[list[str], bool]:
        readings = self._analysis.readings(clause, source.strip() or None)
        return self._inflection.of_readings(readings, features)

    def answer(self, source: str, clause: str, features: str) -> Answer:
        clauses, guess = self.clauses(source, clause, features)
        return "||".join(clauses), guess


class Answered:
    """The answers to a run of lines. A blank line has none, and a failed one an empty one."""

    def __init__(
        self,
        answer: Callable[..., Answer | NoAnswer],
        lines: list[str],
        columns: Sequence[int],
        missing: frozenset[str],
    ) -> None:
        self.answers: list[str | None] = []
        self.failures: dict[int, NoAnswer] = {}  # by line, counted from 0
        self.guesses: list[int] = []
        self._answer_all(answer, lines, list(columns), missing)

    def _answer_all(
        self,
        answer: Callable[..., Answer | NoAnswer],
        lines: list[str],
        columns: list[int],
        missing: frozenset[str],
    ) -> None:
        width, longest = max(columns) + 1, max(map(len, missing))
        for line in lines:
            text = None
            if line and not line.isspace():
                try:
                    is_cell = len(columns) == width == 1 and "\t" not in line
                    if is_cell and (len(line) > longest or line not in missing):
                        found = answer(line)
                    else:
                        found = answer(*_cells(line, columns, width, missing))
                except NoAnswer as failure:
                    found = failure.with_traceback(None)
                if isinstance(found, tuple):
                    text, guess = found
                    if guess:
                        self.guesses.append(len(self.answers))
                else:  # returned, where raising it would take too long
                    text, self.failures[len(self.answers)] = "", found
            self.answers.append(text)

    def after(self, lines: list[str]) -> str:
        """Each line, with its answer after a tab."""
        pieces: list[str] = []
        for at in range(len(lines)):
            if (answer := self.answers[at]) is not None:
                pieces.extend([lines[at], "\t", answer, "\n"])
        return "".join(pieces)

    def records(
        self, lines: list[str], columns: Sequence[int], known: str, guessed: str
    ) -> list[Sequence[str]]:
        """The cells of each line that were read, its answer, and a status or a failure's cause."""
        statuses = dict.fromkeys(self.guesses, guessed)
        statuses.update([(at, failure.cause) for at, failure in self.failures.items()])
        records: list[Sequence[str]] = []
        for at in range(len(lines)):
            if (answer := self.answers[at]) is not None:
                row = lines[at].split("\t")
                record = [row[column] if column < len(row) else "" for column in columns]
                record.append(answer)
                record.append(statuses.get(at, known))
                records.append(record)
        return records


def _cells(line: str, columns: list[int], width: int, missing: frozenset[str]) -> list[str]:
    row = line.split("\t")
    if len(row) < width:
        raise NoAnswer(f"expected {width} columns separated by tabs", "too few columns")
    cells = [row[column] for column in columns]
    for cell in cells:
        if cell in missing:
            raise NoAnswer("a cell has the marker of a missing value", "missing value")
    return cells
