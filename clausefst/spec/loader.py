"""Follows a grammar's imports and applies its variants."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from clausefst.errors import InputError, Location, Report, mistake, suggest
from clausefst.model.compiled import GrammarFiles
from clausefst.model.slots import VERB
from clausefst.readers.files import decode, digest, read_bytes
from clausefst.spec import syntax
from clausefst.spec.checks import check_rows
from clausefst.spec.limits import misplaced
from clausefst.spec.nodes import Node
from clausefst.spec.parser import parse
from clausefst.spec.syntax import Statement

MAX_IMPORT_DEPTH = 30

# What may stand in a section: its own definitions, and those that count for the whole grammar.
_OF_CLASSES = (
    *(syntax.Cells, syntax.CellSynonyms, syntax.Form, syntax.Fact, syntax.Let, syntax.Lexicon),
    *(syntax.Lemmas, syntax.Multiword, syntax.Clitic, syntax.Open, syntax.Respell),
)
_OF_PHRASES = (
    *(syntax.Feature, syntax.Head, syntax.Argument, syntax.Derive, syntax.Order, syntax.Let),
    *(syntax.Table, syntax.Require, syntax.Weights, syntax.Drop),
)
_SHARED = (syntax.Decomposed, syntax.Tags, syntax.Class, syntax.Rewrite, syntax.Marks, syntax.Tests)
_REWRITTEN = (syntax.Clause, syntax.Table, syntax.Form)
_PLAIN_CLASS = "cells none\nform word\n  else -> lemma\n"

T = TypeVar("T", bound=Statement)
N = TypeVar("N", bound=Node)


@dataclass(eq=False)
class Spec:
    """The definitions in force, in the order in which they were first made."""

    files: GrammarFiles
    sources: dict[str, str] = field(default_factory=dict)  # each file, and its digest if read now
    variants: dict[str, str] = field(default_factory=dict)  # all on offer, with descriptions
    definitions: dict[tuple[type[Statement], str], Statement] = field(default_factory=dict)
    repeated: list[Statement] = field(default_factory=list)
    # Each word class and phrase has definitions of its own, beside those that all share.
    classes: dict[str, "Spec"] = field(default_factory=dict)
    phrases: dict[str, "Spec"] = field(default_factory=dict)
    section: syntax.Name | None = None

    @property
    def path(self) -> Path:
        return Path(self.files.path)

    @property
    def where(self) -> Location:
        """For a mistake that is about the grammar as a whole."""
        return Location(self.files.path, 1, 1, "")

    @property
    def heading(self) -> Location:
        """For a mistake that is about this section, or the clause, as a whole."""
        return (self.section or self.get(syntax.Clause) or self).where

    @property
    def sections(self) -> list["Spec"]:
        return [*self.classes.values(), *self.phrases.values()]

    def fillers(self, values: syntax.Values) -> tuple[str, ...]:
        """The word classes and phrases among the values of an argument."""
        items = values.items if isinstance(values, syntax.Union) else (values,)
        names = (item.text for item in items if isinstance(item, syntax.Name))
        known = self.classes.keys() | self.phrases.keys()
        is_verb = not self.get(syntax.Tags, VERB) and not self.get(syntax.Feature, VERB)
        return tuple(name for name in names if name in known or (name == VERB and is_verb))

    def all(self, *kinds: type[T]) -> list[T]:
        return [at for at in (*self.definitions.values(), *self.repeated) if isinstance(at, kinds)]

    def names(self, kind: type[Statement]) -> list[str]:
        return [statement.name for statement in self.all(kind)]

    def rows(self, kind: type[syntax.Block[N]]) -> list[N]:
        return [row for statement in self.all(kind) for row in statement.rows]

    def get(self, kind: type[T], name: str = "") -> T | None:
        found = self.definitions.get((kind, name))
        return found if isinstance(found, kind) else None

    def kinds_of(self, name: str) -> list[str]:
        """The statements that define a name, and `tag` if a feature has it."""
        kinds = [kind.kind for kind, defined in self.definitions if defined == name]
        tags = (tag.text for at in self.all(syntax.Feature) for tag in at.find(syntax.Tag))
        kinds += ["word class"] * (name in self.classes) + ["phrase"] * (name in self.phrases)
        return kinds + ["tag"] * (name in tags)

    def find(self, kind: type[T], name: syntax.Token) -> T:
        """The definition that a name refers to; a mistake if there is none."""
        if found := self.get(kind, name.text):
            return found
        hint = suggest(name.text, self.names(kind), f"`{kind.kind}` names")
        if kind is syntax.Tags:
            hint += "; a tag is in capitals, and a `word class` or `phrase` needs its section"
        hint = misplaced(kind.kind, name.text, self.kinds_of(name.text)) or hint
        raise mistake(name.where, f"no `{kind.kind} {name.text}` is defined", hint)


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
        for statement in sorted(in_force, key=lambda at: at.extends or isinstance(at, syntax.Drop)):
            if isinstance(statement, syntax.FirstFit):
                check_rows(statement, report)
            with report.catching():
                for owner in _owners(spec, statement):
                    _define(owner, statement)
    report.raise_any()
    _complete_sections(spec)
    return spec


def _read(path: Path, spec: Spec, report: Report, variant: str, depth: int) -> list[Statement]:
    texts, imports = spec.files.texts, spec.files.imports
    if str(path) not in texts:
        content = read_bytes(path)
        texts[str(path)], spec.sources[str(path)] = decode(content, path), digest(content)
    spec.sources.setdefault(str(path), "")
    statements, section = [], None
    for position, statement in enumerate(parse(texts[str(path)], str(path), report)):
        if isinstance(statement, syntax.Variant):
            if position:
                report.add(statement.where, "`variant` must open its file", "move it to the top")
            variant = statement.name
            description = statement.description.text if statement.description else ""
            spec.variants[variant] = spec.variants.get(variant) or description
        elif isinstance(statement, syntax.Import):
            name, left_out = statement.path, syntax.Tests if statement.without_tests else ()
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
                statements += [at for at in more if not isinstance(at, left_out)]
        else:
            section = statement if isinstance(statement, syntax.Section) else section
            statements.append(replace(statement, variant=variant, section=section))
    return statements


def _owners(spec: Spec, statement: Statement) -> list[Spec]:
    """The grammar, or the sections that a statement defines something for."""
    if statement.section is None:
        return [spec]
    is_class = isinstance(statement.section, syntax.WordClass)
    sections, others = (spec.classes, spec.phrases) if is_class else (spec.phrases, spec.classes)
    for name in statement.section.names:
        if name.text in (VERB, "clause", *others):
            raise mistake(name.where, f"the name {name.text} is taken", "choose another")
        if name.text not in sections:
            sections[name.text] = replace(spec, definitions={}, repeated=[], section=name)
    if isinstance(statement, syntax.Section):
        return []
    if isinstance(statement, _OF_CLASSES if is_class else _OF_PHRASES):
        return [sections[name.text] for name in statement.section.names]
    if isinstance(statement, _SHARED):
        return [spec]
    keyword = statement.section.kind.replace("_", " ")
    fix = f"move it above `{keyword}`, or into another file"
    raise mistake(statement.where, f"`{statement.title}` cannot belong to a {keyword}", fix)


def _complete_sections(spec: Spec) -> None:
    """Adds what they share. A class with no cells has one, and with no rules it is the lemma."""
    for section in spec.sections:
        is_class = section in spec.classes.values()
        shared = (*_SHARED, syntax.Let, *(() if is_class else (syntax.Table,)))
        inherited = {key: at for key, at in spec.definitions.items() if isinstance(at, shared)}
        section.definitions = inherited | section.definitions
        for default in parse(_PLAIN_CLASS, str(spec.path), Report()) if is_class else ():
            if not section.all(type(default)):
                _define(section, default)


def _define(spec: Spec, statement: Statement) -> None:
    kind, name, title = type(statement), statement.name, f"`{statement.title}`"
    earlier = spec.get(kind, name)
    repeatable = isinstance(statement, syntax.Repeatable)
    if statement.extends and (repeatable or not isinstance(statement, syntax.Block)):
        raise mistake(statement.where, f"{title} cannot be extended", "remove `extend`")
    if repeatable:
        spec.repeated.append(statement)
    elif isinstance(statement, syntax.Drop):
        kind = syntax.Require if statement.keyword.text == "require" else syntax.Weights
        del spec.definitions[kind, spec.find(kind, statement.label).name]
    elif statement.extends:
        if earlier is None:
            hint = suggest(name, spec.names(kind), f"`{kind.kind}` names")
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
    match base, more:
        case syntax.Table(parameters=ours), syntax.Table(parameters=theirs) if ours != theirs:
            fix = f"repeat those at {_cited(base, more)}"
            raise mistake(more.where, "the parameters differ", fix)
    if isinstance(base, _REWRITTEN) and isinstance(more, _REWRITTEN):
        base = replace(base, then=base.then + more.then)
    first, last = (more, base) if isinstance(base, syntax.FirstFit) else (base, more)
    return replace(base, rows=first.rows + last.rows)


def _cited(other: Statement, here: Statement) -> str:
    """Its place, by the path that an `import` beside `here` would give."""
    path = os.path.relpath(other.where.path, Path(here.where.path).parent)
    return f"{path}:{other.where.line}"
