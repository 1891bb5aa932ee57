"""What can be told of a word of a sentence by itself, without the words around it."""

from array import array
from functools import cached_property

from clausefst.engine.analysis.search import Span
from clausefst.lexicon.spellings import SpellingIndex
from clausefst.memo import Memo
from clausefst.model.compiled import Compiled
from clausefst.model.omissions import Omissions
from clausefst.model.surface import Surface
from clausefst.text import nfd


class KnownWords:
    """A word comes with the space after it, if it has one, even where the script writes none."""

    def __init__(self, compiled: Compiled, surface: Surface, index: SpellingIndex) -> None:
        self.unspaced, self._omissions = compiled.unspaced, compiled.ranking.omissions()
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
        if any(index.spellings.get(word[start:end]) >= 0 for start, end in self.stems[word]):
            return True
        return self._omissions is not None and self._knows_unmarked(word, self._omissions)

    def _knows_unmarked(self, word: str, omissions: Omissions) -> bool:
        """Only the marks of a verb are checked."""
        plain, prefixes, suffixes = self._bare
        if omissions.bare(word) in plain or omissions.bare(word.rstrip()) in plain:
            return True
        word = nfd(word)
        text, fuller = array("i", [*map(ord, word), 0]), self._index.spellings.fuller
        return any(
            omissions.bare(word[end:]) in suffixes
            for start in range(len(word))
            if omissions.bare(word[:start]) in prefixes
            for end in fuller(0, text, start, omissions.parts, [])[1::2]
        )

    @cached_property
    def _bare(self) -> list[set[str]]:
        assert self._omissions is not None
        sets = self.plain | self._index.parts, self.prefixes, self.suffixes
        return [set(map(self._omissions.bare, each)) for each in sets]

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
