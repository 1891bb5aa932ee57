"""The words of all classes, for the sentence network."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import accumulate
from math import inf

from clausefst.errors import NoAnswer, suggest
from clausefst.lexicon.spellings import PackedSpellings, Speller, SpellingIndex
from clausefst.lexicon.terminals import FIRST_WORD, word_speller
from clausefst.lexicon.vocabulary import ListedWords, Vocabulary
from clausefst.lexicon.word_maker import WordMaker
from clausefst.lexicon.words import Lexicon, Word
from clausefst.memo import Memo
from clausefst.model.compiled import Compiled
from clausefst.model.entries import NO_ENTRY, Facts
from clausefst.model.slots import VERB
from clausefst.text import clean, folded, straighten, without_accents


class WordClasses:
    def __init__(
        self,
        compiled: Compiled,
        verbs: Vocabulary,
        listed: Mapping[str, ListedWords],
        spellings: Callable[[], PackedSpellings],
    ) -> None:
        self._compiled, self._verbs, self._spellings = compiled, verbs, spellings
        self.declared, self.frame_rules = compiled.classes, verbs.maker.rules
        self.lists, self.lexicons = listed, {VERB: verbs.lexicon}
        self._numbers = {VERB: verbs.numbers}
        for name, each in listed.items():
            lemmas = self.lexicons.setdefault(name, Lexicon(each.words, self.frame_rules)).lemmas
            firsts = zip(reversed(lemmas), reversed(range(len(lemmas))), strict=True)
            self._numbers[name] = each.aliases | dict(firsts)
        self._starts = list(accumulate(map(len, self.lexicons.values()), initial=FIRST_WORD))
        self._makers: Memo[str, WordMaker] = Memo(lambda name: WordMaker(compiled, name))
        self._makers[VERB] = verbs.maker
        self._words: Memo[tuple[tuple[str, ...], str], list[Word]] = Memo(self._find, 50_000)

    def __len__(self) -> int:
        return self._starts[-1]

    def word(self, number: int) -> Word:
        """By its number in the index."""
        at = bisect_right(self._starts, number) - 1
        return list(self.lexicons.values())[at].word(number - self._starts[at])

    @cached_property
    def index(self) -> SpellingIndex:
        return SpellingIndex(self._spellings(), self)

    @cached_property
    def speller(self) -> Speller:
        return word_speller(self._compiled)

    def listed(self, name: str, lemma: str) -> Word | None:
        number = self._numbers[name].get(lemma)
        return None if number is None else self.lexicons[name].word(number)

    def _homographs(self, name: str, lemma: str) -> list[Word]:
        """The listed words with this lemma. `respell lemmas` may give several the same."""
        if (first := self._numbers[name].get(lemma)) is None:
            return []
        lexicon, end = self.lexicons[name], first + 1
        while end < len(lexicon) and lexicon.lemmas[end] == lemma:
            end += 1
        return list(map(lexicon.word, range(first, end)))

    def shape_cost(self, name: str, lemma: str) -> float | None:
        """None if no unlisted word of the class looks like this. Without `lemmas` none does."""
        if self.declared[name].rules.shape_plan is None:
            return None
        return self._makers[name].conjugator.shape_cost(lemma)

    def made(self, name: str, lemma: str, facts: Facts | None = None) -> Word:
        maker = self._makers[name]
        entry = maker.conjugator.entry(lemma)
        return maker.make(
            lemma, {lemma: entry._replace(facts=entry.facts | facts)} if facts else {}
        )

    def regular(self, name: str, lemma: str) -> Word:
        """As if the lexicon said nothing of it."""
        return self._makers[name].make(lemma, {lemma: NO_ENTRY})

    def guess_cost(self, name: str, lemma: str) -> float:
        """Infinite for a lemma that is not to be guessed."""
        if name == VERB:
            return self._verbs.guess_cost(lemma)
        cost = self.shape_cost(name, lemma)
        if cost is None or self._verbs.foreign_character(lemma) or self.meant((name,), lemma):
            return inf
        return cost

    def is_known(self, word: Word) -> bool:
        return word.listed or (word.word_class != VERB and self.declared[word.word_class].open)

    def cell_name(self, name: str, cell: int) -> str:
        return self._compiled.word_class(name).rules.cells.name(cell)

    def words(self, names: tuple[str, ...], lemma: str) -> list[Word]:
        """Those of these classes that a lemma may name. NoAnswer says why if there is none."""
        return self._words[names, lemma]

    def _find(self, key: tuple[tuple[str, ...], str]) -> list[Word]:
        names, typed = key
        written = straighten(clean(typed), self._compiled.alphabet)
        lemma = folded(written, self._compiled.ranking.read_as)
        for spelling in (typed, written, lemma):
            if found := [word for name in names for word in self._homographs(name, spelling)]:
                return found
        if VERB in names:
            return [self._verbs.word(typed)]
        if not lemma:
            raise NoAnswer("a lemma is empty", "not a lemma")
        if found := self._cited_as(names, lemma):
            return found
        if problem := self.meant(names, lemma):
            raise NoAnswer(problem, "not a lemma")
        shaped = [name for name in names if self.shape_cost(name, lemma) is not None]
        if not shaped:
            known = [each for name in names for each in self.lexicons[name].lemmas]
            hint = (
                suggest(lemma, known, "listed ones") if len(known) < 200 else "check its spelling"
            )
            language = self._compiled.language
            raise NoAnswer(
                f"{lemma!r} is no {language} {' or '.join(names)}; {hint}", "not a lemma"
            )
        shaped.sort(key=lambda name: not self.declared[name].open)
        return [self.made(name, lemma) for name in shaped]

    def _cited_as(self, names: tuple[str, ...], lemma: str) -> list[Word]:
        """The listed words whose dictionary form also has this spelling."""
        spelt = dict.fromkeys(word for word, _, _ in self.index.words_spelt(lemma, FIRST_WORD))
        return [word for word in spelt if word.word_class in names and word.is_cited_as(lemma)]

    def meant(self, names: tuple[str, ...], lemma: str) -> str:
        """For an unlisted lemma that is a listed word's form or misspelling, what is wrong."""
        closed = [name for name in names if not self.declared[name].open]
        plain = without_accents(lemma)
        alike = [at for name in closed for at in self._by_plain_letters[name].get(plain, ())]
        if (
            len(closed) < len(names) and lemma[:1].isupper()
        ):  # Hope is a name, though hope is a noun
            alike = [each for each in alike if each[0].isupper()]
        if alike:
            return f"{lemma!r} is not listed; did you mean {' or '.join(alike)}?"
        spelt = (word for word, _, _ in self.index.words_spelt(lemma, FIRST_WORD))
        if closed and (meant := [word.lemma for word in spelt if word.word_class in closed]):
            return f"{lemma!r} is a form of {' or '.join(dict.fromkeys(meant))}; give the lemma"
        return ""

    @cached_property
    def _by_plain_letters(self) -> dict[str, dict[str, list[str]]]:
        found: dict[str, dict[str, list[str]]] = {name: {} for name in self.declared}
        for name, alike in found.items():
            for lemma in self._numbers[name]:
                alike.setdefault(without_accents(lemma), []).append(lemma)
        return found
