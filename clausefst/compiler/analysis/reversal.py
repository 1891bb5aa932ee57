"""Turns the conjugation rules round, so that unlisted words can be guessed.

Conditions on facts and the order of rows are left out, so the machines propose too much. The
runtime keeps only the lemmas that conjugate forwards to the form.
"""

from collections.abc import Iterator
from functools import cache
from itertools import zip_longest

import pynini
from pynini import Fst

from clausefst.compiler import fst
from clausefst.compiler.analysis.composition import Formation, Fuser, is_large
from clausefst.compiler.single_words import definitions_of
from clausefst.compiler.size_limits import charged_to
from clausefst.compiler.sounds.cascade import as_typed
from clausefst.compiler.sounds.mappings import Item
from clausefst.compiler.words.layer import WordLayer
from clausefst.compiler.words.rows import Template
from clausefst.errors import Report
from clausefst.lexicon.terminals import word_entries
from clausefst.memo import Memo
from clausefst.model.compiled import Compiled
from clausefst.model.machine import EPSILON
from clausefst.model.reversal import Reversal
from clausefst.model.slots import VERB, slots_among
from clausefst.model.word_rules import LEMMA
from clausefst.spec import syntax
from clausefst.text import HOLE, OTHER, nfd

_CONSTANT, _BOUNDED, _UNBOUNDED = range(3)  # how much of the lemma a form can hold


def compile_reversal(compiled: Compiled, word_class: str = VERB) -> Reversal:
    spec = definitions_of(compiled.files)
    layer = WordLayer(spec, Report(), compiled.alphabet)
    cells = set(compiled.guessed_cells().get(word_class, ()))
    entries = set(word_entries(compiled) if cells else ())
    if word_class == VERB:
        cells.update(compiled.slots[number].cell for number in slots_among(compiled.tokens))
        entries.update(compiled.analysis_sounds.entries)
    else:
        spec = spec.classes[word_class]
        layer = layer.of_class(spec, Report())
    where = (spec.get(syntax.Lemmas) or spec.get(syntax.Form, "verb") or spec).where
    matcher = compiled.word_class(word_class).rules.shape_matcher
    with charged_to(
        where, f"guessing these {word_class}s needs", "simplify the patterns and rewrites"
    ):
        return _Reverser(layer).reversal(cells, matcher, _slot_sounds(compiled, sorted(entries)))


