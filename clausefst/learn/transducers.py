"""Edit rules as Pynini transducers. A label is a code point."""

from collections.abc import Iterable

import pynini
from pynini import Fst

from clausefst.compiler.fst import chain, labels, literal, one_of, sequence, union
from clausefst.learn.rules import NEAREST, Change, EditRule


def compile_rules(rules: Iterable[EditRule], alphabet: Iterable[str]) -> Fst:
    """Maps a word over `alphabet` to each rule's `apply(word)`, where that is not None."""
    letter = one_of(alphabet)
    anything = pynini.closure(letter).optimize()

    def changing(change: Change) -> Fst:
        swap = _swapping(change.old, change.new)
        if change.gap != NEAREST:
            return sequence([swap, *[letter] * change.gap])
        old = literal(change.old)
        again = sequence([letter, anything, old, anything]).optimize()
        last = pynini.difference(sequence([old, anything]), again)
        return pynini.compose(last, sequence([swap, anything]))

    def compiled(rule: EditRule) -> Fst:
        prefix = _swapping(rule.old_prefix, rule.new_prefix)
        suffix = _swapping(rule.old_suffix, rule.new_suffix)
        return sequence([prefix, anything, *map(changing, reversed(rule.changes)), suffix])

    return pynini.arcsort(pynini.rmepsilon(union(map(compiled, rules))), "ilabel")


def _swapping(old: str, new: str) -> Fst:
    return chain(labels(old), labels(new))
