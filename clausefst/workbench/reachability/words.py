"""Finds a word for a row of the word layer, or shows that there is none."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import product

import pynini
from pynini import Fst

from clausefst.compiler import fst
from clausefst.errors import Location, NoAnswer
from clausefst.lexicon.words import Word
from clausefst.memo import Memo
from clausefst.model.compiled import Branch
from clausefst.model.formula import Formula, holds, variables_of
from clausefst.model.slots import VERB
from clausefst.model.word_rules import LEMMA, PlanRow
from clausefst.spec import syntax
from clausefst.text import OTHER, TAIL
from clausefst.workbench.reachability.clauses import ClauseReach
from clausefst.workbench.reachability.suggested_tests import form_test
from clausefst.workbench.tracing.clauses import Tracer

_VERBS_FOR_REWRITES = 400  # following every rewrite through a large lexicon would be slow
_MAX_FACT_CHOICES = 4096


class WordReach:
    def __init__(self, tracer: Tracer, clauses: ClauseReach, word_class: str) -> None:
        self._tracer = tracer
        self._clauses = clauses
        self._class, self._traced = word_class, tracer.classes[word_class]
        self._words = tracer.compiled.word_class(word_class).rules
        self._variables = self._traced.inventory.variables
        self._below: Memo[int, frozenset[int]] = Memo(self._plans_below)
        roots = [*self._words.cell_plans.values(), *self._words.fact_plans.values()]
        self._used = sorted(frozenset().union(*map(self._below.__getitem__, roots)))
        self._places: dict[Location, list[tuple[int, int]]] = {}  # each plan, and the row's rank
        for number in self._used:
            for rank, row in enumerate(self._words.plans[number].rows):
                self._places.setdefault(row.where, []).append((number, rank))

    @cached_property
    def _known(self) -> list[Word]:
        if self._class == VERB:
            return self._clauses.verbs
        return list(self._tracer.grammar.classes.lexicons[self._class])

    @property
    def rewrites(self) -> set[str]:
        """Those that some form applies."""
        rows = (row for number in self._used for row in self._words.plans[number].rows)
        return {name for row in rows for name in row.then}

    def why_dead(self, branch: Branch) -> str | None:
        """For a row of a `form` or a `fact`."""
        if branch.where not in self._places:
            named = any(self._words.plans[number].name == branch.name for number in self._used)
            if branch.kind == "form" and not named:
                return f"nothing uses `{branch.title}`"
            return "in each cell that uses it, its condition fails or an earlier row wins"
        if next(self._regions(branch), None) is None:
            return "earlier rows take every word that it fits"
        return None

    def tests(self, wanted: Iterable[Branch]) -> dict[Branch, str]:
        """With known verbs where possible; else with lemmas that are made up to fit."""
        missing, verbs = set(wanted), self._known
        some = verbs[:: max(len(verbs) // _VERBS_FOR_REWRITES, 1)]
        found = self._search({at for at in missing if at.kind == "rewrite"}, some)
        rows = {at for at in missing if at.where in self._places}
        found |= self._search(rows, verbs)
        for branch in rows - found.keys():
            found |= self._search({branch}, self._invented(branch))
        return found

    def _search(self, wanted: set[Branch], verbs: Iterable[Word]) -> dict[Branch, str]:
        found: dict[Branch, str] = {}
        plans = self._plans_with(wanted)
        for verb in verbs:
            if not plans:
                break
            hits = [hit for hit in self._hits(verb, plans) if hit[0] in wanted]
            for branch, number in hits:
                if branch not in found and (test := self._test(verb, branch, number)):
                    found[branch] = test
                    plans = self._plans_with(wanted - found.keys())
        return found

    def _plans_with(self, wanted: set[Branch]) -> dict[int, bool]:
        """Each with whether its rewrites matter."""
        names = {branch.name for branch in wanted if branch.kind == "rewrite"}
        numbers = {at for each in wanted for at, _ in self._places.get(each.where, ())}
        plans = dict.fromkeys(sorted(numbers), False)  # so that every run suggests the same tests
        for number in self._used if names else ():
            if any(names.intersection(row.then) for row in self._words.plans[number].rows):
                plans[number] = True
        return plans

    def _hits(self, verb: Word, plans: dict[int, bool]) -> Iterator[tuple[Branch, int]]:
        rules, words = self._tracer.rules, self._traced
        for lemma in words.spellings(verb.lemma):
            paradigm = words.paradigm(lemma)[0]
            for number, rewritten in plans.items():
                source = self._words.plans[number].source
                for row, matches, origin in paradigm.winners(number):
                    if row.where in rules.branch_at:
                        yield rules.branch_at[row.where], number
                    for text, _ in paradigm.results(row, matches, source, origin) * rewritten:
                        if words.conjugator.cascades[row.then].ranked(text) != {text: False}:
                            firings = rules.firings(row.then, text)
                            yield from ((firing.branch, number) for firing in firings)

    def _test(self, verb: Word, branch: Branch, number: int) -> str | None:
        words = self._traced
        for cell, plan in self._words.cell_plans.items():
            if number in self._below[plan] and any(
                step.branch == branch for step in words.form(verb.lemma, cell)
            ):
                return form_test(self._tracer, verb, cell)
        tests = (
            self._clauses.fact_test(verb, variable, branch)
            for variable, plan in self._words.fact_plans.items()
            if self._class == VERB
            and number in self._below[plan]
            and any(step.branch == branch for step in words.fact(verb.lemma, variable))
        )
        return next(filter(None, tests), None)

    def _invented(self, branch: Branch) -> Iterator[Word]:
        """Words that the row's pattern fits, alone and grafted onto real lemmas."""
        verbs = self._known
        models = [verb.lemma for verb in verbs[:: max(len(verbs) // 12, 1)]]
        starts = dict.fromkeys(lemma[:size] for size in (2, 0, 3) for lemma in models)
        endings = dict.fromkeys(lemma[len(lemma) - size :] for size in range(5) for lemma in models)
        usual = {letter for verb in verbs for letter in verb.lemma} - {" "}
        region, cores = next(self._regions(branch), Fst()), []
        for letters in (usual, filter(str.isalpha, self._tracer.compiled.alphabet)):
            words = pynini.closure(fst.one_of(letters)).optimize()
            cores += shortest(pynini.intersect(region, fst.sorted_arcs(words)), 3)
        for core in dict.fromkeys(cores):
            for ending, start in product(endings, starts):
                with suppress(NoAnswer):
                    yield self._traced.word(start + core + ending)

    def _regions(self, branch: Branch) -> Iterator[Fst]:
        """For each plan in which the row can win, the words for which it can."""
        seen = set()
        for number, rank in self._places.get(branch.where, ()):
            plan = self._words.plans[number]
            row = plan.rows[rank]
            rivals = tuple(at for at in plan.rows[:rank] if self._implies(row.needs, at.needs))
            if (key := tuple(rival.where for rival in rivals)) not in seen:
                seen.add(key)
                region = self._pattern(row)
                for rival in rivals:
                    region = pynini.difference(region, self._pattern(rival)).optimize()
                if not fst.is_empty(region):
                    yield region

    def _pattern(self, row: PlanRow) -> Fst:
        rules = self._tracer.rules
        written = rules.sources.rows[rules.branch_at[row.where]]
        like = written.guard.like if isinstance(written, syntax.WordRow) else None
        patterns = rules.sources.layer.patterns
        return patterns.acceptor(like) if like else patterns.anything

    def _implies(self, premise: Formula, conclusion: Formula) -> bool:
        variables = sorted(variables_of(premise) | variables_of(conclusion))
        choices = product(*(range(len(self._variables[at].values)) for at in variables))
        for count, values in enumerate(choices):
            facts = dict(zip(variables, values, strict=True))
            if count > _MAX_FACT_CHOICES or (
                holds(premise, facts) and not holds(conclusion, facts)
            ):
                return False
        return True

    def _plans_below(self, number: int) -> frozenset[int]:
        plan = self._words.plans[number]
        holes = {hole for row in plan.rows for result in row.results for hole in result.holes}
        facts = {self._words.fact_plans.get(variable, LEMMA) for variable in plan.variables}
        below = ({plan.source} | holes | facts) - {LEMMA}
        return frozenset({number}).union(*map(self._below.__getitem__, below))


def shortest(acceptor: Fst, count: int) -> list[str]:
    """Up to `count` strings of an acceptor, shortest first, with none of the engine's symbols."""
    machine = fst.flatten(pynini.connect(acceptor).optimize())
    pending = [(machine.start, "")] if machine.finals else []
    visits = [0] * machine.size
    found = []
    for state, text in pending:
        if state in machine.finals:
            found.append(text)
        arcs = sorted(machine.arcs(state), key=lambda arc: not chr(arc[0]).islower())
        for label, _, target in arcs:
            if visits[target] < count and chr(label) not in (OTHER, TAIL):
                visits[target] += 1
                pending.append((target, text + chr(label)))
    return found[:count]
