"""Edit rules: what turns one word into another, stated so that it fits other words too."""

from collections.abc import Container, Iterator
from itertools import islice
from typing import NamedTuple

from clausefst.learn.alignment import edits

NEAREST = -1
_MAX_SOURCES = 200


class Change(NamedTuple):
    """A change in the stem, `gap` letters left of the previous one, or at the NEAREST `old`."""

    old: str
    new: str
    gap: int


class EditRule(NamedTuple):
    """Swap the beginning and the ending, and make `changes` from right to left between them."""

    old_prefix: str
    new_prefix: str
    changes: tuple[Change, ...]
    old_suffix: str
    new_suffix: str

    def __str__(self) -> str:
        """As `*a*en > ge*ä*t`: a star is any stretch that is kept, and `?` one kept letter."""
        old, new = self.old_suffix, self.new_suffix
        for change in self.changes:
            kept = "*" if change.gap == NEAREST else "?" * change.gap
            old, new = change.old + kept + old, change.new + kept + new
        return f"{self.old_prefix}*{old} > {self.new_prefix}*{new}"

    def apply(self, word: str) -> str | None:
        """The one result, or None if the rule does not fit."""
        old_prefix, new_prefix, changes, old_suffix, done = self
        start, end = len(old_prefix), len(word) - len(old_suffix)
        if start > end or not word.endswith(old_suffix) or not word.startswith(old_prefix):
            return None
        for old, new, gap in changes:
            at = word.rfind(old, start, end) if gap == NEAREST else end - gap - len(old)
            if at < start or not word.startswith(old, at):
                return None
            done = new + word[at + len(old) : end] + done
            end = at
        return new_prefix + word[start:end] + done

    def undo(self, form: str) -> list[str]:
        """The words that the rule turns into `form`."""
        if not (form.startswith(self.new_prefix) and form.endswith(self.new_suffix)):
            return []
        stem = form[len(self.new_prefix) : len(form) - len(self.new_suffix)]
        stems = islice(_unchanged(stem, self.changes), _MAX_SOURCES)
        words = dict.fromkeys(self.old_prefix + each + self.old_suffix for each in stems)
        return [word for word in words if self.apply(word) == form]


def _unchanged(stem: str, changes: tuple[Change, ...]) -> Iterator[str]:
    if not changes:
        yield stem
        return
    old, new, gap = changes[0]
    for end in range(len(stem), -1, -1) if gap == NEAREST else [len(stem) - gap]:
        if end >= 0 and stem.endswith(new, 0, end):
            for start in _unchanged(stem[: end - len(new)], changes[1:]):
                yield start + old + stem[end:]


def induce(word: str, result: str, endings: Container[str] = ()) -> EditRule:
    """The rule that turns `word` into `result`."""
    (_, start, prefix), *inner, (cut, _, suffix) = edits(word, result, endings)
    changes = []
    limit = cut
    for at, end, new in reversed(inner):
        old = word[at:end]
        nearest = old and word.rfind(old, start, limit) == at
        changes.append(Change(old, new, NEAREST if nearest else limit - end))
        limit = at
    return EditRule(word[:start], prefix, tuple(changes), word[cut:], suffix)
