"""Runs the word layer forwards: from a lemma and its entry to its forms and facts."""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from clausefst.memo import Memo
from clausefst.model.entries import NO_ENTRY, Entry, Form, Forms
from clausefst.model.formula import holds
from clausefst.model.rewriter import Cascade, Rewriter
from clausefst.model.word_rules import LEMMA, Plan, Row, WordRules
from clausefst.text import CUT, HOLE, TICK, nfc

_WITHOUT_TICKS = str.maketrans("", "", TICK + CUT)
_KEPT_PARADIGMS = 5000


class Conjugator:
    def __init__(self, rules: WordRules, alphabet: str) -> None:
        self.rules = rules
        self.matchers: Memo[int, Rewriter] = Memo(lambda at: Rewriter(rules.matchers[at], alphabet))
        self.cascades: Memo[tuple[str, ...], Cascade] = Memo(
            lambda names: Cascade(rules.cascades[names], alphabet)
        )
        self.open_rows: Memo[tuple[int, tuple[int, ...]], list[Row]] = Memo(self._open_rows)
        self.joins: Memo[tuple[int, tuple[int, ...]], list[str | int]] = Memo(self._join)
        # A guess meets the same lemma for its shape, and again for each of its words.
        self._regular: Memo[str, Paradigm] = Memo(partial(Paradigm, self), _KEPT_PARADIGMS)

    def entry(self, lemma: str) -> Entry:
        return self.rules.entries.get(lemma) or self.rules.kinship.inherited(lemma)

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
            {cell: paradigm[plans[cell]] for cell in wanted} | entry.cells,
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

    def _open_rows(self, key: tuple[int, tuple[int, ...]]) -> list[Row]:
        plan = self.rules.plans[key[0]]
        facts = dict(zip(plan.variables, key[1], strict=True))
        return [row for row in plan.rows if holds(row.needs, facts)]

    def _join(self, key: tuple[int, tuple[int, ...]]) -> list[str | int]:
        """The texts and plans that the winning row strings together; empty if it does more."""
        rows = self.open_rows[key]
        if not rows or rows[0].match or rows[0].then or len(rows[0].results) != 1:
            return []
        text, holes, accepted, _ = rows[0].results[0]
        pairs = zip_longest(text.split(HOLE), holes, fillvalue="")
        return [] if accepted else [part for pair in pairs for part in pair if part != ""] or [""]


class Conjugation(NamedTuple):
    forms: dict[int, Forms]
    facts: dict[int, int]
    listed: set[int]


class Paradigm(dict[int, Forms]):
    """One verb. Maps each plan to its forms, worked out on first use."""

    def __init__(self, owner: Conjugator, lemma: str, entry: Entry = NO_ENTRY) -> None:
        self[LEMMA] = ((lemma, False),)
        self._owner = owner
        self.entry = entry
        self._facts = dict(entry.facts)
        self._matches: dict[tuple[int, str], dict[str, str]] = {}

    def fact(self, variable: int) -> int:
        if variable not in self._facts:
            rules = self._owner.rules
            if variable >= rules.first_listed:
                return int(bool(self.entry.cells.get(variable - rules.first_listed)))
            found = self[rules.fact_plans[variable]]
            self._facts[variable] = int(found[0][0]) if found else 0
        return self._facts[variable]

    def stated(self, plan: Plan) -> Forms | None:
        if plan.cell is None:
            return self.entry.forms.get(plan.name)
        return self.entry.cells.get(plan.cell)

    def winners(self, number: int) -> list[tuple[Row, dict[str, str], Form | None]]:
        """The row that wins and what the patterns gave, for each doublet of the plan's source."""
        plan = self._owner.rules.plans[number]
        facts = tuple(map(self.fact, plan.variables)) if plan.variables else ()
        rows = self._owner.open_rows[number, facts]
        if not rows or not rows[0].match:
            return [(rows[0], {}, None)] if rows else []
        winners = []
        for source in self[plan.source] or (None,):
            matches = self._match(plan.matcher, source[0]) if source else {}
            for row in rows:
                if not row.match or row.match in matches:
                    winners.append((row, matches, source))
                    break
        return winners

    def __missing__(self, number: int) -> Forms:
        plan = self._owner.rules.plans[number]
        forms = self.stated(plan)
        if forms is None:
            forms = self._joined(number, plan)
        if forms is None:
            found: dict[str, bool] = {}
            for row, matches, source in self.winners(number):
                for text, accepted in self.results(row, matches, plan.source, source):
                    spelt = self._owner.cascades[row.then].apply(text) if row.then else text
                    if spelt is not None:
                        spelt = spelt if plan.cell is None else nfc(spelt)
                        found[spelt] = accepted and found.get(spelt, True)
            forms = tuple(found.items())
        self[number] = forms
        return forms

    def _joined(self, number: int, plan: Plan) -> Forms | None:
        """A shortcut for the commonest case: single forms, strung together."""
        facts = tuple(map(self.fact, plan.variables)) if plan.variables else ()
        text, parts = "", self._owner.joins[number, facts]
        for part in parts:
            if isinstance(part, str):
                text += part
            elif len(forms := self[part]) == 1 and not forms[0][1]:
                text += forms[0][0]
            else:
                return None
        return ((text if plan.cell is None else nfc(text), False),) if parts else None

    def results(
        self, row: Row, matches: dict[str, str], source_plan: int, source: Form | None
    ) -> list[Form]:
        found = []
        accepted = bool(source and source[1])
        for result in row.results:
            first, *pieces = (matches[result.match] if row.match else result.text).split(HOLE)
            forms = [(first, accepted or result.accepted)]
            for hole, piece in zip(result.holes, pieces, strict=False):
                forms = [
                    (text + filler + piece, only or filler_only)
                    for text, only in forms
                    for filler, filler_only in (
                        (source,) if source and hole == source_plan else self[hole]
                    )
                ]
            found += forms
        return found

    def _match(self, matcher: int | None, source: str) -> dict[str, str]:
        assert matcher is not None
        if (matcher, source) not in self._matches:
            outputs = self._owner.matchers[matcher].apply(source)
            matches = {output[-1]: output for output in outputs}
            if len(matches) < len(outputs):
                matches = {output[-1]: output for output in sorted(outputs, key=_greed)}
            self._matches[matcher, source] = {
                match: output[:-1].translate(_WITHOUT_TICKS) if CUT in output else output[:-1]
                for match, output in matches.items()
            }
        return self._matches[matcher, source]


def _greed(output: str) -> list[str]:
    return [symbol for symbol in output if symbol in (TICK, CUT)]
