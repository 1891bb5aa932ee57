"""The Python API of a learned inflector."""

from collections import Counter, defaultdict
from functools import cached_property
from math import log
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from clausefst.errors import BundleError, NoAnswer, suggest
from clausefst.learn.alignment import shared_start
from clausefst.learn.cells import Floats
from clausefst.learn.evidence import Evidence, Investigator
from clausefst.learn.examples import Cell, WordExample, cell_of, letters_of, sample
from clausefst.learn.knowledge import SAMPLE_SIZE, Knowledge
from clausefst.learn.paradigms import Paradigms
from clausefst.learn.rules import EditRule, induce
from clausefst.learn.sounds import Ngrams
from clausefst.model.tags import PARTS_OF_SPEECH
from clausefst.readers.unimorph import WordRow
from clausefst.text import nfc

if TYPE_CHECKING:
    from pynini import Fst

_EXAMPLES_SHOWN = 5
_READINGS_VERIFIED = 40


class WordInflection(NamedTuple):
    form: str
    confidence: float  # the estimated chance that the form is right; 1 if it is attested
    guess: bool  # the table does not have it


class WordAnalysis(NamedTuple):
    lemma: str
    features: str
    confidence: float  # of the form, given this lemma and these features
    guess: bool


class Explanation(NamedTuple):
    inflection: WordInflection
    rule: EditRule  # from the lemma to the form
    examples: list[WordRow]  # rows that follow the same rule, closest first
    analogy: list[WordRow]  # none, or A, B and C: as A's cell is to B's, so is C to the form
    unknown_tags: list[str]  # the table never has them, so the form cannot show them
    rivals: list[WordInflection]

    def __str__(self) -> str:
        form, confidence, guess = self.inflection
        lines = [f"{form} ({f'a guess, confidence {confidence:.0%}' if guess else 'attested'})"]
        lines.append(f"rule: {nfc(str(self.rule))}")
        labels = ["same rule"] * len(self.examples) + ["analogy: as", "is to", "so, from"]
        for label, row in zip(labels, self.examples + self.analogy, strict=False):
            lines.append(f"{label}: {row.lemma} > {row.form} ({row.tags})")
        lines += [f"the table never has the tag {tag}" for tag in self.unknown_tags]
        lines += [f"rival: {each.form} ({each.confidence:.0%})" for each in self.rivals]
        return "\n".join(lines)


