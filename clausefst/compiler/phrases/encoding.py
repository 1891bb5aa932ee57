"""Lays the terms of all phrases out as the arrays of the sentence network."""

import unicodedata
from array import array
from collections.abc import Iterable
from functools import cache, reduce
from itertools import accumulate, pairwise
from operator import or_

from clausefst.compiler.clauses.silence import Silence, Wordings
from clausefst.compiler.phrases.tables import Leaf
from clausefst.compiler.scopes import Scope
from clausefst.compiler.terms import CASES, CHOICE, EMIT, FRONT, JOIN, LEAF, SCRAMBLED, WORDS, Term
from clausefst.errors import Location, mistake
from clausefst.model import network as net
from clausefst.model.formula import AND, IN, RELATED, bits
from clausefst.model.inventory import Kind
from clausefst.model.slots import Part, Slot
from clausefst.model.tokens import Act

_MOST_NEEDS, _WORD_COMMONNESS = 2, 20

Fields = tuple[int, ...]
RowFields = tuple[int, int, int]


class Tables:
    """The nodes, conditions, terminals and texts of all phrases. Equal ones are stored once."""

    def __init__(self) -> None:
        self.nodes: dict[Fields, int] = {}
        self.conditions: dict[Fields, int] = {
            (net.ALL, 0, 0, 0): net.ALWAYS,
            (net.ANY, 0, 0, 0): net.NEVER,
        }
        self.rows: list[RowFields] = []
        self.parts: list[int] = []
        self.texts = {" ": 0}
        self.terminals = {Slot(net.FIXED, 0, Part.WHOLE): net.SPACE}
        self._starts: dict[object, int] = {(): 0}

    def node(self, *record: int) -> int:
        return self.nodes.setdefault(record, len(self.nodes))

    def condition(self, *record: int) -> int:
        return self.conditions.setdefault(record, len(self.conditions))

    def text(self, text: str) -> int:
        return self.texts.setdefault(text, len(self.texts))

    def terminal(self, slot: Slot) -> int:
        return self.terminals.setdefault(slot, len(self.terminals))

    def parts_at(self, parts: tuple[int, ...]) -> int:
        if parts not in self._starts:
            self._starts[parts] = len(self.parts)
            self.parts += parts
        return self._starts[parts]

    def rows_at(self, rows: tuple[RowFields, ...]) -> tuple[int, int]:
        if rows not in self._starts:
            self._starts[rows] = len(self.rows)
            self.rows += rows
        return self._starts[rows], self._starts[rows] + len(rows)

    def edges(self, roots: list[int], last: bool, phrases: bool = False) -> list[int]:
        """For each node, a bit for each terminal, or each phrase, that can begin it or end it."""
        found, before = [0] * len(self.nodes), None
        nullable = [record[net.SILENT] != net.NEVER for record in self.nodes]
        while found != before:
            before = found.copy()
            for (kind, first, second, *_), node in self.nodes.items():
                if kind in (net.TEXT, net.TAIL, net.WORD):
                    found[node] = 0 if phrases else 1 << first
                elif kind == net.PHRASE:
                    found[node] = found[roots[first]] | phrases << first
                elif kind == net.FRONT:
                    found[node] = found[first]
                elif kind in (net.ROWS, net.SCRAMBLED):
                    found[node] = reduce(or_, (found[at[1]] for at in self.rows[first:second]), 0)
                elif kind in (net.JOINED, net.SPACED):
                    outer, inner = (second, first) if last else (first, second)
                    found[node] = found[outer] | found[inner] * nullable[outer]
        return found

    def openings(self) -> "array[int]":
        nullable = [record[net.SILENT] != net.NEVER for record in self.nodes]
        found: list[set[int]] = []
        for kind, first, second, *_ in self.nodes:
            parts = [first] * (kind == net.FRONT)
            if kind in (net.ROWS, net.SCRAMBLED):
                parts = [row[net.BODY] for row in self.rows[first:second]]
            elif kind in (net.JOINED, net.SPACED):
                parts = [first, second] if nullable[first] else [first]
            own = {net.WORD: {second}, net.PHRASE: {second}, net.TEXT: {-1}, net.TAIL: {-1}}
            found.append(own.get(kind, set()).union(*(found[at] for at in parts)))
        return array("i", [min(places) if len(places) == 1 else -1 for places in found])

    def needs(self, firsts: list[int]) -> list[list[int]]:
        """For each node that says something, the rarest sets of terminals that it draws on."""
        words = sum(1 << at for slot, at in self.terminals.items() if slot.word_class != net.FIXED)
        nullable = [record[net.SILENT] != net.NEVER for record in self.nodes]

        def commonness(terminals: int) -> int:
            return terminals.bit_count() + _WORD_COMMONNESS * (terminals & words).bit_count()

        found: list[list[int]] = []
        for (kind, first, second, *_), node in self.nodes.items():
            sets = [firsts[node]]
            if kind == net.FRONT:
                sets += found[first]
            elif kind in (net.ROWS, net.SCRAMBLED):
                sets.append(reduce(or_, (found[at[1]][0] for at in self.rows[first:second]), 0))
            elif kind in (net.JOINED, net.SPACED):
                sets += [each for at in (first, second) if not nullable[at] for each in found[at]]
                sets.append(found[first][0] | found[second][0])
            found.append([])
            for terminals in sorted(sets, key=commonness):
                if len(found[node]) < _MOST_NEEDS and all(at & ~terminals for at in found[node]):
                    found[node].append(terminals)
        return [
            [at for at in sets if first & ~at] for sets, first in zip(found, firsts, strict=True)
        ]

    def openers(self, firsts: list[int], roots: list[int], where: Location) -> frozenset[int]:
        words = sum(1 << at for slot, at in self.terminals.items() if slot.word_class.strip())
        tails = sum(1 << at for slot, at in self.terminals.items() if slot.word_class == net.TAILS)
        lasts, found = self.edges(roots, True), 1 << net.SPACE
        for kind, first, second, *_ in self.nodes:
            if kind == net.JOINED and lasts[first]:
                found |= lasts[first] if firsts[second] & words else 0
                if firsts[second] & tails:
                    raise mistake(where, "with phrases, `tail` cannot follow `+`", "write a space")
        return frozenset(bits(found))

    def follows(self, firsts: list[int], roots: list[int]) -> list[int]:
        """As `Network.follows`."""
        lasts, found = self.edges(roots, True), [0] * len(self.terminals)
        pairs = set()
        for (kind, first, second, *_), node in self.nodes.items():
            if kind == net.JOINED:
                pairs.add((lasts[first], firsts[second]))
            elif kind in (net.SPACED, net.SCRAMBLED):
                left, right = (first, second) if kind == net.SPACED else (node, node)
                pairs |= {(lasts[left], 1 << net.SPACE), (1 << net.SPACE, firsts[right])}
        for earlier, later in pairs:
            for terminal in bits(earlier):
                found[terminal] |= later
        texts, first, last, signs = list(self.texts), firsts[roots[0]], lasts[roots[0]], 0
        for slot, terminal in self.terminals.items():
            if slot.word_class == net.FIXED:
                first |= found[terminal] if _is_sign(texts[slot.cell][-1:]) else 0
                signs |= _is_sign(texts[slot.cell][:1]) << terminal
        last |= sum(1 << terminal for terminal, later in enumerate(found) if later & signs)
        return [*found, first, last]

    def arrays(
        self, firsts: list[int], needs: list[list[int]], follows: list[int]
    ) -> "dict[str, array[int]]":
        shifts = range(0, len(self.terminals) + 1, net.MOST_VALUES)
        word = (1 << net.MOST_VALUES) - 1
        return {
            "nodes": array("i", [each for record in self.nodes for each in record]),
            "rows": array("i", [each for row in self.rows for each in row]),
            "conditions": array("q", [each for record in self.conditions for each in record]),
            "parts": array("q", self.parts),
            "needs": array("i", accumulate(map(len, needs), initial=0)),
            "needed": array(
                "q", [at >> by & word for each in needs for at in each for by in shifts]
            ),
            "openings": self.openings(),
            "follows": array("q", [at >> shift & word for at in follows for shift in shifts]),
            "beginnings": array("q", [at >> shift & word for at in firsts for shift in shifts]),
        }


