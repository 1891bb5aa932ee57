"""SIGMORPHON's four kinds of test row, by what the training set has of them."""

from collections.abc import Iterable

from clausefst.text import nfc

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
        self._lemmas = {nfc(lemma) for lemma, _ in pairs}
        self._features = {features for _, features in pairs}

    def overlap(self, lemma: str, features: str) -> str:
        return _BY_SEEN[nfc(lemma) in self._lemmas, features in self._features]