class Model:
    """Make one with `learn` or `load_model`. It can be pickled."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._paradigms = Paradigms(knowledge.examples)
        self._vectors: dict[str, Floats] = {}  # by group: the weights for rank and for confidence

    def __reduce__(self) -> tuple[type["Model"], tuple[Knowledge]]:
        return Model, (self.knowledge,)

    def rows(self) -> list[WordRow]:
        """The table that was learned from."""
        return list(map(_row, self.knowledge.examples))

    def cells(self) -> list[str]:
        """The table's sets of tags, each as its first row spells it."""
        return [examples[0].tags for examples in self._paradigms.by_cell.values()]

    def unknown_tags(self, tags: str) -> list[str]:
        """Those that the table never has, so that no form can show them."""
        return sorted(cell_of(tags) - self.knowledge.tag_weights.keys())

    def inflect(self, lemma: str, tags: str) -> WordInflection:
        """The table's first form if it has one, else the best guess."""
        return self.inflect_all(lemma, tags)[0]

    def inflect_all(self, lemma: str, tags: str) -> list[WordInflection]:
        """The table's forms if it has any, else the candidates, best first."""
        return self._ranked(*self._query(lemma, tags))

    def evidence(self, lemma: str, tags: str) -> Evidence:
        """The candidates and the measures by which they are ranked."""
        return self._investigator.gather(*self._query(lemma, tags))

    def explain(self, lemma: str, tags: str) -> Explanation:
        """What lies behind the form that `inflect` gives."""
        lemma, cell = self._query(lemma, tags)
        first, *rivals = self._ranked(lemma, cell)
        form = letters_of(first.form)
        rule = induce(lemma, form, self.knowledge.endings)

        def distance(other: WordExample) -> tuple[int, int]:
            return len(other.cell ^ cell), -shared_start(other.lemma[::-1], lemma[::-1])

        examples = sorted(self._by_suffix.get(rule.new_suffix, {}).get(rule, ()), key=distance)
        analogy = []
        if first.guess and not any(each.cell == cell for each in examples):
            proposals, by_cell = self._investigator.proposals(lemma), self._paradigms.by_cell
            for each in self._investigator.cells.analogies[cell]:
                if form in proposals.by_one_analogy(each):
                    source = nfc(proposals.predicted(each.source)[0][0])
                    analogy = [_row(min(by_cell[at], key=distance)) for at in each.pair]
                    analogy.append(WordRow(nfc(lemma), source, by_cell[each.source][0].tags))
                    break
        shown = list(map(_row, examples[:_EXAMPLES_SHOWN]))
        return Explanation(first, rule, shown, analogy, self.unknown_tags(tags), rivals[:3])

    def analyze(self, form: str, guess: bool = True) -> list[WordAnalysis]:
        """Readings in the table's cells: attested ones, then guesses, best first.

        A guess comes from undoing a rule, and is kept only if `inflect` gives the form back.
        """
        form = letters_of(form)
        attested = self._by_form.get(form, ())
        found = [WordAnalysis(nfc(each.lemma), each.tags, 1.0, False) for each in attested]
        guesses = []
        for prior, lemma, example in self._undone(form) if guess else ():
            back, confidence, _ = self._ranked(lemma, example.cell)[0]
            if back == nfc(form):
                rank = lemma in self._paradigms.by_lemma, prior + log(confidence)
                guesses.append((rank, WordAnalysis(nfc(lemma), example.tags, confidence, True)))
        return found + [reading for _, reading in sorted(guesses, reverse=True)]

    def rules(self, tags: str) -> dict[EditRule, int]:
        """A cell's rules, each with its number of examples, commonest first."""
        examples = self._paradigms.by_cell.get(cell_of(tags), ())
        return dict(Counter(each.rule for each in examples).most_common())

    def transducer(self, tags: str) -> "Fst":
        """From a word in the table's letters to what each of the cell's rules makes of it."""
        from clausefst.learn.transducers import compile_rules

        letters = {letter for each in self.knowledge.examples for letter in each.lemma + each.form}
        return compile_rules(self.rules(tags), letters)

    def _query(self, lemma: str, tags: str) -> tuple[str, Cell]:
        lemma, cell, known = letters_of(lemma), cell_of(tags), self.knowledge.tag_weights
        if not lemma:
            raise NoAnswer("the lemma is empty", "no lemma")
        if cell.isdisjoint(known) and cell.isdisjoint(PARTS_OF_SPEECH):
            raise BundleError(
                f"the model has none of the tags {tags!r}; {suggest(tags, known, 'tags')}"
            )
        return lemma, cell

    def _ranked(self, lemma: str, cell: Cell) -> list[WordInflection]:
        if cell in self._paradigms.by_lemma.get(lemma, ()):
            return [WordInflection(nfc(form), 1.0, False) for form in self._attested[lemma, cell]]
        group, forms, names, values = self._investigator.gather(lemma, cell)
        sure = self.knowledge.evidence_weights["confidence"][group]
        if group not in self._vectors:
            rank = self.knowledge.evidence_weights["rank"][group]
            self._vectors[group] = np.array([[at.get(n, 0) for n in names] for at in (rank, sure)])
        scores, sureness = self._vectors[group] @ values.T
        logs = scores - np.logaddexp.reduce(scores)
        first, *others = np.argsort(-logs, kind="stable").tolist()
        odds = sureness[first] + sure.get("bias", 0) + sure.get("lead", 0) * logs[first]
        confidence = 1 / (1 + np.exp(-np.clip(odds, -9, 5)))
        # A rival keeps its odds against the best form, as far as the doubt allows.
        chances = np.exp(logs - logs[first]) * confidence
        chances[others] *= min(1, (1 - confidence) / (chances[others].sum() + 1e-9))
        return [WordInflection(nfc(forms[at]), float(chances[at]), True) for at in (first, *others)]

    def _undone(self, form: str) -> list[tuple[float, str, WordExample]]:
        """The likeliest unattested sources: a log chance, the lemma, an example of the cell."""
        paradigms, found = self._paradigms, {}
        for at in range(len(form) + 1):
            for rule, examples in self._by_suffix.get(form[at:], {}).items():
                for lemma in filter(None, rule.undo(form)):
                    known = paradigms.by_lemma.get(lemma, {})
                    for cell in dict.fromkeys(each.cell for each in examples):
                        if cell not in known:
                            share = paradigms.votes[cell].forms(lemma).get(form, 0) + 1e-4
                            rows = len(paradigms.by_cell[cell])
                            prior = self._lemmas.log_chance(lemma) + log(rows)
                            found[lemma, cell] = bool(known), prior + log(share), prior
        likeliest = sorted(found, key=found.__getitem__, reverse=True)[:_READINGS_VERIFIED]
        return [(found[at][2], at[0], paradigms.by_cell[at[1]][0]) for at in likeliest]

    @cached_property
    def _investigator(self) -> Investigator:
        return Investigator(self.knowledge, self._paradigms)

    @cached_property
    def _lemmas(self) -> Ngrams:
        return Ngrams(sample(list(self._paradigms.by_lemma), SAMPLE_SIZE))

    @cached_property
    def _attested(self) -> dict[tuple[str, Cell], list[str]]:
        forms = defaultdict(list)
        for example in self.knowledge.examples:
            forms[example.lemma, example.cell].append(example.form)
        return forms

    @cached_property
    def _by_form(self) -> dict[str, list[WordExample]]:
        examples = defaultdict(list)
        for example in self.knowledge.examples:
            examples[example.form].append(example)
        return examples

    @cached_property
    def _by_suffix(self) -> dict[str, dict[EditRule, list[WordExample]]]:
        rules: defaultdict[str, dict[EditRule, list[WordExample]]] = defaultdict(dict)
        for example in self.knowledge.examples:
            rules[example.rule.new_suffix].setdefault(example.rule, []).append(example)
        return rules


def _row(example: WordExample) -> WordRow:
    return WordRow(nfc(example.lemma), nfc(example.form), example.tags)
