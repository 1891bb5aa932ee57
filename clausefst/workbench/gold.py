"""Groups a grammar's mismatches with a gold file by rule and by feature."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, dropwhile, islice
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from clausefst.errors import BundleError, InputError, NoAnswer
from clausefst.features.tags import split_bundle, split_layer
from clausefst.readers.rows import open_sheet
from clausefst.runtime.grammar import AnyPath, Grammar
from clausefst.workbench.alignment import blame
from clausefst.workbench.explain import reasons
from clausefst.workbench.tracing import Tracer

_SAMPLE = 50
_OR = "||"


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


class Group(NamedTuple):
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
    by_rule: list[Group]  # each mismatch once, commonest first
    by_feature: list[Group]  # features and lemmas that are wrong more often than the average


class _Row(NamedTuple):
    line: int
    task: str
    lemma: str
    features: str
    clauses: list[str]


def compare_gold(grammar: Grammar, path: AnyPath) -> GoldReport:
    """`path` is an MRL file of any task, or a MightyMorph table."""
    tracer = Tracer(grammar)
    seen, wrong, causes = Counter[str](), Counter[str](), Counter[str]()
    examples: dict[str, Mismatch] = {}
    rows = 0
    for row in _read(grammar, path):
        rows += 1
        traits = _traits(row)
        seen.update(traits)
        if verdict := _judge(tracer, row):
            cause, found = verdict
            causes[cause] += 1
            wrong.update(traits)
            mismatch = Mismatch(row.line, row.lemma, row.features, _OR.join(row.clauses), found)
            for key in (cause, *traits):
                examples.setdefault(key, mismatch)
    excess = {trait: count - seen[trait] * causes.total() / rows for trait, count in wrong.items()}
    return GoldReport(
        rows,
        causes.total(),
        [Group(cause, count, 0, examples[cause]) for cause, count in causes.most_common()],
        [
            Group(trait, wrong[trait], seen[trait], examples[trait])
            for trait in sorted(excess, key=lambda trait: (-excess[trait], trait))
            if excess[trait] > 0
        ],
    )


def _traits(row: _Row) -> set[str]:
    traits = {f"the verb {row.lemma}"}
    for item in split_bundle(row.features):
        layer = split_layer(item)
        traits.update([layer[0], *(f"{layer[0]}({tag})" for tag in layer[1])] if layer else [item])
    return traits


def _judge(tracer: Tracer, row: _Row) -> tuple[str, str] | None:
    """The cause of a mismatch, and the clause that the grammar gives."""
    grammar = tracer.grammar
    if not row.lemma:
        return "the source clause has no such reading", ""
    try:
        verb = grammar.parts.vocabulary.verbs[row.lemma]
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


def _is_read(grammar: Grammar, row: _Row, lemma: str) -> bool:
    exact = grammar.parts.bundles.exact
    wanted = lemma, exact(row.features)
    return any((at.lemma, exact(at.features)) == wanted for at in grammar.analyze(row.clauses[0]))


def _read(grammar: Grammar, path: AnyPath) -> Iterator[_Row]:
    rows = open_sheet("-" if path == "-" else Path(path), has_columns=True).rows()
    opening = list(islice(rows, _SAMPLE))
    task, width = _task(grammar, [fields for _, fields in opening], path)
    untitled = dropwhile(lambda row: len(row[1]) == 1, opening)
    for line, fields in chain(untitled, rows):
        if len(fields) != width:
            raise InputError(f"{path}:{line}: {len(fields)} column(s), but other rows have {width}")
        if task == "table":
            lemma, clauses, features = fields
        elif task == "inflection":
            lemma, features, clauses = fields
        elif task == "analysis":
            clauses, answer = fields
            lemma, _, features = answer.split(_OR)[0].strip().rpartition(" ")
        else:
            source_features, source, features, clauses = fields
            try:
                lemma = grammar.readings(source, source_features)[0].lemma
            except NoAnswer:
                lemma = ""
        yield _Row(line, task, lemma, features, [each.strip() for each in clauses.split(_OR)])


def _task(grammar: Grammar, rows: list[list[str]], path: AnyPath) -> tuple[str, int]:
    """By the number of columns, and by which of them holds this grammar's bundles."""
    if not rows:
        raise InputError(f"{path} has no rows")

    def is_bundle(text: str) -> bool:
        try:
            return bool(grammar.parts.bundles.read(text.split(_OR)[0].strip().rpartition(" ")[2]))
        except BundleError:
            return False

    layouts = {"inflection": (3, 1), "table": (3, 2), "analysis": (2, 1), "reinflection": (4, 2)}
    votes = Counter(
        task
        for fields in rows
        for task, (width, column) in layouts.items()
        if len(fields) == width and is_bundle(fields[column])
    )
    if not votes:
        raise InputError(
            f"{path} has no {grammar.language} bundles where an MRL file with its answers, or a "
            f"MightyMorph table, has them; its first row is: {' | '.join(rows[0])}"
        )
    task = votes.most_common(1)[0][0]
    clauses_first = sum(fields[0].endswith((".", "?", "!")) for fields in rows) > len(rows) / 2
    if clauses_first and task in ("inflection", "table"):
        raise InputError(f"{path} has clauses in its first column, where the lemmas belong")
    return task, layouts[task][0]
