"""Measures what speaks for each of a query's candidate forms."""

from collections import Counter, defaultdict
from math import exp, log
from typing import NamedTuple

import numpy as np

from clausefst.learn.affinities import Affinities, AffixOrder
from clausefst.learn.alignment import shared_start
from clausefst.learn.candidates import find_candidates
from clausefst.learn.cells import CellRelations, Floats
from clausefst.learn.dimensions import CONTRASTS, contrasts
from clausefst.learn.examples import Cell, sample
from clausefst.learn.knowledge import COMMON, RARE, SAMPLE_SIZE, UNSEEN, Knowledge
from clausefst.learn.letters import LetterModel, Writer
from clausefst.learn.markers import LetterCounts, Markers
from clausefst.learn.paradigms import Paradigms
from clausefst.learn.proposals import Proposals
from clausefst.learn.rules import EditRule
from clausefst.learn.sounds import Harmony, Spelling
from clausefst.learn.splices import votes_for_parts
from clausefst.learn.steps import Steps, plan_of
from clausefst.learn.votes import Shares
from clausefst.model.tags import PARTS_OF_SPEECH

# UniMorph tags that a citation form usually has, and those that it may have as well.
_PLAIN = {"NFIN", "NOM", "ABS", "SG", "MASC", "INDF", "INAN", "ANIM", "POS"}
_CITATION = PARTS_OF_SPEECH - {"V.PTCP", "V.MSDR", "V.CVB"} | _PLAIN
_NEAR_CITATION = _CITATION | {"ACC", "FEM", "NEUT"}
_PLAIN_VERB = _CITATION | {"3", "IND", "FIN", "ACT", "PRS", "PST", "PFV", "IPFV"}
_COMMON_SIZE = 6
_COPIES = [f"copy with {name}" for name in CONTRASTS]


class Evidence(NamedTuple):
    group: str
    forms: list[str]
    names: list[str]
    values: Floats  # a row for each form, a column for each name


