"""Reads the words that the index of forms lacks as they are typed."""

from collections.abc import Iterator
from math import inf
from typing import TYPE_CHECKING

from clausefst.engine.analysis.found import Reading
from clausefst.engine.analysis.typed import Typing
from clausefst.engine.word_analysis import listed_readings
from clausefst.errors import NoAnswer
from clausefst.lexicon.words import Word
from clausefst.loading.table_tags import LEMMA_ALONE, TableTags
from clausefst.model.entries import NO_ENTRY
from clausefst.model.slots import VERB

if TYPE_CHECKING:
    from clausefst.loading.runtime import Runtime

_LONGEST_GUESSED = 60
_BEST_GUESSES = 3


class UnlistedForms:
    def __init__(self, runtime: "Runtime") -> None:
        self._runtime, self._compiled = runtime, runtime.compiled
        self._typing, self._tags = Typing(runtime.compiled), TableTags(runtime.compiled)
        names = (name for name, each in runtime.compiled.classes.items() if each.open)
        self._open_classes = {at: self._tags.name(at, LEMMA_ALONE) == "NUM" for at in names}

    def read(self, word: str, guess: bool) -> tuple[list[Reading], str]:
        """The readings, or else why there are none."""
        try:
            spellings = self._typing.read(word).spellings
        except NoAnswer as error:
            return [], str(error)
        typed, index = spellings[0], self._runtime.forms
        spellings = [word, *spellings, *(typed[:1] + small[1:] for small in spellings[1:])]
        spellings = list(filter(None, dict.fromkeys(spellings)))
        found = [each for at in spellings for each in listed_readings(index, at)]
        if typed and not found:
            found = self._open(typed, guess) or self._clauses(typed)
        for spelling in spellings if guess and len(typed) <= _LONGEST_GUESSED else ():
            found = found or self._guesses(spelling)
        problem = f"the {self._compiled.language} grammar lists no word with the form {word!r}"
        return list(dict.fromkeys(found)), problem

    def _open(self, form: str, guess: bool) -> list[Reading]:
        """Out of a sentence, a capital is no sure sign of a name. Only a numeral is no guess."""
        found = []
        for name, is_sure in self._open_classes.items():
            if (guess or is_sure) and self._runtime.classes.shape_cost(name, form) not in (
                None,
                inf,
            ):
                found += self._readings(self._runtime.classes.made(name, form), form, not is_sure)
        return found

    def _clauses(self, word: str) -> list[Reading]:
        """A verb with its objects in one word has the tags of that clause."""
        readings = [] if " " in word else self._runtime.pronoun_clauses.analyze(word, False)
        statements = (at for at in readings if "Q" not in at.features.split(";"))
        return [at._replace(features="V;" + at.features.removeprefix("V;")) for at in statements]

    def _guesses(self, form: str) -> list[Reading]:
        """None for a listed word that is inflected as if it were regular, which is just wrong."""
        classes, found = self._runtime.classes, []
        for name, lemma in dict.fromkeys(self._lemmas(form)):
            maker = self._runtime.word_forms.makers[name]
            if classes.listed(name, lemma):
                if self._readings(maker.make(lemma, {lemma: NO_ENTRY}), form, True):
                    return []
            elif (cost := classes.guess_cost(name, lemma)) < inf:
                found.append(
                    ((cost, len(lemma)), self._readings(maker.make(lemma, {}), form, True))
                )
        found = sorted((each for each in found if each[1]), key=lambda each: each[0])
        return [reading for _, readings in found[:_BEST_GUESSES] for reading in readings]

    def _lemmas(self, form: str) -> Iterator[tuple[str, str]]:
        """The rules that run backwards give stems, to which the clause may add affixes."""
        parts = [form[:end] for end in range(len(form), 1, -1)]
        parts += [form[start:] for start in range(1, len(form) - 1)]
        for name in dict.fromkeys([VERB, *self._compiled.guessed_cells()]):
            cells = range(len(self._compiled.word_class(name).rules.cells))
            for part in parts:
                lemmas = self._runtime.lemmatizers[name].lemmas(part, cells)
                yield from ((name, lemma) for lemma in lemmas)

    def _readings(self, word: Word, form: str, guess: bool) -> list[Reading]:
        cells = (at for at, forms in self._runtime.word_forms.of(word).items() if form in forms)
        return [Reading(word.lemma, self._tags.name(word.word_class, at), guess) for at in cells]
