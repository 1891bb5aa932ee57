"""Recombines candidates: the stem of one with the end of another."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from math import exp, log

from clausefst.learn.rules import EditRule
from clausefst.learn.votes import Shares, best, normalized

_ENDS, _STEMS, _SPELT, _KEPT = 4, 12, 10, 4


def spliced(
    lemma: str,
    leaders: list[tuple[str, float]],
    others: Iterable[tuple[str, float]],
    rules: Mapping[str, EditRule],
    log_chance: Callable[[str], float],
) -> Shares:
    """Joins are made after a shared letter, or where the suffix begins."""
    stems: Shares = defaultdict(float)
    for form, share in (*leaders, *others):
        start = len(form) - len(rules[form].new_suffix)
        for end in range(start, min(start + 2, len(form)) + 1):
            stems[form[:end]] += share
    likeliest = best(stems, _STEMS)
    found: Shares = defaultdict(float)
    for form, share in leaders[:_ENDS]:
        start = len(form) - len(rules[form].new_suffix)
        for stem, trust in likeliest:
            for at in () if form.startswith(stem) else range(start, min(start + 3, len(form))):
                if stem[-1:] == form[at - 1 : at] or (at == start and len(stem) <= len(lemma)):
                    found[stem + form[at:]] += share * trust / 10
    usual = log_chance(leaders[0][0]) if found else 0
    spelt = {
        form: share * exp(min(0, log_chance(form) - usual) / 2)
        for form, share in best(found, _SPELT)
    }
    return normalized(dict(best(spelt, _KEPT)), 0.3)


def votes_for_parts(
    form: str, leaders: list[tuple[str, float]], rules: Mapping[str, EditRule]
) -> dict[str, float]:
    """The votes for each part of the form, whichever candidate has it."""
    rule = rules[form]
    start = stem = end = letter = 0.05
    for other, share in leaders:
        start += share * (rules[other][:2] == rule[:2])
        stem += share * (rules[other].changes == rule.changes)
        end += share * (other[-3:] == form[-3:])
        letter += share * (other[-1] == form[-1])
    return {
        "votes for prefix": log(start),
        "votes for stem": log(stem),
        "votes for end": log(end),
        "votes for last letter": log(letter),
    }
