"""Groups a grammar's mismatches with a gold file by rule and by feature."""

from collections import Counter
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from clausefst.datasets.mrl import OR
from clausefst.errors import BundleError, NoAnswer
from clausefst.grammar import AnyPath, Grammar
from clausefst.model.tags import split_bundle, split_layer
from clausefst.workbench.explain import reasons
from clausefst.workbench.gold.files import GoldRow, gold_rows
from clausefst.workbench.tracing.alignment import blame
from clausefst.workbench.tracing.clauses import Tracer


class Mismatch(NamedTuple):
    line: int
    lemma: str
    features: str
    expected: str
    found: str  # nothing if the grammar has no clause

    def __str__(self) -> str:
        found = self.found or "no clause"
        return (
            f"line {self.line}: {self.lemma} {self.features}: gold {self.expected} | ours {found}"
        )


class MismatchGroup(NamedTuple):
    cause: str
    rows: int
    among: int  # the rows that have the feature; 0 for a rule
    example: Mismatch

    def __str__(self) -> str:
        if self.among:
            return f"{self.rows:7} of {self.among} ({self.rows / self.among:.0%})  {self.cause}"
        return f"{self.rows:7}  {self.cause}\n         {self.example}"


class GoldReport(NamedTuple):
    rows: int
    mismatches: int
    by_rule: list[MismatchGroup]  # each mismatch once, commonest first
    by_feature: list[MismatchGroup]  # features and lemmas that are wrong more often than most


def compare_gold(grammar: Grammar, path: AnyPath) -> GoldReport:
    """`path` is an MRL file of any task, or a MightyMorph table."""
    tracer = Tracer(grammar)
    seen, wrong, causes = Counter[str](), Counter[str](), Counter[str]()
    examples: dict[str, Mismatch] = {}
    rows = 0
    for row in gold_rows(grammar, path):
        rows += 1
        traits = _traits(row)
        seen.update(traits)
        if verdict := _judge(tracer, row):
            cause, found = verdict
            causes[cause] += 1
            wrong.update(traits)
            mismatch = Mismatch(row.line, row.lemma, row.features, OR.join(row.clauses), found)
            for key in (cause, *traits):
                examples.setdefault(key, mismatch)
    excess = {trait: count - seen[trait] * causes.total() / rows for trait, count in wrong.items()}
    return GoldReport(
        rows,
        causes.total(),
        [MismatchGroup(cause, count, 0, examples[cause]) for cause, count in causes.most_common()],
        [
            MismatchGroup(trait, wrong[trait], seen[trait], examples[trait])
            for trait in sorted(excess, key=lambda trait: (-excess[trait], trait))
            if excess[trait] > 0
        ],
    )


def _traits(row: GoldRow) -> set[str]:
    traits = {f"the verb {row.lemma}"} if row.lemma else set()
    for item in split_bundle(row.features):
        layer = split_layer(item)
        traits.update([layer[0], *(f"{layer[0]}({tag})" for tag in layer[1])] if layer else [item])
    return traits


def _judge(tracer: Tracer, row: GoldRow) -> tuple[str, str] | None:
    """The cause of a mismatch, and the clause that the grammar gives."""
    grammar = tracer.grammar
    if not row.lemma:
        return "the source clause has no such reading", ""
    try:
        verb = grammar.vocabulary.word(row.lemma)
        if row.task == "analysis" and _is_read(grammar, row, verb.lemma):
            return None
        said = grammar.inflect_all(row.lemma, row.features)
    except NoAnswer as failure:
        if failure.cause in ("not a verb", "unknown character"):
            return failure.cause, ""
        why = [] if isinstance(failure, BundleError) else reasons(tracer, verb, row.features)
        return why[0].origin if why else str(failure).partition(";")[0], ""
    if row.task != "analysis" and set(row.clauses) & set(said if row.task == "table" else said[:1]):
        return None
    if set(row.clauses) & set(said):
        spelling = "analysis spells the bundle otherwise"
        return spelling if row.task == "analysis" else "another alternative is preferred", said[0]
    values = tracer.meanings(verb, row.features)[0][0]
    trace = next(trace for trace in tracer.traces(verb, values) if trace.text == said[0])
    nearest = min(row.clauses, key=lambda clause: Levenshtein.distance(clause, said[0]))
    return blame(tracer, trace, nearest), said[0]


def _is_read(grammar: Grammar, row: GoldRow, lemma: str) -> bool:
    """A gold row vouches for its verb and frame, so a guess counts."""
    exact = grammar.bundles.exact
    wanted = lemma, exact(row.features)
    readings = (at for read in (grammar.analyze, grammar.guesses) for at in read(row.clauses[0]))
    return any((at.lemma, exact(at.features)) == wanted for at in readings)
