"""A pattern with its replacement, as a transducer."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import NamedTuple

import pynini
from pynini import Fst

from clausefst.compiler import fst
from clausefst.compiler.size_limits import charged_to
from clausefst.compiler.sounds.patterns import Patterns
from clausefst.errors import mistake
from clausefst.spec import syntax
from clausefst.spec.nodes import Node
from clausefst.text import CUT, OTHER, TICK

MAX_EXPANSION = 20_000

Item = str | int | Fst  # of a replacement: text, a part of the pattern, or any string of a set


class Mapping(NamedTuple):
    """The parts of a pattern, and the items that replace them."""

    parts: tuple[syntax.Pattern, ...]
    items: tuple[Item, ...]


class Mappings:
    def __init__(self, patterns: Patterns) -> None:
        self._patterns = patterns
        symbols = fst.labels(patterns.alphabet.symbols)
        self._filters = {
            (keeps, ticks): fst.substituting(
                ([symbol], [symbol] * keeps + [ord(TICK)] * ticks) for symbol in symbols
            )
            for keeps, ticks in product((False, True), repeat=2)
        }

    def read(
        self, pattern: syntax.Pattern | None, template: Sequence[syntax.Pattern | str | Fst]
    ) -> Mapping:
        """Match the items of a template to the parts of the pattern that they repeat."""
        parts = pattern.items if isinstance(pattern, syntax.Sequence) else (pattern,)
        present = tuple(part for part in parts if part)
        items: list[Item] = []
        for item in template:
            if not isinstance(item, Node):
                items.append(item)
            elif isinstance(item, syntax.String):
                items.append(self._patterns.text(item))
            else:
                earlier = sum(isinstance(at, int) and present[at] == item for at in items)
                items.append(self._part(item, present, earlier, template))
        return Mapping(present, tuple(items))

    def transducer(self, mapping: Mapping, greedy: bool = False) -> Fst:
        """With `greedy`, the output also shows the length of each part, if that can vary."""
        parts = mapping.parts
        fixed = self._parts_to_spell_out(mapping)
        choices = [self._spell_out(parts[at]) for at in fixed]
        if prod(map(len, choices)) > MAX_EXPANSION:
            raise mistake(parts[0].where, "the parts that move or repeat have too many values")
        ticks = greedy and sum(not self._has_one_length(part) for part in parts) > 1
        branches = []
        for texts in product(*choices):
            chosen = dict(zip(fixed, texts, strict=True))
            numbered = {parts[at]: text for at, text in chosen.items() if _is_numbered(parts[at])}
            repeats = {at: numbered[part] for at, part in enumerate(parts) if part in numbered}
            branches.append(self._aligned(mapping, repeats | chosen, ticks))
        with charged_to(
            parts[0].where, "this pattern with its replacement needs", "split the rule"
        ):
            return fst.optimized(fst.union(branches))

    def _aligned(self, mapping: Mapping, known: dict[int, str], ticks: bool) -> Fst:
        pieces: list[Fst] = []
        read = 0

        def consume(end: int, keeps: bool) -> None:
            nonlocal read
            for at in range(read, end):
                part = mapping.parts[at]
                text = fst.literal(known[at]) if at in known else self._patterns.acceptor(part)
                pieces.append(pynini.compose(text, self._filters[keeps, ticks]))
                pieces.extend([fst.inserting(CUT)] * ticks)
            read = end

        # Text is written after what it replaces has been read, which keeps wrong guesses short.
        copies = [at for at in mapping.items if isinstance(at, int) and at not in known]
        stops = iter([*copies, len(mapping.parts)])
        consume(next(stops), keeps=False)
        for item in mapping.items:
            if isinstance(item, Fst):
                pieces.append(pynini.cross(fst.literal(""), item))
            elif isinstance(item, str) or item in known:
                pieces.append(fst.inserting(item if isinstance(item, str) else known[item]))
            else:
                consume(item + 1, keeps=True)
                consume(next(stops), keeps=False)
        return fst.sequence(pieces)

    def _parts_to_spell_out(self, mapping: Mapping) -> list[int]:
        """A transducer copies in order and once; other parts get a branch for each value."""
        parts = mapping.parts
        used = [item for item in mapping.items if isinstance(item, int)]
        fixed = {at for at in used if used.count(at) > 1}
        fixed |= {
            parts.index(part) for part in parts if _is_numbered(part) and parts.count(part) > 1
        }
        last = -1
        for position, at in enumerate(used):
            overtakes = any(
                later < at and not self._patterns.is_finite(parts[later])
                for later in used[position:]
            )
            if at < last or overtakes:
                fixed.add(at)
            elif at not in fixed:
                last = at
        return sorted(fixed)

    def _has_one_length(self, node: syntax.Pattern) -> bool:
        ticks = pynini.compose(self._patterns.acceptor(node), self._filters[False, True])
        lengths = ticks.project("output")
        return fst.is_finite(lengths) and len(fst.strings(lengths.optimize(), 2)) < 2

    def _spell_out(self, part: syntax.Pattern) -> list[str]:
        if not self._patterns.is_finite(part):
            raise mistake(
                part.where,
                "a part of unbounded length cannot be repeated or moved",
                "use a class with a finite set of values",
            )
        texts = fst.strings(self._patterns.acceptor(part), MAX_EXPANSION + 1)
        return [text for text in texts if OTHER not in text]

    def _part(
        self,
        item: syntax.Pattern,
        parts: tuple[syntax.Pattern, ...],
        earlier: int,
        template: Sequence[object],
    ) -> int:
        places = [at for at, part in enumerate(parts) if part == item]
        if not places:
            raise mistake(
                item.where,
                "this is not a part of the pattern on the left",
                'repeat a part exactly as it stands there, or write a "string"',
            )
        if len(places) == 1 or _is_numbered(item):
            return places[0]
        if sum(isinstance(each, Node) and each == item for each in template) != len(places):
            raise mistake(
                item.where,
                "the pattern has this part more than once; which is meant?",
                "number the uses of a class (C1, C2), or repeat each of them",
            )
        return places[earlier]


def _is_numbered(part: syntax.Pattern) -> bool:
    return isinstance(part, syntax.ClassName) and part.text[-1].isdigit()
