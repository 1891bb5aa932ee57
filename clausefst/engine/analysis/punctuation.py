"""The marks around a sentence: those that people type, and those to try in their place."""

from typing import NamedTuple

UNLIKELIER = 100.0  # the cost of each step down a grammar's list of marks
FINAL_MARKS = ".!?…"
AROUND = '-‒–—―"“”„‟«»‹›‚‛「」『』()[]*•'
BEFORE = f"{AROUND}¿¡"
AFTER = f"{AROUND},;:。।׃؟？！‽‼⁇⁈⁉"
_QUESTION_MARKS = frozenset("?¿？؟‽⁇⁈⁉")
_EXCLAMATION_MARKS = frozenset("!¡！‼")

# An opening, text to add to the words, the closings that may follow, and their costs, least first.
Enclosure = tuple[str, str, tuple[str, ...], tuple[float, ...]]


class Attempt(NamedTuple):
    enclosures: tuple[Enclosure, ...]
    as_question: bool  # a question mark was typed, and these have none


def attempts(declared: tuple[tuple[str, str], ...], lead: str, trail: str) -> tuple[Attempt, ...]:
    """For what was typed around the words. A later one counts if the earlier give no reading."""
    marks = set(lead + trail)
    asks, exclaims = bool(marks & _QUESTION_MARKS), bool(marks & _EXCLAMATION_MARKS)
    stopped = asks or exclaims or bool(trail.strip(f" ',;:{AROUND}"))
    likely, unlikely = {(lead, trail): 0.0}, dict[tuple[str, str], float]()
    typed = {closing for _, closing in declared if closing in trail}
    for rank, (opening, closing) in enumerate(declared):
        cost = rank * UNLIKELIER
        # Where the grammar writes "?!", its "?" was not typed as a mark of its own.
        is_part = any(closing in other for other in typed - {closing})
        if not is_part and (closing in typed or (exclaims and closing == "!")):
            cost = 0.0
        elif stopped:
            cost += UNLIKELIER
        fits = not stopped or asks != _QUESTION_MARKS.isdisjoint(closing)
        (likely if fits else unlikely).setdefault((opening, closing), cost)
    unlikely.setdefault(("", ""), UNLIKELIER)  # a grammar may write no marks
    unlikely = {pair: cost for pair, cost in unlikely.items() if pair not in likely}
    closings = {"", *(closing for _, closing in declared)}
    first = Attempt(_enclosures(likely, closings), False)
    return (first, Attempt(_enclosures(unlikely, closings), asks)) if unlikely else (first,)


def _enclosures(costs: dict[tuple[str, str], float], closings: set[str]) -> tuple[Enclosure, ...]:
    """Declared closings with the same opening are read in one search."""
    groups: dict[tuple[str, str], dict[str, float]] = {}
    for (opening, closing), cost in sorted(costs.items(), key=lambda each: each[1]):
        if closing in closings:
            groups.setdefault((opening, ""), {})[closing] = cost
        else:
            groups[opening, closing] = {"": cost}
    return tuple((*key, tuple(group), tuple(group.values())) for key, group in groups.items())
