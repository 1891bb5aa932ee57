"""The clause machine as a transducer from tags to letters, with a place for the verb."""

from collections.abc import Callable, Sequence
from functools import cache

import pynini
from pynini import Fst

from clausefst.compiler import fst
from clausefst.compiler.analysis.surface import speller
from clausefst.export.tags import Tags
from clausefst.grammar import Grammar
from clausefst.lexicon.valency import FactValues
from clausefst.lexicon.verb_kinds import VerbKind, kinds_by_label
from clausefst.model.compiled import Compiled
from clausefst.model.inventory import Frame
from clausefst.model.labels import SLOT_LABELS
from clausefst.model.machine import EPSILON
from clausefst.model.tokens import Act, Token

VERB = SLOT_LABELS - 1
UNPRODUCED = Act.ACCEPT, Act.GAP

# The tags just before a slot are moved behind the verb, so that all its cells share one copy of
# the stems. A path is just after text, or among tags, or has had the verb.
_AFTER_TEXT, _AMONG_TAGS, _OWES_SPACE, _OWES_SLOT, _PAST_SLOT = range(5)


def clause_transducers(
    grammar: Grammar, where: str
) -> Callable[[FactValues, tuple[Frame, ...]], Fst]:
    """The clause machine for some facts and frames, from tags to letters, VERB and slots."""
    compiled, tags = grammar.compiled, Tags(grammar.compiled.inventory)
    machine, staging, spelling = (
        fst.unflatten(compiled.clause),
        _staging(compiled),
        _spelling(compiled),
    )
    as_tags = dict(enumerate(map(tags.label, compiled.tokens)))

    @cache
    def clause(facts: FactValues, frames: tuple[Frame, ...]) -> Fst:
        staged = pynini.compose(
            pynini.compose(machine, _allowed(grammar, facts, frames, where)), staging
        )
        tagged = fst.relabelled(staged, as_tags, {}).optimize()
        spelt = fst.compose_tightly(tagged, spelling).optimize()
        # Letters move ahead of the tags where they can, so that a lookup drops wrong paths early.
        return pynini.push(spelt, push_labels=True).optimize()

    return clause


def _allowed(grammar: Grammar, facts: FactValues, frames: Sequence[Frame], where: str) -> Fst:
    """The tokens that fit the facts, the filter and some frame. A state is the frames left."""
    kinds, every_frame = [VerbKind(frame, facts) for frame in frames], (1 << len(frames)) - 1
    fits = kinds_by_label(grammar.compiled.tokens, grammar.bundles, kinds, UNPRODUCED, where)
    states, numbers, arcs = [every_frame], {every_frame: 0}, []
    for number, open_frames in enumerate(states):
        for label, fit in enumerate(fits):
            if label and (left := open_frames & fit):
                if numbers.setdefault(left, len(states)) == len(states):
                    states.append(left)
                arcs.append((number, label, label, numbers[left]))
    return fst.build(arcs, len(states), range(len(states)))


def _staging(compiled: Compiled) -> Fst:
    """From tokens to letters, VERB and slots."""
    verb, spaced_verb = len(compiled.tokens), len(compiled.tokens) + 1
    arcs = [
        (_AFTER_TEXT, EPSILON, verb, _OWES_SLOT),
        (_AFTER_TEXT, EPSILON, spaced_verb, _OWES_SPACE),
        *(
            (stage, label, label if token.writes and after != _OWES_SLOT else EPSILON, after)
            for stage in range(_PAST_SLOT + 1)
            for label, token in enumerate(compiled.tokens)
            if label and (after := _next_stage(stage, token)) is not None
        ),
    ]
    return fst.sorted_arcs(fst.build(arcs, _PAST_SLOT + 1, [_PAST_SLOT]))


def _spelling(compiled: Compiled) -> Fst:
    verb, spaced_verb = len(compiled.tokens), len(compiled.tokens) + 1
    spelling = speller(compiled)
    spaced = spelling.add_state()
    fst.add_arcs(
        spelling,
        [(0, verb, VERB, 0), (0, spaced_verb, ord(" "), spaced), (spaced, EPSILON, VERB, 0)],
    )
    return fst.sorted_arcs(spelling)


def _next_stage(stage: int, token: Token) -> int | None:
    if stage == _PAST_SLOT:
        return stage
    if token.act is Act.SLOT:
        return _PAST_SLOT if stage == _OWES_SLOT else None
    if not token.writes:
        return max(stage, _AMONG_TAGS)
    if token.text == " ":
        return {_OWES_SPACE: _OWES_SLOT, _OWES_SLOT: None}.get(stage, _AMONG_TAGS)
    return _AFTER_TEXT if stage < _OWES_SPACE else None
