# cython: wraparound=False, initializedcheck=False, cdivision=True
"""Walks the sentence network with the values of one bundle, depth first.

The walk is a stack of steps, and each step changes the registers of its own phrase alone. To go
back, the top step undoes that and takes its next way. So a walk can pause at each wording.

A `Matcher` keeps it to the wordings of one sentence, and a `Style` to those that are like another.
"""

from clausefst.engine.phrases import style as costs
from clausefst.engine.phrases.conditions import TOO_HARD, ConditionTable
from clausefst.engine.phrases.filled import Instance, Spoken
from clausefst.engine.phrases.guards import UNKNOWN, Guards
from clausefst.engine.phrases.layout import Layout
from clausefst.engine.phrases.matcher import Matcher
from clausefst.engine.phrases.registers import Registers
from clausefst.engine.phrases.steps import Phrase, Rows, Step
from clausefst.engine.phrases.style import Style
from clausefst.errors import NoAnswer
from clausefst.lexicon.word_classes import WordClasses
from clausefst.lexicon.words import Word
from clausefst.model.network import (
    BODY,
    EMPTY,
    FIRST,
    FRONT,
    GAP,
    GUARD,
    JOINED,
    NODE_SIZE,
    ONLY_ACCEPTED,
    PHRASE,
    ROW_SIZE,
    ROWS,
    SCRAMBLED,
    SECOND,
    SPACED,
    TAIL,
    TEXT,
    WORD,
    Network,
)
from clausefst.text import TAIL as _TAIL_MARK

# What a step does: a node; the start and end of a phrase, and its use by the caller; or the parts
# of a scramble, which come in order, in any order, or say nothing.
_NODE, _OPEN, _CLOSE, _RETURN, _END, _IN_ORDER, _ANY_ORDER, _SILENTLY = range(8)
_NO_NODE = -1  # the kind of a step that is none of the network's
_STEP = 20  # the effort of one, against that of a condition
_MOST_STEPS = 100_000
_PATHS = 1_000_003
_OTHER_ORDER, _OTHER_ROW, _ACCEPTED_ROW = costs.OTHER_ORDER, costs.OTHER_ROW, costs.ACCEPTED_ROW


