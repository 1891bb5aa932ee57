"""Spells the terminals of the sentence network: words of every class, fixed texts and tails.

Here a state of the sound rules is doubled, and odd if a word can begin in it. A port is such a
state, times the number of terminals, plus a terminal.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from clausefst.lexicon.spellings import Crossings, PackedSpellings, Speller, pack_spellings
from clausefst.lexicon.valency import FrameRules, Valency
from clausefst.lexicon.words import ByCell, Lexicon, PackedWords, Word
from clausefst.model.compiled import Compiled
from clausefst.model.network import FIXED, TAILS, Network
from clausefst.model.rewriter import Rewriter

FIRST_WORD = 2  # in the index; the fixed texts and the tails come before


def word_speller(compiled: Compiled) -> Speller:
    return _speller(compiled, word_entries(compiled), (1,))


def word_entries(compiled: Compiled) -> Sequence[int]:
    """The states of the sound rules in which a word can begin."""
    network, machine = _network(compiled), compiled.analysis_sounds.machine
    sounds = Rewriter(machine, compiled.alphabet, range(machine.size))
    openers = [network.terminals[at] for at in network.openers]
    if any(slot.word_class != FIXED for slot in openers):
        return range(machine.size)
    entries = {state for _, state in sounds.closures[machine.start]}
    for slot in openers:
        for pairs in sounds.spellings(network.texts[slot.cell]).values():
            entries.update([end for _, end in pairs])
    return sorted(entries)


def proclitics(compiled: Compiled) -> list[str]:
    """Each spelling of the fixed texts that a word can follow with no space."""
    network, machine = _network(compiled), compiled.analysis_sounds.machine
    sounds = Rewriter(machine, compiled.alphabet, range(machine.size))
    openers = (network.terminals[at] for at in network.openers)
    texts = (network.texts[slot.cell] for slot in openers if slot.word_class == FIXED)
    spellings = {spelling for text in texts for spelling in sounds.spellings(text)}
    return sorted(spelling for spelling in spellings if spelling and " " not in spelling)


def pack_terminals(compiled: Compiled, lexicons: Iterable[PackedWords]) -> PackedSpellings:
    network, rules, speller = _network(compiled), FrameRules(compiled), word_speller(compiled)
    words = chain.from_iterable(Lexicon(packed, rules) for packed in lexicons)
    spelt = list(map(speller.spell, words))
    anywhere = _speller(compiled, range(compiled.analysis_sounds.machine.size), (0, 1))
    cells = (slot.cell for slot in network.terminals if slot.word_class == FIXED)
    texts: ByCell = {cell: (network.texts[cell],) for cell in cells}
    fixed = anywhere.spell(Word("", Valency(rules, b""), texts, None, FIXED))
    tails = sorted({tail for each in spelt for _, tail, _ in each if tail})
    return pack_spellings([fixed, dict(_tails(tails, anywhere, rules)), *spelt])


def _tails(
    tails: list[str], speller: Speller, rules: FrameRules
) -> Iterator[tuple[tuple[str, str, bool], Crossings]]:
    for tail in tails:
        word = Word("", Valency(rules, b""), {0: (tail[1:],)}, None, TAILS)
        for (spelling, _, only), crossings in speller.spell(word).items():
            yield (spelling, tail, only), crossings


def _network(compiled: Compiled) -> Network:
    assert compiled.network is not None
    return compiled.network


def _speller(compiled: Compiled, entries: Iterable[int], parities: tuple[int, ...]) -> Speller:
    network = _network(compiled)
    count = len(network.terminals)

    def crossings(terminal: int, entry: int, end: int) -> list[tuple[int, int]]:
        leaving = 2 * end + (terminal in network.openers)
        return [((2 * entry + odd) * count + terminal, leaving) for odd in parities]

    return Speller(compiled, tuple(entries), list(enumerate(network.terminals)), crossings)
