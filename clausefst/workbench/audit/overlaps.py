"""Finds the rewrite rules that give two results for one text.

Every other way to have several clauses is declared, by `|` or by a second row of a word table.
"""

from collections.abc import Iterator

from clausefst.compiler import fst
from clausefst.model.machine import NO_STATE
from clausefst.model.rewriter import Rewriter
from clausefst.text import OTHER, TAIL
from clausefst.workbench.audit.findings import AuditCheck, Finding
from clausefst.workbench.notation import quoted
from clausefst.workbench.reachability.rows import Reach
from clausefst.workbench.tracing.citations import cite
from clausefst.workbench.tracing.clauses import Tracer

_StatePair = tuple[int, int]


def overlaps(tracer: Tracer, reach: Reach) -> Iterator[Finding]:
    compiled = tracer.compiled
    for name, rules in tracer.rules.index.rewrites.items():
        for branch, machine in rules if " " not in name else ():
            preferred = machine._replace(start=(*machine.tiers, machine.start)[0], tiers=())
            rule = Rewriter(preferred, compiled.alphabet)
            text = _doubled_input(rule, compiled.alphabet)
            if text is None:
                continue
            results = " or ".join(quoted(compiled, result) for result in rule.apply(text))
            example = f"{quoted(compiled, text)} becomes {results}"
            anything = tracer.rules.sources.layer.patterns.anything
            holding = fst.sequence([anything, fst.literal(text), anything]).optimize()
            for verb, values in reach.clauses_with(branch, holding):
                firings = (at for trace in tracer.traces(verb, values) for at in trace.firings)
                if any(at.branch == branch and len(at.results) > 1 for at in firings):
                    example += f", as in {verb.lemma} {tracer.features(verb, values)}"
                    break
            yield Finding(AuditCheck.SEVERAL, cite(branch), example)


def _doubled_input(rule: Rewriter, alphabet: str) -> str | None:
    """A short text with two results, if there is any.

    Two copies of the machine read the same text. If they can ever disagree, they do so on one of
    the texts that lead by a shortest way to some arc of the pair, and from it to the end.
    """
    machine = rule.machine
    if machine.start == NO_STATE:
        return None
    letters = sorted(set(alphabet) - {OTHER, TAIL}, key=lambda at: (not at.isalpha(), at))
    opening = rule.closures[machine.start]
    to = {(one, other): "" for _, one in opening for _, other in opening}
    pending, entering = list(to), dict[_StatePair, list[tuple[_StatePair, str, bool]]]()
    for pair in pending:
        for letter in letters:
            for first, one in rule.moves[pair[0], letter]:
                for second, other in rule.moves[pair[1], letter]:
                    suspect = first != second or one != other or pair[0] != pair[1]
                    entering.setdefault((one, other), []).append((pair, letter, suspect))
                    if (one, other) not in to:
                        to[one, other] = to[pair] + letter
                        pending.append((one, other))
    onward = {pair: "" for pair in to if machine.finals.issuperset(pair)}
    pending, texts = list(onward), [""]
    for pair in pending:
        for earlier, letter, suspect in entering.get(pair, ()):
            if suspect:
                texts.append(to[earlier] + letter + onward[pair])
            if earlier not in onward:
                onward[earlier] = letter + onward[pair]
                pending.append(earlier)
    return next((text for text in sorted(texts, key=len) if len(rule.apply(text)) > 1), None)
