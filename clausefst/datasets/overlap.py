"""SIGMORPHON's four kinds of test row, by what the training set has of them."""

from collections.abc import Iterable

from clausefst.datasets.texts import comparable

_BY_SEEN = {
    (True, True): "both",
    (True, False): "lemma",
    (False, True): "features",
    (False, False): "neither",
}
OVERLAPS = tuple(_BY_SEEN.values())


class Training:
    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        pairs = list(pairs)
        self._lemmas = {comparable(lemma) for lemma, _ in pairs}
        self._features = {comparable(features) for _, features in pairs}

    def overlap(self, lemma: str, features: str) -> str:
        return _BY_SEEN[comparable(lemma) in self._lemmas, comparable(features) in self._features]
