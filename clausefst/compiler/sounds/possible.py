"""Refuses a pattern that can never match."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache, cached_property

import pynini
from pynini import Fst

from clausefst.compiler import fst
from clausefst.compiler.alphabet import Alphabet
from clausefst.errors import mistake
from clausefst.spec import syntax
from clausefst.spec.loader import Spec
from clausefst.spec.nodes import Node
from clausefst.text import nfc

_JAMO = re.compile("[\u1100-\u1112\u1161-\u1175\u11a8-\u11c2]")  # those that syllables hold
_OLD_JAMO = re.compile("[\u1113-\u1160\u1176-\u11a7\u11c3-\u11ff]")
_WRITING = (syntax.Template, syntax.Replacement, syntax.Choices, syntax.LexiconRow)


class PossibleTexts:
    def __init__(self, spec: Spec, alphabet: Alphabet, edges: Mapping[str, str]) -> None:
        self._spec, self._alphabet = spec, alphabet
        self._start, self._end = (fst.literal(edges[at]).closure(0, 1) for at in "^$")
        self._any = self._within_edges(fst.one_of(alphabet.symbols).closure())
        self._composed = cache(self._find_composed)

    def check(self, pattern: Fst, node: Node, whole_word: bool = False) -> None:
        """A whole word is in NFC. Elsewhere, a part that the grammar writes may stand apart."""
        if fst.is_empty(pynini.intersect(pattern, self._any)):
            fix = "no text fits all of it; look at each `-`, `^` and `$`"
            raise mistake(node.where, "this pattern can never match", fix)
        texts = None if self._alphabet.decomposed else self._composed(whole_word)
        if texts is not None and fst.is_empty(pynini.intersect(pattern, texts)):
            raise mistake(
                node.where,
                "this pattern can never match: it names a part of a letter or syllable",
                "add the statement `decomposed`, so that patterns see the parts",
            )

    def _within_edges(self, texts: Fst) -> Fst:
        return fst.sorted_arcs(fst.sequence([self._start, texts, self._end]).optimize())

    @cached_property
    def _written(self) -> set[str]:
        statements = (
            statement
            for section in (self._spec, *self._spec.sections)
            for statement in (*section.definitions.values(), *section.repeated)
        )
        writers = (node for statement in statements for node in statement.find(*_WRITING))
        strings = (at for node in writers for at in node.find(syntax.String))
        return set("".join(map(self._alphabet.text, strings)))

    def _find_composed(self, whole_word: bool) -> Fst | None:
        """The texts that have no part beside the letter that would take it in; None for all."""
        symbols = self._alphabet.symbols
        parts = {at for at in symbols if _JAMO.match(at) or unicodedata.category(at)[0] == "M"}
        if parts and not whole_word:
            parts -= self._written
        jamo = set() if _OLD_JAMO.search(symbols) else set(filter(_JAMO.match, parts))
        taken = {
            base: frozenset(part for part in parts - jamo if len(nfc(base + part)) == 1)
            for base in symbols
            if base not in jamo
        }
        if not jamo and not any(taken.values()):
            return None
        states = {at: n for n, at in enumerate(dict.fromkeys([frozenset[str](), *taken.values()]))}
        arcs = (
            (state, ord(symbol), ord(symbol), states[later])
            for banned, state in states.items()
            for symbol, later in taken.items()
            if symbol not in banned
        )
        return self._within_edges(fst.build(arcs, len(states), range(len(states))))
