"""Checks a form from the other side: do its affixes say the wanted tags, and no others?"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from clausefst.learn.cells import CellRelations, Floats
from clausefst.learn.examples import Cell, WordExample
from clausefst.learn.rules import EditRule
from clausefst.memo import Memo

_MAX_CELLS = 1000  # the regression is cubic in their number


class Markers:
    """For each piece of an affix, the chance of each tag in a form that has it."""

    def __init__(self, examples: Sequence[WordExample], cells: CellRelations) -> None:
        self._cells = cells
        numbers = {cell: at for at, cell in enumerate(cells.cells)}
        seen: defaultdict[object, Counter[int]] = defaultdict(Counter)
        kinds = Counter((each.form[-3:], each.rule, numbers[each.cell]) for each in examples)
        for (end, rule, number), count in kinds.items():
            for piece in _pieces(end, rule):
                seen[piece][number] += count
        self._rows = {piece: at for at, piece in enumerate(seen, 1)}
        self._chances = np.zeros((len(seen) + 1, len(cells.tags)), np.float32)
        for at, counts in enumerate(seen.values(), 1):
            weights = np.sqrt(list(counts.values()))
            self._chances[at] = weights @ cells.matrix[list(counts)] / (weights.sum() + 1.5)
        self._said: Memo[tuple[str, EditRule], Floats] = Memo(self._strongest, 20_000)

    def check(self, forms: Iterable[tuple[str, EditRule]], cell: Cell) -> dict[str, Floats]:
        said = np.array([self._said[form[-3:], rule] for form, rule in forms])
        wanted = self._cells.vector(cell)
        unwanted = np.log(1.02 - said) * (1 - wanted)
        return {
            "wanted tags marked": np.log(said + 0.05) @ (wanted * self._cells.weights),
            "other tags unmarked": unwanted.sum(1),
            "worst other tag unmarked": unwanted.min(1),
        }

    def _strongest(self, key: tuple[str, EditRule]) -> Floats:
        rows = [self._rows.get(piece, 0) for piece in _pieces(*key)]
        return np.asarray(self._chances.take(rows, 0).max(0))


def _pieces(end: str, rule: EditRule) -> set[object]:
    prefix, suffix = f"^{rule.new_prefix}|", f"|{rule.new_suffix}$"
    grams = [
        affix[at : at + size]
        for affix in (prefix, suffix)
        for size in (1, 2, 3, 4, 6)
        for at in range(len(affix) - size + 1)
    ]
    changes = [change[:2] for change in rule.changes]
    return {*grams, *changes, prefix, suffix, rule.old_suffix + suffix, end[-2:] + "$", end + "$"}


class LetterCounts:
    """Which letters a cell should add to the lemma, by kernel ridge regression on its tags."""

    def __init__(self, examples: Sequence[WordExample], cells: CellRelations) -> None:
        self._cells = cells
        letters = sorted({letter for each in examples for letter in each.lemma + each.form})
        self._columns = {letter: at for at, letter in enumerate(letters, 1)}
        groups: defaultdict[Cell, list[WordExample]] = defaultdict(list)
        for example in examples:
            groups[example.cell].append(example)
        largest = sorted(groups.values(), key=len, reverse=True)[:_MAX_CELLS]
        self._basis = np.array([cells.vector(group[0].cell) for group in largest])
        sizes = np.array(list(map(len, largest)))
        added = [
            self._count("".join(each.form for each in group))
            - self._count("".join(each.lemma for each in group))
            for group in largest
        ]
        noisy = self._kernel(self._basis) + np.diag(0.03 * (1 + 2 / sizes) ** 2)
        self._fit = np.linalg.solve(noisy, np.array(added) / sizes[:, None])
        self._expected: Memo[Cell, Floats] = Memo(
            lambda cell: self._kernel(cells.vector(cell)) @ self._fit
        )

    def check(self, lemma: str, forms: Iterable[str], cell: Cell) -> dict[str, Floats]:
        off = np.array(list(map(self._count, forms))) - (self._count(lemma) + self._expected[cell])
        return {"length off": abs(off.sum(1)), "letters off": abs(off).sum(1)}

    def _kernel(self, vectors: Floats) -> Floats:
        shared = vectors @ self._basis.T
        return np.asarray(0.5 + 0.3 * shared + 0.03 * shared**2)

    def _count(self, text: str) -> Floats:
        columns = [self._columns.get(letter, 0) for letter in text]
        return np.bincount(columns, minlength=len(self._columns) + 1).astype(np.float32)
