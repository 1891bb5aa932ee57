"""Confines rewrites to a stretch of clause, as `(clitics then glue)` asks.

The stretch stands between two marks. Its rules apply between them and then erase them, before the
clause's own rewrites. The opening mark tells the rules and their turn: inner stretches go first.
"""

from collections.abc import Iterator

import pynini
from pynini import Fst

from clausefst.compiler import fst
from clausefst.spec import syntax
from clausefst.spec.loader import Spec
from clausefst.spec.nodes import Node
from clausefst.text import STRETCH_END, is_stretch_mark

MAX_DEPTH, MAX_CASCADES = 8, 200


def cascades(spec: Spec) -> list[tuple[syntax.Name, ...]]:
    """Each list of rewrites that follows a `then` in a table."""
    found: list[tuple[syntax.Name, ...]] = []
    for section in spec, *spec.phrases.values():
        for statement in section.all(*syntax.WITH_EXPRESSIONS):
            found += [statement.then] if isinstance(statement, syntax.Table) else []
            found += [node.then for node in _rewritten(statement)]
    return list(filter(None, dict.fromkeys(found)))


def _rewritten(node: Node) -> Iterator[syntax.Rewritten]:
    for outer in node.find(syntax.Rewritten):
        yield outer
        yield from _rewritten(outer.choices)


def opening_mark(turn: int, cascade: int) -> str:
    return chr(ord(STRETCH_END) + 1 + turn * MAX_CASCADES + cascade)


def opened_by(mark: str) -> tuple[int, int]:
    """The turn and the cascade."""
    return divmod(ord(mark) - ord(STRETCH_END) - 1, MAX_CASCADES)


def opening_marks(symbols: str) -> list[str]:
    """In the order of their turns."""
    return sorted(set(filter(is_stretch_mark, symbols)) - {STRETCH_END})


def confined(rule: Fst, mark: str, symbols: str, is_last: bool) -> Fst:
    """The last rule of a stretch erases its marks."""
    outside = fst.one_of(set(symbols) - {mark}).closure()
    letters = fst.one_of(at for at in symbols if not is_stretch_mark(at)).closure()
    opening, closing = (
        fst.chain([ord(at)], [] if is_last else [ord(at)]) for at in (mark, STRETCH_END)
    )
    inside = pynini.compose(pynini.compose(letters, rule), letters)
    stretches = fst.sequence([opening, inside, closing, outside]).closure()
    return fst.sorted_arcs(fst.optimized(fst.sequence([outside, stretches])))
