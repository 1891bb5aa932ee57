"""Expands a verb in a frame into a graph of rows.

The clause machine and the sound rules are walked together. Each part of the graph records which
forms, facts and parts of the frame it looked at, and serves every verb and frame alike in those.
"""

from collections.abc import Sequence

from clausefst.engine.tables.held_text import HeldText, Passage, Threads
from clausefst.engine.tables.row_graph import (
    BUNDLE,
    LEMMA,
    NO_ROWS,
    ROW_END,
    Edge,
    Fork,
    Symbols,
    cut,
)
from clausefst.lexicon.verbs import Profile
from clausefst.memo import Memo
from clausefst.model.compiled import Act, Compiled, Token
from clausefst.text import TAIL

TAIL_FIELD = -1  # in place of a spelling's number
_CLASS_BITS = 24
_MOST_PLACES, _MOST_FRAMES = 500_000, 64

Doublets = tuple[tuple[int, Passage], ...]  # each one's number and passage
# Plain tuples, which are several times as quick to make as named ones.
# An edge's fields; the bits of the verb's kind that it needs; whether it is whole, so that no
# bundle under it was lost to a gap, a missing form or a `reject`.
Found = tuple[str, str, Fork, int, bool]
# A token, all the text and settings that follow at once, the bits that those need, and the target.
Arc = tuple[Token, str, str, int, int]

_LOST: Found = "", "", NO_ROWS, 0, False


