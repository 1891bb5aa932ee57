"""Finds the verb that a lemma names, listed or not."""

import unicodedata
from functools import cached_property

from clausefst.compiler.compiled import Compiled
from clausefst.errors import NoAnswer
from clausefst.memo import Memo
from clausefst.runtime.stock import Stock
from clausefst.runtime.verbs import Verb, VerbMaker, unpack
from clausefst.text import OTHER, clean, describe, straighten


class Vocabulary:
    def __init__(self, compiled: Compiled, maker: VerbMaker, stock: Stock) -> None:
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
        lemma = straighten(clean(typed), self._compiled.alphabet)
        numbers = self.stock.numbers
        for spelling in (lemma, lemma.lower()):
            if spelling in numbers:
                return self.listed[numbers[spelling]]
        if not lemma:
            raise NoAnswer("the lemma is empty", "not a verb")
        self.check_characters(lemma)
        if self.maker.conjugator.shape_cost(lemma) is None:
            language = self._compiled.language
            raise NoAnswer(
                f"{lemma!r} is not listed, and no {language} lemma looks like it", "not a verb"
            )
        return self.maker.make(lemma, {})


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]
