"""Marks that may be left out when typing. A text that may lack some is read in NFD."""

from unicodedata import normalize

from clausefst.memo import Memo


class Omissions:
    def __init__(self, marks: str) -> None:
        self._marks = dict.fromkeys(map(ord, marks))
        # A character's decomposition, in which a mark that may be missing is negative.
        self.parts: Memo[int, tuple[int, ...]] = Memo(self._decompose)

    def bare(self, text: str) -> str:
        """With all of them left out."""
        return normalize("NFD", text).translate(self._marks)

    def allows(self, typed: str, proper: str) -> bool:
        rest = iter(normalize("NFD", proper))
        same = self.bare(typed) == self.bare(proper)
        return same and all(part in rest for part in normalize("NFD", typed))

    def _decompose(self, code: int) -> tuple[int, ...]:
        parts = map(ord, normalize("NFD", chr(code)))
        return tuple(-part if part in self._marks else part for part in parts)
