"""Reads the tables of two grammars side by side, and pairs the rows that differ."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from clausefst.engine.tables.table import Table
from clausefst.errors import BundleError, InputError
from clausefst.grammar import Grammar
from clausefst.lexicon.words import Word
from clausefst.model.inventory import Frame, frame_name

_MAX_UNMATCHED = 3_000_000
_TABLES_KEPT = 40


class ChangedRow(NamedTuple):
    """A bundle as each grammar prints it, and the clauses that only it has, joined by `||`."""

    lemma: str
    features: tuple[str, str]
    clauses: tuple[str, str]


class ChangeFinder:
    def __init__(self, first: Grammar, second: Grammar, where: str) -> None:
        self._tables = _Tables(first, where), _Tables(second, where)
        self.bytes_read = 0

    def changes(self, verbs: tuple[Word | None, Word | None], frame: Frame) -> Iterator[ChangedRow]:
        """Equal rows cancel as soon as they meet, so neither table is ever held whole."""
        lemma = next(verb.lemma for verb in verbs if verb)
        ours: dict[bytes, None] = {}
        theirs: dict[bytes, None] = {}
        chunks = (own.chunks(verb, frame) for own, verb in zip(self._tables, verbs, strict=True))
        for one, other in zip_longest(*chunks, fillvalue=b""):
            self.bytes_read += len(one)
            if one != other:
                lines = dict.fromkeys(one.splitlines()), dict.fromkeys(other.splitlines())
                ours |= lines[0]
                theirs |= lines[1]
                for line in (lines[0].keys() & theirs.keys()) | (lines[1].keys() & ours.keys()):
                    del ours[line], theirs[line]
            if len(ours) + len(theirs) > _MAX_UNMATCHED:
                raise InputError(
                    f"over {_MAX_UNMATCHED} rows of {lemma} {frame_name(frame)} differ; "
                    "compare a part of them with --where"
                )
        return _paired(lemma, list(ours), list(theirs))


class _Tables:
    def __init__(self, grammar: Grammar, where: str) -> None:
        self._grammar, self._where = grammar, where
        self._tables: dict[Frame, tuple[Table, int]] = {}

    def chunks(self, verb: Word | None, frame: Frame) -> Iterator[bytes]:
        """One table serves all verbs in a frame, so that they share what no verb affects."""
        if verb is None:
            return
        if frame not in self._tables:
            try:
                table = self._grammar.table([verb.lemma], [frame_name(frame)], self._where, True)
            except BundleError:  # the other grammar's frame
                return
            if len(self._tables) >= _TABLES_KEPT:
                del self._tables[next(iter(self._tables))]
            self._tables[frame] = table, len(list(table.pieces()))
        table, parts = self._tables[frame]
        yield from (b"".join(table.piece(([verb.lemma], part, parts))) for part in range(parts))


def _paired(lemma: str, ours: Sequence[bytes], theirs: Sequence[bytes]) -> Iterator[ChangedRow]:
    """By bundle, in whatever order its tags print."""
    bundles: dict[frozenset[str], list[str]] = {}
    for side, lines in enumerate((ours, theirs)):
        for line in lines:
            _, clause, features = line.decode().split("\t")
            found = bundles.setdefault(frozenset(features.split(";")), ["", "", "", ""])
            found[side] = features
            found[2 + side] += f"||{clause}" if found[2 + side] else clause
    for first, second, one, other in bundles.values():
        yield ChangedRow(lemma, (first, second), (one, other))