class Expander:
    def __init__(self, compiled: Compiled, alternatives: bool) -> None:
        self._compiled = compiled
        self._alternatives = alternatives
        self.symbols = Symbols()
        self._held = HeldText(compiled, self.symbols)
        inventory = compiled.inventory
        self._size, self._first_listed = inventory.bundle_size, inventory.first_listed
        self._settings = list(map(self._setting, compiled.tokens))
        # What can be looked at is packed in one number: a class for each variable, one for all the
        # `listed` tests, and one for each slot. Slots that only tables fill come last.
        slots = (token.number for token in compiled.tokens if token.act is Act.SLOT)
        ordered = sorted(slots, key=lambda slot: slot >> 1 not in compiled.words.cell_plans)
        self.slots = {slot: at for at, slot in enumerate(ordered, self._first_listed + 1)}
        self._classes: Memo[object, int] = Memo(lambda _: len(self._classes) + 1, 1 << _CLASS_BITS)
        self._class_bits: Memo[int, int] = Memo(
            lambda at: (1 << _CLASS_BITS) - 1 << at * _CLASS_BITS
        )
        self._fixed: Memo[tuple[int, ...], str] = Memo(self._fixed_settings, _MOST_FRAMES)
        self._arcs_of: Memo[int, list[Arc]] = Memo(self._arcs, 10**7)
        self._forget()

    def _forget(self) -> None:
        self._frames: Memo[tuple[int, ...], Memo[int, tuple[list[Arc], int]]] = Memo(
            lambda _: Memo(self._route, 10**7), _MOST_FRAMES
        )
        # For each state and threads, the bits that were looked at, and what each value gave.
        self._known: dict[tuple[int, Threads], list[tuple[int, dict[int, Found]]]] = {}
        self._places = 0

    def expand(self, masks: Sequence[int], profile: Profile, slots: dict[int, Doublets]) -> Edge:
        """The rows whose values fit `masks`, for a verb with these facts and forms."""
        if self._places > _MOST_PLACES:
            self._forget()
        self._routes = self._frames[tuple(masks)]
        self._masks, self._profile, self._doublets = masks, profile, slots
        facts = self._first_listed - self._size
        seen = [*enumerate([*masks, *profile[:facts], profile[facts:]])]
        seen += zip(map(self.slots.__getitem__, slots), slots.values(), strict=True)
        self._bits = sum([self._classes[value] << at * _CLASS_BITS for at, value in seen])
        start = Token(Act.TEXT), "", self._fixed[tuple(masks)], 0, self._compiled.clause.start
        text, settings, fork, _, _ = self._along(start, self._held.start)
        return f"{LEMMA}\t{text}", settings, fork

    def _setting(self, token: Token) -> str:
        inventory, fields = self._compiled.inventory, self.symbols.fields
        if token.act is Act.ORDER:
            items = inventory.orders[token.number].items
            bundle = "".join(at if isinstance(at, str) else fields[at] for at in items)
            return self.symbols.settings[BUNDLE, bundle]
        if token.act is Act.VALUE and token.number < self._size:
            value = inventory.variables[token.number].printed(token.mask.bit_length() - 1)
            return self.symbols.settings[fields[token.number], value]
        return ""

    def _fixed_settings(self, masks: Sequence[int]) -> str:
        tokens = (Token(Act.VALUE, "", variable, mask) for variable, mask in enumerate(masks))
        return "".join(self._setting(token) for token in tokens if token.mask.bit_count() == 1)

    def _arcs(self, state: int) -> list[Arc]:
        machine, tokens = self._compiled.clause, self._compiled.tokens
        offsets, labels, targets = machine.offsets, machine.inputs, machine.targets
        arcs = []
        for at in range(offsets[state], offsets[state + 1]):
            token, target = tokens[labels[at]], targets[at]
            text = token.text if token.act is Act.TEXT else ""
            while (after := offsets[target]) < offsets[target + 1] and tokens[
                labels[after]
            ].act is Act.TEXT:
                text, target = text + tokens[labels[after]].text, targets[after]
            arcs.append((token, text, self._settings[labels[at]], 0, target))
        if len(arcs) < 2:
            return arcs
        arcs = [arc for arc in arcs if arc[0].act is not Act.ACCEPT] or arcs[:1]
        return sorted(arcs, key=lambda arc: (arc[0].mask & -arc[0].mask, arc[0].number))

    def _route(self, state: int) -> tuple[list[Arc], int]:
        """The arcs that the frame allows, each run on for as long as there is only one way."""
        arcs, needs = self._arcs_of[state], 0
        if arcs and arcs[0][0].mask:
            variable = arcs[0][0].number
            needs = self._class_bits[min(variable, self._first_listed)]
            if variable < self._size:
                arcs = [arc for arc in arcs if arc[0].mask & self._masks[variable]]
                if self._masks[variable].bit_count() == 1:  # set once, for all rows
                    arcs = [(token, text, "", 0, target) for token, text, _, _, target in arcs]
        return list(map(self._run_on, arcs)), needs

    def _run_on(self, arc: Arc) -> Arc:
        token, text, settings, _, target = arc
        if arcs := self._arcs_of[target]:
            after = arcs[0][0]
            if (after.mask and after.number < self._size) or after.act is Act.ORDER:
                arcs, needs = self._routes[target]
                if len(arcs) == 1:
                    _, more_text, more_settings, more_needs, target = arcs[0]
                    return (
                        token,
                        text + more_text,
                        settings + more_settings,
                        needs | more_needs,
                        target,
                    )
        return arc

    def _along(self, arc: Arc, threads: Threads) -> Found:
        _, text, settings, own_needs, state = arc
        if text:
            text, threads = self._held.steps[threads, text]
            if not threads:
                return "", "", NO_ROWS, own_needs, False
        known = self._known.get((state, threads))
        if known is None:
            known = self._known[state, threads] = []
        for needs, outcomes in known:
            if found := outcomes.get(self._bits & needs):
                break
        else:
            found = self._explore(state, threads)
            self._places += 1
            for needs, outcomes in known:
                if needs == found[3]:
                    outcomes[self._bits & needs] = found
                    break
            else:
                known.append((found[3], {self._bits & found[3]: found}))
        more_text, more_settings, fork, needs, whole = found
        needs = needs | own_needs if own_needs else needs
        return text + more_text, settings + more_settings, fork, needs, whole

    def _explore(self, state: int, threads: Threads) -> Found:
        arcs, needs = self._routes[state]
        if not arcs:
            ending = None if needs else self._held.ending(threads)
            if ending is None:
                return "", "", NO_ROWS, needs, bool(needs)
            return ending, "", ROW_END, 0, True
        act, _, number, mask = arcs[0][0]
        if mask:
            if number >= self._size:
                value = self._profile[number - self._size]
                arcs = [arc for arc in arcs if arc[0].mask >> value & 1]
            return _together([self._along(arc, threads) for arc in arcs], needs)
        if act is Act.SLOT:
            options = [
                self._through(arcs[0], threads, *at) for at in self._doublets.get(number, ())
            ]
            text, settings, fork, needs, whole = self._either(options or [_LOST])
            return text, settings, fork, needs | self._class_bits[self.slots[number]], whole
        if act in (Act.GAP, Act.ACCEPT):
            return _LOST
        return self._either([self._along(arc, threads) for arc in arcs])

    def _through(self, arc: Arc, threads: Threads, doublet: int, passage: Passage) -> Found:
        slot = arc[0].number
        form, threads = self._held.jumps[threads, slot, doublet, passage]
        text, settings, fork, needs, whole = self._along(arc, threads) if threads else _LOST
        if slot & 1:
            settings += self.symbols.settings[TAIL, self.symbols.fields[slot, doublet, TAIL_FIELD]]
        return form + text, settings, fork, needs, whole

    def _either(self, options: list[Found]) -> Found:
        """Alternatives for the same bundles: all that differ, or for each bundle the first."""
        first = options[0]
        if len(options) == 1:
            return first
        text, settings, fork, needs, _ = _together(options, 0)
        if (
            first[4]
            and not self._alternatives
            and all(first[2].count >= at[2].count for at in options)
        ):
            return *first[:3], needs, True
        tails = {at: value for at, (field, value) in self.symbols.meanings.items() if field == TAIL}
        bundles: dict[frozenset[str], dict[str, Edge]] = {}
        for row in cut((text, settings, fork), 1):
            clause, bundle = row[0], frozenset(row[1])
            for tail in bundle.intersection(tails):
                clause, bundle = clause.replace(TAIL, tails[tail]), bundle - {tail}
            clauses = bundles.setdefault(bundle, {})
            if self._alternatives or not clauses:
                clauses.setdefault(clause, row)
        kept = [row for clauses in bundles.values() for row in clauses.values()]
        return *_fork(kept, len(kept)), needs, first[4]


def _together(options: list[Found], needs: int) -> Found:
    count, whole, kept = 0, True, []
    for text, settings, fork, more_needs, also_whole in options:
        needs |= more_needs
        whole &= also_whole
        if fork.count:
            count += fork.count
            kept.append((text, settings, fork))
    return *_fork(kept, count), needs, whole


def _fork(edges: list[Edge], count: int) -> Edge:
    """No fork has a single edge, so one of a single row is ROW_END."""
    return edges[0] if len(edges) == 1 else ("", "", Fork(count, edges) if count else NO_ROWS)
