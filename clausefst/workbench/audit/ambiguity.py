"""Finds the kinds of ambiguity in analysis: the values, and the verbs, that one clause can have.

For each variable, the clause machine is reduced to its texts, each followed by the variable's
value. Once that is deterministic, a state with several values on its arcs is an ambiguity. One verb
is followed letter by letter through the rewrites; the others add the cells that they fill alike.
The machine has every frame, so each ambiguity then needs a clause in a frame that its verb takes.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

import pynini
from pynini import Fst

from clausefst.compiler import fst
from clausefst.export.clauses import UNPRODUCED
from clausefst.export.transducer import sounds_with
from clausefst.lexicon.words import Word
from clausefst.model.compiled import Compiled
from clausefst.model.inventory import Kind
from clausefst.model.labels import FIRST_VALUE
from clausefst.model.machine import EPSILON, Machine
from clausefst.model.rewriter import Rewriter
from clausefst.model.slots import Slot
from clausefst.model.tokens import Act
from clausefst.text import TAIL
from clausefst.workbench.audit.ambiguous_clauses import AmbiguousClauses
from clausefst.workbench.audit.findings import AuditCheck, Finding
from clausefst.workbench.notation import quoted, value_names
from clausefst.workbench.reachability.clauses import ClauseReach
from clausefst.workbench.tracing.clauses import Tracer

_TEXTS_PER_KIND = 3
_VERB_PAIRS_TRIED = 30


def ambiguities(tracer: Tracer, reach: ClauseReach) -> Iterator[Finding]:
    compiled = tracer.compiled
    inventory = compiled.inventory
    # An unlisted verb of the tests would take any frame.
    known = [verb for verb in reach.verbs if verb.listed] or reach.verbs
    verbs, ambiguous = _syncretic(known, tracer.slots), AmbiguousClauses(tracer, known)
    of_verbs = [_VerbClauses(compiled, verb, by_letter=verb is verbs[0]) for verb in verbs]
    produced = (
        ([label], [label])
        for label, token in enumerate(compiled.tokens)
        if label and token.act not in UNPRODUCED
    )
    clause = pynini.compose(fst.unflatten(compiled.clause), fst.substituting(produced))
    kinds: dict[str, dict[frozenset[str], str]] = {}
    for number, variable in enumerate(inventory.variables[: inventory.bundle_size]):
        names = value_names(variable, "none")
        title = f"the case in {variable.name}" if variable.kind is Kind.CASE else variable.name
        found = kinds.setdefault(title, {})
        texts = _texts_with_value(compiled, clause, number)
        # The list's members are said away from the slot, and are the costliest to follow.
        for each in of_verbs[:1] if variable.kind in (Kind.CASE, Kind.MEMBER) else of_verbs:
            for values, examples in each.shared_texts(texts):
                if not any(seen.issuperset(names[at] for at in values) for seen in found):
                    for real, text in ambiguous.of(each.verb, examples, number):
                        found.setdefault(frozenset(names[at] for at in real), text)
                        if real >= values:
                            break
    for title, found in kinds.items():
        for alike, text in found.items():
            if not any(alike < other for other in found):
                cause = f"{title}: {' ~ '.join(sorted(alike))}"
                yield Finding(AuditCheck.AMBIGUITY, cause, quoted(compiled, text), feature=title)
    yield from islice(_between_verbs(tracer, reach), 1)


def _syncretic(verbs: Sequence[Word], slots: dict[int, Slot]) -> list[Word]:
    """Few verbs, such that any two slots which some verb fills alike, one of these does."""
    patterns: dict[frozenset[tuple[int, ...]], Word] = {}
    for verb in verbs:
        alike: dict[str, list[int]] = {}
        for number, slot in slots.items():
            for form in verb.forms.get(slot.cell, ()):
                alike.setdefault(form, []).append(number)
        patterns.setdefault(frozenset(map(tuple, alike.values())), verb)
    offers = [
        ({pair for group in groups for pair in combinations(group + group[:1], 2)}, verb)
        for groups, verb in patterns.items()
    ]
    chosen: list[Word] = []
    new, verb = offers[0]
    while new or not chosen:
        chosen.append(verb)
        offers = [(pairs - new, other) for pairs, other in offers if not pairs <= new]
        new, verb = max(offers, key=lambda offer: len(offer[0]), default=(set(), verb))
    return chosen


def _texts_with_value(compiled: Compiled, clause: Fst, variable: int) -> Fst:
    """An acceptor of labels for text, slots and facts, with the variable's value last."""
    size, tokens = compiled.inventory.bundle_size, compiled.tokens
    settles = {at: each for at, each in enumerate(tokens) if each.act is Act.VALUE}
    own = {at: each for at, each in settles.items() if each.number == variable}
    kept = {at for at, each in settles.items() if each.number >= size} | own.keys()
    silent = {at: EPSILON for at, each in enumerate(tokens) if not each.writes and at not in kept}
    reduced = fst.relabelled(clause, silent, silent).optimize()
    others = [at for at in range(1, len(tokens)) if at not in own and at not in silent]
    states = range(len(own) + 1)
    arcs = [(state, label, label, state) for state in states for label in others]
    for state, (label, token) in enumerate(own.items(), 1):
        value = FIRST_VALUE + token.mask.bit_length() - 1
        arcs += [(0, label, EPSILON, state), (state, EPSILON, value, len(states))]
    mover = fst.sorted_arcs(fst.build(arcs, len(states) + 1, [len(states)]))
    return pynini.project(pynini.compose(reduced, mover), "output")


