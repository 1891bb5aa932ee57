"""What can be told of a word of a sentence by itself, without the words around it."""

from clausefst.engine.analysis.search import Span
from clausefst.lexicon.spellings import SpellingIndex
from clausefst.memo import Memo
from clausefst.model.surface import Surface


class KnownWords:
    """A word comes with the space after it, if it has one, even where the script writes none."""

    def __init__(self, surface: Surface, index: SpellingIndex, unspaced: bool) -> None:
        self.unspaced = unspaced
        self.plain = surface.words
        self.prefixes, self.suffixes = surface.prefixes, surface.suffixes
        self._longest_prefix = max(map(len, surface.prefixes), default=0)
        self._index = index
        self.stems: Memo[str, list[Span]] = Memo(self._stems, 20_000)

    def knows(self, word: str) -> bool:
        """Whether some clause has it."""
        index = self._index
        if word in self.plain or word.rstrip() in index.parts:
            return True
        return any(index.spellings.get(word[start:end]) >= 0 for start, end in self.stems[word])

    def has(self, word: str) -> bool:
        """The same for a word without its space, wherever it stands."""
        return self.knows(word) or self.knows(word + " ")

    def _stems(self, word: str) -> list[Span]:
        """Each place for a slot in the word, with a possible prefix before and suffix after."""
        ends = [at for at in range(len(word) + 1) if word[at:] in self.suffixes]
        starts = range(min(len(word), self._longest_prefix) + 1 if ends else 0)
        return [
            (at, end) for at in starts if word[:at] in self.prefixes for end in ends if end >= at
        ]