class _Reverser:
    def __init__(self, layer: WordLayer) -> None:
        self._layer = layer
        self._planner = layer.planner
        self._patterns = layer.patterns
        self._reach = cache(self._find_reach)
        self._outputs = cache(self._find_outputs)
        self._transducers: dict[object, Fst] = {}

    def reversal(self, cells: set[int], shape_matcher: int | None, sounds: Fst) -> Reversal:
        plans = {cell: at for cell, at in self._planner.cell_plans.items() if cell in cells}
        found = Fuser(self._derivations, self._shapes(shape_matcher)).reversal(plans, sounds)
        return found._replace(decomposed=self._layer.alphabet.decomposed)

    def _templates(self, number: int) -> list[tuple[Template, tuple[int, ...], tuple[str, ...]]]:
        return [
            (template, result.holes, row.then)
            for at, row in enumerate(self._planner.plans[number].rows)
            for template, result in zip(
                self._planner.templates[number, at], row.results, strict=True
            )
        ]

    def _capture_reach(self, template: Template) -> int:
        parts = [template.mapping.parts[at] for at in template.mapping.items if isinstance(at, int)]
        return max(
            (_BOUNDED if self._patterns.is_finite(part) else _UNBOUNDED for part in parts),
            default=_CONSTANT,
        )

    def _find_reach(self, number: int) -> int:
        if number == LEMMA:
            return _UNBOUNDED
        return max(
            (
                max([self._capture_reach(template), *map(self._reach, holes)])
                for template, holes, _ in self._templates(number)
            ),
            default=_CONSTANT,
        )

    def _find_outputs(self, number: int) -> Fst:
        """All that a form can be, or more."""
        if self._reach(number) == _UNBOUNDED:
            return self._patterns.anything
        branches = []
        try:
            for template, holes, then in self._templates(number):
                texts = fst.sequence(self._pieces(template, holes))
                for stage in self._layer.rewrites.stages(then):
                    texts = fst.compose(texts, stage.whole, fst.MAX_DRAFT_STATES).project("output")
                branches.append(texts)
            return fst.optimized(fst.union(branches))
        except fst.TooLarge:
            return self._patterns.anything

    def _pieces(self, template: Template, holes: tuple[int, ...]) -> Iterator[Fst]:
        """All that each item of a template can be."""
        for item in self._filled(template, holes):
            if isinstance(item, int):
                yield self._patterns.acceptor(template.mapping.parts[item])
            else:
                yield fst.literal(item) if isinstance(item, str) else item

    def _filled(self, template: Template, holes: tuple[int, ...]) -> list[Item]:
        fillers = iter(holes)
        return [
            self._outputs(next(fillers)) if _is_hole(item) else item
            for item in template.mapping.items
        ]

    def _derivations(self, number: int) -> list[Formation]:
        plan = self._planner.plans[number]
        groups: dict[tuple[int, tuple[str, ...], bool], list[Fst]] = {}
        for template, holes, then in self._templates(number):
            best = max(holes, key=self._reach, default=None)
            if best is not None and self._reach(best) > self._capture_reach(template):
                source, machine = best, self._around(template, holes, holes.index(best))
            elif template.mapping.parts and (
                self._capture_reach(template) or self._is_word(template)
            ):
                source, machine = plan.source, self._rewriting(template, holes)
            else:
                continue
            groups.setdefault((source, then, is_large(machine)), []).append(machine)
        for ending, family in self._layer.lexicon.families.items():
            stated = (
                family.forms.get(plan.name) if plan.cell is None else family.cells.get(plan.cell)
            )
            for text, _ in stated or ():
                seen = self._layer.alphabet.as_matched
                change = fst.chain(fst.labels(seen(ending)), fst.labels(seen(text)))
                groups.setdefault((LEMMA, (), False), []).append(
                    fst.sequence([self._patterns.anything, change])
                )
        stages = self._layer.rewrites.stages
        return [
            Formation(source, (fst.union(machines), *(stage.whole for stage in stages(then))))
            for (source, then, _), machines in groups.items()
        ]

    def _is_word(self, template: Template) -> bool:
        return all(map(self._patterns.is_finite, template.mapping.parts))

    def _rewriting(self, template: Template, holes: tuple[int, ...]) -> Fst:
        key = id(template), holes
        if key not in self._transducers:
            items = tuple(self._filled(template, holes))
            self._transducers[key] = self._layer.mappings.transducer(
                template.mapping._replace(items=items)
            )
        return self._transducers[key]

    def _around(self, template: Template, holes: tuple[int, ...], kept: int) -> Fst:
        """Copies one hole's form, and writes whatever the rest of the template can be."""
        places = [at for at, item in enumerate(template.mapping.items) if _is_hole(item)]
        pieces = self._pieces(template, holes)
        return fst.sequence(
            self._patterns.anything if at == places[kept] else pynini.cross(fst.literal(""), piece)
            for at, piece in enumerate(pieces)
        )

    def _shapes(self, matcher: int | None) -> Fst:
        symbols = self._layer.alphabet.symbols
        letters = (
            each for each in symbols if each == OTHER or (each.isprintable() and each != " ")
        )
        word = pynini.closure(fst.one_of(letters), 1).optimize()
        if matcher is None:
            return word
        fitting = pynini.compose(word, self._layer.rows.matchers[matcher])
        return fst.optimized(fitting.project("input"))


def _is_hole(item: Item) -> bool:
    return isinstance(item, str) and item == HOLE  # an Fst would compile HOLE to compare it


def _slot_sounds(compiled: Compiled, entries: list[int]) -> Fst:
    """The sound rules from any state where a slot begins, to any state at all."""
    sounds = fst.unflatten(compiled.analysis_sounds.machine)
    for state in sounds.states():
        sounds.set_final(state)
    start = sounds.add_state()
    fst.add_arcs(sounds, ((start, EPSILON, EPSILON, entry) for entry in entries))
    sounds.set_start(start)
    sounds = pynini.rmepsilon(pynini.compose(sounds, as_typed(compiled)))
    return _on_parts(sounds, compiled.alphabet) if compiled.words.decomposed else sounds


def _on_parts(sounds: Fst, symbols: str) -> Fst:
    """For decomposed text, in which any part may also belong to a letter that has no name."""
    parts = [ord(at) for at in symbols if nfd(at) == at and at.isprintable() and at != " "]
    machine, arcs = fst.flatten(sounds), set()
    # A state is one of the machine's, with the pairs of parts that are left on the way to it.
    states: Memo[tuple[object, int], int] = Memo(lambda _: len(states), fst.MAX_ARCS)
    states[(), machine.start]
    for state in range(machine.size):
        source = states[(), state]
        for read, written, target in machine.arcs(state):
            if read == ord(OTHER):
                end = states[(), target]
                arcs |= {(at, part, part, end) for at in (source, end) for part in [*parts, read]}
            pairs = tuple(zip_longest(nfd(chr(read)), nfd(chr(written)), fillvalue="\0"))
            way = [source, *(states[pairs[at + 1 :], target] for at in range(len(pairs)))]
            arcs |= {(way[n], ord(a), ord(b), way[n + 1]) for n, (a, b) in enumerate(pairs)}
    return fst.build(sorted(arcs), len(states), [states[(), at] for at in machine.finals])
