"""Runs the word layer forwards: from a lemma and its entry to its forms and facts."""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import zip_longest
from typing import NamedTuple
from unicodedata import normalize

from clausefst.memo import Memo
from clausefst.model.entries import NO_ENTRY, Entry, Form, Forms
from clausefst.model.formula import holds
from clausefst.model.rewriter import Cascade, Rewriter
from clausefst.model.word_rules import LEMMA, Plan, PlanRow, WordRules
from clausefst.text import CUT, HOLE, TICK

_KEPT_PARADIGMS = 500
_DEEPEST = 400  # forms made of forms; compiled code has no limit of its own on recursion

Matches = dict[str, str]  # a matcher's output for each result that fits


class Conjugator:
    def __init__(self, rules: WordRules, alphabet: str) -> None:
        self.rules = rules
        self.matchers: Memo[int, Rewriter] = Memo(lambda at: Rewriter(rules.matchers[at], alphabet))
        self.cascades: Memo[tuple[str, ...], Cascade] = Memo(
            lambda names: Cascade(rules.cascades[names], alphabet, rules.decomposed)
        )
        self._plans: list[_ReadyPlan | None] = [None] * len(rules.plans)
        # A guess meets the same lemma for its shape, and again for each of its words.
        self._regular: Memo[str, Paradigm] = Memo(partial(Paradigm, self), _KEPT_PARADIGMS)
        self._inherited: Memo[str, Entry] = Memo(rules.kinship.inherited, _KEPT_PARADIGMS)

    def entry(self, lemma: str) -> Entry:
        return self.rules.entries.get(lemma) or self._inherited[lemma]

    def paradigm(self, lemma: str, entry: Entry | None = None) -> "Paradigm":
        entry = entry or self.entry(lemma)
        return self._regular[lemma] if entry is NO_ENTRY else Paradigm(self, lemma, entry)

    def conjugate(
        self,
        lemma: str,
        entries: Mapping[str, Entry],
        cells: Iterable[int] | None = None,
        facts: Iterable[int] = (),
        entry: Entry | None = None,
    ) -> "Conjugation":
        """These cells (default: all) and facts, with `entries` in place of the lexicon's."""
        entry = entry or entries.get(lemma) or self.entry(lemma)
        if lent := self.head_of(lemma, entry, entries):
            before, head, after, inner = lent
            whole = self.conjugate(head, entries, cells, facts, inner)
            forms = {
                cell: tuple((before + text + after, accepted) for text, accepted in found)
                for cell, found in whole.forms.items()
            }
            return Conjugation(forms | entry.cells, whole.facts, whole.listed | set(entry.cells))
        paradigm, plans = self.paradigm(lemma, entry), self.rules.cell_plans
        wanted = plans if cells is None else plans.keys() & cells
        return Conjugation(
            {cell: paradigm.forms(plans[cell], 0) for cell in wanted} | entry.cells,
            {variable: paradigm.fact(variable) for variable in facts},
            {cell for cell, found in entry.cells.items() if found},
        )

    def head_of(
        self, lemma: str, entry: Entry, entries: Mapping[str, Entry]
    ) -> tuple[str, str, str, Entry] | None:
        """The verb that inflects in a lemma's stead, between what stands around it; its entry."""
        before, head, after, facts = self.rules.kinship.split(lemma)
        if head == lemma or entry.forms:
            return None
        own = entry._replace(cells={}, facts=facts | entry.facts)
        return before, head, after, own.over(entries.get(head) or self.entry(head))

    def shape_cost(self, lemma: str, by_head: bool = True) -> float | None:
        """What `lemmas` charges for an unlisted verb, or None if no verb looks like this."""
        if self.rules.shape_plan is None:
            return 0.0 if by_head else None
        costs = self.paradigm(lemma)[self.rules.shape_plan]
        head = self.rules.kinship.split(lemma)[1]
        if not costs and by_head and head != lemma:
            return 0.0 if head in self.rules.entries else self.shape_cost(head)
        return float(costs[0][0]) if costs else None

    def plan(self, number: int) -> "_ReadyPlan":
        plan = self._plans[number]
        if plan is None:
            plan = self._plans[number] = _ReadyPlan(self.rules.plans[number])
        return plan


class Conjugation(NamedTuple):
    forms: dict[int, Forms]
    facts: dict[int, int]
    listed: set[int]


class _ReadyPlan:
    """A plan with its open rows for each set of facts that verbs have had."""

    def __init__(self, plan: Plan) -> None:
        self.name, self.cell, self.source, self.matcher, self._rows, self.variables = plan
        self._open: dict[tuple[int, ...], _OpenRows] = {}

    def open_rows(self, values: tuple[int, ...]) -> "_OpenRows":
        rows = self._open.get(values)
        if rows is None:
            facts = dict(zip(self.variables, values, strict=True))
            rows = _OpenRows([row for row in self._rows if holds(row.needs, facts)])
            self._open[values] = rows
        return rows


class _OpenRows:
    def __init__(self, rows: list[PlanRow]) -> None:
        self.rows, self.patterns = rows, [row.match for row in rows]
        # The texts and plans that the winning row strings together; empty if it does more.
        self.parts: list[str | int] = []
        if rows and not rows[0].match and not rows[0].then and len(rows[0].results) == 1:
            text, holes, accepted, _ = rows[0].results[0]
            pairs = zip_longest(text.split(HOLE), holes, fillvalue="")
            if not accepted:
                self.parts = [part for pair in pairs for part in pair if part != ""] or [""]


