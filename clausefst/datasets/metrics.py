"""How near one prediction is to its right answers."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from clausefst.datasets.mrl import alternatives
from clausefst.datasets.tags import flat_features, split_analysis
from clausefst.datasets.texts import comparable

_LEMMA_WEIGHT = 3


class Mark(NamedTuple):
    exact: bool
    edit_distance: int
    f1: float | None  # for analyses only


def mark(prediction: str, answers: Sequence[str], analysis: bool, official: bool) -> Mark:
    """Each figure is the best over the answers. Of several predictions the first counts."""
    if official:
        distance = min(Levenshtein.distance(prediction.encode(), at.encode()) for at in answers)
    else:
        prediction, answers = (
            comparable(alternatives(prediction)[0]),
            list(map(comparable, answers)),
        )
        distance = min(Levenshtein.distance(prediction, at) for at in answers)
    if not analysis:
        return Mark(not distance, distance, None)
    f1 = _official_f1 if official else _f1
    return Mark(not distance, distance, max(f1(prediction, answer) for answer in answers))


def _f1(prediction: str, answer: str) -> float:
    if prediction == answer:
        return 1.0
    ours, theirs = (Counter(_items(*split_analysis(text))) for text in (prediction, answer))
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total())


def _official_f1(prediction: str, answer: str) -> float:
    """The lemma is the first word alone, and a repeated item overlaps only once."""
    ours, theirs = (
        _items(lemma, rest.replace(" ", ";"))
        for lemma, _, rest in (prediction.partition(" "), answer.partition(" "))
    )
    return 2 * len(set(ours) & set(theirs)) / (len(ours) + len(theirs))


def _items(lemma: str, features: str) -> list[object]:
    return [*((lemma, copy) for copy in range(_LEMMA_WEIGHT)), *flat_features(features)]
