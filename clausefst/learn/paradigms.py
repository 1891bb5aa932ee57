"""The examples by lemma and by cell, and the rules that lead from one cell to another."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from clausefst.learn.alignment import shared_start
from clausefst.learn.examples import Cell, WordExample
from clausefst.learn.rules import EditRule, induce
from clausefst.learn.votes import Shares, Votes, best
from clausefst.memo import Memo

Pair = tuple[Cell, Cell]

_LEMMAS_COMPARED = 8
_BRIDGE_LEMMAS, _BRIDGE_RULES = 20, 16
_KIN_PAIRS = 1000


class Paradigms:
    def __init__(self, examples: Sequence[WordExample]) -> None:
        self.by_lemma: dict[str, dict[Cell, WordExample]] = {}  # a cell's first form stands for it
        self.by_cell: dict[Cell, list[WordExample]] = {}
        for example in examples:
            self.by_lemma.setdefault(example.lemma, {}).setdefault(example.cell, example)
            self.by_cell.setdefault(example.cell, []).append(example)
        self.votes: Memo[Cell, Votes] = Memo(
            lambda cell: Votes((each.lemma, each.rule) for each in self.by_cell.get(cell, ()))
        )
        self.likeness: Memo[Pair, tuple[float, float]] = Memo(self._likeness)
        self.kin: Memo[Pair, Votes] = Memo(self._kin, 20_000)
        self._bridges: Memo[Pair, list[tuple[str, float, EditRule]]] = Memo(self._bridge, 20_000)
        self._guesses: Memo[tuple[str, Cell], Shares] = Memo(
            lambda query: self.votes[query[1]].forms(query[0])
        )

    def carry(self, form: str, pair: Pair) -> Shares:
        """What `form` becomes if it changes as forms do between the pair's two cells."""
        shares: Shares = defaultdict(float)
        ending = _ending(form)
        for other, trust, rule in self._bridges[pair]:
            if result := rule.apply(form):
                shares[result] += trust * (1 + shared_start(ending, other)) ** 2
        return shares

    def _likeness(self, pair: Pair) -> tuple[float, float]:
        """How many of one cell's forms the other's rules give, and of how many tried."""
        rare, common = sorted(pair, key=lambda cell: len(self.by_cell[cell]))
        hits = tries = 0.0
        for example in self.by_cell[rare][:_LEMMAS_COMPARED]:
            shares = self._guesses[example.lemma, common]
            hits += shares.get(example.form, 0)
            tries += max(shares.values(), default=0)
        return hits, tries

    def _kin(self, pair: Pair) -> Votes:
        """From form to form, by the lemmas that are attested in both cells."""
        source, target = pair
        both = (
            (known.form, induce(known.form, example.form))
            for example in self.by_cell.get(target, ())
            if (known := self.by_lemma[example.lemma].get(source))
        )
        return Votes(islice(both, _KIN_PAIRS))

    def _bridge(self, pair: Pair) -> list[tuple[str, float, EditRule]]:
        """As `kin`, but a lemma attested in one cell will do: its other form is guessed."""
        lemmas = {each.lemma for cell in pair for each in self.by_cell[cell][:_BRIDGE_LEMMAS]}
        found = [
            (trust * other_trust, form, other)
            for lemma in lemmas
            for form, trust in self._likeliest(lemma, pair[0])
            for other, other_trust in self._likeliest(lemma, pair[1])
        ]
        return [
            (_ending(form), trust, induce(form, other))
            for trust, form, other in sorted(found, reverse=True)[:_BRIDGE_RULES]
        ]

    def _likeliest(self, lemma: str, cell: Cell) -> list[tuple[str, float]]:
        known = self.by_lemma[lemma].get(cell)
        return [(known.form, 1.0)] if known else best(self._guesses[lemma, cell], 1)


def _ending(form: str) -> str:
    """The last four letters, backwards."""
    return form[:-5:-1]