class _VerbClauses:
    """From those labels to one verb's clauses, with the value still last."""

    def __init__(self, compiled: Compiled, verb: Word, by_letter: bool) -> None:
        self.verb, self._by_letter = verb, by_letter
        size = compiled.inventory.bundle_size
        fact_values = {verb.fact_values, *map(verb.facts_in, verb.frames)}
        texts: list[tuple[int, str]] = []
        for label, token in enumerate(compiled.tokens):
            if token.act is Act.SLOT:
                texts += [(label, form) for form in compiled.slots[token.number].texts(verb.forms)]
            elif token.act is Act.VALUE and token.number >= size:
                if any(token.mask >> facts[token.number - size] & 1 for facts in fact_values):
                    texts.append((label, ""))
            elif label and token.act is Act.TEXT:
                texts.append((label, token.text.replace(TAIL, "")))
        numbers = {text: number for number, (_, text) in enumerate(texts, 1)}
        self._pieces = ["", *(text for _, text in texts)]
        self._sounds = Rewriter(compiled.written.machine, compiled.alphabet)
        most = max(len(variable.values) for variable in compiled.inventory.variables)
        values = fst.one_of(map(chr, range(FIRST_VALUE, FIRST_VALUE + most)))
        if by_letter:
            sounds = sounds_with(compiled, {letter for text in self._pieces for letter in text})
            letters = fst.substituting(([at], fst.labels(text)) for at, text in texts)
            machine = pynini.compose(letters, sounds)
        else:
            machine = fst.substituting(([at], [numbers[text]] * bool(text)) for at, text in texts)
        self._machine = fst.sorted_arcs(machine.concat(values))

    def shared_texts(self, texts: Fst) -> Iterator[tuple[frozenset[int], list[str]]]:
        spelt = pynini.compose(texts, self._machine).project("output").rmepsilon()
        for values, found in _shared_texts(fst.flatten(pynini.determinize(spelt))).items():
            yield values, found if self._by_letter else [at for n in found for at in self._spell(n)]

    def _spell(self, numbers: str) -> list[str]:
        return self._sounds.apply(self._pieces[ord(number)] for number in numbers)


def _shared_texts(machine: Machine) -> dict[frozenset[int], list[str]]:
    """The shortest texts for each set of several values."""
    found: dict[frozenset[int], list[str]] = {}
    texts = {machine.start: ""} if machine.finals else {}
    pending = list(texts)
    for state in pending:
        values = []
        for label, _, target in machine.arcs(state):
            if label >= FIRST_VALUE:
                values.append(label - FIRST_VALUE)
            elif target not in texts:
                texts[target] = texts[state] + chr(label)
                pending.append(target)
        if (
            len(values) > 1
            and len(known := found.setdefault(frozenset(values), [])) < _TEXTS_PER_KIND
        ):
            known.append(texts[state])
    return found


def _between_verbs(tracer: Tracer, reach: ClauseReach) -> Iterator[Finding]:
    owners: dict[str, Word] = {}
    shared: list[tuple[Word, int]] = []
    lemmas: set[str] = set()
    for verb in reach.verbs:
        for number, slot in tracer.slots.items():
            for form in verb.forms.get(slot.cell, ()):
                if (other := owners.setdefault(form, verb)) is not verb:
                    shared.append((verb, number))
                    lemmas |= {verb.lemma, other.lemma}
    if not shared:
        return
    traversal, grammar = reach.traversals[reach.declared], tracer.grammar
    arrivals = traversal.beyond(Act.SLOT, tracer.slots)
    for verb, number in shared[:: len(shared) // _VERB_PAIRS_TRIED or 1]:
        for values, _, _ in traversal.examples(arrivals.get(number, ()), 8):
            for text in grammar.generator.say(verb, values):
                if len(found := dict.fromkeys(at.lemma for at in grammar.analyze(text))) > 1:
                    cause = f"the verb: {len(lemmas)} verbs share a form with another"
                    example = f"{quoted(tracer.compiled, text)}: {' ~ '.join(found)}"
                    yield Finding(AuditCheck.AMBIGUITY, cause, example)
