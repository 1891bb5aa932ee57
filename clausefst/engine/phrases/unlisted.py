"""The words that an unknown token may hold: names and numerals, or guesses."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import inf
from os.path import commonprefix

from clausefst.lexicon.lemmatizer import Lemmatizer
from clausefst.lexicon.spellings import SpellingIndex, Spelt, pack_spellings
from clausefst.lexicon.terminals import FIRST_WORD, proclitics
from clausefst.lexicon.word_classes import WordClasses
from clausefst.lexicon.words import Word
from clausefst.memo import Memo
from clausefst.model.compiled import Compiled
from clausefst.model.slots import VERB

_LONGEST_ENDING, _LONGEST_WORD, _MOST_PROCLITICS = 3, 60, 3
_ENDING_COST = 0.5
_PRECEDENTS = 3  # listed words that make an ending a regular one
_TELLING_ENDING, _LETTER_COST = 5, 0.1
_OTHER_CLASS_COST = 5.0
_REMEMBERED = 5000

Proposed = list[tuple[Word, Spelt]]
Guesses = tuple[SpellingIndex | None, SpellingIndex | None]  # the verbs, and the other words


class UnlistedWords:
    def __init__(
        self, compiled: Compiled, classes: WordClasses, lemmatizer: Callable[[str], Lemmatizer]
    ) -> None:
        self._classes, self._lemmatizer = classes, lemmatizer
        self._cells = compiled.guessed_cells()
        self._proclitics = proclitics(compiled)
        self._replaced: Memo[str, list[str]] = Memo(self._replaced_endings)
        # By token.
        self.open: Memo[str, SpellingIndex | None] = Memo(self._open, _REMEMBERED)
        self.guessed: Memo[str, Guesses] = Memo(self._guessed, _REMEMBERED)

    def _hosts(self, token: str) -> list[str]:
        """The token, and what is left of it after each run of proclitics."""
        hosts = last = [token] if len(token) <= _LONGEST_WORD else []
        for _ in range(_MOST_PROCLITICS):
            last = [
                host[len(proclitic) :]
                for host in last
                for proclitic in self._proclitics
                if host.startswith(proclitic)
            ]
            hosts = hosts + last
        return list(dict.fromkeys(hosts))

    def _open(self, token: str) -> SpellingIndex | None:
        """These are no guesses, and their stem begins the token or follows its proclitics."""
        classes, found, hosts = self._classes, [], self._hosts(token)
        stems = [host[: len(host) - cut] for host in hosts for cut in range(_LONGEST_ENDING + 1)]
        stems += [host.rpartition("'")[0] for host in hosts]
        for name, word_class in classes.declared.items():
            endings = ["", *self._replaced[name]] if word_class.open else []
            for lemma in dict.fromkeys(stem + end for end in endings for stem in stems if stem):
                cost = classes.shape_cost(name, lemma)
                if cost is not None and cost < inf and classes.listed(name, lemma) is None:
                    word = classes.made(name, lemma)
                    word.weight = cost + _ENDING_COST * (lemma not in hosts)
                    found.append((word, classes.speller.spell(word)))
        return _indexed(found)

    def _replaced_endings(self, name: str) -> list[str]:
        """Those that the listed lemmas of a class lose in some form, as Anna does in Annu."""
        lost: Counter[str] = Counter()
        for word in self._classes.lexicons[name]:
            forms = [form for doublets in word.forms.values() for form in doublets]
            lost[word.lemma[len(commonprefix([word.lemma, *forms])) :]] += 1
        regular = (ending for ending, count in lost.items() if count >= _PRECEDENTS)
        return [ending for ending in regular if 0 < len(ending) <= _LONGEST_ENDING]

    def _guessed(self, token: str) -> Guesses:
        """A word begins the token, or follows a proclitic or an apostrophe. Suffixes may follow."""
        found: Proposed = []
        hosts = self._hosts(token)
        for rest in dict.fromkeys([*hosts, token.partition("'")[2]]) if hosts else ():
            for end in range(len(rest), 1, -1):
                words = self._spelt_so(rest[:end], rest)
                if words is None and end == len(rest):
                    return None, None
                found += words or ()
        verbs = [each for each in found if each[0].word_class == VERB]
        return _indexed(verbs), _indexed([each for each in found if each[0].word_class != VERB])

    def _spelt_so(self, spelling: str, token: str) -> Proposed | None:
        """None for a listed word that is inflected as if it were regular, which is just wrong."""
        classes = self._classes
        found: Proposed = []
        for name, lemma in self._lemmas(spelling):
            if listed := classes.listed(name, lemma):
                regular = classes.regular(name, lemma)
                if self._spelt(regular, spelling) and not self._spelt(listed, spelling):
                    return None
            elif (cost := classes.guess_cost(name, lemma)) < inf:
                word = classes.made(name, lemma)
                word.weight, word.rank = cost + self._doubt(word, token), len(found)
                if spelt := self._spelt(word, spelling):
                    found.append((word, spelt))
        # The form of a listed word is no form of a new one.
        return [] if classes.index.words_spelt(spelling, FIRST_WORD) else found

    def _doubt(self, word: Word, token: str) -> float:
        """A verb's shape and endings tell the most; any other word's, the more the longer."""
        if word.word_class == VERB:
            return 0.0
        unexplained = max(0, _TELLING_ENDING - len(token) + len(word.lemma))
        return _OTHER_CLASS_COST + _LETTER_COST * (unexplained + word.lemma[0].isupper())

    def _lemmas(self, spelling: str) -> Iterator[tuple[str, str]]:
        for name, cells in self._cells.items():
            for lemma in self._lemmatizer(name).lemmas(spelling, cells):
                yield name, lemma

    def _spelt(self, word: Word, spelling: str) -> Spelt:
        spelt = self._classes.speller.spell(word)
        return {key: spelt[key] for key in spelt if key[:2] == (spelling, "")}


def _indexed(found: Proposed) -> SpellingIndex | None:
    if not found:
        return None
    return SpellingIndex(pack_spellings(at[1] for at in found), [at[0] for at in found])
