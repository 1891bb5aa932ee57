"""One transducer from analyses to clauses, built from a grammar's machines by Pynini alone.

An analysis is a string of tags with the lemma's letters among them. Each tag stands near where
the clause settles it, and the lemma where the verb does, aligned with its form letter by letter.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pynini
from pynini import Fst

from clausefst.compiler.compiled import FIRST_SLOT, Act, Compiled, Token
from clausefst.compiler.surface import speller
from clausefst.export.tags import LEMMA_SPACE, Tags
from clausefst.features.inventory import Frame
from clausefst.machines import fst
from clausefst.machines.machine import EPSILON
from clausefst.runtime.grammar import Grammar
from clausefst.runtime.parts import Parts
from clausefst.runtime.slots import split_form
from clausefst.runtime.verbs import Profile, Verb
from clausefst.text import OTHER, TAIL

_ROOT, _VERB = FIRST_SLOT - 2, FIRST_SLOT - 1

# The tags just before a slot are moved behind the verb, so that all its cells share one copy of
# the stems. A path is just after text, or among tags, or has had the verb.
_AFTER_TEXT, _AMONG_TAGS, _OWES_SPACE, _OWES_SLOT, _PAST_SLOT = range(5)


class _Kind(NamedTuple):
    """Verbs of one kind share a copy of the clause machine."""

    profile: Profile
    frames: tuple[Frame, ...]
    tail: str


Lexicon = dict[int, list[tuple[str, str]]]  # lemmas with their forms, by slot


def whole_transducer(
    grammar: Grammar, lemmas: Iterable[str] | None = None, frames: Iterable[str] | None = None
) -> Fst:
    """Every clause of these verbs in these frames (default: all). `Tags` names the input labels."""
    parts = grammar.parts
    compiled, tags = parts.compiled, Tags(parts.compiled.inventory)
    verbs = [
        parts.vocabulary.verbs[lemma] for lemma in (grammar.lemmas() if lemmas is None else lemmas)
    ]
    chosen = list(map(compiled.inventory.read_frame, frames or grammar.declared_frames()))
    kinds = _kinds(compiled, verbs, chosen)
    letters = {
        letter
        for lexicon in kinds.values()
        for pairs in lexicon.values()
        for _, form in pairs
        for letter in form
    }
    sounds = sounds_with(compiled, letters)
    clauses: dict[tuple[Profile, tuple[Frame, ...]], Fst] = {}
    whole = Fst()
    for kind, lexicon in kinds.items():
        if kind[:2] not in clauses:
            clauses[kind[:2]] = _clause(parts, tags, kind.profile, kind.frames)
        filled = _with_verbs(clauses[kind[:2]], lexicon, letters.union(compiled.alphabet))
        sounded = fst.compose_tightly(filled, sounds)
        whole.union(fst.compose_tightly(sounded, _tail(compiled, letters, kind.tail)).optimize())
    # Letters move ahead of the tags where they can, so that a lookup drops wrong paths early.
    return pynini.push(whole.optimize(), push_labels=True).optimize()


def _kinds(
    compiled: Compiled, verbs: Iterable[Verb], frames: Sequence[Frame]
) -> dict[_Kind, Lexicon]:
    slots = [token.number for token in compiled.tokens if token.act is Act.SLOT]
    kinds: dict[_Kind, Lexicon] = {}
    for verb in verbs:
        by_profile: dict[Profile, list[Frame]] = {}
        for frame in frames:
            by_profile.setdefault(verb.profile_for(tuple(sorted(frame))), []).append(frame)
        for slot in slots:
            for form in verb.forms.get(slot >> 1, ()):
                head, tail = split_form(slot, form)
                for profile, own in by_profile.items():
                    lexicon = kinds.setdefault(_Kind(profile, tuple(own), tail), {})
                    lexicon.setdefault(slot, []).append((verb.lemma, head))
    return kinds


def _clause(parts: Parts, tags: Tags, profile: Profile, frames: Sequence[Frame]) -> Fst:
    """The clause machine for these facts and frames, from tags to letters, _VERB and slots."""
    machine, tokens = parts.compiled.clause, parts.compiled.tokens
    masks = [parts.bundles.masks(frame) for frame in frames]
    every_frame = (1 << len(frames)) - 1

    def fitting(token: Token) -> int:
        if token.act in (Act.ACCEPT, Act.GAP):
            return 0
        if token.act not in (Act.TEST, Act.VALUE):
            return every_frame
        if token.number >= len(masks[0]):
            return every_frame * (token.mask >> profile[token.number - len(masks[0])] & 1)
        return sum(1 << at for at, each in enumerate(masks) if each[token.number] & token.mask)

    fits = list(map(fitting, tokens))
    verb, spaced_verb = len(tokens), len(tokens) + 1
    states = [(machine.start, every_frame, _AFTER_TEXT)]
    numbers, arcs = {states[0]: 0}, []

    def add(source: int, read: int, written: int, target: tuple[int, int, int]) -> None:
        if numbers.setdefault(target, len(states)) == len(states):
            states.append(target)
        arcs.append((source, read, written, numbers[target]))

    for number, (state, open_frames, stage) in enumerate(states):
        if stage == _AFTER_TEXT:
            add(number, EPSILON, verb, (state, open_frames, _OWES_SLOT))
            add(number, EPSILON, spaced_verb, (state, open_frames, _OWES_SPACE))
        for label, _, target in machine.arcs(state):
            token, left = tokens[label], open_frames & fits[label]
            if left and (after := _next_stage(stage, token)) is not None:
                writes = token.writes and after != _OWES_SLOT
                add(number, tags.label(token), label if writes else EPSILON, (target, left, after))
    finals = (number for number, (state, _, _) in enumerate(states) if state in machine.finals)
    spelling = speller(parts.compiled)
    spaced = spelling.add_state()
    fst.add_arcs(
        spelling,
        [(0, verb, _VERB, 0), (0, spaced_verb, ord(" "), spaced), (spaced, EPSILON, _VERB, 0)],
    )
    return fst.compose_tightly(fst.build(arcs, len(states), finals).optimize(), spelling).optimize()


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


def _with_verbs(clause: Fst, lexicon: Lexicon, letters: Iterable[str]) -> Fst:
    """Each form ends in its slot's symbol, and survives where the clause's own symbol matches."""
    if fst.is_empty(clause):
        return clause
    verbs = fst.union(
        _aligned(*pair).concat(fst.inserting(chr(FIRST_SLOT + slot)))
        for slot, pairs in lexicon.items()
        for pair in pairs
    )
    filled = pynini.replace(
        [(_ROOT, clause), (_VERB, verbs.optimize())], call_arc_labeling="neither"
    )
    matching = [([FIRST_SLOT + slot] * 2, [EPSILON]) for slot in lexicon]
    kept = [([ord(letter)], [ord(letter)]) for letter in letters]
    return fst.compose_tightly(filled, fst.substituting([*kept, *matching]))


def _aligned(lemma: str, form: str) -> Fst:
    return fst.chain([LEMMA_SPACE if at == " " else ord(at) for at in lemma], fst.labels(form))


def sounds_with(compiled: Compiled, letters: set[str]) -> Fst:
    """The sound rules, which treat a letter that they never mention as OTHER."""
    machine = compiled.written.machine
    sounds, unknown = fst.unflatten(machine), fst.labels("".join(letters - set(compiled.alphabet)))
    fst.add_arcs(
        sounds,
        (
            (state, letter, letter if written == read else written, target)
            for state in range(machine.size)
            for read, written, target in machine.arcs(state)
            if read == ord(OTHER)
            for letter in unknown
        ),
    )
    return fst.sorted_arcs(sounds)


def _tail(compiled: Compiled, letters: set[str], tail: str) -> Fst:
    return fst.substituting(
        ([ord(symbol)], fst.labels(tail if symbol == TAIL else symbol))
        for symbol in letters.union(compiled.alphabet)
    )