class Investigator:
    def __init__(self, knowledge: Knowledge, paradigms: Paradigms) -> None:
        some = sample(knowledge.examples, SAMPLE_SIZE)
        self._paradigms = paradigms
        self._endings = knowledge.endings
        self.cells = CellRelations(paradigms, knowledge.tag_weights)
        self._harmony = Harmony(some, knowledge.vowels, knowledge.alternations)
        self._steps = Steps(self._harmony, knowledge.letters.changeable)
        self._letters = LetterModel(knowledge.letters, self._steps)
        self._spelling = Spelling({word for each in some for word in each[:2]}, knowledge.vowels)
        self._markers = Markers(some, self.cells)
        self._letter_counts = LetterCounts(some, self.cells)
        self._affinities = Affinities(some, knowledge.vowels)
        self._order = AffixOrder(some)
        self._suffixes = Counter(each.rule.new_suffix for each in some)
        self._rule_cells: dict[EditRule, set[Cell]] = {}
        for each in some:
            self._rule_cells.setdefault(each.rule, set()).add(each.cell)
        self._with_citation_cell = PARTS_OF_SPEECH & frozenset().union(
            *(
                cell
                for cell, examples in paradigms.by_cell.items()
                if sum(each.form == each.lemma for each in examples) > 0.7 * len(examples)
            )
        )
        # The share of forms whose rule serves several cells.
        self._syncretism = sum(len(self._rule_cells[each.rule]) > 1 for each in some) / len(some)

    def proposals(self, lemma: str) -> Proposals:
        return Proposals(self._paradigms, self.cells, self._harmony, lemma)

    def gather(self, lemma: str, cell: Cell) -> Evidence:
        size = len(self._paradigms.by_cell.get(cell, ()))
        group = UNSEEN if not size else RARE if size < _COMMON_SIZE else COMMON
        proposals = self.proposals(lemma)
        writer = Writer(
            self._letters, lemma, self._steps.cues(lemma, cell, proposals.known.values())
        )
        forms, votes, total, leaders, rule_of = find_candidates(
            proposals, writer, self._spelling, self._endings, cell, group
        )
        agreement, clash = self._likeness(proposals, cell)
        rules = [rule_of[form] for form in forms]
        known = [each.form for each in proposals.known.values()]

        rows = []
        for form, rule in zip(forms, rules, strict=True):
            row = self._measure(lemma, cell, form, rule, writer)
            row |= _against_known(form, known, lemma) | votes_for_parts(form, leaders, rule_of)
            row["all votes"] = log(0.02 + total.get(form, 0))
            row["agreement"], row["clash"] = agreement[form], clash[form]
            row["any clash"] = min(1, row["clash"])
            for source, shares in votes.items():
                share = shares.get(form, 0)
                row[f"vote of {source}"], row[f"log vote of {source}"] = share, log(1 + 50 * share)
            for name in ("rule seen", "log vote of analogy", "log vote of alike cells"):
                row[f"{name}, if syncretic"] = row[name] * self._syncretism
            rows.append(row)
        columns = self._markers.check(zip(forms, rules, strict=True), cell)
        columns |= self._letter_counts.check(lemma, forms, cell)
        columns |= self._affinities.check(lemma, rules, cell)
        values = np.column_stack([[list(row.values()) for row in rows], *columns.values()])
        names = [*rows[0], *columns]
        # To be the best by a measure counts for more than a wide margin does.
        lags = np.sqrt(np.minimum(values.max(0) - values, 3))
        names += [f"lag in {name}" for name in names]
        names += _COPIES
        copies = self._copies(proposals, cell, forms)
        return Evidence(group, forms, names, np.hstack([values, lags, copies], dtype=np.float32))

    def _copies(self, proposals: Proposals, cell: Cell, forms: list[str]) -> Floats:
        """For a form that another cell has too, how the closest such cell differs."""
        found = np.zeros((len(forms), len(CONTRASTS)), np.float32)
        rows = {form: at for at, form in enumerate(forms)}
        for other, _, _ in self.cells.alike[cell]:
            for form, share in proposals.predicted(other):
                if share > 0.2 and (row := rows.pop(form, None)) is not None:
                    found[row, list(map(CONTRASTS.index, contrasts(other, cell)))] = 2 * share
        return found

    def _likeness(self, proposals: Proposals, cell: Cell) -> tuple[Shares, Shares]:
        """For the forms of close cells: the best case for a copy, and the case against."""
        agreement: Shares = defaultdict(float)
        clash: Shares = defaultdict(float)
        for other, sameness, _ in self.cells.alike[cell]:
            for form, share in proposals.predicted(other):
                agreement[form] = max(agreement[form], share * sameness)
                clash[form] -= share * log(sameness + 0.02)
        return agreement, clash

    def _measure(
        self, lemma: str, cell: Cell, form: str, rule: EditRule, writer: Writer
    ) -> dict[str, float]:
        prefix, cut, stem, suffix = writer.log_chances(plan_of(lemma, form, self._endings))
        cells = self._rule_cells.get(rule, ())
        uses = self._suffixes.get(rule.new_suffix, 0)
        new_tag = not self.cells.tags.keys() >= cell
        lemma_lacks_cell = form == lemma and cell.isdisjoint(self._with_citation_cell)
        return {
            "prefix chance": prefix,
            "cut chance": cut,
            "stem chance": stem,
            "suffix chance": suffix,
            "form chance": exp(prefix + cut + stem + suffix),
            **self._spelling.check(lemma, form),
            **self._order.check[rule.new_suffix],
            "disharmony": self._harmony.respell(form, shared_start(lemma, form)) != form,
            "growth": len(form) - len(lemma),
            "prefix added": len(rule.new_prefix),
            "suffix added": len(rule.new_suffix),
            "prefix cut": len(rule.old_prefix),
            "suffix cut": len(rule.old_suffix),
            "stem changes": len(rule.changes),
            "is lemma": form == lemma,
            "is citation form": form == lemma and cell <= _CITATION,
            "is near citation form": form == lemma and cell <= _NEAR_CITATION,
            "is lemma, if no cell is": lemma_lacks_cell,
            "is plain verb, if no cell is lemma": lemma_lacks_cell and cell <= _PLAIN_VERB,
            "rule seen": bool(cells),
            "rule's closest cell": max(
                [len(at & cell) / len(at | cell) for at in cells], default=0
            ),
            "suffix seen": uses > 0,
            "suffix uses": log(1 + uses),
            "new tag": new_tag,
            "rule seen, if new tag": new_tag and bool(cells),
            "growth, if new tag": new_tag * (len(form) - len(lemma)),
        }


def _against_known(form: str, known: list[str], lemma: str) -> dict[str, float]:
    shared = max([shared_start(form, other) for other in known], default=0)
    return {
        "is a known form": form in known,
        "has a known stem": min(2, max(0, shared - shared_start(form, lemma))),
    }
