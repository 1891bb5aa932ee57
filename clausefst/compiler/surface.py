"""Composes the clause machine with its sound rules, for analysis.

The result is independent of the lexicon. At a slot the sound rules jump from the state where a form
begins to the one where it ends, and the form's entry in the spelling index vouches for the jump.
"""

from functools import cache

import pynini
from pynini import Fst

from clausefst.compiler.compiled import (
    FIRST_ENTRY,
    FIRST_EXIT,
    FIRST_SLOT,
    Act,
    Compiled,
    Surface,
    Token,
)
from clausefst.features.packing import Packing
from clausefst.machines import fst
from clausefst.machines.machine import EPSILON, NO_STATE, Machine
from clausefst.text import TAIL

_SLOT = chr(FIRST_SLOT)


def compile_surface(compiled: Compiled) -> Surface:
    packing = Packing(compiled.inventory)
    codes = [_code(token, packing) for token in compiled.tokens]
    spelt = pynini.compose(spelt_out(compiled, codes), _sounds_with_slots(compiled))
    loosened = pynini.compose(spelt, _typing(compiled)).optimize()
    machine = fst.flatten(loosened.invert())
    exits = frozenset(label - FIRST_EXIT for label in set(machine.inputs) if label >= FIRST_EXIT)
    return Surface(machine, tuple(codes), exits, *_words(_outline(loosened, machine)))


def _code(token: Token, packing: Packing) -> int:
    if token.act is Act.VALUE:
        return packing.code(token.number, token.mask.bit_length() - 1)
    if token.act is Act.ORDER:
        return token.number
    return packing.one_accepted if token.act is Act.ACCEPT else 0


def spelt_out(compiled: Compiled, kept: list[int]) -> Fst:
    """From the labels for which `kept` is set to characters and slots, before any sound rule."""
    tokens, machine = compiled.tokens, compiled.clause
    arcs = (
        (state, label if kept[label] else EPSILON, label if writes else EPSILON, target)
        for state in range(machine.size)
        for label, _, target in machine.arcs(state)
        if tokens[label].act is not Act.GAP
        for writes in [tokens[label].act in (Act.TEXT, Act.SLOT)]
    )
    clause = fst.build(arcs, machine.size, machine.finals).set_start(machine.start)
    speller = fst.substituting(
        ([label], [FIRST_SLOT + token.number] if token.act is Act.SLOT else fst.labels(token.text))
        for label, token in enumerate(tokens)
        if label and token.act in (Act.TEXT, Act.SLOT)
    )
    return pynini.compose(clause.optimize(), speller).optimize()


def _sounds_with_slots(compiled: Compiled) -> Fst:
    sounds = fst.unflatten(compiled.heard.machine)
    slots = [FIRST_SLOT + token.number for token in compiled.tokens if token.act is Act.SLOT]
    exits = range(sounds.num_states())
    inside = sounds.add_state()
    fst.add_arcs(sounds, ((inside, EPSILON, FIRST_EXIT + state, state) for state in exits))
    for entry in compiled.heard.entries:
        opened = sounds.add_state()
        fst.add_arcs(sounds, ((entry, slot, slot, opened) for slot in slots))
        fst.add_arcs(sounds, [(opened, EPSILON, FIRST_ENTRY + entry, inside)])
    return sounds.arcsort("ilabel")


def _typing(compiled: Compiled) -> Fst:
    """Lets a tail be missing, and a character be typed as `typed` allows."""
    heard = compiled.heard
    symbols = [
        *fst.labels(compiled.alphabet),
        *(FIRST_SLOT + token.number for token in compiled.tokens if token.act is Act.SLOT),
        *(FIRST_ENTRY + state for state in heard.entries),
        *range(FIRST_EXIT, FIRST_EXIT + heard.machine.size),
    ]
    loose = [(fst.labels(proper), fst.labels(plain)) for proper, plain in compiled.ranking.typed.items()]
    return fst.substituting([*(([each], [each]) for each in symbols), ([ord(TAIL)], []), *loose])


def _outline(surface: Fst, machine: Machine) -> Machine:
    """The texts alone, with every slot alike."""
    pairs = [
        (label, FIRST_SLOT if label < FIRST_ENTRY else EPSILON)
        for label in set(machine.inputs)
        if label >= FIRST_SLOT
    ]
    texts = pynini.project(surface, "input")
    return fst.flatten((texts.relabel_pairs(pairs, pairs) if pairs else texts).optimize())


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
        return frozenset(found)

    openings = frozenset().union(*map(stretches, word_starts))
    return (
        frozenset(text for text in openings if not text.endswith(_SLOT)),
        frozenset(text[:-1] for text in openings if text.endswith(_SLOT)),
        frozenset().union(*map(stretches, slot_ends)),
    )
