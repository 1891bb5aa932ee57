"""Traces a clause to the table rows, word rules and rewrites behind it."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from rapidfuzz.distance import Levenshtein

from clausefst.grammar import Grammar
from clausefst.lexicon.words import Word
from clausefst.memo import Memo
from clausefst.model.compiled import Branch, Requirement
from clausefst.model.formula import bits, holds
from clausefst.model.machine import Machine
from clausefst.model.slots import VERB, slots_among
from clausefst.model.tokens import Act, Token
from clausefst.text import TAIL
from clausefst.workbench.tracing.rules import Rules
from clausefst.workbench.tracing.sentences import SentenceTracer
from clausefst.workbench.tracing.traces import Fact, Piece, Trace, TracedForm
from clausefst.workbench.tracing.words import Step, WordTracer, firing_step

_Tokens = tuple[Token, ...]  # of a path through the clause machine


class Tracer:
    """With `few`, a machine is built for each bundle, which is quicker for a few dozen."""

    def __init__(self, grammar: Grammar, few: bool = False) -> None:
        self.grammar = grammar
        self.rules = Rules(grammar)
        self.classes: Memo[str, WordTracer] = Memo(lambda name: WordTracer(self.rules, name))
        self.words = self.classes[VERB]
        self.compiled = grammar.compiled
        self.slots = {at: self.compiled.slots[at] for at in slots_among(self.compiled.tokens)}
        self._few = few
        self._arcs: Memo[int, list[tuple[Token, int]]] = Memo(
            lambda state: _arcs(*self.rules.machine, state)
        )

    @cached_property
    def sentences(self) -> SentenceTracer:
        return SentenceTracer(self.rules)

    def form(self, form: TracedForm) -> list[Step]:
        return self.classes[form.word_class].form(form.lemma, form.cell)

    def meanings(self, verb: Word, features: str) -> tuple[list[list[int]], list[list[int]]]:
        """The values that `inflect` takes a bundle for, and those that it tries in vain."""
        generator, tried = self.grammar.generator, []
        for level in generator.relaxed[features]:
            said = [values for values in level if generator.say(verb, values)]
            tried += [values for values in level if values not in said]
            if said:
                return said, tried
        return [], tried

    def obstacles(self, verb: Word, values: Sequence[int]) -> list[Branch]:
        """The rows of `require`, and the `reject` rules, that stand in a bundle's way."""
        stopped = (at for at in self.traces(verb, values) if at.text is None and not at.accepted)
        return [
            *(self.rules.branch_at[at.where] for at in self.broken(verb, values)),
            *(firing.branch for trace in stopped for firing in trace.firings[-1:]),
        ]

    def known(self, verb: Word, values: Sequence[int]) -> list[int]:
        """The bundle's values, then the verb's facts."""
        return [*values, *verb.facts_in(self.compiled.inventory.frame_of(values))]

    def features(self, verb: Word, values: Sequence[int]) -> str:
        """The bundle as it prints; `order` may test the verb's facts."""
        return self.compiled.inventory.print(self.known(verb, values))

    def broken(self, verb: Word, values: Sequence[int]) -> list[Requirement]:
        known = self.known(verb, values)
        return [at for at in self.compiled.requirements if not holds(at.formula, known)]

    def traces(self, verb: Word, values: Sequence[int]) -> list[Trace]:
        """Every way, preferred first; none if the bundle is not legal."""
        return [
            trace for path in self._paths(verb, values) for trace in self._fill(verb, values, path)
        ]

    def read(self, verb: Word, features: str, traces: Sequence[Trace], typed: str) -> list[Trace]:
        """What a typed text with this reading stands for: of these traces, or else a sentence's."""
        meant = self.grammar.typing.meant(typed)
        said = [trace for trace in traces if trace.text]
        if same := [trace for trace in said if trace.text in meant]:
            return same
        other = self.sentences.read(verb, features, typed) if self.compiled.network else []
        # `typed` and `respell output` make the two spellings differ.
        return sorted(said + other, key=lambda at: Levenshtein.distance(at.text or "", typed))[:1]

    def steps(self, trace: Trace) -> list[Step]:
        """All but the table rows: facts, word forms, and then the clause's rewrites."""
        steps = [
            step
            for lemma, variable, word_class in trace.facts
            for step in self.classes[word_class].fact(lemma, variable)
            if step.where or not trace.features  # a sentence has too many defaults to list
        ]
        steps += [step for word in trace.words for step in self.form(word)]
        steps += [firing_step(self.rules, firing) for firing in trace.firings]
        return list(dict.fromkeys(steps))

    def branches(self, trace: Trace) -> list[Branch]:
        stepped = (step.branch for step in self.steps(trace) if step.branch)
        return list(dict.fromkeys([*trace.rows, *stepped]))

    def gloss(self, trace: Trace, piece: Piece) -> str:
        if piece.word:
            lemma, cell, word_class = piece.word
            cells = self.compiled.word_class(word_class).rules.cells
            return f"{lemma}[{cells.name(cell) or word_class}]"
        if not any(map(str.isalnum, piece.text)):
            return ""
        inventory = self.compiled.inventory
        chosen = set(bits(piece.variables & (1 << inventory.bundle_size) - 1))
        chosen |= {at + side for at in inventory.places for side in (0, 1) if chosen & {at, at + 1}}
        tags = "".join(inventory.variables[at].printed(trace.values[at]) for at in sorted(chosen))
        return tags[1:] or piece.tags or (piece.rows[-1].name if piece.rows else "")

    def _paths(self, verb: Word, values: Sequence[int]) -> Iterator[_Tokens]:
        if self._few:
            machine, tokens = self.rules.sources.clause_machine(values)
            arcs: Memo[int, list[tuple[Token, int]]] = Memo(
                lambda state: _arcs(machine, tokens, state)
            )
        else:
            machine, arcs = self.rules.machine[0], self._arcs
        known = self.known(verb, values)
        pending: list[tuple[int, _Tokens]] = [(machine.start, ())] if machine.finals else []
        while pending:
            state, path = pending.pop()
            if state in machine.finals:
                yield path
            pending += [
                (target, (*path, token))
                for token, target in reversed(arcs[state])
                if token.act not in (Act.TEST, Act.VALUE) or token.mask >> known[token.number] & 1
            ]

    def _fill(self, verb: Word, values: Sequence[int], path: _Tokens) -> Iterator[Trace]:
        """A trace for each form that can stand in the path's slot."""
        branches, size = self.rules.index.branches, self.compiled.inventory.bundle_size
        trace = Trace(
            verb,
            values,
            rows=tuple(dict.fromkeys(branches[at.number] for at in path if at.act is Act.ENTER)),
            facts=tuple(
                Fact(verb.lemma, at.number)
                for at in path
                if at.act is Act.VALUE and at.number >= size
            ),
            accepted=any(token.act is Act.ACCEPT for token in path),
            gap=next((token for token in path if token.act is Act.GAP), None),
        )
        if trace.gap:
            yield trace
            return
        slot = next(self.compiled.slots[at.number] for at in path if at.act is Act.SLOT)
        forms = [(form, False) for form in verb.forms.get(slot.cell, ())]
        forms += [(form, True) for form in verb.accepted.get(slot.cell, ())]
        if not forms:
            yield trace._replace(missing=TracedForm(verb.lemma, slot.cell))
        for form, only in forms:
            head, tail = slot.split(form)
            pieces = tuple(self._pieces(path, TracedForm(verb.lemma, slot.cell), head))
            for text, firings, by_rule, _ in self.rules.spell(
                "".join(piece.text for piece in pieces)
            ):
                yield trace._replace(
                    pieces=pieces,
                    firings=firings,
                    tail=tail,
                    text=None if text is None else text.replace(TAIL, tail),
                    accepted=trace.accepted or only or by_rule,
                )

    def _pieces(self, path: _Tokens, word: TracedForm, form: str) -> Iterator[Piece]:
        branches = self.rules.index.branches
        stack = [Piece("", (), 0, None)]
        for token in path:
            top = stack[-1]
            if token.act is Act.ENTER:
                rows = (*top.rows, branches[token.number])
                stack.append(Piece("", rows, token.mask or top.variables, None))
            elif token.act is Act.FIXED:
                stack.append(top._replace(word=TracedForm(token.text, token.number)))
            elif token.act is Act.LEAVE:
                stack.pop()
            elif token.act is Act.SLOT:
                yield Piece(form, top.rows, top.variables, word)
            elif token.act is Act.TEXT:
                yield Piece(
                    token.text, top.rows, top.variables, word if TAIL in token.text else top.word
                )


def _arcs(machine: Machine, tokens: Sequence[Token], state: int) -> list[tuple[Token, int]]:
    arcs = [(tokens[label], target) for label, _, target in machine.arcs(state)]
    return sorted(arcs, key=lambda arc: arc[0].number)
