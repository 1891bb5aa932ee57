"""The usage of a grammar that states none: what is listed first is commonest, and any noun fits."""

from collections.abc import Iterable, Sequence

from clausefst.grammar import Grammar
from clausefst.memo import Memo
from clausefst.model.inventory import Kind, Variable
from clausefst.model.network import Place
from clausefst.model.usage import Part, Parts, Sort, Usage, VerbUse, by_rank

_FILLED, _PRONOUN = 0.25, 0.5  # the chances of a phrase's argument, and of a pronoun in the clause
_DEEPEST = 2


def default_usage(grammar: Grammar, frames: Sequence[str] | None) -> Usage:
    """The `frames` stand for each verb's own."""
    maker, inventory = _Maker(grammar), grammar.compiled.inventory
    named = [inventory.read_frame(frame) for frame in frames or ()]
    features = [maker.feature(at) for at in inventory.variables if at.kind is Kind.FEATURE]
    subject = [] if inventory.subject is None else [inventory.variables[inventory.subject].name]
    verbs = []
    for lemma in grammar.lemmas():
        own = named or grammar.word(lemma).frames or [()] * (not inventory.cases)
        weights = by_rank(len(own))
        for frame, weight in zip(own, weights, strict=True):
            part = maker.parts.all([*features, *(maker.cases[at] for at in (*subject, *frame))])
            verbs.append(VerbUse(lemma, weight / sum(weights), part))
    return Usage(tuple(maker.parts.numbers), tuple(verbs))


class _Maker:
    def __init__(self, grammar: Grammar) -> None:
        network = grammar.compiled.network
        self._bundles, self._phrases = grammar.bundles, network.phrases if network else ()
        self.parts = Parts()
        self.cases: Memo[str, int] = Memo(self._case)

    def feature(self, variable: Variable) -> int:
        return self.parts.one(self._values(variable.values), by_rank(len(variable.values)))

    def _case(self, name: str) -> int:
        parts, holder = self.parts, self._bundles.any_holder(name)
        pronouns = self._values(filter(None, self._bundles.variables[holder].values))
        places = (at for clause in self._phrases[:1] for at in clause.places)
        fillers = [each for at in places if at.variable == holder for each in self._fillers(at, 0)]
        weights = [_PRONOUN / len(pronouns) for _ in pronouns]
        weights += [(1 - _PRONOUN) / len(fillers) for _ in fillers]
        return parts.argument(name, parts.one(pronouns + fillers, weights))

    def _values(self, values: Iterable[Sequence[str]]) -> list[int]:
        return [self.parts.all(map(self.parts.tag, tags)) for tags in values]

    def _fillers(self, place: Place, depth: int) -> list[int]:
        return [
            self.parts.add(Part(Sort.FACTS, (at.name,)))
            if at.phrase < 0
            else self._phrase(at.phrase, depth + 1)
            for at in place.fillers
            if at.phrase < 0 or depth < _DEEPEST
        ]

    def _phrase(self, number: int, depth: int) -> int:
        parts, phrase = self.parts, self._phrases[number]
        found = [self.feature(phrase.variables[at]) for at in phrase.features]
        places = [at for at in phrase.places if at.previous < 0]
        chance = min(_FILLED, 1 / (len(places) or 1)) / depth
        for place in places:
            if fillers := self._fillers(place, depth):
                filler = parts.one(fillers, by_rank(len(fillers)))
                if place.name:
                    filled = parts.argument(place.name, filler)
                    filler = parts.one([filled, parts.all(())], [chance, 1 - chance])
                found.append(filler)
        return parts.all(found)
