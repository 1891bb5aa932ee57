"""Finds the verb that a lemma names, listed or not."""

import unicodedata
from array import array
from collections.abc import Callable
from functools import cached_property
from math import inf
from typing import NamedTuple

from clausefst.errors import NoAnswer
from clausefst.lexicon.spellings import SpellingIndex
from clausefst.lexicon.word_maker import WordMaker
from clausefst.lexicon.words import Lexicon, PackedWords, Word
from clausefst.memo import Memo
from clausefst.model.compiled import Compiled
from clausefst.readers.skips import Skipped
from clausefst.text import OTHER, clean, describe, folded, nfd, straighten, without_accents


class ListedWords(NamedTuple):
    """Those of the lexicon, the word tables and the frames file."""

    words: PackedWords
    aliases: dict[str, int]  # the lexicon's own spellings, where users see others
    defaults: "array[int]"  # the verbs of a table that names none
    characters: str
    skipped: tuple[Skipped, ...]  # the rows of the files that went unused


class Vocabulary:
    def __init__(
        self,
        compiled: Compiled,
        maker: WordMaker,
        listed: ListedWords,
        index: Callable[[], SpellingIndex],
    ) -> None:
        self._compiled = compiled
        self._index = index
        self._characters = frozenset(listed.characters)
        self.maker = maker
        self.lexicon = Lexicon(listed.words, maker.rules)
        lemmas = self.lexicon.lemmas
        self.numbers = listed.aliases | dict(zip(lemmas, range(len(lemmas)), strict=True))
        self.least_weight = min(0.0, min(listed.words.weights, default=0.0))
        # The word that a lemma names. Raises NoAnswer, with the reason, for what is no lemma.
        self.word: Callable[[str], Word] = Memo(self._find, 50_000).__getitem__

    def check_characters(self, text: str) -> None:
        if character := self.foreign_character(text):
            language = self._compiled.language
            message = f"{describe(character)} is not a character of {language}, in {text!r}"
            raise NoAnswer(message, "unknown character")

    def foreign_character(self, text: str) -> str:
        """The first one, if there is any."""
        known = self._characters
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
        if self._open_lemmas:
            return ""
        head = self._compiled.words.kinship.split(lemma)[1]
        for word in dict.fromkeys([lemma, head]):
            if word in self.numbers:
                break
            if alike := self._by_plain_letters.get(without_accents(word)):
                return f"{word!r} is not listed; did you mean {' or '.join(alike)}?"
            # A listed verb with its clitic is a lemma, even if it is spelt like another's form.
            spelt = () if head in self.numbers else self._index().words_spelt(word)
            if verbs := {verb.rank: verb.lemma for verb, _, has_tail in spelt if not has_tail}:
                lemmas = map(verbs.__getitem__, sorted(verbs))
                return f"{word!r} is a form of {' or '.join(lemmas)}; give the lemma"
        return ""

    def guess_cost(self, lemma: str) -> float:
        """Infinite for a lemma that is not to be guessed."""
        conjugator = self.maker.conjugator
        cost = conjugator.shape_cost(lemma, by_head=" " not in lemma)
        if cost is None or "".join(conjugator.rules.kinship.split(lemma)[:3]) != lemma:
            return inf
        # "they loves" and "he tooks" are no clauses of new verbs "loves" and "took".
        if self._index().words_spelt(lemma) or self.foreign_character(lemma):
            return inf
        return inf if self.meant(lemma) else cost

    @cached_property
    def _by_plain_letters(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for lemma in self.numbers:
            found.setdefault(without_accents(lemma), []).append(lemma)
        return found

    def _cited_as(self, lemma: str) -> list[Word]:
        """The listed verbs whose dictionary form may be spelt so, though it never is written so."""
        found = {}
        for verb, only_accepted, _ in () if self._open_lemmas else self._index().words_spelt(lemma):
            if only_accepted and verb.is_cited_as(lemma):
                found[verb.rank] = verb
        return list(found.values())

    @cached_property
    def _open_lemmas(self) -> bool:
        """In a grammar of single words, those of any class may coincide."""
        inventory = self._compiled.inventory
        return self._compiled.ranking.open_lemmas or (
            inventory.subject is None and not inventory.cases
        )

    def _with_more_marks(self, lemma: str) -> list[str]:
        """The listed lemmas for which it may have been typed."""
        marks = self._compiled.ranking.omissions()
        if marks is None or self._compiled.ranking.open_lemmas:
            return []
        return [at for at in self._by_bare.get(marks.bare(lemma), ()) if marks.allows(lemma, at)]

    @cached_property
    def _by_bare(self) -> dict[str, list[str]]:
        marks, found = self._compiled.ranking.omissions(), dict[str, list[str]]()
        assert marks is not None
        for lemma in self.lexicon.lemmas:
            found.setdefault(marks.bare(lemma), []).append(lemma)
        return found

    def _as_typed(self, lemma: str) -> str:
        for proper, plain in self._compiled.ranking.typed.items():
            lemma = lemma.replace(proper, plain)
        return lemma

    def _could_have(self, character: str) -> bool:
        if self._compiled.words.decomposed and self._characters.issuperset(nfd(character)):
            return True
        return self._takes_any and character.isalpha() and _script(character) in self._scripts

    @cached_property
    def _takes_any(self) -> bool:
        """Unless `lemmas` names the alphabet, any letter of the grammar's script will do."""
        words = self._compiled.words
        matcher = words.shape_matcher
        return matcher is None or ord(OTHER) in words.matchers[matcher].inputs

    @cached_property
    def _scripts(self) -> set[str]:
        return {_script(character) for character in self._characters if character.isalpha()}

    def _find(self, typed: str) -> Word:
        if typed in self.numbers:
            return self.lexicon.word(self.numbers[typed])
        written = straighten(clean(typed), self._compiled.alphabet)
        lemma = folded(written, self._compiled.ranking.read_as)
        numbers = self.numbers
        for spelling in (written, lemma, lemma.lower()):
            if spelling in numbers:
                return self.lexicon.word(numbers[spelling])
        if not lemma:
            raise NoAnswer("the lemma is empty", "not a verb")
        for prefix in self._compiled.inventory.glossary.citation:
            rest = lemma[len(prefix) :] if lemma.lower().startswith(prefix) else ""
            if rest and (prefix.endswith(" ") or rest in numbers):
                return self.word(rest)
        alike = self._by_plain_letters.get(without_accents(lemma), ())
        if len(same := [at for at in alike if self._as_typed(at) == lemma.lower()]) == 1:
            return self.lexicon.word(numbers[same[0]])
        if len(cited := self._cited_as(lemma)) == 1:
            return cited[0]
        if len(fuller := self._with_more_marks(lemma)) == 1:
            return self.lexicon.word(numbers[fuller[0]])
        if fuller:
            raise NoAnswer(f"{lemma!r} may be {' or '.join(fuller)}; add its marks", "not a lemma")
        if problem := self.meant(lemma) or self.meant(lemma.lower()):
            raise NoAnswer(f"{problem} (--frames FILE can list a new verb)", "not a lemma")
        self.check_characters(lemma)
        if self.maker.conjugator.shape_cost(lemma) is None:
            language = self._compiled.language
            raise NoAnswer(
                f"{lemma!r} is not listed, and no {language} lemma looks like it", "not a verb"
            )
        return self.maker.make(lemma, {})


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]
