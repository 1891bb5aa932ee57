"""Checks on every path of the finished clause machine."""

from collections.abc import Sequence

from clausefst.compiler.sounds.cascade import states_after
from clausefst.errors import Location, mistake
from clausefst.model.compiled import Act, Compiled, Token
from clausefst.model.inventory import Inventory
from clausefst.model.machine import NO_STATE, Machine
from clausefst.model.rewriter import Rewriter
from clausefst.model.slots import Part, Slot
from clausefst.text import TAIL

_START, _AWAITS_TAIL, _COMPLETE, _GAP = range(4)
_MOST_PLACES = 500_000  # past this, a clause gets the benefit of the doubt
_Place = tuple[int, int]  # a state, and one of these stages
_Trail = dict[_Place, tuple[_Place, Token] | None]


def check_slots(
    machine: Machine,
    tokens: Sequence[Token],
    slots: Sequence[Slot],
    inventory: Inventory,
    where: Location,
) -> None:
    """Each clause has one slot, and a `tail` after each `head`."""
    if machine.start == NO_STATE:
        raise mistake(where, "no bundle is legal", "the `require` statements contradict each other")
    start = (machine.start, _START)
    came_from: _Trail = {start: None}
    pending = [start]
    for here in pending:
        state, stage = here
        problem = None
        if state in machine.finals and stage in (_START, _AWAITS_TAIL):
            problem = "no verb[...]" if stage == _START else "a head[...] with no tail after it"
        for label, _, target in machine.arcs(state):
            token, after = tokens[label], stage
            if token.act is Act.GAP:
                after = _GAP
            elif token.act is Act.SLOT:
                problem = problem if stage == _START else "two verb slots"
                after = _AWAITS_TAIL if slots[token.number].part is Part.HEAD else _COMPLETE
            elif token.text == TAIL and stage == _AWAITS_TAIL:
                after = _COMPLETE
            if (target, after) not in came_from:
                came_from[target, after] = here, token
                pending.append((target, after))
        if problem:
            raise mistake(
                where,
                f"the clause for {_bundle_at(here, came_from, inventory)} has {problem}",
                'every clause has one slot for its verb; a fixed verb is written "be"[...]',
            )


def check_sayable(compiled: Compiled, where: Location) -> None:
    """Some path is produced, and passes the rewrites with some form in its slot."""
    clause, tokens, sounds = compiled.clause, compiled.tokens, compiled.written.machine
    rewriter = Rewriter(sounds, compiled.alphabet)
    opening = rewriter.closures[sounds.start] if sounds.finals else []
    pending = [(clause.start, state, False) for _, state in opening]
    seen = set(pending)
    while pending:
        position, state, in_form = pending.pop()
        if position in clause.finals and state in sounds.finals:
            return
        onward = {(position, target, True) for *_, target in sounds.arcs(state) if in_form}
        for label, _, target in clause.arcs(position):
            if (token := tokens[label]).act not in (Act.GAP, Act.ACCEPT):
                ends = states_after(rewriter, state, token.text)
                onward.update((target, end, token.act is Act.SLOT) for end in ends)
        pending += onward - seen
        seen |= onward
        if len(seen) > _MOST_PLACES:
            return
    fix = "each way through it ends in `none`, `accept`, a table with no fitting row or a `reject`"
    raise mistake(where, "no clause can ever be said", fix)


def _bundle_at(place: _Place, came_from: _Trail, inventory: Inventory) -> str:
    """The values that were settled on the way here."""
    settled = []
    while link := came_from[place]:
        place, token = link
        if token.act is Act.VALUE and token.number < inventory.bundle_size:
            settled.append((token.number, token.mask.bit_length() - 1))
    printed = "".join(inventory.variables[at].printed(value) for at, value in sorted(settled))
    return printed[1:] or "some bundle"
