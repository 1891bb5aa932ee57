"""Clause tables: each verb's forms, filled into the row templates of its kind."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from math import prod
from operator import itemgetter
from typing import NamedTuple

from clausefst.compiler.compiled import Act, Compiled
from clausefst.features.bundles import BundleReader
from clausefst.features.inventory import Frame
from clausefst.machines.rewriter import Pairs, Rewriter
from clausefst.memo import Memo
from clausefst.runtime.expansion import (
    TAIL_FIELD,
    Edge,
    FrameExpansion,
    Passage,
    Passages,
    Workshop,
    field_name,
)
from clausefst.runtime.verbs import Profile, Verb

_TEMPLATE_BUDGET = 200 << 20
_LARGEST_KEPT = 24 << 20

Kind = tuple[Frame, Profile, tuple[tuple[int, tuple[tuple[int, Passage], ...]], ...]]


class Row(NamedTuple):
    lemma: str
    clause: str
    features: str


class Table:
    """A lazy table. Rows come verb by verb and frame by frame, always in the same order."""

    def __init__(
        self,
        compiled: Compiled,
        bundles: BundleReader,
        verbs: Callable[[], Iterator[Verb]],
        frames: Sequence[Frame],
        where: str,
        alternatives: bool,
    ) -> None:
        self._verbs = verbs
        self._frames = frames
        self._masks = partial(bundles.masks, where=where)
        self._alternatives = alternatives
        self._workshop = Workshop(compiled)
        self._sounds = Rewriter(
            compiled.written.machine, compiled.alphabet, compiled.written.entries
        )
        self._slots = sorted(token.number for token in compiled.tokens if token.act is Act.SLOT)
        self._expansions: Memo[Frame, FrameExpansion] = Memo(
            lambda frame: FrameExpansion(self._workshop, self._masks(frame), alternatives), 24
        )
        self._passages: Memo[tuple[Pairs, ...], Passage] = Memo(_passage)
        self._counts: Memo[Kind, int] = Memo(lambda kind: self._expand(kind).fork.count)
        self._kept: dict[Kind, list[bytes]] = {}
        self._held = 0

    def __iter__(self) -> Iterator[Row]:
        for chunk in self.chunks():
            for line in chunk.decode().split("\n")[:-1]:
                yield Row(*line.split("\t"))

    def chunks(self) -> Iterator[bytes]:
        """The rows as UTF-8 lines of lemma, clause and features, many at a time."""
        for kind, fields in self._jobs():
            for template in self._templates(kind):
                yield template % fields

    def count(self) -> int:
        """The number of rows, without expanding them."""
        return sum(self._counts[kind] for kind, _ in self._jobs())

    def rows_at(self, positions: Iterable[int]) -> list[Row]:
        """The rows at these positions, counted from 0, without expanding the others."""
        wanted = sorted((position, rank) for rank, position in enumerate(positions))
        by_kind: dict[Kind, list[tuple[int, int, dict[bytes, bytes]]]] = {}
        start = taken = 0
        for kind, fields in self._jobs():
            end = start + self._counts[kind]
            while taken < len(wanted) and start <= wanted[taken][0] < end:
                position, rank = wanted[taken]
                by_kind.setdefault(kind, []).append((rank, position - start, fields))
                taken += 1
            start = end
        if taken < len(wanted):
            raise IndexError(f"the table has no row {wanted[taken][0]}")
        rows = {}
        for kind in sorted(by_kind, key=itemgetter(0)):
            edge = self._expand(kind)
            for rank, position, fields in by_kind[kind]:
                line = self._workshop.template_at(edge, position) % fields
                rows[rank] = Row(*line[:-1].decode().split("\t"))
        return [rows[rank] for rank in range(len(rows))]

    def size(self) -> int:
        """Roughly the number of bytes as TSV."""
        return self.count() * self._row_bytes()

    def size_bound(self) -> int:
        """A generous bound on `size`, which is much quicker to find."""
        frames = Counter(frame for verb in self._verbs() for frame in self._frames or verb.frames)
        rows = sum(
            verbs * prod(mask.bit_count() for mask in self._masks(frame))
            for frame, verbs in frames.items()
        )
        return rows * self._row_bytes() * (8 if self._alternatives else 2)

    def doubts(self) -> tuple[list[str], list[str]]:
        """The verbs skipped for having no frame, and those whose lexical facts were defaulted."""
        frameless, defaulted = [], []
        for verb in self._verbs():
            if not self._frames and not verb.frames:
                frameless.append(verb.lemma)
            elif verb.defaulted:
                defaulted.append(verb.lemma)
        return frameless, defaulted

    def _row_bytes(self) -> int:
        sample = b"".join(islice(self.chunks(), 5))
        return len(sample) // max(sample.count(b"\n"), 1)

    def _jobs(self) -> Iterator[tuple[Kind, dict[bytes, bytes]]]:
        for verb in self._verbs():
            if frames := self._frames or verb.frames:
                passages, fields = self._spell(verb)
                for frame in frames:
                    yield (
                        (frame, verb.profile_for(tuple(sorted(frame))), tuple(passages.items())),
                        fields,
                    )

    def _spell(self, verb: Verb) -> tuple[Passages, dict[bytes, bytes]]:
        passages: Passages = {}
        fields = {b"lemma": verb.lemma.encode()}
        for slot in self._slots:
            doublets: dict[object, tuple[int, Passage]] = {}
            for doublet, form in enumerate(verb.forms.get(slot >> 1, ())):
                head, space, tail = form.partition(" ") if slot & 1 else (form, "", "")
                spellings = self._sounds.spellings(head)
                passage = self._passages[tuple(spellings.values())]
                # A later doublet that the sound rules treat alike can never be the preferred one.
                doublets.setdefault(form if self._alternatives else passage, (doublet, passage))
                for number, spelling in enumerate(spellings):
                    fields[field_name(slot, doublet, number)] = spelling.encode()
                fields[field_name(slot, doublet, TAIL_FIELD)] = (space + tail).encode()
            if doublets:
                passages[slot] = tuple(doublets.values())
        return passages, fields

    def _expand(self, kind: Kind) -> Edge:
        return self._expansions[kind[0]].expand(kind[1], dict(kind[2]))

    def _templates(self, kind: Kind) -> Iterator[bytes]:
        """Keeps the most recently used templates, within a budget."""
        if kind in self._kept:
            self._kept[kind] = self._kept.pop(kind)
            yield from self._kept[kind]
            return
        templates, size = [], 0
        for template in self._workshop.templates(self._expand(kind)):
            size += len(template)
            if size <= _LARGEST_KEPT:
                templates.append(template)
            yield template
        if size <= _LARGEST_KEPT and kind not in self._kept:
            self._kept[kind] = templates
            self._held += size
            while self._held > _TEMPLATE_BUDGET:
                self._held -= sum(map(len, self._kept.pop(next(iter(self._kept)))))


def _passage(spellings: tuple[Pairs, ...]) -> Passage:
    return frozenset((entry, at, end) for at, pairs in enumerate(spellings) for entry, end in pairs)
