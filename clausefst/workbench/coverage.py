"""Which rows of a grammar's rules its tests use."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from clausefst.errors import NoAnswer
from clausefst.grammar import Grammar
from clausefst.lexicon.words import Word
from clausefst.model.compiled import Branch, Example
from clausefst.workbench.tracing.citations import cite
from clausefst.workbench.tracing.clauses import Tracer


class Untested(NamedTuple):
    branch: Branch
    variant: str  # under which the test below holds
    test: str  # a row for `tests` that uses the branch, or nothing if none was found
    dead: str  # why it can never apply, if so

    def __str__(self) -> str:
        if self.dead:
            return f"{cite(self.branch)}\n    never applies: {self.dead}"
        if not self.test:
            return f"{cite(self.branch)}\n    no test was found for this row"
        remark = f"  # in variant {self.variant}" if self.variant else ""
        return f"{cite(self.branch)}\n    {self.test}{remark}"


class Coverage:
    """Of grammars that may share files, such as one and its variants: a row counts once."""

    def __init__(self, grammars: Iterable[Grammar]) -> None:
        self._tracers = [Tracer(grammar) for grammar in grammars]
        self.branches = {at for tracer in self._tracers for at in tracer.rules.index.branches}
        self.used = {
            branch
            for tracer in self._tracers
            for example in tracer.compiled.examples
            for branch in branches_of(tracer, example)
        }

    def share(self, grammars: Sequence[Grammar] = ()) -> tuple[int, int]:
        """How many rows are used, of how many: in these grammars, or in all."""
        tracers = [at for at in self._tracers if not grammars or at.grammar in grammars]
        branches = {branch for tracer in tracers for branch in tracer.rules.index.branches}
        return len(branches & self.used), len(branches)

    def untested(self) -> list[Untested]:
        """In the order of the files."""
        from clausefst.workbench.reachability.rows import Reach

        found: dict[Branch, Untested] = {}
        for tracer in self._tracers:
            wanted = [
                branch
                for branch in tracer.rules.index.branches
                if branch not in self.used and not (branch in found and found[branch].test)
            ]
            if not wanted:
                continue
            reach, variant = Reach(tracer), tracer.rules.variant
            dead = reach.dead(wanted)
            tests = reach.tests([branch for branch in wanted if branch not in dead])
            for at in wanted:
                if at not in found or at not in dead:
                    found[at] = Untested(at, variant, tests.get(at, ""), dead.get(at, ""))
        return sorted(found.values())


def branches_of(tracer: Tracer, example: Example) -> list[Branch]:
    """The rows behind a test's results, or behind its refusal."""
    try:
        return list(dict.fromkeys(_branches(tracer, example)))
    except NoAnswer:
        return []


def _branches(tracer: Tracer, example: Example) -> Iterator[Branch]:
    grammar, rules = tracer.grammar, tracer.rules
    if example.kind == "rewrite":
        yield from (at.branch for at in rules.firings([example.detail], example.subject))
        return
    if example.kind == "non_clause":
        for reading in grammar.analyze(example.subject)[:1]:
            found = example._replace(kind="clause", subject=reading.lemma, detail=reading.features)
            yield from _branches(tracer, found._replace(expected=(example.subject,)))
        return
    words = tracer.classes[example.word_class]
    verb = words.word(example.subject)
    steps = words.respelling(verb.lemma)
    if example.kind == "form":
        steps += words.form(verb.lemma, tested_cell(grammar, example))
    elif grammar.generator.has_phrases(example.detail):
        yield from _sentence_branches(tracer, verb, example)
    else:
        said, tried = tracer.meanings(verb, example.detail)
        yield from (branch for values in tried for branch in tracer.obstacles(verb, values))
        for values in said or tried:
            traces = tracer.traces(verb, values)
            tested = [trace for trace in traces if example.forwards and not trace.accepted]
            for text in example.expected if example.backwards else ():
                tested += tracer.read(verb, example.detail, traces, text)
            yield from (branch for trace in tested for branch in tracer.branches(trace))
    yield from (step.branch for step in steps if step.branch)


def _sentence_branches(tracer: Tracer, verb: Word, example: Example) -> Iterator[Branch]:
    sentences, traces = tracer.sentences, []
    if example.forwards:
        traces = sentences.said(verb, example.detail, len(example.expected))
    else:
        traces = [
            at for text in example.expected for at in sentences.read(verb, example.detail, text)
        ]
    if not traces and not (traces := sentences.said(verb, example.detail)):
        traces = sentences.failures
        yield from sentences.broken(verb, example.detail)
    yield from (branch for trace in traces for branch in tracer.branches(trace))


def tested_cell(grammar: Grammar, example: Example) -> int:
    cells = grammar.compiled.word_class(example.word_class).rules.cells
    return next(cell for cell in range(len(cells)) if cells.name(cell) == example.detail)
