"""How cells relate: which tags matter, which cells look alike, and which make an analogy."""

from collections.abc import Iterable, Sequence
from math import exp
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clausefst.learn.examples import Cell
from clausefst.learn.paradigms import Pair, Paradigms
from clausefst.memo import Memo

Floats = NDArray[np.float32]

# UniMorph tags that often have no marker of their own. A table soon outweighs this prior.
_OFTEN_SILENT = frozenset(
    {"N", "ADJ", "PROPN", "PRO", "NUM", "DET", "MASC", "FEM", "NEUT", "ANIM", "INAN", "HUM"}
    | {"NHUM", "FIN", "IND", "ACT", "POS", "DECL", "NOM", "INDF"}
)
_MAX_PAIRS = 12_000
_SOURCES, _ANALOGIES = 24, 40


class Analogy(NamedTuple):
    """The wanted cell is to `source` as the pair's second cell is to its first."""

    source: Cell
    pair: Pair
    weight: float


class TagSpace:
    """The table's cells as rows of ones and zeros."""

    def __init__(self, paradigms: Paradigms) -> None:
        self.cells = list(paradigms.by_cell)
        self.tags = {tag: at for at, tag in enumerate(sorted(frozenset().union(*self.cells)))}
        self.matrix: Floats = np.array([self.vector(cell) for cell in self.cells])
        self.sizes: Floats = np.array(list(map(len, paradigms.by_cell.values())), np.float32)
        self.trust: Floats = self.sizes / (self.sizes + 1.5)

    def vector(self, cell: Iterable[str]) -> Floats:
        vector = np.zeros(len(self.tags), np.float32)
        vector[[self.tags[tag] for tag in cell if tag in self.tags]] = 1
        return vector

    def distances(self, vectors: Floats, costs: Floats) -> Floats:
        """From each of `vectors` to each cell: the costs of the tags in which they differ."""
        weighted = vectors * costs
        totals = weighted.sum(1)[:, None] + self.matrix @ costs
        return np.asarray(totals - 2 * weighted @ self.matrix.T)

    def neighbours(self, costs: Floats, most: int) -> list[tuple[int, int]]:
        """Each cell with its closest ones, both ways round."""
        count = max(2, min(most, _MAX_PAIRS // len(self.cells)))
        pairs = set()
        for start in range(0, len(self.cells), 500):
            far = self.distances(self.matrix[start : start + 500], costs) - self.trust / 2
            closest = np.argsort(far, kind="stable")[:, : count + 1].tolist()
            pairs |= {(a, b) for a, row in enumerate(closest, start) for b in row if a != b}
        return sorted(pairs | {(b, a) for a, b in pairs})


def weigh_tags(paradigms: Paradigms) -> dict[str, float]:
    """Two cells should share a form with chance exp(-weights of the tags that differ)."""
    space = TagSpace(paradigms)
    pairs = [(a, b) for a, b in space.neighbours(space.vector(space.tags), 6) if a < b]
    first, second = np.array(pairs, int).reshape(-1, 2).T
    differences = abs(space.matrix[first] - space.matrix[second])
    counts = [paradigms.likeness[space.cells[a], space.cells[b]] for a, b in pairs]
    hits, tries = np.array(counts, np.float32).reshape(-1, 2).T
    hits, tries = hits / (tries + 1), tries / (tries + 1)
    prior = logs = -space.vector(_OFTEN_SILENT)
    rates = 0.7 / (1 + tries @ differences / 2)
    for _ in range(150):
        same = np.exp(-differences @ np.exp(logs) - 0.1)
        slope = np.exp(logs) * (((tries - hits) * same / (1 - same) - hits) @ differences)
        logs = logs + rates * (slope - 0.3 * (logs - prior - (logs - prior).mean()))
    return {tag: round(min(3.0, exp(logs[at])), 3) for tag, at in space.tags.items()}


class CellRelations(TagSpace):
    def __init__(self, paradigms: Paradigms, tag_weights: dict[str, float]) -> None:
        super().__init__(paradigms)
        self._paradigms = paradigms
        self._tag_weights = tag_weights
        self.weights: Floats = np.array([tag_weights.get(tag, 1) for tag in self.tags], np.float32)
        self._costs = 0.3 * self.weights + 0.25
        pairs = self.neighbours(self._costs, 20)
        self._pairs = [(self.cells[a], self.cells[b]) for a, b in pairs]
        self._by_difference: dict[Pair, list[Pair]] = {}
        for a, b in self._pairs:
            self._by_difference.setdefault((a - b, b - a), []).append((a, b))
        self._first, self._second = np.array(pairs, int).reshape(-1, 2).T
        self._steps = _gains_and_losses(self.matrix[self._second] - self.matrix[self._first])
        self._step_costs = np.tile(self.weights + 0.15, 2)
        self._step_sizes = self._steps @ self._step_costs
        self.alike: Memo[Cell, list[tuple[Cell, float, float]]] = Memo(self._alike)
        self.analogies: Memo[Cell, Sequence[Analogy]] = Memo(self._analogies)

    def _closest(self, cell: Cell) -> list[int]:
        far = self.distances(self.vector(cell)[None], self._costs)[0] - np.log(self.trust)
        order = np.argsort(far, kind="stable")[:_SOURCES].tolist()
        return [at for at in order if self.cells[at] != cell]

    def _alike(self, cell: Cell) -> list[tuple[Cell, float, float]]:
        """Close cells, each with the chance that it has the same form, and the trust in it."""
        found = [
            (self.cells[at], self._sameness(self.cells[at], cell), float(self.trust[at]))
            for at in self._closest(cell)
        ]
        return found[:8] + sorted(found[8:], key=lambda each: -each[1])[:3]

    def _sameness(self, source: Cell, target: Cell) -> float:
        """By the tags' weights, and by the pairs of cells that differ just as these do."""
        prior = exp(-0.1 - sum(self._tag_weights.get(tag, 1) for tag in sorted(source ^ target)))
        hits, tries = 0.4 * prior, 0.4
        pairs = self._by_difference.get((source - target, target - source), ())
        for pair in sorted(pairs, key=lambda pair: len(pair[0] ^ source))[:6]:
            pair_hits, pair_tries = self._paradigms.likeness[pair]
            weight = 2 * 0.6 ** len(pair[0] ^ source) / (pair_tries + 1)
            hits, tries = hits + weight * pair_hits, tries + weight * pair_tries
        return hits / tries

    def _analogies(self, cell: Cell) -> Sequence[Analogy]:
        """The best ones first. A pair's step may miss the cell, at the cost of the tags missed."""
        closest = self._closest(cell)
        sources, doubt = self.matrix[closest], -np.log(self.trust)
        wanted = self.vector(cell) - sources
        needs = _gains_and_losses(wanted) * self._step_costs
        need = needs.sum(1)[:, None]
        missed = need + self._step_sizes - 2 * needs @ self._steps.T
        rows, columns = np.nonzero(missed < need - 0.01)
        costs = (
            3 * missed[rows, columns]
            + self.distances(sources, self._costs)[rows, self._first[columns]]
            + (0.6 * abs(wanted) @ self._costs + doubt[closest])[rows]
            + (0.2 * self._step_sizes + doubt[self._first] + doubt[self._second])[columns]
        )
        found: list[Analogy] = []
        for at in np.argsort(costs, kind="stable")[: 2 * _ANALOGIES]:
            source, pair = self.cells[closest[rows[at]]], self._pairs[columns[at]]
            if cell not in pair and source not in pair:
                found.append(Analogy(source, pair, exp(-costs[at])))
        return [each for each in found[:_ANALOGIES] if each.weight > found[0].weight / 50]


def _gains_and_losses(differences: Floats) -> Floats:
    return np.hstack([differences > 0, differences < 0]).astype(np.float32)
