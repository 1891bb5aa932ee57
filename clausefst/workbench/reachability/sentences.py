"""Finds a sentence with phrases for a row, or shows that the sentence network cannot take it."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache

from clausefst.engine.phrases.conditions import ConditionTable
from clausefst.engine.phrases.registers import Registers
from clausefst.errors import NoAnswer
from clausefst.model import network as net
from clausefst.model.compiled import Branch
from clausefst.model.tokens import Act
from clausefst.workbench.notation import quoted, tested_lemma
from clausefst.workbench.sampling import Drawn, Sampler
from clausefst.workbench.tracing.clauses import Tracer

_SENTENCES, _REFUSED, _WORDINGS = 1000, 40, 4


def possible_rows(tracer: Tracer, wanted: Collection[Branch]) -> set[Branch]:
    """Those of these that may apply, by the requirements and the rows that lead to them."""
    if not wanted or tracer.compiled.network is None:
        return set()
    network, marks, required = tracer.rules.network
    branches, conditions, missing = (
        tracer.rules.index.branches,
        ConditionTable(network),
        set(wanted),
    )

    @cache
    def below(node: int) -> frozenset[Branch]:
        kind, mark, *_ = network.record(node)
        if kind == net.EMPTY and mark and marks[mark - 1].act is Act.ENTER:
            return frozenset({branches[marks[mark - 1].number]} & missing)
        return frozenset().union(*(below(part) for part, _ in network.children(node)))

    def visit(node: int, registers: Registers) -> None:
        if not (inner := network.children(node)):
            missing.difference_update(below(node))
        for part, condition in inner:
            mark = registers.mark
            conditions.begin()
            if below(part) & missing and registers.assume(condition) and registers.propagate():
                visit(part, registers)
            registers.undo(mark)

    entered = [0]
    for number in entered:
        phrase = network.phrases[number]
        fillers = {filler.phrase for place in phrase.places for filler in place.fillers}
        entered += fillers - {-1, *entered}
        registers = Registers(conditions, phrase.start)
        for branch, (condition, _) in zip(required[phrase.name], phrase.requirements, strict=True):
            registers.assume(condition)
            missing -= {branch} if condition != net.ALWAYS else set()
        visit(phrase.root, registers)
    return set(wanted) - missing


def sentence_tests(tracer: Tracer, wanted: Collection[Branch]) -> dict[Branch, str]:
    """For each row, the shortest test that a seeded sample has."""
    if not wanted or tracer.compiled.network is None:
        return {}
    grammar, missing = tracer.grammar, set(wanted)
    drawn = dict.fromkeys(Sampler(grammar).sentences(_SENTENCES), False)
    for phrase, rows in tracer.rules.network.required.items():
        for number in (number for number, row in enumerate(rows) if row in missing):
            lax = Sampler(grammar, number, {(phrase, number)}).sentences(_REFUSED)
            drawn |= dict.fromkeys(lax, True)
    found: dict[Branch, str] = {}
    for bundle in sorted(drawn, key=lambda at: len(at.features)):
        with suppress(NoAnswer):
            for used, result in _outcomes(tracer, bundle, drawn[bundle]) if missing else ():
                test = f"{tested_lemma(bundle.lemma)} {bundle.features} -> {result}"
                found |= dict.fromkeys(missing.intersection(used), test)
                missing -= found.keys()
    return found


def _outcomes(tracer: Tracer, bundle: Drawn, is_waived: bool) -> Iterator[tuple[list[Branch], str]]:
    """The rows that a test of the bundle uses, and what it expects."""
    sentences, verb = tracer.sentences, tracer.words.word(bundle.lemma)
    traces = sentences.said(verb, bundle.features, _WORDINGS)
    texts = [quoted(tracer.compiled, trace.text or "") for trace in traces]
    for count, trace in enumerate(traces, 1):
        yield tracer.branches(trace), " | ".join(texts[:count])
    if not traces:
        declared = [at for at in sentences.failures if at.gap and at.gap.number]
        broken = sentences.broken(verb, bundle.features) if is_waived else []
        yield [*broken, *(at.rows[-1] for at in declared if at.rows)], "none"
