"""Random access to the tables of many verbs."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from clausefst.datasets.draws import Draw
from clausefst.engine.tables.table import Row, Table
from clausefst.grammar import Grammar

DrawnRows = tuple[Row, ...]  # the rows at the positions of a draw


class VerbTables:
    """The verbs' tables, end to end. `spans` has the positions of each verb's frames."""

    def __init__(
        self, grammar: Grammar, lemmas: Sequence[str], frames: Sequence[str] | None, where: str
    ) -> None:
        self._selection = grammar, frames, where
        self._whole = self._table(lemmas)
        self._fetched: dict[int, Row] = {}
        self.spans: dict[str, list[range]] = {}
        start = 0
        for lemma, count in self._whole.counts():
            if count:
                self.spans.setdefault(lemma, []).append(range(start, start + count))
            start += count

    def span(self, lemma: str) -> range:
        return range(self.spans[lemma][0].start, self.spans[lemma][-1].stop)

    def fetch(self, draws: Iterable[Draw]) -> None:
        """Looks up many draws at once, which is far quicker than verb by verb."""
        self._fetch(self._whole, 0, draws)

    def cells(self, lemma: str, fetched: list[Draw], rest: Iterator[Draw]) -> Iterator[DrawnRows]:
        """The rows of the draws that were fetched, and of the rest when they are needed."""
        draws, table = fetched, None
        while draws:
            for draw in draws:
                yield tuple(self._fetched[position] for position in draw)
            if draws := list(islice(rest, 2 * len(draws))):
                table = table or self._table([lemma])
                self._fetch(table, self.span(lemma).start, draws)

    def _table(self, lemmas: Sequence[str]) -> Table:
        grammar, frames, where = self._selection
        return grammar.table(lemmas, frames, where)

    def _fetch(self, table: Table, start: int, draws: Iterable[Draw]) -> None:
        if wanted := [at for at in set().union(*draws) if at not in self._fetched]:
            rows = table.rows_at([position - start for position in wanted])
            self._fetched.update(zip(wanted, rows, strict=True))
