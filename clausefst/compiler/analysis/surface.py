"""Composes the clause machine with its sound rules, for analysis.

The result is independent of the lexicon. At a slot the sound rules may go from any state where a
form begins to any where one ends; the spelling index says which of these a word really does.
"""

from array import array
from collections.abc import Sequence
from functools import cache

import pynini
from pynini import Fst

from clausefst.compiler import fst
from clausefst.compiler.analysis.segments import segmented
from clausefst.compiler.analysis.weights import compile_weights
from clausefst.compiler.size_limits import clause_limits
from clausefst.compiler.sounds.cascade import as_typed, silencing
from clausefst.model.compiled import Act, Compiled, Token
from clausefst.model.inventory import Inventory
from clausefst.model.labels import ENTRY_LABELS, EXIT_LABELS, SLOT_LABELS
from clausefst.model.machine import EPSILON, NO_STATE, Machine
from clausefst.model.surface import CASE_BITS, VALUE_BITS, Surface
from clausefst.spec.loader import spec_of
from clausefst.text import TAIL

MAX_WORDS = 1_000_000  # that the clause layer can write, with any verb
_OUTLINE_STATES = 500_000
_SLOT = chr(SLOT_LABELS)


def compile_surface(compiled: Compiled) -> Surface:
    try:
        return _surface(compiled)
    except fst.TooLarge:
        with clause_limits(spec_of(compiled.files)):
            raise


def _surface(compiled: Compiled) -> Surface:
    inventory = compiled.inventory
    labels = [_label(token, inventory) for token in compiled.tokens]
    cases = [_case_bit(token, inventory) for token in compiled.tokens]
    spelling = _spelling(compiled)
    characters = fst.compose(_labelled(compiled, labels), spelling, tight=True).invert().topsort()
    machine = fst.flatten(characters)
    marks = "".join(map("".join, compiled.ranking.punctuation))
    symbols = (at for at in set(machine.inputs) if at >= SLOT_LABELS)
    alike = {at: SLOT_LABELS if at < ENTRY_LABELS else EPSILON for at in symbols}
    spelling = _spelling(_with_spaces(compiled)) if compiled.unspaced else spelling
    texts = fst.compose_tightly(fst.unflatten(compiled.wording), spelling).project("output")
    outline = fst.flatten(fst.optimized(fst.relabelled(texts, alike, alike), _OUTLINE_STATES))
    words, prefixes, suffixes = _words(outline)
    facts = range(inventory.bundle_size << VALUE_BITS, len(inventory.variables) << VALUE_BITS)
    return Surface(
        **segmented(machine, labels, cases, facts, marks, compiled.unspaced)._asdict(),
        words=words,
        prefixes=prefixes,
        suffixes=suffixes,
        weights=compile_weights(inventory, compiled.ranking.weights),
    )


def _spelling(compiled: Compiled) -> Fst:
    sounds = pynini.compose(_sounds_with_slots(compiled), _typing(compiled))
    return fst.sorted_arcs(fst.compose(speller(compiled), fst.sorted_arcs(sounds)).rmepsilon())


def _with_spaces(compiled: Compiled) -> Compiled:
    """With the spaces that its rules delete, which still part its words."""
    machine, space = compiled.analysis_sounds.machine, ord(" ")
    arcs = zip(machine.inputs, machine.outputs, strict=True)
    outputs = array("i", [written or space * (read == space) for read, written in arcs])
    return compiled._replace(
        analysis_sounds=compiled.analysis_sounds._replace(machine=machine._replace(outputs=outputs))
    )


def _label(token: Token, inventory: Inventory) -> int:
    """Zero for a token that tells nothing: a bundle's values are zero unless they are set."""
    value, order = token.mask.bit_length() - 1, len(inventory.variables)
    if token.act is Act.VALUE and (value or token.number >= inventory.bundle_size):
        return token.number << VALUE_BITS | value
    if token.act is Act.ORDER and token.number:
        return order << VALUE_BITS | token.number
    return order + 1 << VALUE_BITS | 1 if token.act is Act.ACCEPT else 0


def _case_bit(token: Token, inventory: Inventory) -> int:
    arguments, value = list(inventory.arguments.values()), token.mask.bit_length() - 1
    if token.act is not Act.VALUE or not value:
        return 0
    if token.number in inventory.places:
        return 1 << (len(arguments) + value - 1) % CASE_BITS
    return 1 << arguments.index(token.number) % CASE_BITS if token.number in arguments else 0


def _labelled(compiled: Compiled, labels: Sequence[int]) -> Fst:
    """The clause machine from the tokens that have a label to those of its text and slots."""
    dropped = {at: EPSILON for at, label in enumerate(labels) if not label}
    silent = silencing(compiled.tokens)
    return fst.relabelled(fst.unflatten(compiled.analysis_clause), dropped, silent).optimize()


def speller(compiled: Compiled) -> Fst:
    """From text and slot labels to characters and slot symbols. A gap goes no further."""
    return fst.substituting(
        ([label], [SLOT_LABELS + token.number] if token.act is Act.SLOT else fst.labels(token.text))
        for label, token in enumerate(compiled.tokens)
        if label and token.act in (Act.TEXT, Act.SLOT)
    )


def _slots(compiled: Compiled) -> list[int]:
    return [SLOT_LABELS + token.number for token in compiled.tokens if token.act is Act.SLOT]


def _sounds_with_slots(compiled: Compiled) -> Fst:
    sounds = fst.unflatten(compiled.analysis_sounds.machine)
    slots = _slots(compiled)
    machine = compiled.analysis_sounds.machine
    # A form never ends where the rules can only go on writing.
    exits = [
        state
        for state in range(machine.size)
        if state in machine.finals or any(read for read, _, _ in machine.arcs(state))
    ]
    inside = sounds.add_state()
    fst.add_arcs(sounds, ((inside, EPSILON, EXIT_LABELS + state, state) for state in exits))
    for entry in compiled.analysis_sounds.entries:
        opened = sounds.add_state()
        fst.add_arcs(sounds, ((entry, slot, slot, opened) for slot in slots))
        fst.add_arcs(sounds, [(opened, EPSILON, ENTRY_LABELS + entry, inside)])
    return fst.sorted_arcs(sounds)


def _typing(compiled: Compiled) -> Fst:
    """Lets a tail be missing, and a character be typed as `typed` allows."""
    analysis_sounds = compiled.analysis_sounds
    symbols = [
        *_slots(compiled),
        *(ENTRY_LABELS + state for state in analysis_sounds.entries),
        *range(EXIT_LABELS, EXIT_LABELS + analysis_sounds.machine.size),
    ]
    return as_typed(compiled, [*(([each], [each]) for each in symbols), ([ord(TAIL)], [])])


def _words(outline: Machine) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
    word_starts = {outline.start} - {NO_STATE}
    slot_ends = set()
    for label, target in zip(outline.inputs, outline.targets, strict=True):
        if chr(label) == " ":
            word_starts.add(target)
        elif label == SLOT_LABELS:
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