def _is_sign(character: str) -> bool:
    """A space or a punctuation mark."""
    return bool(character) and unicodedata.category(character)[0] in "PZ"


class TermEncoder:
    """For the terms of one scope."""

    def __init__(self, scope: Scope, tables: Tables, phrases: list[str]) -> None:
        self._scope, self._tables, self._phrases = scope, tables, phrases
        self._terms, self._silence = scope.terms, Silence(scope.terms)
        self.wide = {
            at: scope.add("high digit", Kind.FACT, ((),) * net.MOST_VALUES)
            for at, variable in enumerate(scope.variables.copy())
            if len(variable.values) > net.MOST_VALUES
        }
        owners = {
            variable: place.variable
            for place in scope.places.values()
            for variable in (place.filler, place.lemma, *place.copies.values())
        }
        if scope.is_clause:
            inventory, verb = scope.scopes.declared.inventory, next(iter(scope.places))
            owners |= dict.fromkeys(range(inventory.bundle_size, len(inventory.variables)), verb)
        owners |= dict.fromkeys(scope.moved.values(), -1)
        numbers: dict[int, int] = {}
        self.signs = [
            1 << numbers.setdefault(owners.get(at, at), len(numbers)) % net.MOST_VALUES
            for at in range(len(scope.variables))
        ]
        self._in_order = [
            pair
            for variables in scope.written.values()
            for pair in pairwise(at for at in variables if at in scope.places)
        ]
        self.tested = 0  # a bit for each variable
        self.node, self.condition = cache(self._node), cache(self._condition)
        self._plain, self._fronts = cache(self._plain_condition), cache(self._find_fronts)

    def _condition(self, term: Term) -> int:
        """What a disjunction's parts all demand comes first, since it narrows at once."""
        bounds = self._silence.bounds(term)
        if not all(bounds.values()):
            return net.NEVER
        for earlier, later in self._in_order:  # no place is filled after an empty one
            if bounds.get(earlier) == 1 and bounds.get(later, 1) & 1:
                bounds = bounds | {later: 1}
        units = [self._terms.among(*pair) for pair in bounds.items()]
        return self._plain(self._terms.all([*units, self._silence.within(term, bounds)]))

    def _plain_condition(self, term: Term) -> int:
        tables = self._tables
        self.tested |= term.variables
        if term.kind == IN and term.data[0] in self.wide:
            return self._among_digits(*term.data)
        if term.kind == RELATED and self.wide.keys() & term.data[:2]:
            first, second, masks = term.data
            among = self._terms.among
            pairs = ([among(first, 1 << at), among(second, mask)] for at, mask in enumerate(masks))
            return self._plain(self._terms.any(map(self._terms.all, pairs)))
        if term.kind == IN:
            return tables.condition(net.AMONG, *term.data, 0)
        if term.kind == RELATED:
            return tables.condition(net.RELATED, *term.data[:2], tables.parts_at(term.data[2]))
        ordered = sorted(term.items, key=lambda part: bool(part.items))
        parts = tuple(map(self._plain if term.kind == AND else self.condition, ordered))
        start = tables.parts_at(parts)
        signs = reduce(or_, [self.signs[at] for at in bits(term.variables)], 0)
        return tables.condition(
            net.ALL if term.kind == AND else net.ANY, start, start + len(parts), signs
        )

    def _among_digits(self, variable: int, mask: int) -> int:
        tables, high, lows = self._tables, self.wide[variable], dict[int, int]()
        for digit, low in map(net.digits, bits(mask)):
            lows[digit] = lows.get(digit, 0) | 1 << low

        def joined(kind: int, parts: Iterable[int]) -> int:
            start = tables.parts_at(own := tuple(parts))
            return tables.condition(kind, start, start + len(own), 0)

        pairs = (((high, 1 << digit), (variable, low)) for digit, low in lows.items())
        tests = ([tables.condition(net.AMONG, *each, 0) for each in pair] for pair in pairs)
        return joined(net.ANY, [joined(net.ALL, each) for each in tests])

    def _node(self, term: Term) -> int:
        kind, *operands = self._record(term)
        silences = (self._silence.of(term, at) for at in (Wordings.ACCEPTED, Wordings.PRODUCED))
        return self._tables.node(kind, *[*operands, 0, 0, 0][:3], *map(self.condition, silences))

    def _record(self, term: Term) -> Fields:
        tables = self._tables
        if term.kind == CASES:
            guards: dict[Term, list[Term]] = {}  # rows that say the same are read only once
            for guard, body in zip(self._silence.guards(term), term.items[1::2], strict=True):
                guards.setdefault(body, []).append(guard)
            rows = (
                (self.condition(self._terms.any(own)), self.node(body), 0)
                for body, own in guards.items()
            )
            return net.ROWS, *tables.rows_at(tuple(row for row in rows if row[0] != net.NEVER))
        if term.kind == CHOICE:
            options = zip(term.data, term.items, strict=True)
            rows = ((net.ALWAYS, self.node(at), int(how.act is Act.ACCEPT)) for how, at in options)
            return net.ROWS, *tables.rows_at(tuple(rows))
        if term.kind in (JOIN, WORDS):
            self._check_fronting(term.items[0], term.items[1])
            return net.JOINED if term.kind == JOIN else net.SPACED, *map(self.node, term.items)
        if term.kind == SCRAMBLED:
            self._check_fronting(term, term)
            if len(term.items) > net.MOST_SCRAMBLED:
                raise mistake(
                    self._scope.spec.heading, f"`&` joins at most {net.MOST_SCRAMBLED} parts"
                )
            rows = ((net.ALWAYS, self.node(part), 0) for part in term.items)
            return net.SCRAMBLED, *tables.rows_at(tuple(rows))
        if term.kind == FRONT:
            return net.FRONT, self.node(term.items[0]), term.data[0]
        if term.kind == LEAF:
            return self._leaf(term.data)
        if term.kind == EMIT and term.data.act is Act.TEXT:
            slot = Slot(net.FIXED, tables.text(term.data.text), Part.WHOLE)
            return net.TEXT, tables.terminal(slot), term.data.number, term.data.mask
        if term.kind == EMIT and term.data.act is Act.GAP:
            return net.GAP, tables.text(term.data.text), term.data.number
        return net.EMPTY, term.data.number if term.kind == EMIT else 0

    def _leaf(self, leaf: Leaf) -> Fields:
        places = self._scope.places
        place = list(places).index(leaf.place), places[leaf.place].fillers.index(leaf.filler)
        if leaf.slot is None:
            return net.PHRASE, self._phrases.index(leaf.filler), *place
        kind = net.TAIL if leaf.slot.word_class == net.TAILS else net.WORD
        return kind, self._tables.terminal(leaf.slot), *place

    def _check_fronting(self, earlier: Term, later: Term) -> None:
        for variable, where in self._fronts(later).items():
            if earlier.variables >> variable & 1:
                fix = "`front` moves a part to the left, and cannot stand among `&` with it"
                raise mistake(where, "this part's own place does not come after this", fix)

    def _find_fronts(self, term: Term) -> dict[int, Location]:
        found = dict([term.data]) if term.kind == FRONT else {}
        for part in term.items[1::2] if term.kind == CASES else term.items:
            found |= self._fronts(part)
        return found
