"""Finds the stem that two words share.

Edit distance would also pair letters that two affixes have in common by chance. So we start from
the longest shared stretch, and go outwards only over small gaps.
"""

from collections import Counter
from collections.abc import Container, Iterable, Iterator

from rapidfuzz.distance import Prefix

Edit = tuple[int, int, str]  # start, end, replacement

# Letters to skip in each word, likeliest first.
_GAPS = ((1, 1), (0, 1), (1, 0), (2, 2), (1, 2), (2, 1), (0, 2), (2, 0), (2, 3), (1, 3))
_SURE_MATCH = 4  # a shared stretch this long is no accident, however far off it lies

shared_start = Prefix.similarity  # the number of letters with which two words both begin


def edits(a: str, b: str, endings: Container[str] = ()) -> list[Edit]:
    """Replacements in `a` that give `b`. The first and the last, perhaps empty, are its edges.

    One of `endings` is replaced whole, even if some of its letters come back in `b`.
    """
    if b.startswith(a):
        return [(0, 0, ""), (len(a), len(a), b[len(a) :])]
    i, size = _longest_shared(a, b)
    j = b.find(a[i : i + size])
    blocks = [(i, j, size)]
    for x, y, n in _outwards(a[:i][::-1], b[:j][::-1], ()) if i and j else ():
        blocks.insert(0, (i - x - n, j - y - n, n))
    for x, y, n in _outwards(a[i + size :], b[j + size :], endings):
        blocks.append((i + size + x, j + size + y, n))
    found = []
    i = j = 0
    for x, y, n in (*blocks, (len(a), len(b), 0)):
        found.append((i, x, b[j:y]))
        i, j = x + n, y + n
    return found


def common_endings(pairs: Iterable[tuple[str, str]]) -> frozenset[str]:
    """Endings that many lemmas lose in their forms, such as that of an infinitive."""
    cuts = {(lemma, lemma[sum(_longest_shared(lemma, form)) :]) for lemma, form in pairs}
    least = max(4, len({lemma for lemma, _ in cuts}) / 100)
    counts = Counter(cut for _, cut in cuts)
    return frozenset(cut for cut, count in counts.items() if count >= least and len(cut) > 1)


def _longest_shared(a: str, b: str) -> tuple[int, int]:
    """The start and size of the first longest stretch of `a` that `b` holds too."""
    start, size, at = 0, shared_start(a, b), 0
    while at + size < len(a):
        if a[at : at + size + 1] in b:
            start, size = at, size + 1
        else:
            at += 1
    return start, size


def _outwards(a: str, b: str, endings: Container[str]) -> Iterator[tuple[int, int, int]]:
    """Further shared stretches in what follows one: their starts in each word, and size."""
    i = j = 0
    while i < len(a) and j < len(b) and a[i:] not in endings:
        for di, dj in _GAPS:
            if i + di < len(a) and a[i + di] == b[j + dj : j + dj + 1]:
                break
        else:
            di, size = _longest_shared(a[i:], b[j:])
            if size < _SURE_MATCH:
                return
            dj = b.find(a[i + di : i + di + size], j) - j
        size = shared_start(a[i + di :], b[j + dj :])
        yield i + di, j + dj, size
        i, j = i + di + size, j + dj + size
