"""Finds the verb that a lemma names, listed or not."""

import unicodedata
from collections.abc import Callable
from functools import cached_property

from clausefst.errors import NoAnswer
from clausefst.lexicon.verbs import Verb, VerbMaker, unpack
from clausefst.loading.stock import Stock
from clausefst.memo import Memo
from clausefst.model.compiled import Compiled
from clausefst.text import OTHER, clean, describe, folded, straighten, without_accents


class Vocabulary:
    def __init__(
        self,
        compiled: Compiled,
        maker: VerbMaker,
        stock: Stock,
        with_form: Callable[[str], list[int]],
    ) -> None:
        """`with_form` gives the numbers of the listed verbs that have a form."""
        self._with_form = with_form
        self._compiled = compiled
        self.maker = maker
        self.stock = stock
        self.listed: Memo[int, Verb] = Memo(self.unpacked, 50_000)
        self.verbs: Memo[str, Verb] = Memo(self._find, 50_000)

    def unpacked(self, number: int) -> Verb:
        return unpack(self.stock.verbs[number])

    def check_characters(self, text: str) -> None:
        if character := self.foreign_character(text):
            language = self._compiled.language
            message = f"{describe(character)} is not a character of {language}, in {text!r}"
            raise NoAnswer(message, "unknown character")

    def foreign_character(self, text: str) -> str:
        """The first one, if there is any."""
        known = self.stock.characters
        if known.issuperset(text):
            return ""
        return next((at for at in text if at not in known and not self._could_have(at)), "")

    def foreign_letter(self, text: str) -> str:
        """The first letter of another script, or symbol that no word has, if there is any."""
        for at in text:
            if at.isalpha() and _script(at) not in self._scripts:
                return at
            if unicodedata.category(at)[0] in "SMC" and self.foreign_character(at):
                return at
        return ""

    def meant(self, lemma: str) -> str:
        """For an unlisted lemma that is a listed verb's form or misspelling, what is wrong."""
        inventory = self._compiled.inventory
        if inventory.subject is None and not inventory.cases:  # words of any class may coincide
            return ""
        if self._compiled.ranking.open_lemmas:
            return ""
        head = self._compiled.words.kinship.split(lemma)[1]
        for word in dict.fromkeys([lemma, head]):
            if word in self.stock.numbers:
                break
            if alike := self._by_plain_letters.get(without_accents(word)):
                return f"{word!r} is not listed; did you mean {' or '.join(alike)}?"
            # A listed verb with its clitic is a lemma, even if it is spelt like another's form.
            if head not in self.stock.numbers and (numbers := self._with_form(word)):
                lemmas = dict.fromkeys(self.listed[number].lemma for number in numbers)
                return f"{word!r} is a form of {' or '.join(lemmas)}; give the lemma"
        return ""

    @cached_property
    def _by_plain_letters(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for lemma in self.stock.numbers:
            found.setdefault(without_accents(lemma), []).append(lemma)
        return found

    def _as_typed(self, lemma: str) -> str:
        for proper, plain in self._compiled.ranking.typed.items():
            lemma = lemma.replace(proper, plain)
        return lemma

    def _could_have(self, character: str) -> bool:
        return self._takes_any and character.isalpha() and _script(character) in self._scripts

    @cached_property
    def _takes_any(self) -> bool:
        """Unless `lemmas` names the alphabet, any letter of the grammar's script will do."""
        words = self._compiled.words
        matcher = words.shape_matcher
        return matcher is None or ord(OTHER) in words.matchers[matcher].inputs

    @cached_property
    def _scripts(self) -> set[str]:
        return {_script(character) for character in self.stock.characters if character.isalpha()}

    def _find(self, typed: str) -> Verb:
        written = straighten(clean(typed), self._compiled.alphabet)
        lemma = folded(written, self._compiled.ranking.read_as)
        numbers = self.stock.numbers
        for spelling in (written, lemma, lemma.lower()):
            if spelling in numbers:
                return self.listed[numbers[spelling]]
        if not lemma:
            raise NoAnswer("the lemma is empty", "not a verb")
        alike = self._by_plain_letters.get(without_accents(lemma), ())
        if len(same := [at for at in alike if self._as_typed(at) == lemma.lower()]) == 1:
            return self.listed[numbers[same[0]]]
        if problem := self.meant(lemma) or self.meant(lemma.lower()):
            raise NoAnswer(f"{problem} (--frames FILE can list a new verb)", "not a lemma")
        self.check_characters(lemma)
        if self.maker.conjugator.shape_cost(lemma) is None:
            language = self._compiled.language
            raise NoAnswer(
                f"{lemma!r} is not listed, and no {language} lemma looks like it", "not a verb"
            )
        return self.maker.make(lemma, {})._replace(listed=False)


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]
