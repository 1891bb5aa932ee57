"""Traces a word form, or a fact, to the rows and rewrites that give it."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from clausefst.errors import Location
from clausefst.lexicon.conjugator import Paradigm
from clausefst.lexicon.word_maker import WordMaker
from clausefst.lexicon.words import Word
from clausefst.loading.word_tables import read_word_table
from clausefst.memo import Memo
from clausefst.model.compiled import Branch
from clausefst.model.entries import Entry, Forms
from clausefst.model.slots import VERB
from clausefst.model.word_rules import LEMMA, Plan
from clausefst.paths import short_path
from clausefst.readers.skips import Skips
from clausefst.workbench.notation import quoted
from clausefst.workbench.tracing.citations import cite, place, source
from clausefst.workbench.tracing.rules import Firing, Rules


class Step(NamedTuple):
    """One thing that was worked out, and by what."""

    result: str
    origin: str
    branch: Branch | None = None  # none for what the lexicon or a word table states
    where: Location | None = None
    texts: tuple[str, ...] = ()  # the forms in `result`
    leaves_gap: bool = False  # it gives no form, or rejects the text
    lacking: bool = False  # because no row fits


def firing_step(rules: Rules, firing: Firing) -> Step:
    after = " | ".join(quoted(rules.compiled, text) for text in firing.results) or "rejected"
    result = f"{quoted(rules.compiled, firing.before)} -> {after}"
    branch = firing.branch
    return Step(result, cite(branch), branch, branch.where, leaves_gap=not firing.results)


def _no_row(name: str, origin: str) -> Step:
    return Step(f"{name} = none", origin, leaves_gap=True, lacking=True)


def _with_forms(step: Step, forms: Forms) -> Step:
    return step._replace(texts=tuple(text for text, _ in forms), leaves_gap=not forms)


class WordTracer:
    """For one word class."""

    def __init__(self, rules: Rules, word_class: str) -> None:
        self._rules = rules
        self._compiled = rules.compiled
        self._class, self._name = word_class, VERB if word_class == VERB else "word"
        self.inventory, self._words, _, respellings = rules.compiled.word_class(word_class)
        self._respelt = respellings.get("lemmas", ())
        self._vocabulary = rules.grammar.vocabulary
        self.conjugator = WordMaker(rules.compiled, word_class).conjugator
        self._steps: Memo[tuple[str, int], list[Step]] = Memo(self._form_steps, 20_000)

    def word(self, lemma: str) -> Word:
        if self._class == VERB:
            return self._vocabulary.word(lemma)
        return self._rules.grammar.classes.words((self._class,), lemma)[0]

    def form(self, lemma: str, cell: int) -> list[Step]:
        """Stems first. A verb that several lexicon entries spell alike has the steps of each."""
        return self._steps[lemma, cell]

    def fact(self, lemma: str, variable: int) -> list[Step]:
        return [
            step
            for own in self.spellings(lemma)
            for step in self._fact(*self.paradigm(own), variable, set())
        ]

    def respelling(self, lemma: str) -> list[Step]:
        return [
            firing_step(self._rules, firing)
            for own in self.spellings(lemma)
            if own in self._words.entries
            for firing in self._rules.firings(self._respelt, own)
        ]

    def spellings(self, lemma: str) -> list[str]:
        """The lemma as the lexicon spells it."""
        return self._own_spellings.get(self._number(lemma), [lemma])

    def paradigm(self, lemma: str) -> tuple[Paradigm, list[str]]:
        """That of the word which inflects, and the lemmas that lead to it."""
        entry, lemmas = self._entry(lemma), [lemma]
        while lent := self.conjugator.head_of(lemmas[-1], entry, {}):
            lemmas.append(lent[1])
            entry = lent[3]._replace(cells=lent[3].cells | self._entry(lent[1]).cells)
        return self.conjugator.paradigm(lemmas[-1], entry), lemmas

    @cached_property
    def _own_spellings(self) -> dict[int, list[str]]:
        found: dict[int, list[str]] = {}
        for lemma in self._words.entries if self._respelt else ():
            if (number := self._number(lemma)) >= 0:
                found.setdefault(number, []).append(lemma)
        return found

    @cached_property
    def _table_rows(self) -> dict[int, dict[int, str]]:
        """The word table that states a cell, by the word's number."""
        vocabulary, found = self._vocabulary, dict[int, dict[int, str]]()
        for path in self._rules.grammar.word_tables:
            if path.is_file():  # a pipe cannot be read again
                name = short_path(path)
                given = read_word_table(path, self._compiled, vocabulary.maker, Skips())
                for lemma, cells in (
                    given[self._class].forms.items() if self._class in given else ()
                ):
                    own = found.setdefault(self._number(lemma), {})
                    own.update(dict.fromkeys(cells, name))
        return found

    def _tabled(self, lemma: str) -> dict[int, str]:
        return self._table_rows.get(self._number(lemma), {})

    def _number(self, lemma: str) -> int:
        if self._class == VERB:
            return self._vocabulary.numbers.get(lemma, -1)
        word = self._rules.grammar.classes.listed(self._class, lemma)
        return -1 if word is None else word.rank

    def _entry(self, lemma: str) -> Entry:
        entry = self.conjugator.entry(lemma)
        if not (tabled := self._tabled(lemma)):
            return entry
        word = self.word(lemma)
        given = {cell: tuple((at, False) for at in word.forms.get(cell, ())) for cell in tabled}
        return entry._replace(cells=entry.cells | given)

    def _form_steps(self, key: tuple[str, int]) -> list[Step]:
        lemma, cell = key
        steps: list[Step] = []
        for own in self.spellings(lemma):
            paradigm, lemmas = self.paradigm(own)
            name = self._cell_name(own, cell)
            if (stated := self._entry(own).cells.get(cell)) is not None:
                steps.append(self._stated_forms(name, stated, lemmas, cell))
            elif cell in self._words.cell_plans:
                steps += self._plan(paradigm, lemmas, self._words.cell_plans[cell], set())
            elif (stated := paradigm.stated(Plan("", cell, LEMMA, None, (), ()))) is not None:
                steps.append(self._stated_forms(name, stated, lemmas, cell))
            else:
                steps.append(_no_row(name, f"no row of `form {self._name}` gives it"))
        return [step for step in steps if step.origin]

    def _fact(
        self, paradigm: Paradigm, lemmas: list[str], variable: int, seen: set[object]
    ) -> Iterator[Step]:
        if variable >= self._words.first_listed or ("fact", variable) in seen:
            return
        seen.add(("fact", variable))
        fact = self.inventory.variables[variable]
        value = fact.values[paradigm.fact(variable)][0]
        result = f"{fact.name}{f' of {lemmas[0]}' * (self._class != VERB)} = {value}"
        if variable in paradigm.entry.facts:
            yield self._stated(result, lemmas, lambda entry: variable in entry.facts)
        elif winners := paradigm.winners(number := self._words.fact_plans[variable]):
            yield from self._grounds(paradigm, lemmas, self._words.plans[number], seen)
            yield self._by_row(result, winners[0][0].where)
        else:
            yield Step(result, "the default")

    def _plan(
        self, paradigm: Paradigm, lemmas: list[str], number: int, seen: set[object]
    ) -> Iterator[Step]:
        if number == LEMMA or number in seen:
            return
        seen.add(number)
        plan = self._words.plans[number]
        name = plan.name if plan.cell is None else self._cell_name(lemmas[0], plan.cell)
        if (stated := paradigm.stated(plan)) is not None:
            yield self._stated_forms(name, stated, lemmas, plan.cell)
            return
        yield from self._grounds(paradigm, lemmas, plan, seen)
        winners = paradigm.winners(number)
        if not winners:
            yield _no_row(name, f"no row of `form {plan.name}` fits")
        for row, matches, origin in winners:
            for result in row.results:
                for hole in result.holes:
                    yield from self._plan(paradigm, lemmas, hole, seen)
            forms = tuple(paradigm.results(row, matches, plan.source, origin))
            step = self._by_row(f"{name} = {' | '.join(self._written(forms))}", row.where)
            yield _with_forms(step, forms)
            for text, _ in forms:
                firings = self._rules.firings(row.then, text)
                yield from (firing_step(self._rules, firing) for firing in firings)

    def _grounds(
        self, paradigm: Paradigm, lemmas: list[str], plan: Plan, seen: set[object]
    ) -> Iterator[Step]:
        """What decides between a plan's rows. A fact that is simply absent goes unsaid."""
        for variable in plan.variables:
            steps = self._fact(paradigm, lemmas, variable, seen)
            yield from (step for step in steps if step.where)
        yield from self._plan(paradigm, lemmas, plan.source, seen)

    def _cell_name(self, lemma: str, cell: int) -> str:
        return f"{VERB if self._class == VERB else lemma}[{self._words.cells.name(cell)}]"

    def _by_row(self, result: str, where: Location) -> Step:
        if (branch := self._rules.branch_at.get(where)) is None:
            return Step(result, "")  # the class has no rules
        return Step(result, cite(branch), branch, where)

    def _stated_forms(self, name: str, forms: Forms, lemmas: list[str], cell: int | None) -> Step:
        result = f"{name} = {' | '.join(self._written(forms))}"
        for lemma in lemmas:
            if cell is not None and (table := self._tabled(lemma).get(cell)):
                origin = f"{table}: the row for {lemma} {self._words.cells.name(cell)}"
                return _with_forms(Step(result, origin), forms)
        step = self._stated(result, lemmas, lambda at: cell in at.cells or name in at.forms)
        return _with_forms(step, forms)

    def _stated(self, result: str, lemmas: list[str], states: Callable[[Entry], bool]) -> Step:
        """By the last row that `states` it, as a variant's rows come last; else by the first."""
        lexicon = self._rules.index.lexicon[self._class]
        families = (f"-{lemma[at:]}" for lemma in lemmas for at in range(len(lemma)))
        rows = next((lexicon[at] for at in (*lemmas, *families) if at in lexicon), None)
        if rows is None:
            return Step(result, "the lemma's prefix or suffix")
        stating = [at for at in rows if states(self._rules.index.stated[self._class][at])]
        where = stating[-1] if stating else rows[0]
        return Step(result, f"{place(where)}: lexicon: {source(where)}", where=where)

    def _written(self, forms: Forms) -> list[str]:
        return ["accept " * only + quoted(self._compiled, at) for at, only in forms] or ["none"]
