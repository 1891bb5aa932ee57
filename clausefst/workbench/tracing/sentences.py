"""Traces a sentence with phrases, by the engine's own walk over a network with its rows marked."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple, cast

from rapidfuzz.distance import Levenshtein

from clausefst.engine.phrases.filled import Instance
from clausefst.engine.phrases.instances import Instances
from clausefst.engine.phrases.matcher import Letters, Matcher
from clausefst.engine.phrases.steps import Step
from clausefst.engine.phrases.walk import Walk
from clausefst.engine.phrases.wording import MOST_WORDINGS
from clausefst.errors import BundleError, NoAnswer
from clausefst.lexicon.words import Word
from clausefst.model import network as net
from clausefst.model.compiled import Branch
from clausefst.model.formula import bits
from clausefst.model.inventory import Kind
from clausefst.model.tokens import Act, Token
from clausefst.model.trees import read_tree
from clausefst.workbench.tracing.rules import Rules
from clausefst.workbench.tracing.traces import Fact, Piece, Trace, TracedForm

_MOST_FAILURES, _MOST_MATCHES = 200, 20
_TRUE = 1


class _Event(NamedTuple):
    """A mark or a text that the walk has passed."""

    before: "_Event | None"
    token: Token
    instance: Instance
    form: TracedForm | None


class _Refusals(Instances):
    """A requirement is given by its phrase and its number."""

    broken: list[tuple[str, int]]
    unsettled: dict[tuple[str, int], None]  # they hang on tags that the tables hand down
    waived: tuple[str, int] | None = None

    def phrase(self, number: int, features: str) -> Instance:
        return self._phrase(number, "the phrase", read_tree(features), ())

    def _unmet(self, instance: Instance) -> str:
        phrase, registers = instance.layout.phrase, instance.registers
        own = {(phrase.name, at): each for at, each in enumerate(phrase.requirements)}
        own = {key: each for key, each in own.items() if key != self.waived}
        truths = {key: registers.truth(condition) for key, (condition, _) in own.items()}
        for key, (condition, message) in own.items():
            if not registers.assume(condition) or not registers.propagate():
                self.broken += [at for at, truth in truths.items() if not truth] or [key]
                return message
        self.unsettled |= dict.fromkeys(at for at, truth in truths.items() if truth != _TRUE)
        return ""


class SentenceTracer(Walk):
    """It serves one bundle at a time. `failures` are of the latest."""

    def __init__(self, rules: Rules) -> None:
        grammar, compiled = rules.grammar, rules.compiled
        self._rules, self._compiled = rules, compiled
        self._marked, self._marks, self._required = rules.network
        self._refusals = _Refusals(self._marked, grammar.bundles, grammar.classes)
        self._refusals.remembers = False
        super().__init__(self._marked, self._refusals.conditions, grammar.classes)
        self._sentence = Matcher(compiled, compiled.analysis_sounds, Letters(compiled))
        self._gives_up = False

    def broken(self, verb: Word, features: str) -> list[Branch]:
        """The rows of `require` that stand in the way of a bundle with no wording."""
        refusals = self._refusals
        self.fail(verb, features)
        found = list(refusals.broken)
        for key in [] if found else list(refusals.unsettled):
            if self._required[key[0]][key[1]]:
                refusals.waived = key
                found += [key] * len(self.said(verb, features))
        refusals.waived = None
        rows = (self._required[phrase][number] for phrase, number in found)
        return list(dict.fromkeys(filter(None, rows)))

    @property
    def failures(self) -> list[Trace]:
        """The ways that ended in a gap, a lost word, a missing form or a `reject`.

        Those that a row declares come last.
        """
        found = [self._trace(event) for event in self._failed] + self._rejected
        return sorted(found, key=lambda trace: trace.gap.number if trace.gap else 0)

    def said(self, verb: Word, features: str, count: int = 1) -> list[Trace]:
        """The first wordings. A malformed bundle raises BundleError."""
        found: dict[str | None, Trace] = {}
        for trace in self._traces(verb, features, "", False):
            found.setdefault(trace.text, trace)
            if len(found) >= count:
                break
        return list(found.values())

    def fail(self, verb: Word, features: str) -> list[Trace]:
        """The first `failures` of a bundle that is known to have no wording."""
        self._gives_up = True
        try:
            self.said(verb, features)
        finally:
            self._gives_up = False
        return self.failures

    def read(self, verb: Word, features: str, typed: str) -> list[Trace]:
        """The wording that a text stands for, given that it has this reading."""
        found: list[Trace] = []
        for accepting in (False, True):
            found += islice(self._traces(verb, features, typed, accepting), _MOST_MATCHES)
            if any((at.text or "").casefold() == typed.casefold() for at in found):
                break
        return sorted(found, key=lambda at: Levenshtein.distance(at.text or "", typed))[:1]

    def says_phrase(self, number: int, features: str) -> bool:
        """Whether a phrase of this kind has a wording, in any place."""
        self._start(self._rules.grammar.vocabulary.lexicon.word(0), False)
        with suppress(NoAnswer):
            self.begin(self._refusals.phrase(number, features), False, False, None, None)
            return self.advance()
        return False

    def meet_gap(self, step: Step) -> None:
        """A table's last row may be reached only by a wrong guess at an internal feature."""
        _, reason, meant, _ = self._marked.record(step.node)
        if meant or not self._is_guessed(step):
            self._fail(step, Token(Act.GAP, self._marked.texts[reason], meant))

    def lack_form(self, step: Step, word: Word, cell: int) -> None:
        self._fail(step, Token(Act.SLOT), TracedForm(word.lemma, cell, word.word_class))

    def lose(self, step: Step, lost: int) -> None:
        self._fail(step, Token(Act.GAP, step.phrase.instance.unsaid(lost)))

    def _is_guessed(self, gap: Step) -> bool:
        """Whether the row that it is the whole of had to assume its guard."""
        row = gap.row
        if row is None or row.number != gap.number - 1:
            return False
        return row.taken == self._marked.record(row.node)[2] - 1 and gap.mark > row.mark

    def _start(self, verb: Word, accepting: bool) -> None:
        self.stop()
        self._verb, self._understood = verb, accepting
        self._failed: list[_Event] = []
        self._rejected: list[Trace] = []
        self._refusals.broken, self._refusals.unsettled = [], {}
        self._refusals.conditions.begin()

    def _traces(self, verb: Word, features: str, sought: str, accepting: bool) -> Iterator[Trace]:
        self._start(verb, accepting)
        try:
            for level in self._refusals.clauses(verb, features):
                for clause in level:
                    found = False
                    for trace in self._wordings(clause, sought):
                        found = True
                        yield trace
                    if found:
                        return
        except BundleError:
            raise
        except NoAnswer:
            return

    def _wordings(self, clause: Instance, sought: str) -> Iterator[Trace]:
        self.stop()
        features, facts = clause.text(), tuple(dict.fromkeys(self._facts(clause)))
        if sought:
            self._sentence.begin(sought)
        self.begin(clause, False, self._understood, self._sentence if sought else None, None)
        for _ in range(MOST_WORDINGS):
            if not self.advance():
                return
            text = self.text()
            unspelt = self._trace(self._passed(), text)._replace(facts=facts, features=features)
            for spelt, firings, accepted, _ in self._rules.spell(text):
                trace = unspelt._replace(text=spelt, firings=firings)
                if not spelt:
                    self._rejected.append(trace)
                elif self._understood or not accepted:
                    yield trace

    def _passed(self) -> _Event | None:
        """The last event before the step that is being taken. Each step keeps its own as a note."""
        steps = self.steps()[:-1]
        known = next((at for at in reversed(range(len(steps))) if steps[at].note), -1)
        event = cast("_Event", steps[known].note) if known >= 0 else None
        for step in steps[known + 1 :]:
            _, first, second, _ = self._marked.record(step.node)
            instance = step.phrase.instance
            if step.kind == net.EMPTY and first:
                step.note = event = _Event(event, self._marks[first - 1], instance, None)
            elif step.kind in (net.TEXT, net.WORD, net.TAIL):
                is_text = step.kind == net.TEXT
                form = None if is_text else self._form(first, instance.word(second), event)
                step.note = event = _Event(event, Token(Act.TEXT, step.text), instance, form)
        return event

    def _form(self, terminal: int, word: Word, event: _Event | None) -> TracedForm:
        slot = self._marked.terminals[terminal]
        while slot.word_class == net.TAILS and event:  # a tail is of the same form as its head
            if event.form and event.form.lemma == word.lemma:
                return event.form
            event = event.before
        return TracedForm(word.lemma, slot.cell, word.word_class)

    def _fail(self, step: Step, token: Token, form: TracedForm | None = None) -> None:
        if len(self._failed) < _MOST_FAILURES:
            self._failed.append(_Event(self._passed(), token, step.phrase.instance, form))
        elif self._gives_up:
            raise NoAnswer("it fails in too many ways", "too complex")

    def _trace(self, last: _Event | None, text: str = "") -> Trace:
        """`text` is what the events say, with its spaces."""
        events, event = [], last
        while event:
            events.append(event)
            event = event.before
        rows, pieces, stack, done = [], [], [Piece("", (), 0, None)], 0
        shared = 0  # how many rows have been open since the last piece
        for _, token, instance, form in reversed(events):
            top = stack[-1]
            if token.act is Act.ENTER:
                rows.append(self._rules.index.branches[token.number])
                tags = _tags(instance, token.mask) if token.mask else top.tags
                stack.append(Piece("", (*top.rows, rows[-1]), 0, None, tags))
            elif token.act is Act.FIXED:
                stack.append(top._replace(word=TracedForm(token.text, token.number)))
            elif token.act is Act.LEAVE:
                stack.pop()
                shared = min(shared, len(stack[-1].rows))
            elif token.act is Act.TEXT:
                if (start := text.find(token.text, done)) > done:
                    pieces.append(Piece(text[done:start], top.rows[:shared], 0, None))
                pieces.append(top._replace(text=token.text, word=form or top.word))
                done, shared = max(start, done) + len(token.text), len(top.rows)
        gap = last.token if last and last.token.act is Act.GAP else None
        missing = last.form if last and last.token.act is Act.SLOT else None
        used = stack[-1].rows if gap and stack[1:] else tuple(dict.fromkeys(rows))
        return Trace(
            self._verb, (), used, (), self._understood, gap, tuple(pieces), missing=missing
        )

    def _facts(self, instance: Instance) -> Iterator[Fact]:
        """Those that some rule asks of a word in its place."""
        for place, (link, word) in instance.fillings.items():
            if isinstance(word, Instance):
                yield from self._facts(word)
                continue
            first = self._compiled.word_class(word.word_class).inventory.bundle_size
            for filler in instance.layout.phrase.places[place].fillers:
                for _, fact in filler.links if filler.name == link.name else ():
                    yield Fact(word.lemma, first + fact, word.word_class)


def _tags(instance: Instance, variables: int) -> str:
    """The features and the arguments among these variables, as far as they are settled."""
    phrase, registers, found = instance.layout.phrase, instance.registers, []
    for at in bits(variables):
        variable, settled = phrase.variables[at], registers.masks[at].bit_count() == 1
        if settled and variable.kind is not Kind.FACT and any(variable.values[registers.value(at)]):
            found.append(variable.printed(registers.value(at)))
    return "".join(found).lstrip(";")