class Paradigm:
    """One verb. Maps each plan to its forms, worked out on first use."""

    def __init__(self, owner: Conjugator, lemma: str, entry: Entry = NO_ENTRY) -> None:
        self._owner, self.entry = owner, entry
        self._stated_forms, self._stated_cells = entry.forms, entry.cells
        self._forms: dict[int, Forms] = {LEMMA: ((lemma, False),)}
        self._facts = dict(entry.facts)
        self._matches: dict[tuple[int | None, str], Matches] = {}

    def __getitem__(self, number: int) -> Forms:
        return self.forms(number, 0)

    def fact(self, variable: int, depth: int = 0) -> int:
        value = self._facts.get(variable)
        if value is None:
            rules = self._owner.rules
            if variable >= rules.first_listed:
                return 1 if self._stated_cells.get(variable - rules.first_listed) else 0
            found = self.forms(rules.fact_plans[variable], depth)
            value = self._facts[variable] = int(found[0][0]) if found else 0
        return value

    def stated(self, plan: Plan) -> Forms | None:
        return self._stated(plan.name, plan.cell)

    def winners(self, number: int) -> list[tuple[PlanRow, Matches, Form | None]]:
        """The row that wins and what the patterns gave, for each doublet of the plan's source."""
        plan = self._owner.plan(number)
        return self._winners(plan, self._open_rows(plan, 0), 0)

    def forms(self, number: int, depth: int) -> Forms:
        forms = self._forms.get(number)
        if forms is not None:
            return forms
        if depth > _DEEPEST:
            raise RecursionError("forms are nested too deeply")
        plan = self._owner.plan(number)
        forms = self._stated(plan.name, plan.cell)
        if forms is None:
            rows = self._open_rows(plan, depth + 1)
            forms = self._joined(plan, rows.parts, depth + 1) or self._ruled(plan, rows, depth + 1)
        self._forms[number] = forms
        return forms

    def _stated(self, name: str, cell: int | None) -> Forms | None:
        return self._stated_forms.get(name) if cell is None else self._stated_cells.get(cell)

    def _open_rows(self, plan: _ReadyPlan, depth: int) -> _OpenRows:
        if not plan.variables:
            return plan.open_rows(())
        return plan.open_rows(tuple([self.fact(variable, depth) for variable in plan.variables]))

    def _joined(self, plan: _ReadyPlan, parts: list[str | int], depth: int) -> Forms:
        """A shortcut for the commonest case: single forms, strung together."""
        text = ""
        for part in parts:
            if isinstance(part, str):
                text += part
                continue
            forms = self.forms(part, depth)
            if len(forms) != 1 or forms[0][1]:
                return ()
            text += forms[0][0]
        return ((text if plan.cell is None else normalize("NFC", text), False),) if parts else ()

    def _ruled(self, plan: _ReadyPlan, rows: _OpenRows, depth: int) -> Forms:
        found: dict[str, bool] = {}
        for row, matches, source in self._winners(plan, rows, depth):
            then = row.then
            for text, accepted in self.results(row, matches, plan.source, source, depth):
                results = self._owner.cascades[then].ranked(text) if then else {text: False}
                for spelt, only in results.items():
                    spelt = spelt if plan.cell is None else normalize("NFC", spelt)
                    found[spelt] = (accepted or only) and found.get(spelt, True)
        return tuple(found.items())

    def _winners(
        self, plan: _ReadyPlan, rows: _OpenRows, depth: int
    ) -> list[tuple[PlanRow, Matches, Form | None]]:
        if not rows.rows or not rows.patterns[0]:
            return [(rows.rows[0], {}, None)] if rows.rows else []
        winners = []
        for source in self.forms(plan.source, depth) or (None,):
            matches = self._match(plan.matcher, source[0]) if source else {}
            for at, pattern in enumerate(rows.patterns):
                if not pattern or pattern in matches:
                    winners.append((rows.rows[at], matches, source))
                    break
        return winners

    def results(
        self, row: PlanRow, matches: Matches, source_plan: int, source: Form | None, depth: int = 0
    ) -> list[Form]:
        found = []
        for result in row.results:
            template = _unmarked(matches[result.match]) if row.match else result.text
            pieces, holes = template.split(HOLE), result.holes
            forms = [(pieces[0], bool(source and source[1]) or result.accepted)]
            for at in range(min(len(holes), len(pieces) - 1)):
                hole = holes[at]
                fillers = (source,) if source and hole == source_plan else self.forms(hole, depth)
                forms = [
                    (text + filler + pieces[at + 1], only or filler_only)
                    for text, only in forms
                    for filler, filler_only in fillers
                ]
            found += forms
        return found

    def _match(self, matcher: int | None, source: str) -> Matches:
        matches = self._matches.get((matcher, source))
        if matches is None:
            assert matcher is not None
            matches = {}
            text = normalize("NFD", source) if self._owner.rules.decomposed else source
            for output in self._owner.matchers[matcher].apply(text):
                match = output[-1]
                if match not in matches or _greed(output) >= _greed(matches[match]):
                    matches[match] = output
            self._matches[matcher, source] = matches
        return matches


def _unmarked(output: str) -> str:
    return output[:-1].replace(TICK, "").replace(CUT, "") if CUT in output else output[:-1]


def _greed(output: str) -> list[bool]:
    tick, cut = ord(TICK), ord(CUT)
    return [ord(symbol) == tick for symbol in output if ord(symbol) in (tick, cut)]
