# cython: wraparound=False, initializedcheck=False, nonecheck=False, cdivision=True
"""Walks the clause machine with the values of one bundle, and spells what it finds."""

from array import array

from clausefst.errors import NoAnswer
from clausefst.lexicon.valency import Cases, FrameRules
from clausefst.lexicon.words import Word
from clausefst.model.compiled import Compiled
from clausefst.model.rewriter import Rewriter
from clausefst.model.slots import Slot
from clausefst.model.tokens import Act
from clausefst.text import TAIL

_TEST, _TEXT, _SLOT, _CHOICE, _ACCEPT, _GAP, _SILENT = range(7)
_KINDS = {
    Act.TEST: _TEST,
    Act.VALUE: _TEST,
    Act.TEXT: _TEXT,
    Act.SLOT: _SLOT,
    Act.CHOICE: _CHOICE,
    Act.ACCEPT: _ACCEPT,
    Act.GAP: _GAP,
}
_KIND, _NUMBER, _ALLOWED, _FIELDS = range(4)  # a token's record
_MOST_STEPS, _DEEPEST = 100_000_000, 300


class Realizer:
    """It serves one bundle at a time."""

    def __init__(self, compiled: Compiled, rules: FrameRules) -> None:
        machine, variables = compiled.clause, compiled.inventory.variables
        self._start, self._offsets = machine.start, machine.offsets
        self._labels, self._targets = machine.inputs, machine.targets
        self._size = compiled.inventory.bundle_size
        self._texts = [token.text for token in compiled.tokens]
        self._slots = list(compiled.slots)
        self._cells = array("i", [slot.cell for slot in self._slots])
        self._splits = any(TAIL in text for text in self._texts)
        records, allowed = array("i"), bytearray()  # a bit for each value that passes a test
        for token in compiled.tokens:
            records.extend([_KINDS.get(token.act, _SILENT), token.number, len(allowed)])
            if token.mask:
                allowed += token.mask.to_bytes(
                    len(variables[token.number].values) // 8 + 1, "little"
                )
        self._tokens, self._allowed = records, bytes(allowed)
        self._values = array("i", [0]) * self._size
        self._cases = Cases(rules)
        sounds = Rewriter(compiled.written.machine, compiled.alphabet)
        self._spell, self._spell_all = sounds.first, sounds.ranked

    def realize(self, verb: Word, values: list[int], every: bool) -> list[str]:
        """The preferred clause or `every` one.

        It leaves whether the verb takes this frame in `takes`, and why paths failed in `gaps`.
        """
        for variable in range(self._size):
            self._values[variable] = values[variable]
        self._cases.read(self._values)
        use = verb.valency.find(self._cases)
        self.takes = use is not None or verb.valency.open
        self._facts = verb.valency.facts if use is None else use.facts
        self._verb, self._every = verb, every
        self._pieces: list[str] = []
        self._clauses: list[str] = []
        self._slot = self._place = 0  # the second is in the pieces
        self.gaps: list[str | Slot] | None = None
        self._steps = 0
        self._walk(self._start, 0)
        return list(dict.fromkeys(self._clauses)) if len(self._clauses) > 1 else self._clauses

    def _walk(self, state: int, depth: int) -> bool:
        """True once nothing more is wanted."""
        states_left = len(self._offsets)
        while self._offsets[state] < self._offsets[state + 1]:
            self._steps += 1
            states_left -= 1
            if states_left < 0:  # only in a damaged file
                raise ValueError("the clause machine has a cycle")
            if self._steps > _MOST_STEPS or depth > _DEEPEST:
                raise NoAnswer("the clause has too many wordings", "too complex")
            arc, end = self._offsets[state], self._offsets[state + 1]
            token = self._labels[arc] * _FIELDS
            kind, number = self._tokens[token + _KIND], self._tokens[token + _NUMBER]
            if kind == _TEST:
                arc = self._passing(arc, end, number)
            elif kind == _TEXT:
                self._pieces.append(self._texts[self._labels[arc]])
            elif kind == _SLOT:
                self._slot, self._place = number, len(self._pieces)
                self._pieces.append("")
            elif kind == _GAP:
                self._note(self._texts[self._labels[arc]])
                return False
            elif kind != _SILENT:
                arc = self._choice(arc, end, -1)
                while arc < end and (later := self._choice_after(state, arc)) < end:
                    pieces = len(self._pieces)
                    if self._walk(self._targets[arc], depth + 1):
                        return True
                    del self._pieces[pieces:]
                    arc = later
            if arc == end:
                return False
            state = self._targets[arc]
        return self._fill()

    def _passing(self, arc: int, end: int, variable: int) -> int:
        """The arc for a variable's value, or `end`."""
        if variable < self._size:
            value = self._values[variable]
        else:
            value = self._facts.values[variable - self._size]
        while arc < end:
            allowed = self._tokens[self._labels[arc] * _FIELDS + _ALLOWED]
            if self._allowed[allowed + (value >> 3)] >> (value & 7) & 1:
                break
            arc += 1
        return arc

    def _choice(self, first: int, end: int, after: int) -> int:
        """The arc of the most preferred alternative after this one, or `end`."""
        found, least = end, 1 << 30
        for arc in range(first, end):
            token = self._labels[arc] * _FIELDS
            if (
                self._tokens[token + _KIND] == _CHOICE
                and after < self._tokens[token + _NUMBER] < least
            ):
                found, least = arc, self._tokens[token + _NUMBER]
        return found

    def _choice_after(self, state: int, arc: int) -> int:
        number = self._tokens[self._labels[arc] * _FIELDS + _NUMBER]
        return self._choice(self._offsets[state], self._offsets[state + 1], number)

    def _fill(self) -> bool:
        """Puts each doublet in the slot."""
        slot, doublet = self._slots[self._slot], 0
        while (form := self._verb.form(self._cells[self._slot], doublet)) is not None:
            head, tail = slot.split(form) if " " in form else (form, "")
            self._pieces[self._place] = head
            text = "".join(self._pieces)
            if self._every:
                for clause in filter(None, self._spell_all(text)):
                    self._clauses.append(clause.replace(TAIL, tail))
            elif first := self._spell(text):
                self._clauses.append(first.replace(TAIL, tail) if self._splits else first)
                return True
            doublet += 1
        if not doublet:
            self._note(slot)
        return False

    def _note(self, gap: str | Slot) -> None:
        self.gaps = [*(self.gaps or ()), gap]
