"""The forms that rules propose for one lemma and cell."""

from collections import defaultdict

from clausefst.learn.alignment import shared_start
from clausefst.learn.cells import Analogy, CellRelations
from clausefst.learn.examples import Cell
from clausefst.learn.paradigms import Paradigms
from clausefst.learn.sounds import Harmony
from clausefst.learn.votes import Shares, best, normalized


class Proposals:
    def __init__(
        self, paradigms: Paradigms, cells: CellRelations, harmony: Harmony, lemma: str
    ) -> None:
        self._paradigms, self._cells, self._harmony = paradigms, cells, harmony
        self.lemma = lemma
        self.known = paradigms.by_lemma.get(lemma, {})
        self._predicted: dict[Cell, list[tuple[str, float]]] = {}

    def from_lemma(self, cell: Cell) -> Shares:
        return self._harmonized(self._paradigms.votes[cell].forms(self.lemma), 0.6)

    def from_known_forms(self, cell: Cell, sources: int) -> Shares:
        shares: Shares = defaultdict(float)
        for source in sorted(self.known, key=lambda known: len(known ^ cell))[:sources]:
            votes = self._paradigms.kin[source, cell]
            for form, share in votes.forms(self.known[source].form).items():
                shares[form] += share**2
        return shares

    def predicted(self, cell: Cell) -> list[tuple[str, float]]:
        """The lemma's likeliest forms in a cell that the table has."""
        if cell in self.known:
            return [(self.known[cell].form, 1.0)]
        if cell not in self._predicted:
            shares = self.from_lemma(cell)
            for form, share in self.from_known_forms(cell, 3).items():
                shares[form] += share
            found = best(normalized(shares, 0.2), 2)
            self._predicted[cell] = [each for each in found if each[1] > found[0][1] / 5]
        return self._predicted[cell]

    def in_alike_cells(self, cell: Cell) -> list[tuple[str, float]]:
        return [each for other, _, _ in self._cells.alike[cell] for each in self.predicted(other)]

    def copied(self, cell: Cell) -> Shares:
        """The forms of the cells that look alike, by the chance that this one shares them."""
        shares: Shares = defaultdict(float)
        for other, sameness, trust in self._cells.alike[cell]:
            for form, share in self.predicted(other):
                shares[form] += share * sameness**2 * trust
        return normalized(shares, 0.05)

    def by_analogy(self, cell: Cell) -> Shares:
        shares: Shares = defaultdict(float)
        for analogy in self._cells.analogies[cell]:
            for form, share in self.by_one_analogy(analogy).items():
                shares[form] += share
        return self._harmonized(dict(best(normalized(shares, 0.0005), 16)), 0.5)

    def by_one_analogy(self, analogy: Analogy) -> Shares:
        shares: Shares = defaultdict(float)
        for source, trust in self.predicted(analogy.source):
            carried = self._paradigms.carry(source, analogy.pair)
            unit = analogy.weight * trust / (sum(carried.values()) + 2)
            for form, share in carried.items():
                shares[form] += unit * share
        return shares

    def _harmonized(self, shares: Shares, part: float) -> Shares:
        """With this part of each share moved to the form's harmonious spelling."""
        moved: Shares = defaultdict(float)
        for form, share in shares.items():
            moved[self._harmony.respell(form, shared_start(self.lemma, form))] += share * part
            moved[form] += share * (1 - part)
        return moved
