"""Follows a grammar's imports and applies its variants."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from clausefst.errors import InputError, Location, Report, mistake, suggest
from clausefst.model.compiled import GrammarFiles
from clausefst.readers.files import decode, digest, read_bytes
from clausefst.spec.checks import check_rows
from clausefst.spec.nodes import Node, Statement
from clausefst.spec.parser import parse

MAX_IMPORT_DEPTH = 30

_REPEATABLE = frozenset(
    {"words", "optional", "synonyms", "cell_synonyms", "marks"}
    | {"cells", "lexicon", "clitic", "typed", "read_as", "tests"}
)
_FIRST_FIT = frozenset({"table", "clause", "form", "fact", "order", "lemmas"})
_EXTENSIBLE = _FIRST_FIT | {"rewrite", "require", "weights"}


@dataclass
class Spec:
    """The definitions in force, in the order in which they were first made."""

    files: GrammarFiles
    sources: dict[str, str] = field(default_factory=dict)  # each file, and its digest if read now
    variants: dict[str, str] = field(default_factory=dict)  # all on offer, with descriptions
    definitions: dict[tuple[str, str], Statement] = field(default_factory=dict)
    repeated: list[Statement] = field(default_factory=list)

    @property
    def path(self) -> Path:
        return Path(self.files.path)

    @property
    def where(self) -> Location:
        """For a mistake that is about the grammar as a whole."""
        return Location(self.files.path, 1, 1, "")

    def all(self, *kinds: str) -> list[Statement]:
        return [each for each in (*self.definitions.values(), *self.repeated) if each.kind in kinds]

    def names(self, kind: str) -> list[str]:
        return [statement.name for statement in self.all(kind)]

    def rows(self, kind: str) -> list[Node]:
        return [row for statement in self.all(kind) for row in statement.rows]

    def get(self, kind: str, name: str = "") -> Statement | None:
        return self.definitions.get((kind, name))

    def find(self, kind: str, name: Node) -> Statement:
        """The definition that a name refers to; a mistake if there is none."""
        if found := self.get(kind, name.text):
            return found
        hint = suggest(name.text, self.names(kind), f"`{kind}` names")
        raise mistake(name.where, f"no `{kind} {name.text}` is defined", hint)


def load_spec(path: Path, variants: Sequence[str] = ()) -> Spec:
    """Raises GrammarError with every mistake of syntax, or else of definition."""
    return spec_of(GrammarFiles(str(path), tuple(variants), {}, {}))


def spec_of(files: GrammarFiles) -> Spec:
    """What `files` lacks is read from disk and added. A compiled grammar's lack nothing."""
    spec, report, variants = Spec(files), Report(), files.variants
    statements = _read(spec.path, spec, report, "", 0)
    report.raise_any()
    for name in variants:
        if name not in spec.variants:
            raise InputError(
                f"unknown variant {name!r}; {suggest(name, spec.variants, 'variants')}"
            )
    for variant in ("", *variants):
        in_force = [statement for statement in statements if statement.variant == variant]
        for statement in sorted(in_force, key=lambda each: each.extends or each.kind == "drop"):
            if statement.kind in _FIRST_FIT:
                check_rows(statement, report)
            with report.catching():
                _define(spec, statement)
    report.raise_any()
    return spec


def _read(path: Path, spec: Spec, report: Report, variant: str, depth: int) -> list[Statement]:
    texts, imports = spec.files.texts, spec.files.imports
    if str(path) not in texts:
        content = read_bytes(path)
        texts[str(path)], spec.sources[str(path)] = decode(content, path), digest(content)
    spec.sources.setdefault(str(path), "")
    statements = []
    for position, statement in enumerate(parse(texts[str(path)], str(path), report)):
        if statement.kind == "variant":
            if position:
                report.add(statement.where, "`variant` must open its file", "move it to the top")
            variant = statement.name
            spec.variants[variant] = spec.variants.get(variant) or statement.heading[1].text
        elif statement.kind == "import":
            name, without_tests = statement.heading
            named = str(path.parent / name.text)
            imported = Path(
                imports.get(named) or imports.setdefault(named, os.path.realpath(named))
            )
            if depth >= MAX_IMPORT_DEPTH:
                report.add(name.where, f"imports are nested more than {MAX_IMPORT_DEPTH} deep")
            elif str(imported) not in texts and not imported.is_file():
                nearby = (str(at.relative_to(path.parent)) for at in path.parent.glob("*.cfst"))
                report.add(name.where, "no such file", suggest(name.text, nearby, "files here"))
            elif str(imported) not in spec.sources:
                more = _read(imported, spec, report, variant, depth + 1)
                statements += [at for at in more if not (without_tests and at.kind == "tests")]
        else:
            statements.append(replace(statement, variant=variant))
    return statements


def _define(spec: Spec, statement: Statement) -> None:
    kind, name, title = statement.kind, statement.name, f"`{statement.title}`"
    earlier = spec.get(kind, name)
    if statement.extends and kind not in _EXTENSIBLE:
        raise mistake(statement.where, f"{title} cannot be extended", "remove `extend`")
    if kind in _REPEATABLE:
        spec.repeated.append(statement)
    elif kind == "drop":
        dropped = spec.find(statement.heading[0].text, statement.heading[1])
        del spec.definitions[dropped.kind, dropped.name]
    elif statement.extends:
        if earlier is None:
            hint = suggest(name, spec.names(kind), f"`{kind}` names")
            raise mistake(statement.where, f"there is no {title} to extend", hint)
        spec.definitions[kind, name] = _extended(earlier, statement)
    elif earlier and earlier.variant == statement.variant:
        raise mistake(
            statement.where,
            f"{title} is already defined at {_cited(earlier, statement)}",
            "rename one, or add rows with `extend`",
        )
    else:
        spec.definitions[kind, name] = statement


def _extended(base: Statement, more: Statement) -> Statement:
    if more.heading.part("parameters") != base.heading.part("parameters"):
        raise mistake(more.where, "the parameters differ", f"repeat those at {_cited(base, more)}")
    rows = more.rows + base.rows if base.kind in _FIRST_FIT else base.rows + more.rows
    heading = base.heading
    if added := more.heading.part("then"):
        then = replace(added, items=heading.part("then").items + added.items)
        heading = replace(heading, items=(*heading.items[:-1], then))
    return replace(base, heading=heading, rows=rows)


def _cited(other: Statement, here: Statement) -> str:
    """Its place, by the path that an `import` beside `here` would give."""
    path = os.path.relpath(other.where.path, Path(here.where.path).parent)
    return f"{path}:{other.where.line}"
