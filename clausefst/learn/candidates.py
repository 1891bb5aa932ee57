"""Pools the forms that each source proposes for a query."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from clausefst.learn.examples import Cell
from clausefst.learn.knowledge import COMMON, RARE, UNSEEN
from clausefst.learn.letters import Writer
from clausefst.learn.proposals import Proposals
from clausefst.learn.rules import EditRule, induce
from clausefst.learn.sounds import Spelling
from clausefst.learn.splices import spliced
from clausefst.learn.steps import plan_of
from clausefst.learn.votes import Shares, best, normalized
from clausefst.memo import Memo

_LEADERS = {UNSEEN: 14, RARE: 10, COMMON: 6}
_MENDED = {UNSEEN: 4, RARE: 4, COMMON: 2}


class Candidates(NamedTuple):
    forms: list[str]
    votes: dict[str, Shares]  # by source, whose name is part of a key in model files
    total: Shares  # of the sources that do not build on the others
    leaders: list[tuple[str, float]]  # the best of those
    rules: Mapping[str, EditRule]  # from the lemma to any form


def find_candidates(
    proposals: Proposals,
    writer: Writer,
    spelling: Spelling,
    endings: frozenset[str],
    cell: Cell,
    group: str,
) -> Candidates:
    """The better a cell is attested, the fewer sources are asked."""
    lemma = proposals.lemma
    from_known = proposals.from_known_forms(cell, 6) if group != UNSEEN else {}
    votes = {
        "lemma": proposals.from_lemma(cell),
        "known forms": normalized(from_known, 0.3),
        "alike cells": proposals.copied(cell),
        "analogy": proposals.by_analogy(cell) if group != COMMON else {},
        "letters": {form: 0.5 / rank for rank, form in enumerate(islice(writer.forms(), 3), 1)},
    }
    total: Shares = defaultdict(float)
    for source, shares in votes.items():
        for form, share in shares.items():
            total[form] += share * (2 if source == "analogy" else 1)
    leaders = [each for each in best(total, _LEADERS[group]) if each[0] and each[1] > 0.01]
    mended = votes["mending"] = defaultdict(float)
    for form, share in leaders[: _MENDED[group]]:
        for other in islice(writer.mended(plan_of(lemma, form, endings)), 1):
            mended[other] += share / 2
    rules: Memo[str, EditRule] = Memo(lambda form: induce(lemma, form, endings))
    splices = votes["splicing"] = (
        spliced(lemma, leaders, proposals.in_alike_cells(cell), rules, spelling.log_chance)
        if group != COMMON
        else {}
    )
    forms = list(filter(None, dict.fromkeys([*dict(leaders), *mended, *splices, lemma])))
    return Candidates(forms, votes, total, leaders, rules)
