"""One transducer from analyses to clauses, built from a grammar's machines by Pynini alone.

An analysis is a string of tags with the lemma's letters among them. Each tag stands near where
the clause settles it, and the lemma where the verb does, aligned with its form letter by letter.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

import pynini
from pynini import Fst
from rapidfuzz.distance import Levenshtein

from clausefst.compiler import fst
from clausefst.errors import NoAnswer
from clausefst.export.clauses import VERB, clause_transducers
from clausefst.export.tags import LEMMA_SPACE
from clausefst.grammar import Grammar
from clausefst.lexicon.valency import FactValues
from clausefst.lexicon.words import Word
from clausefst.model.compiled import Compiled
from clausefst.model.inventory import Frame
from clausefst.model.labels import SLOT_LABELS
from clausefst.model.machine import EPSILON
from clausefst.model.tokens import Act
from clausefst.selection import why_no_verbs
from clausefst.text import OTHER, TAIL

_ROOT = VERB - 1
_NONE = chr(EPSILON)
_SPACE = chr(VERB - 2)  # for LEMMA_SPACE, which is no character


class _ClauseCopy(NamedTuple):
    """Verbs that are alike in these share a copy of the clause machine."""

    facts: FactValues
    frames: tuple[Frame, ...]
    tail: str


_FormsBySlot = dict[int, list[tuple[str, str]]]  # lemmas with their forms, by slot


def whole_transducer(
    grammar: Grammar,
    lemmas: Iterable[str] | None = None,
    frames: Iterable[str] | None = None,
    where: str = "",
) -> Fst:
    """Every clause of these verbs in these frames that fits `where`. `Tags` names the input labels.

    By default a verb has its own frames, and one that takes any has all that some verb lists.
    """
    if lack := why_no_verbs([grammar], lemmas):
        raise NoAnswer(f"there is nothing to export: {lack}")
    compiled = grammar.compiled
    verbs = [
        grammar.vocabulary.word(lemma) for lemma in (grammar.lemmas() if lemmas is None else lemmas)
    ]
    chosen = list(map(compiled.inventory.read_frame, frames or grammar.declared_frames()))
    copies = _copies(compiled, [(verb, chosen if frames else _own(verb, chosen)) for verb in verbs])
    letters = {
        letter
        for lexicon in copies.values()
        for pairs in lexicon.values()
        for _, form in pairs
        for letter in form
    }
    sounds = sounds_with(compiled, letters)
    clause, whole = clause_transducers(grammar, where), Fst()
    for copy, lexicon in copies.items():
        filled = _with_verbs(
            clause(copy.facts, copy.frames), lexicon, letters.union(compiled.alphabet)
        )
        sounded = fst.compose_tightly(filled, sounds)
        whole.union(fst.compose_tightly(sounded, _tail(compiled, letters, copy.tail)))
    if fst.is_empty(whole.optimize()):
        raise NoAnswer("there is nothing to export: no listed or named verb has a clause")
    return whole


def _own(verb: Word, declared: Sequence[Frame]) -> Sequence[Frame]:
    return declared if verb.valency.open else sorted(verb.frames)


def _copies(
    compiled: Compiled, uses: Iterable[tuple[Word, Sequence[Frame]]]
) -> dict[_ClauseCopy, _FormsBySlot]:
    slots = [(at.number, compiled.slots[at.number]) for at in compiled.tokens if at.act is Act.SLOT]
    copies: dict[_ClauseCopy, _FormsBySlot] = {}
    for verb, frames in uses:
        by_facts: dict[FactValues, list[Frame]] = {}
        for frame in frames:
            by_facts.setdefault(verb.facts_in(frame), []).append(frame)
        for number, slot in slots:
            for form in verb.forms.get(slot.cell, ()):
                head, tail = slot.split(form)
                for facts, own in by_facts.items():
                    lexicon = copies.setdefault(_ClauseCopy(facts, tuple(own), tail), {})
                    lexicon.setdefault(number, []).append((verb.lemma, head))
    return copies


def _with_verbs(clause: Fst, lexicon: _FormsBySlot, letters: Iterable[str]) -> Fst:
    """Each form ends in its slot's symbol, and survives where the clause's own symbol matches."""
    if fst.is_empty(clause):
        return clause
    verbs = fst.of_pairs(
        [*_aligned(lemma.replace(" ", _SPACE), form), (_NONE, chr(SLOT_LABELS + slot))]
        for slot, pairs in lexicon.items()
        for lemma, form in pairs
    )
    verbs.relabel_pairs([(ord(_SPACE), LEMMA_SPACE)])
    # The verb may share its arc with a tag.
    filled = pynini.replace([(_ROOT, clause), (VERB, verbs)], call_arc_labeling="input")
    matching = [([SLOT_LABELS + slot] * 2, [EPSILON]) for slot in lexicon]
    kept = [([ord(letter)], [ord(letter)]) for letter in letters]
    return fst.compose_tightly(filled, fst.substituting([*kept, *matching]))


def _aligned(lemma: str, form: str) -> Iterator[tuple[str, str]]:
    """Like letters go together, unless a lookup would first have to guess a lost prefix."""
    edits = Levenshtein.opcodes(lemma, form)
    steps = [(lemma[at.src_start : at.src_end], form[at.dest_start : at.dest_end]) for at in edits]
    for step in steps if steps[0][1] else [(lemma, form)]:
        yield from zip_longest(*step, fillvalue=_NONE)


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
