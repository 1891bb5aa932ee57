"""Checks the whole paradigm of a grammar."""

from collections.abc import Iterable

from clausefst.grammar import Grammar
from clausefst.model.compiled import Branch
from clausefst.spec.loader import load_spec
from clausefst.workbench.audit.ambiguity import ambiguities
from clausefst.workbench.audit.findings import AuditCheck, Finding
from clausefst.workbench.audit.gaps import Gaps
from clausefst.workbench.audit.overlaps import overlaps
from clausefst.workbench.audit.sentences import sentence_findings
from clausefst.workbench.coverage import branches_of
from clausefst.workbench.reachability.rows import Reach
from clausefst.workbench.sampling import SAMPLE
from clausefst.workbench.tracing.citations import cite
from clausefst.workbench.tracing.clauses import Tracer


def audit(
    grammars: Iterable[Grammar], ambiguity: bool = True, sample: int = SAMPLE, seed: int = 0
) -> list[Finding]:
    """Faults first. The grammars may share files: a row is dead only if it is so in them all.

    A cause is reported once, for the first grammar that shows it. A variant's ambiguities are
    sought only if it comes first.
    """
    findings: dict[tuple[AuditCheck, str], Finding] = {}
    dead: dict[Branch, Finding] = {}
    alive: set[Branch] = set()
    for position, grammar in enumerate(grammars):
        tracer = Tracer(grammar)
        reach, variant = Reach(tracer), tracer.rules.variant
        found = [*Gaps(tracer, reach.clauses.declared).findings(), *overlaps(tracer, reach)]
        found += sentence_findings(tracer, sample, seed)
        if ambiguity and not (variant and position) and reach.clauses.verbs:
            found += ambiguities(tracer, reach.clauses)
        for finding in found:
            findings.setdefault(finding[:2], finding._replace(variant=variant))
        examples = (at for at in tracer.compiled.examples if at.kind != "rewrite")
        alive.update(branch for example in examples for branch in branches_of(tracer, example))
        doubtful = [branch for branch in tracer.rules.index.branches if branch not in alive]
        reasons = reach.dead(doubtful)
        alive.update(branch for branch in doubtful if branch not in reasons)
        plain = load_spec(grammar.sources.path).definitions.values() if variant else ()
        overridable = {row.where for statement in plain for row in statement.rows}
        for branch, reason in reasons.items():
            if branch.where not in overridable:
                dead.setdefault(branch, Finding(AuditCheck.DEAD, cite(branch), reason, variant))
    unused = (finding for branch, finding in sorted(dead.items()) if branch not in alive)
    return sorted([*findings.values(), *unused], key=lambda at: list(AuditCheck).index(at.check))
