"""The words that an unknown token may hold: names and numerals, or guesses."""

from math import inf

from clausefst.lexicon.spellings import SpellingIndex, pack_spellings
from clausefst.lexicon.word_classes import WordClasses
from clausefst.memo import Memo

_LONGEST_ENDING, _LONGEST_WORD = 3, 60
_ENDING_COST = 0.5


class UnlistedWords:
    def __init__(self, classes: WordClasses) -> None:
        self._classes = classes
        # By a token, and whether to guess.
        self.index: Memo[tuple[str, bool], SpellingIndex | None] = Memo(self._index, 5000)

    def _index(self, key: tuple[str, bool]) -> SpellingIndex | None:
        (token, guess), classes, words = key, self._classes, []
        beginnings = (token[: len(token) - cut] for cut in range(_LONGEST_ENDING + 1))
        lemmas = [*beginnings, token.rpartition("'")[0]] if len(token) <= _LONGEST_WORD else []
        for name, word_class in classes.declared.items():
            for lemma in dict.fromkeys(filter(None, lemmas)) if guess or word_class.open else ():
                cost = classes.shape_cost(name, lemma)
                if cost is not None and cost < inf and classes.listed(name, lemma) is None:
                    words.append(classes.made(name, lemma))
                    words[-1].weight = cost + _ENDING_COST * (lemma != token)
        if not words:
            return None
        return SpellingIndex(pack_spellings(map(classes.speller.spell, words)), words)