class Walk:
    """It serves one bundle at a time. `reason` says why a way failed, for the first that did."""

    def __init__(self, network: Network, conditions: ConditionTable, classes: WordClasses) -> None:
        self._network, self._nodes, self._rows = network, network.nodes, network.rows
        self._texts, self._terminals = list(network.texts), list(network.terminals)
        self._has_tail, self._conditions, self._classes = network.has_tail, conditions, classes
        self._tables: dict[Layout, Rows] = {}
        self._steps: list[Step] = []
        self._state = Step(-1)  # what the next step begins with
        self._top, self.reason, self.tail = -1, "", ""

    def begin(
        self,
        instance: Instance,
        brief: bool,
        accepting: bool,
        matcher: Matcher | None,
        style: Style | None,
    ) -> None:
        """A `brief` walk may take a phrase's text from an earlier one, without its steps.

        An `accepting` one has the wordings that are only understood, too.
        """
        self.stop()
        self._brief, self._accepting, self._matcher, self._style = brief, accepting, matcher, style
        self.bound, self.tail = 1 << 30, ""  # a wording must cost less
        state = self._state
        state.phrase, state.row, state.owner = self._phrase(instance, None, 0), None, -1
        state.space, state.count, state.cost, state.roles, state.last = False, 0, 0, 0, 0
        state.said = state.named = state.tested = 0
        if matcher is not None:
            state.low, state.high = 0, matcher.opening
        self._push(_OPEN, 0, None)

    def advance(self) -> bool:
        """To the next wording that loses no word. The registers then hold its values."""
        while self._top >= 0:
            step = self._steps[self._top]
            if step.tried:
                step.phrase.registers.undo(step.mark)
                step.note = None
            self._conditions.spend(_STEP)
            top = self._top
            if step.action == _END and not step.tried:
                step.tried, self.cost = 1, step.cost
                return True
            if step.cost >= self.bound or not self._take(step):
                step.phrase.registers.undo(step.mark)
                self._top = top - 1
        return False

    def stop(self) -> None:
        """Leaves the registers as they were."""
        while self._top >= 0:
            step = self._steps[self._top]
            step.phrase.registers.undo(step.mark)
            self._top -= 1

    def steps(self) -> list[Step]:
        return self._steps[: self._top + 1]

    def text(self) -> str:
        """Before the sound rules."""
        return self._text(0)

    def meet_gap(self, step: Step) -> None:
        self.reason = self.reason or self._texts[self._nodes[step.node * NODE_SIZE + FIRST]]

    def lack_form(self, step: Step, word: Word, cell: int) -> None:
        if not self.reason:
            name = self._classes.cell_name(word.word_class, cell)
            self.reason = f"{word.lemma} has no form [{name}]"

    def lose(self, step: Step, lost: int) -> None:
        """It has a bit for each place that no rule said."""
        self.reason = self.reason or step.phrase.instance.unsaid(lost)

    def _text(self, first: int) -> str:
        pieces: list[str] = []
        for at in range(first, self._top + 1):
            step = self._steps[at]
            if step.text:
                if step.space and pieces:
                    pieces.append(" ")
                pieces.append(step.text)
        return "".join(pieces)

    def _phrase(self, instance: Instance, caller: Step | None, place: int) -> Phrase:
        if (rows := self._tables.get(instance.layout)) is None:
            rows = Rows(Guards(self._network, instance.layout.phrase))
            self._tables[instance.layout] = rows
        phrase = Phrase(instance, rows, caller, place)
        if caller is not None:
            phrase.path = (caller.phrase.path * 64 + place) % _PATHS + 1
        return phrase

    def _push(self, action: int, node: int, rest: Step | None) -> Step:
        if self._top + 1 == len(self._steps):
            if self._top > _MOST_STEPS:
                raise NoAnswer(TOO_HARD, "too complex")
            self._steps.append(Step(self._top + 1))
        step = self._steps[self._top + 1]
        _copy(self._state, step)
        step.action, step.node, step.rest, step.mark = (
            action,
            node,
            rest,
            step.phrase.registers.mark,
        )
        step.kind = self._nodes[node * NODE_SIZE] if action == _NODE else _NO_NODE
        step.tried, step.taken, step.text, step.note = 0, 0, "", None
        self._top += 1
        return step

    def _take(self, step: Step) -> bool:
        """Its next way. False if it has no more; a way that fails may leave no step after it."""
        tried, kind, at = step.tried, step.kind, step.node * NODE_SIZE
        step.tried += 1
        _copy(step, self._state)
        if step.action >= _IN_ORDER:
            return self._scramble(step, tried)
        if step.action == _OPEN:
            return self._open(step, tried)
        if kind == ROWS:
            return self._choose(step, tried, self._nodes[at + FIRST], self._nodes[at + SECOND])
        if kind == WORD:
            return self._word(step, tried, self._nodes[at + FIRST], self._nodes[at + SECOND])
        if kind == SCRAMBLED:
            return self._order(step, tried, self._nodes[at + SECOND] - self._nodes[at + FIRST])
        if tried:
            return False
        if kind == SPACED or kind == JOINED:  # noqa: SIM109 (these are C integers)
            self._push(_NODE, self._nodes[at + FIRST], step)
            return True
        if kind == EMPTY:
            return self._go_on(step.rest)
        if kind == TEXT:
            return self._say(step, self._texts[self._terminals[self._nodes[at + FIRST]][1]])
        if kind == PHRASE:
            return self._call(step, self._nodes[at + SECOND])
        if kind == TAIL:
            return self._say(step, self.tail[1:])
        if kind == FRONT and step.phrase.registers.masks[self._nodes[at + SECOND]] == 1:
            step.phrase.registers.set(self._nodes[at + SECOND], 2)
            self._push(_NODE, self._nodes[at + FIRST], step)
            return True
        if kind == GAP:
            self.meet_gap(step)
        if step.action == _CLOSE:
            return self._close(step)
        return step.action == _RETURN and self._return(step)

    def _go_on(self, rest: Step | None) -> bool:
        """With what waits for the node that has been said."""
        state = self._state
        while rest is not None:
            spoke = state.count > rest.count
            state.row, state.owner = rest.row, rest.owner
            if rest.action == _OPEN:
                self._push(_CLOSE, 0, rest)
                return True
            if rest.kind == FRONT:
                if not spoke:
                    return False
                rest = rest.rest
                continue
            state.space = rest.kind != JOINED if spoke else rest.space
            if rest.action == _NODE:
                self._push(_NODE, self._nodes[rest.node * NODE_SIZE + SECOND], rest.rest)
                return True
            if rest.action != _IN_ORDER and spoke != (rest.action == _ANY_ORDER):
                return False
            step = self._push(rest.action, rest.node, rest.rest)
            step.left = rest.left & ~rest.part
            return True
        return False

    def _say(self, step: Step, text: str) -> bool:
        state, matcher = self._state, self._matcher
        step.text, is_tail = text, text == _TAIL_MARK
        if is_tail:  # in a pronoun clause it brings its own space
            step.space = False
        if text:
            if matcher is not None:
                matcher.tail = self.tail
                if not matcher.extend(step.low, step.high, step.space and step.count > 0, text):
                    return False
                state.low, state.high = matcher.low, matcher.high
            state.count += not is_tail
            self._pass_role(step)
        return self._go_on(step.rest)

    def _pass_role(self, step: Step) -> None:
        state, style = self._state, self._style
        if style is not None:
            style.pass_role(step)
            state.cost, state.roles, state.last = style.cost, style.roles, style.last

    def _choose(self, step: Step, tried: int, first: int, last: int) -> bool:
        """The row that the style has comes first, and then the others."""
        registers, state, kept = step.phrase.registers, self._state, -1
        if self._style is not None:
            kept = self._style.row(step, first, last)
            if kept >= 0 and not registers.may_hold(self._rows[kept * ROW_SIZE + GUARD]):
                kept = -1
            if kept >= 0 and not tried and self._enter(step, kept):
                following = self._steps[self._top]
                following.roles |= self._style.mark(step)
                return True
            state.cost += _OTHER_ROW if kept >= 0 else 0
        for row in range(first + max(tried - 1, 0), last):
            at = row * ROW_SIZE
            if row == kept or not registers.may_hold(self._rows[at + GUARD]):
                continue
            if self._rows[at + ONLY_ACCEPTED] and not self._accepting:
                continue
            if self._enter(step, row):
                step.tried = row - first + 2
                if self._rows[at + ONLY_ACCEPTED]:
                    following = self._steps[self._top]
                    following.cost += _ACCEPTED_ROW
                return True
        return False

    def _enter(self, step: Step, row: int) -> bool:
        phrase, state = step.phrase, self._state
        if not phrase.registers.assume(self._rows[row * ROW_SIZE + GUARD]):
            phrase.registers.undo(step.mark)
            return False
        if phrase.rows.owners[row] == UNKNOWN:
            phrase.rows.guards.study(step.node, row)
        owner, step.taken, state.row = phrase.rows.owners[row], row, step
        state.named |= phrase.rows.named[row]
        state.tested |= phrase.rows.tested[row]
        if owner >= 0 and not phrase.instance.filled >> owner & 1:
            state.owner = owner
        self._push(_NODE, self._rows[row * ROW_SIZE + BODY], step.rest)
        return True

    def _word(self, step: Step, tried: int, terminal: int, place: int) -> bool:
        instance, slot, one = step.phrase.instance, self._terminals[terminal], 1
        word, cell, doublet = instance.word(place), slot[1], tried
        if step.said >> place & 1:
            return False
        if self._style is not None and (kept := self._style.doublet(step, place, word, cell)):
            doublet = tried - 1 if tried else kept
        form = word.form(cell, doublet)
        if form is None and self._accepting and (self._style is None or not tried):
            forms = (*word.forms.get(cell, ()), *word.accepted.get(cell, ()))
            form = forms[doublet] if doublet < len(forms) else None
        if form is None:
            if not doublet:
                self.lack_form(step, word, cell)
            return False
        head, tail = slot.split(form) if " " in form else (form, "")
        if instance.layout.is_clause and not place:
            self.tail = tail
            instance.registers.narrow(self._has_tail, 2 if tail else 1)
        step.taken = doublet
        self._state.said |= one << place
        self._say(step, head)
        return True

    def _order(self, step: Step, tried: int, count: int) -> bool:
        """Another order than the grammar's is only understood."""
        step.taken, one = -1, 1
        keeps = self._style is not None
        if tried > keeps:
            return False
        self._state.cost += _OTHER_ORDER * tried
        is_free = tried or (self._accepting and not keeps)
        parts = self._push(_ANY_ORDER if is_free else _IN_ORDER, step.node, step.rest)
        parts.left = (one << (count & 31)) - 1
        return True

    def _scramble(self, step: Step, tried: int) -> bool:
        """In any order, the parts that say nothing come last, so that no order is tried twice."""
        at, part, one = step.node * NODE_SIZE, tried, 1
        first, last = self._nodes[at + FIRST], self._nodes[at + SECOND]
        step.kind, step.taken = SCRAMBLED, -1
        if step.action != _ANY_ORDER:
            if tried or not step.left:
                return not tried and self._go_on(step.rest)
            if step.action == _IN_ORDER and self._style is not None:
                part = self._style.part(step, first, last) - first
        while step.left >> part and not step.left >> part & 1:
            part += 1
        if step.left >> part:
            step.part, step.tried = one << part, part + 1
            step.taken = first + part if step.action == _ANY_ORDER else -1
            self._push(_NODE, self._rows[(first + part) * ROW_SIZE + BODY], step)
        elif tried < 32:
            step.tried = 32
            silent = self._push(_SILENTLY, step.node, step.rest)
            silent.left = step.left
        return tried < 32

    def _call(self, step: Step, place: int) -> bool:
        state = self._state
        if step.said >> place & 1:
            return False
        self._pass_role(step)
        state.phrase = self._phrase(step.phrase.instance.inner(place), step, place)
        state.said = state.named = state.tested = 0
        state.owner = -1
        self._push(_OPEN, 0, None)
        return True

    def _open(self, step: Step, tried: int) -> bool:
        """First comes the wording that is remembered, if any, and then the walk."""
        phrase, caller = step.phrase, step.phrase.caller
        instance, registers = phrase.instance, phrase.registers
        step.text = ""
        if tried > step.taken:
            return False
        if caller is not None:
            link = caller.phrase.instance.link(phrase.place)
            if not link.pass_down(caller.phrase.registers, registers):
                return False
            if self._brief and not tried:
                for spoken in instance.spoken:
                    if instance.layout.shows(registers, spoken.given):
                        step.taken, step.text, phrase.shown = 1, spoken.text, spoken.shown
                        self._state.count += 1
                        return self._leave(phrase)
                phrase.given = instance.layout.shown(registers)
            if not registers.propagate():
                return False
        self._push(_NODE, instance.root, step)
        return True

    def _close(self, step: Step) -> bool:
        phrase, opening = step.phrase, step.rest
        instance = phrase.instance
        assert opening is not None
        lost = instance.filled & ~step.said & ~step.named or instance.pronouns & ~step.tested
        if lost:
            self.lose(step, lost)
        if lost or step.count == opening.count:
            return False
        if phrase.caller is None:
            if self._matcher is not None and not self._matcher.ends(step.low, step.high):
                return False
            if self._style is not None:
                self._state.cost += self._style.closing_cost(step)
        if self._state.cost >= self.bound or not _can_hold(phrase.registers, instance.agreement):
            return False
        if phrase.caller is None:
            self._push(_END, 0, None)
            return True
        phrase.shown = shown = instance.layout.shown(phrase.registers)
        if phrase.given is not None:
            instance.remember(Spoken(phrase.given, self._text(opening.number), shown))
            phrase.given = None
        return self._leave(phrase)

    def _leave(self, phrase: Phrase) -> bool:
        state, caller, one = self._state, phrase.caller, 1
        assert caller is not None
        state.phrase, state.said = caller.phrase, caller.said | one << phrase.place
        state.named, state.tested = caller.named, caller.tested
        self._returning = phrase
        self._push(_RETURN, 0, caller.rest)
        return True

    def _return(self, step: Step) -> bool:
        phrase = self._returning
        link = step.phrase.instance.link(phrase.place)
        return link.take_phrase(step.phrase.registers, phrase.shown) and self._go_on(step.rest)


def _copy(old: Step, new: Step) -> None:
    new.phrase, new.row, new.owner = old.phrase, old.row, old.owner
    new.space, new.count, new.low, new.high = old.space, old.count, old.low, old.high
    new.said, new.named, new.tested = old.said, old.named, old.tested
    new.cost, new.roles, new.last = old.cost, old.roles, old.last


def _can_hold(registers: Registers, agreement: int) -> bool:
    """If so, it leaves only the agreements that can, since an outer phrase picks among them."""
    if not registers.propagate():
        return False
    mark = registers.mark
    if agreement < 0:
        holds = registers.satisfiable()
        registers.undo(mark)
        return holds
    left, possible = registers.masks[agreement], 0
    while left:
        if registers.narrow(agreement, left & -left) and registers.satisfiable():
            possible |= left & -left
        registers.undo(mark)
        left &= left - 1
    return possible != 0 and registers.narrow(agreement, possible)
