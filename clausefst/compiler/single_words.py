"""Joins the word classes of a grammar of single words into one.

There a lemma is one word, with the cells of all its classes, and each class is a fact about it.
So whatever serves the verb of a clause serves a word of any class.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TypeVar

from clausefst.compiler.declarations import Declarations
from clausefst.compiler.selectors import stated_cells
from clausefst.errors import Report, mistake
from clausefst.model.cells import Cells
from clausefst.model.compiled import GrammarFiles
from clausefst.model.slots import VERB
from clausefst.spec import syntax
from clausefst.spec.loader import Spec, spec_of
from clausefst.spec.nodes import Node

T = TypeVar("T")
_APART = (syntax.Form, "word"), (syntax.Form, VERB), (syntax.Lemmas, "")


def definitions_of(files: GrammarFiles) -> Spec:
    """What the compiler works from."""
    return joined(spec_of(files))


def joined(spec: Spec) -> Spec:
    """Any other grammar stays as it is."""
    in_clauses = spec.all(syntax.Subject, syntax.Argument, syntax.Arguments) or spec.phrases
    if in_clauses or not spec.classes:
        return spec
    whole = replace(spec, definitions={}, repeated=[], classes={})
    classes = {VERB: spec} | spec.classes
    rows: list[syntax.FormRow] = []
    owned: dict[str, syntax.Condition] = {}  # that the word and the cell are of a class
    for name, section in classes.items():
        cells = Declarations(section, Report()).cells
        _add_definitions(whole, section, spec, cells)
        if cells:
            where = section.heading
            among = syntax.AmongCells(frozenset(cells.keys), where=where)
            owned[name] = syntax.And((among, syntax.Name(name, where=where)), where=where)
            rows += _form_rows(whole, name, section, cells, owned[name])
        for statement in section.repeated:
            if not statement.section or not isinstance(statement, syntax.Tests):
                whole.repeated.append(_in_full(statement, cells))
        for tests in spec.all(syntax.Tests):
            if tests.section and tests.section.names[0].text == name:
                whole.repeated.append(_in_full(replace(tests, section=None), cells))
    where = next(iter(spec.classes.values())).heading
    foreign = syntax.Not(syntax.Or(tuple(owned.values()), where=where), where=where)
    nothing = syntax.Nothing("none", where=where)
    rows.append(syntax.FormRow(syntax.When(foreign, where=where), (nothing,), (), where=where))
    root = syntax.Form(syntax.Name(VERB, where=where), None, (), rows=tuple(rows), where=where)
    whole.definitions[syntax.Form, VERB] = root
    _add_classes(whole, {name: classes[name] for name in owned})
    return whole


def _add_definitions(whole: Spec, section: Spec, spec: Spec, cells: Cells) -> None:
    for key, statement in section.definitions.items():
        is_own = section is spec or spec.definitions.get(key) is not statement
        if not is_own or key in _APART or (section.section and key[0] is syntax.Open):
            continue
        full = _in_full(statement, cells) if section.section else statement
        if (earlier := whole.definitions.setdefault(key, full)) != full:
            message = f"`{statement.title}` differs from the one at line {earlier.where.line}"
            fix = "in a grammar of single words the classes share their names, so rename one"
            raise mistake(statement.where, f"{message} of {earlier.where.path}", fix)


def _form_rows(
    whole: Spec, name: str, section: Spec, cells: Cells, own: syntax.Condition
) -> Iterator[syntax.FormRow]:
    """Those of a class's `form word`, each limited to the class's words and cells."""
    form = section.get(syntax.Form, "word" if section.section else VERB)
    if form is None:
        return
    form, where = _in_full(form, cells), form.where
    if form.source:  # its patterns match another form than the lemma
        label = syntax.Name(f"{name}_word", where=where)
        whole.definitions[syntax.Form, label.text] = replace(form, label=label)
        template = syntax.Template((label,), where=where)
        row = syntax.FormRow(syntax.When(None, where=where), ((template,),), (), where=where)
        form = replace(form, rows=(row,), then=())
    for row in form.rows:
        guard = row.guard.condition
        parts = (own,) if guard is None or isinstance(guard, syntax.Else) else (own, guard)
        when = replace(row.guard, condition=syntax.And(parts, where=row.where))
        yield replace(row, guard=when, then=row.then + form.then)


def _add_classes(whole: Spec, classes: dict[str, Spec]) -> None:
    """A word is of the classes that list it, or else of those whose `lemmas` it fits."""
    shapes: list[syntax.LemmasRow] = []
    listed: dict[str, tuple[syntax.Lemma | syntax.String, set[str]]] = {}
    for name, section in classes.items():
        where, lemmas = section.heading, section.get(syntax.Lemmas)
        rows = lemmas.rows if lemmas else ()
        shapes += rows
        yes = syntax.Name("yes", where=where)
        fitting = tuple(syntax.FactRow(row.guard, yes, where=row.where) for row in rows)
        fact = syntax.Fact(syntax.Name(name, where=where), (), rows=fitting, where=where)
        if (other := whole.definitions.setdefault((syntax.Fact, name), fact)) is not fact:
            raise mistake(other.where, f"{name} already names a word class", "rename one")
        for word in (at for row in section.rows(syntax.Lexicon) for at in row.headwords):
            if not word.text.startswith("-"):
                listed.setdefault(word.text, (word, set()))[1].add(name)
    where = whole.where
    whole.definitions[syntax.Lemmas, ""] = syntax.Lemmas(rows=tuple(shapes), where=where)
    names = [syntax.Name(name, where=where) for name in classes]
    entries = []
    for word, own in listed.values():
        facts = (at if at.text in own else syntax.Unset(at, where=where) for at in names)
        settings = syntax.Settings(tuple(facts), where=where)
        entries.append(syntax.LexiconRow((word,), (settings,), where=word.where))
    whole.repeated.insert(0, syntax.Lexicon(rows=tuple(entries), where=where))


def _in_full(part: T, cells: Cells) -> T:
    """With brackets that choose the same cells among those of all classes."""
    found: Any = part
    if isinstance(part, syntax.LexiconRow):
        found = replace(part, items=tuple(at for it in part.items for at in _by_cell(it, cells)))
    elif isinstance(part, syntax.OtherCell | syntax.Exactly | syntax.Listed | syntax.FormTest):
        implied = _selector(tuple(sorted(cells.implied)), part.selector)
        items = tuple(dict.fromkeys([*implied, *part.selector]))
        found = replace(part, selector=replace(implied, items=items))
    elif type(part) is tuple:
        found = tuple([_in_full(each, cells) for each in found])
    elif isinstance(part, Node) and not isinstance(part, syntax.Token):
        found = replace(part, **{name: _in_full(at, cells) for name, at in vars(part).items()})
    return found  # type: ignore[no-any-return]


def _by_cell(item: syntax.Item, cells: Cells) -> list[syntax.Item]:
    if not isinstance(item, syntax.StatedCells):
        return [item]
    return [
        replace(item, selector=_selector(cells.tags[cell], item.selector), doublets=(doublet,))
        for cell, doublet in stated_cells(cells, item).items()
    ]


def _selector(tags: tuple[str, ...], old: syntax.Selector) -> syntax.Selector:
    return replace(old, items=tuple(syntax.Tag(tag, where=old.where) for tag in tags))
