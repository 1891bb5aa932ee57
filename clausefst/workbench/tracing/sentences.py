"""Traces a sentence with phrases, by the engine's own walk over a network with its rows marked."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from clausefst.engine.phrases.instances import Instance, Instances
from clausefst.engine.phrases.wording import MOST_WORDINGS, Said, Wording
from clausefst.errors import BundleError, NoAnswer
from clausefst.lexicon.words import Word
from clausefst.model import network as net
from clausefst.model.compiled import Branch
from clausefst.model.formula import bits
from clausefst.model.inventory import Kind
from clausefst.model.tokens import Act, Token
from clausefst.model.trees import read_tree
from clausefst.workbench.tracing.prefixes import Places, Prefixes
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
    places: Places  # where the text so far can end in the sentence that is sought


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


class SentenceTracer(Wording):
    """It serves one bundle at a time. `failures` are of the latest."""

    def __init__(self, rules: Rules) -> None:
        grammar = rules.grammar
        self._rules, self._compiled = rules, rules.compiled
        network, self._marks, self._required = rules.network
        super().__init__(rules.compiled, network, grammar.bundles, grammar.classes)
        self._instances = self._refusals = _Refusals(network, grammar.bundles, grammar.classes)
        self._conditions = self._instances.conditions
        self._prefixes, self._sought = Prefixes(rules.compiled), ""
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
        sought = self._prefixes.letters(self._rules.grammar.typing.read(typed).spellings[0])
        found: list[Trace] = []
        for accepting in (False, True):
            found += islice(self._traces(verb, features, sought, accepting), _MOST_MATCHES)
            if any((at.text or "").casefold() == typed.casefold() for at in found):
                break
        return sorted(found, key=lambda at: Levenshtein.distance(at.text or "", typed))[:1]

    def says_phrase(self, number: int, features: str) -> bool:
        """Whether a phrase of this kind has a wording, in any place."""
        self._begin(self._rules.grammar.vocabulary.lexicon.word(0), "", False)
        with suppress(NoAnswer):
            return any(self._whole(self._refusals.phrase(number, features)))
        return False

    def _begin(self, verb: Word, sought: str, accepting: bool) -> None:
        self._verb, self._sought, self._accepting = verb, sought, accepting
        self._path: _Event | None = None
        self._failed: list[_Event] = []
        self._guessed: dict[int, bool] = {}
        self._rejected: list[Trace] = []
        self._gaps, self._refusals.broken, self._refusals.unsettled = [], [], {}
        self._conditions.begin()

    def _traces(self, verb: Word, features: str, sought: str, accepting: bool) -> Iterator[Trace]:
        self._begin(verb, sought, accepting)
        try:
            for level in self._instances.clauses(verb, read_tree(features)):
                for clause in level:
                    found = False
                    for trace in self._wordings(clause):
                        found = True
                        yield trace
                    if found:
                        return
        except BundleError:
            raise
        except NoAnswer:
            return

    def _wordings(self, clause: Instance) -> Iterator[Trace]:
        features, facts = clause.text(), tuple(dict.fromkeys(self._facts(clause)))
        for text in islice(self._whole(clause), MOST_WORDINGS):
            if self._sought and not self._prefixes.ends(self._places, self._sought):
                continue
            unspelt = self._trace(self._path, text)._replace(facts=facts, features=features)
            for spelt, firings, accepted, _ in self._rules.spell(text):
                trace = unspelt._replace(text=spelt, firings=firings)
                if not spelt:
                    self._rejected.append(trace)
                elif self._accepting or not accepted:
                    yield trace

    @property
    def _places(self) -> Places:
        return self._path.places if self._path else self._prefixes.start

    def _say(self, node: int, instance: Instance) -> Iterator[Said]:
        at = node * net.NODE_SIZE
        kind, first, second = self._nodes[at : at + 3]
        token, form = None, None
        if kind == net.EMPTY and first:
            token = self._marks[first - 1]
        elif kind == net.ROWS:
            # A table's last row may be reached only by a wrong guess at an internal feature.
            guard, body = self._rows[(second - 1) * net.ROW_SIZE : second * net.ROW_SIZE - 1]
            self._guessed[body] = instance.registers.truth(guard) != _TRUE
        elif kind == net.GAP and (second or not self._guessed.get(node)):
            self._fail(Token(Act.GAP, self._network.texts[first], second), instance)
        elif kind in (net.WORD, net.TAIL):
            form = self._form(first, second, instance)
        elif kind == net.SCRAMBLED and self._accepting:
            bodies = [self._rows[row * net.ROW_SIZE + net.BODY] for row in range(first, second)]
            return self._any_order(bodies, instance)
        said = super()._say(node, instance)
        is_event = token or form or kind == net.TEXT
        return self._noting(said, token, instance, form) if is_event else said

    def _noting(
        self, said: Iterator[Said], mark: Token | None, instance: Instance, form: TracedForm | None
    ) -> Iterator[Said]:
        before, places, any_form = self._path, self._places, False
        for each in said:
            after, any_form = places, True
            if self._sought and each[0]:
                after = self._prefixes.after(places, each[0], self._sought)
            if after or not self._sought:
                self._path = _Event(before, mark or Token(Act.TEXT, each[0]), instance, form, after)
                yield each
                self._path = before
        if not any_form:
            self._fail(Token(Act.SLOT), instance, form)

    def _form(self, terminal: int, place: int, instance: Instance) -> TracedForm:
        slot, word = self._network.terminals[terminal], instance.fillings[place][1]
        assert isinstance(word, Word)
        cell, event = slot.cell, self._path
        while slot.word_class == net.TAILS and event:  # a tail is of the same form as its head
            if event.form and event.form.lemma == word.lemma:
                return event.form
            event = event.before
        return TracedForm(word.lemma, cell, word.word_class)

    def _any_order(self, nodes: list[int], instance: Instance) -> Iterator[Said]:
        """The parts that say nothing come last, so that no order is tried twice."""
        for at, node in enumerate(nodes):
            for one, said in self._say(node, instance):
                rest = self._any_order(nodes[:at] + nodes[at + 1 :], instance) if one else ()
                for other, more in rest:
                    if not said & more:
                        yield f"{one} {other}" if other else one, said | more
        yield from self._silent(nodes, instance)

    def _silent(self, nodes: list[int], instance: Instance) -> Iterator[Said]:
        for text, said in self._say(nodes[0], instance) if nodes else ():
            if not text:
                yield from (("", said | more) for _, more in self._silent(nodes[1:], instance))
        if not nodes:
            yield "", 0

    def _lose(self, reason: str, instance: Instance) -> None:
        self._fail(Token(Act.GAP, reason), instance)

    def _fail(self, token: Token, instance: Instance, form: TracedForm | None = None) -> None:
        if len(self._failed) < _MOST_FAILURES:
            self._failed.append(_Event(self._path, token, instance, form, self._places))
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
        for _, token, instance, form, _ in reversed(events):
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
        return Trace(self._verb, (), used, (), self._accepting, gap, tuple(pieces), missing=missing)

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
