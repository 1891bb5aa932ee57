"""Clause tables: each verb's forms, filled into the rows of its kind."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from math import prod
from threading import RLock
from typing import NamedTuple

from clausefst.engine.tables.expansion import Expander
from clausefst.engine.tables.forms import FormSpeller, SpeltVerb
from clausefst.engine.tables.printer import Printer
from clausefst.engine.tables.row_graph import RowGraph
from clausefst.errors import InputError
from clausefst.lexicon.words import Word
from clausefst.memo import Memo
from clausefst.model.bundles import BundleReader
from clausefst.model.compiled import Compiled
from clausefst.model.formula import bits
from clausefst.model.inventory import Frame

_PIECE_ROWS = 1_000_000

TableTask = tuple[Sequence[str], int, int]  # verbs, and which of how many parts of their rows


class Row(NamedTuple):
    lemma: str
    clause: str
    features: str


Valued = tuple[list[int], Row]  # with the values of its features and pronouns


class Table:
    """A lazy table. Rows come verb by verb and frame by frame, always in the same order."""

    def __init__(
        self,
        compiled: Compiled,
        bundles: BundleReader,
        lemmas: Sequence[str],
        find: Callable[[str], Word],
        frames: Sequence[Frame],
        where: str,
        alternatives: bool,
    ) -> None:
        # Of a filter with words: the text of each case's phrase, the other items, and the guesses.
        self.phrases: dict[str, str] = {}
        self.requested = ""
        self.guessed: list[str] = []
        self._bundles = bundles
        self._lemmas = lemmas
        self._find = find
        self._frames = frames
        self._alternatives = alternatives
        self._masks: Memo[Frame, list[int]] = Memo(partial(bundles.masks, where=where))
        self._with_lemmas: Callable[[Sequence[str]], Table] = partial(
            Table,
            compiled,
            bundles,
            find=find,
            frames=frames,
            where=where,
            alternatives=alternatives,
        )
        self._lock = RLock()  # the expander keeps the verb that it works on
        self._speller = FormSpeller(compiled, alternatives)
        self._expander = Expander(compiled, self._speller.value_spans, alternatives)
        masks = self._masks  # a cycle through `self` would keep the graphs until a collection
        self._bounds: Memo[Frame, int] = Memo(lambda at: prod(map(int.bit_count, masks[at])))

    def __iter__(self) -> Iterator[Row]:
        for chunk in self.chunks():
            yield from _rows_in(chunk)

    def chunks(self) -> Iterator[bytes]:
        """The rows as UTF-8 lines of lemma, clause and features, many at a time."""
        printer = Printer()
        for _, graph in self._graphs(self._lemmas):
            yield from printer.chunks(graph, 0, graph.count)

    def groups(self, cuts: Sequence[int], limit: int) -> Iterator[list[Valued]]:
        """The rows of each verb and frame, cut by the variables `cuts` while over `limit`."""
        printer = Printer()
        for verb, spelt, frame in self._uses(self._lemmas):
            pending = [(self._masks[frame], cuts)]
            while pending:
                masks, rest = pending.pop()
                graph = self._graph(verb, spelt, frame, masks)
                if graph.count > limit and rest:
                    at, values = rest[0], reversed(list(bits(masks[rest[0]])))
                    pending += [
                        ([*masks[:at], 1 << value, *masks[at + 1 :]], rest[1:]) for value in values
                    ]
                elif graph.count:
                    rows = _rows_in(b"".join(printer.chunks(graph, 0, graph.count)))
                    yield [(self._bundles.exact(row.features) or [], row) for row in rows]

    def shard(self, number: int, shards: int) -> "Table":
        """Part `number` of `shards`, counted from 1. In order, the parts make up the table."""
        if not 1 <= number <= shards:
            raise InputError(f"there is no shard {number} of {shards}; they count from 1")
        size = len(self._lemmas)
        return self._with_lemmas(
            self._lemmas[(number - 1) * size // shards : number * size // shards]
        )

    def pieces(self) -> Iterator[TableTask]:
        """Tasks of bounded size for `piece`, which can run side by side. No row is expanded."""
        lemmas: list[str] = []
        rows = 0
        for verb in map(self._find, self._lemmas):
            own = sum(map(self._bounds.__getitem__, self._frames or verb.frames))
            if lemmas and rows + own > _PIECE_ROWS:
                yield from _in_parts(lemmas, rows)
                lemmas, rows = [], 0
            lemmas.append(verb.lemma)
            rows += own
        yield from _in_parts(lemmas, rows)

    def piece(self, task: TableTask) -> Iterator[bytes]:
        lemmas, part, parts = task
        graphs, printer = [graph for _, graph in self._graphs(lemmas)], Printer()
        rows = sum(graph.count for graph in graphs)
        start, stop = part * rows // parts, (part + 1) * rows // parts
        for graph in graphs:
            if start < graph.count and stop > 0:
                yield from printer.chunks(graph, max(start, 0), min(stop, graph.count))
            start, stop = start - graph.count, stop - graph.count

    def count(self) -> int:
        """The number of rows, without expanding them."""
        return sum(count for _, count in self.counts())

    def counts(self) -> list[tuple[str, int]]:
        """The lemma and number of rows of each verb and frame, in the table's order."""
        return [(lemma, graph.count) for lemma, graph in self._graphs(self._lemmas)]

    def rows_at(self, positions: Iterable[int]) -> list[Row]:
        """The rows at these positions, counted from 0, without expanding the others."""
        asked = list(positions)
        wanted, rows, start = sorted(set(asked)), dict[int, Row](), 0
        printer = Printer()
        for _, graph in self._graphs(self._lemmas):
            end = start + graph.count
            for position in wanted[bisect_left(wanted, start) : bisect_left(wanted, end)]:
                [line] = printer.chunks(graph, position - start, position - start + 1)
                rows[position] = Row._make(line[:-1].decode().split("\t"))
            if len(rows) == len(wanted):
                break
            start = end
        if len(rows) < len(wanted):
            raise IndexError(f"the table has no row {min(set(wanted) - rows.keys())}")
        return [rows[position] for position in asked]

    def size(self) -> int:
        """Roughly the number of bytes as TSV."""
        return self.count() * self._row_bytes()

    def size_bound(self) -> int:
        """A generous bound on `size`, which is much quicker to find."""
        verbs = map(self._find, self._lemmas)
        frames = Counter(frame for verb in verbs for frame in self._frames or verb.frames)
        rows = sum(self._bounds[frame] * uses for frame, uses in frames.items())
        return rows * self._row_bytes() * (8 if self._alternatives else 1)

    def doubts(self) -> tuple[list[str], list[str]]:
        """The verbs skipped for having no frame, and those whose lexical facts were defaulted."""
        frameless, defaulted = [], []
        for verb in map(self._find, self._lemmas):
            if not self._frames and not verb.frames:
                frameless.append(verb.lemma)
            elif verb.defaulted:
                defaulted.append(verb.lemma)
        return frameless, defaulted

    def _row_bytes(self) -> int:
        sample = b"".join(islice(self.chunks(), 5))
        return len(sample) // max(sample.count(b"\n"), 1)

    def _uses(self, lemmas: Iterable[str]) -> Iterator[tuple[Word, SpeltVerb, Frame]]:
        for verb in map(self._find, lemmas):
            if frames := self._frames or verb.frames:
                with self._lock:
                    spelt = self._speller.spell(verb)
                for frame in frames:
                    yield verb, spelt, frame

    def _graphs(self, lemmas: Iterable[str]) -> Iterator[tuple[str, RowGraph]]:
        for verb, spelt, frame in self._uses(lemmas):
            yield verb.lemma, self._graph(verb, spelt, frame, self._masks[frame])

    def _graph(self, verb: Word, spelt: SpeltVerb, frame: Frame, masks: list[int]) -> RowGraph:
        fact_values = verb.facts_in(tuple(sorted(frame)))
        with self._lock:
            return self._expander.expand(masks, fact_values, spelt)


def _rows_in(chunk: bytes) -> Iterator[Row]:
    cells = iter(chunk.decode().replace("\n", "\t").split("\t"))
    return map(Row._make, zip(cells, cells, cells, strict=False))


def _in_parts(lemmas: list[str], rows: int) -> Iterator[TableTask]:
    parts = 1 + rows // _PIECE_ROWS
    return ((lemmas, part, parts) for part in range(parts))
