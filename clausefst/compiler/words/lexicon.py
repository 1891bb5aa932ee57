"""Gathers the rows of `lexicon` into one entry per verb and per family."""

from typing import TypeVar

from clausefst.compiler.alphabet import Alphabet
from clausefst.compiler.cycles import Cycles
from clausefst.compiler.declarations import Declarations
from clausefst.compiler.selectors import stated_cells
from clausefst.errors import BundleError, Location, Report, mistake, suggest
from clausefst.model.entries import NO_ENTRY, Clitic, Entry, Facts, Forms, Kinship
from clausefst.model.inventory import Frame
from clausefst.spec import syntax
from clausefst.spec.loader import Spec

K = TypeVar("K")
V = TypeVar("V")
_NO_MODEL = "nothing"


class LexiconRows:
    def __init__(
        self, spec: Spec, declared: Declarations, alphabet: Alphabet, report: Report
    ) -> None:
        self._spec = spec
        self._declared = declared
        self._alphabet = alphabet
        self._stated: dict[str, Entry] = {}
        self._models: dict[str, syntax.Token] = {}
        self._resolved: dict[str, Entry] = {}
        self.by_row: dict[Location, Entry] = {}  # what each states, by its headwords' places
        self._cycles = Cycles("state its forms")
        self.families: dict[str, Entry] = {}
        self.entries: dict[str, Entry] = {}
        multiword = spec.get(syntax.Multiword)
        self.kinship = Kinship(self.families, [], multiword.head.text if multiword else "")
        for clitic in spec.all(syntax.Clitic):
            side, settings = clitic.side.text, clitic.settings
            with report.catching():
                for text in map(alphabet.text, clitic.texts):
                    before, after = (text, "") if side == "prefix" else ("", text)
                    self.kinship.clitics.append(Clitic(before, after, self._facts(settings)))
        for statement in spec.all(syntax.Lexicon):
            for row in statement.rows:
                with report.catching():
                    self._add(row, overrides=bool(statement.variant))
        for name in sorted(self._stated, key=lambda name: not _is_family(name)):
            with report.catching():
                target = self.families if _is_family(name) else self.entries
                target[name.removeprefix("-")] = self._resolve(name)

    def _add(self, row: syntax.LexiconRow, overrides: bool) -> None:
        new = self._entry(row.items)
        has_weight = any(isinstance(item, syntax.Weight) for item in row.items)
        model = next((item for item in row.items if isinstance(item, syntax.Model)), None)
        for headword in row.headwords:
            lemma = self._alphabet.text(headword)
            old = self._stated.get(lemma, NO_ENTRY)
            self.by_row[headword.where] = new
            frames = {} if overrides and new.frames else old.frames
            self._stated[lemma] = Entry(
                frames | {frame: frames.get(frame, {}) | at for frame, at in new.frames.items()},
                _merged(old.facts, new.facts, headword, overrides),
                _merged(old.forms, new.forms, headword, overrides),
                _merged(old.cells, new.cells, headword, overrides),
                new.weight if has_weight else old.weight,
            )
            if model:
                self._models[lemma] = model.lemma

    def _entry(self, items: tuple[syntax.Item, ...]) -> Entry:
        entry = Entry({}, {}, {}, {})
        for item in items:
            match item:
                case syntax.Frames(frames):
                    for frame in frames:
                        cases = self._frame(frame.cases)
                        entry.frames[cases] = self._facts(frame.settings)
                case syntax.Settings():
                    entry.facts.update(self._facts(item))
                case syntax.StatedForm(form, doublet):
                    entry.forms[self._spec.find(syntax.Form, form).name] = self._forms(doublet)
                case syntax.StatedCells():
                    entry.cells.update(self._cells(item))
                case syntax.Weight(number):
                    entry = entry._replace(weight=float(number.text))
        return entry

    def _frame(self, cases: syntax.Cases | syntax.Nothing) -> Frame:
        names = [case.text for case in cases] if isinstance(cases, syntax.Cases) else []
        try:
            return self._declared.inventory.frame(names)
        except BundleError as error:
            problem, _, fix = str(error).partition("; ")
            raise mistake(cases.where, problem, fix) from None

    def _facts(self, settings: syntax.Settings | None) -> Facts:
        facts, known = {}, self._declared.fact_values
        for setting in settings or ():
            name = setting.fact if isinstance(setting, syntax.Unset) else setting
            if name.text not in known:
                raise mistake(
                    name.where, f"unknown fact {name.text}", suggest(name.text, known, "facts")
                )
            variable, value = known[name.text]
            if isinstance(setting, syntax.Unset) and name.text not in self._declared.facts:
                raise mistake(setting.where, "`not` is for yes-or-no facts", "name the value")
            facts[variable] = 0 if isinstance(setting, syntax.Unset) else value
        return facts

    def _forms(self, doublet: syntax.Doublet) -> Forms:
        return tuple(
            (self._alphabet.text(each), accepted)
            for each, accepted in syntax.alternatives(doublet)
            if isinstance(each, syntax.String)
        )

    def _cells(self, item: syntax.StatedCells) -> dict[int, Forms]:
        stated = stated_cells(self._declared.cells, item)
        return {cell: self._forms(doublet) for cell, doublet in stated.items()}

    def _resolve(self, name: str) -> Entry:
        if name not in self._resolved:
            self._resolved[name] = self._stated.get(name, NO_ENTRY).over(self._inherited(name))
        return self._resolved[name]

    def _inherited(self, name: str) -> Entry:
        model = self._models.get(name)
        if model is None:
            return NO_ENTRY if _is_family(name) else self.kinship.inherited(name)
        if model.text == _NO_MODEL:
            return NO_ENTRY
        source = next((at for at in (model.text, f"-{model.text}") if at in self._stated), None)
        if source is None:
            hint = suggest(model.text, self._stated, "verbs").partition(" (")[0]
            raise mistake(model.where, f"{model.text} is not in the lexicon", hint)
        with self._cycles.within(name, model.where):
            entry = self._resolve(source)
        try:
            return entry.transferred(source.lstrip("-"), name.lstrip("-"))
        except ValueError as error:
            raise mistake(
                model.where, f"{name} cannot follow it: {error}", "state its forms"
            ) from None


def _is_family(name: str) -> bool:
    return name.startswith("-")


def _merged(
    old: dict[K, V], new: dict[K, V], headword: syntax.Token, overrides: bool
) -> dict[K, V]:
    if not overrides and any(old.get(key, value) != value for key, value in new.items()):
        raise mistake(
            headword.where,
            f"this contradicts an earlier row for {headword.text}",
            "remove one, list doublets with |, or tie a fact to a frame with `with`",
        )
    return old | new
