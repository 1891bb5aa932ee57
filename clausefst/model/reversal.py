"""The conjugation rules turned round: machines that lead from a spelling to its lemmas."""

from typing import NamedTuple

from clausefst.model.machine import Machine


class Route(NamedTuple):
    """The machines that lead in turn to these cells and their lemmas, right to left."""

    cells: frozenset[int]
    machines: tuple[int, ...]


class Reversal(NamedTuple):
    """A label is a place in `symbols`, so that the machines' arrays can be of narrow types."""

    symbols: str
    machines: tuple[Machine, ...]
    routes: tuple[Route, ...]
    decomposed: bool = False  # the machines read and write NFD
