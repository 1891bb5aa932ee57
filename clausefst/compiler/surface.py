"""Composes the clause machine with its sound rules, for analysis.

The result is independent of the lexicon. At a slot the sound rules jump from the state where a form
begins to the one where it ends, and the form's entry in the spelling index vouches for the jump.
"""

import pickle
from collections.abc import Sequence
from functools import cache

import pynini
from pynini import Fst

from clausefst.compiler import fst
from clausefst.compiler.limits import clause_limits
from clausefst.compiler.sounds import as_typed, silencing
from clausefst.model.compiled import (
    FIRST_ENTRY,
    FIRST_EXIT,
    FIRST_SLOT,
    Act,
    Compiled,
    Surface,
    Token,
)
from clausefst.model.machine import EPSILON, NO_STATE, Machine
from clausefst.model.packing import Packing
from clausefst.text import TAIL

MAX_WORDS = 1_000_000  # that the clause layer can write, with any verb
_OUTLINE_STATES = 500_000
_SLOT = chr(FIRST_SLOT)


def compile_surface(compiled: Compiled) -> Surface:
    try:
        return _surface(compiled)
    except fst.TooLarge:
        with clause_limits(pickle.loads(compiled.spec)):
            raise


def _surface(compiled: Compiled) -> Surface:
    packing = Packing(compiled.inventory)
    codes = [_code(token, packing) for token in compiled.tokens]
    sounds = pynini.compose(_sounds_with_slots(compiled), _typing(compiled))
    spelling = fst.sorted_arcs(fst.compose(speller(compiled), fst.sorted_arcs(sounds)).rmepsilon())
    machine = fst.flatten(fst.compose(_labelled(compiled, codes), spelling, tight=True).invert())
    symbols = set(machine.inputs)
    exits = frozenset(label - FIRST_EXIT for label in symbols if label >= FIRST_EXIT)
    alike = {at: FIRST_SLOT if at < FIRST_ENTRY else EPSILON for at in symbols if at >= FIRST_SLOT}
    texts = fst.compose_tightly(fst.unflatten(compiled.wording), spelling).project("output")
    outline = fst.flatten(fst.optimized(fst.relabelled(texts, alike, alike), _OUTLINE_STATES))
    return Surface(machine, tuple(codes), exits, *_words(outline))


def _code(token: Token, packing: Packing) -> int:
    if token.act is Act.VALUE:
        return packing.code(token.number, token.mask.bit_length() - 1)
    if token.act is Act.ORDER:
        return token.number
    return packing.one_accepted if token.act is Act.ACCEPT else 0


def _labelled(compiled: Compiled, codes: Sequence[int]) -> Fst:
    """The clause machine from the labels that have a code to its text and slot labels."""
    dropped = {at: EPSILON for at, code in enumerate(codes) if not code}
    silent = silencing(compiled.tokens)
    return fst.relabelled(fst.unflatten(compiled.loose), dropped, silent).optimize()


def speller(compiled: Compiled) -> Fst:
    """From text and slot labels to characters and slot symbols. A gap goes no further."""
    return fst.substituting(
        ([label], [FIRST_SLOT + token.number] if token.act is Act.SLOT else fst.labels(token.text))
        for label, token in enumerate(compiled.tokens)
        if label and token.act in (Act.TEXT, Act.SLOT)
    )


def _slots(compiled: Compiled) -> list[int]:
    return [FIRST_SLOT + token.number for token in compiled.tokens if token.act is Act.SLOT]


def _sounds_with_slots(compiled: Compiled) -> Fst:
    sounds = fst.unflatten(compiled.heard.machine)
    slots = _slots(compiled)
    machine = compiled.heard.machine
    # A form never ends where the rules can only go on writing.
    exits = [
        state
        for state in range(machine.size)
        if state in machine.finals or any(read for read, _, _ in machine.arcs(state))
    ]
    inside = sounds.add_state()
    fst.add_arcs(sounds, ((inside, EPSILON, FIRST_EXIT + state, state) for state in exits))
    for entry in compiled.heard.entries:
        opened = sounds.add_state()
        fst.add_arcs(sounds, ((entry, slot, slot, opened) for slot in slots))
        fst.add_arcs(sounds, [(opened, EPSILON, FIRST_ENTRY + entry, inside)])
    return fst.sorted_arcs(sounds)


def _typing(compiled: Compiled) -> Fst:
    """Lets a tail be missing, and a character be typed as `typed` allows."""
    heard = compiled.heard
    symbols = [
        *_slots(compiled),
        *(FIRST_ENTRY + state for state in heard.entries),
        *range(FIRST_EXIT, FIRST_EXIT + heard.machine.size),
    ]
    return as_typed(compiled, [*(([each], [each]) for each in symbols), ([ord(TAIL)], [])])


def _words(outline: Machine) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
    word_starts = {outline.start} - {NO_STATE}
    slot_ends = set()
    for label, target in zip(outline.inputs, outline.targets, strict=True):
        if chr(label) == " ":
            word_starts.add(target)
        elif label == FIRST_SLOT:
            slot_ends.add(target)

    @cache
    def stretches(state: int) -> frozenset[str]:
        """The texts from here to the next space or slot, inclusive, or to the end."""
        found = {""} if state in outline.finals else set()
        for label, _, target in outline.arcs(state):
            symbol = chr(label)
            if symbol in (" ", _SLOT):
                found.add(symbol)
            elif symbol == TAIL:
                found.add(" ")
            else:
                found.update(symbol + rest for rest in stretches(target))
        if len(found) > MAX_WORDS:
            raise fst.TooLarge(f"{MAX_WORDS} different words")
        return frozenset(found)

    openings = frozenset().union(*map(stretches, word_starts))
    return (
        frozenset(text for text in openings if not text.endswith(_SLOT)),
        frozenset(text[:-1] for text in openings if text.endswith(_SLOT)),
        frozenset().union(*map(stretches, slot_ends)),
    )
