"""What the registers of a finished wording hold, and what its rows asked of them."""

from collections.abc import Iterator

from clausefst.engine.phrases.steps import Phrase, Step
from clausefst.engine.structure.clauses import VERB_ROLE
from clausefst.lexicon.words import Word
from clausefst.memo import Memo
from clausefst.model import network as net
from clausefst.model.compiled import Compiled
from clausefst.model.inventory import Kind
from clausefst.model.tags import Tags

# The tags, the arguments and the lemmas, by their places, without which a guard would not hold.
Demands = tuple[list[str], list[int], list[int]]


def place_name(phrase: Phrase, place: int) -> str:
    own = phrase.instance.layout.phrase
    variable = own.places[place].variable
    if own.variables[variable].kind is Kind.MEMBER:
        return own.variables[variable - 1].values[phrase.instance.registers.value(variable - 1)][0]
    return VERB_ROLE if phrase.caller is None and not place else own.places[place].name


def role(phrase: Phrase, place: int = -1) -> str:
    outer = "" if phrase.caller is None else role(phrase.caller.phrase, phrase.place)
    return ".".join(filter(None, [outer, "" if place < 0 else place_name(phrase, place)]))


class Values:
    def __init__(self, compiled: Compiled, network: net.Network) -> None:
        self._network, self._subject = network, compiled.inventory.subject
        self._shared: Memo[tuple[tuple[Tags, ...], int], Tags] = Memo(_shared)
        self._demands: dict[tuple[str, int], Demands] = {}
        self._features = {
            phrase.name: sorted(
                [at for at, each in enumerate(phrase.variables) if each.kind is Kind.FEATURE],
                key=phrase.features.__contains__,
            )
            for phrase in network.phrases
        }

    def subject(self, phrase: Phrase) -> int:
        return -1 if self._subject is None or phrase.caller is not None else self._subject

    def tags(self, phrase: Phrase, variable: int) -> Tags:
        """Those that all the values which it may still have share."""
        layout, registers = phrase.instance.layout, phrase.instance.registers
        values = layout.phrase.variables[variable].values
        if layout.is_clause and variable in self._network.wide:
            high = registers.value(self._network.wide[variable])
            return values[high * net.LOW_VALUES + registers.value(variable)]
        return self._shared[values, registers.masks[variable]]

    def settled(self, phrase: Phrase) -> list[str]:
        """Of its features. The internal ones come first, as they may overrule a bundle's."""
        features = self._features[phrase.instance.layout.phrase.name]
        return [tag for at in features for tag in self.tags(phrase, at)]

    def tested(self, step: Step) -> list[str]:
        """The tags of the features and the subject on which the rows around a step depend."""
        phrase, own = step.phrase, step.phrase.instance.layout.phrase
        tested = frozenset[int]().union(
            *[phrase.rows.guards.variables[at] for at in self._guards(step)]
        )
        variables = [at for at in (*own.features, self.subject(phrase)) if at in tested]
        written = [at for at in variables if own.variables[at].kind is not Kind.CASE]
        return [tag for at in written for tag in self.tags(phrase, at)]

    def demands(self, step: Step) -> Iterator[Demands]:
        """Of each row around a step, from the innermost."""
        instance = step.phrase.instance
        own = instance.layout.phrase
        for guard in self._guards(step):
            if (own.name, guard) not in self._demands:
                masks = step.phrase.rows.guards.demands[guard]
                self._demands[own.name, guard] = self._find_demands(own, masks)
            tags, places, named = self._demands[own.name, guard]
            filled = [at for at in named if at in instance.fillings]
            yield (
                tags.copy(),
                places,
                [at for at in filled if isinstance(instance.fillings[at][1], Word)],
            )

    def _guards(self, step: Step) -> Iterator[int]:
        row = step.row
        while row is not None and row.phrase is step.phrase:
            yield self._network.rows[row.taken * net.ROW_SIZE + net.GUARD]
            row = row.row

    def _find_demands(self, phrase: net.Phrase, masks: dict[int, int]) -> Demands:
        tags: list[str] = []
        for at in masks.keys() & phrase.features:
            if phrase.variables[at].kind is Kind.FEATURE:
                tags += self._shared[phrase.variables[at].values, masks[at]]
        places, named = [], []
        for number, place in enumerate(phrase.places):
            variable = phrase.variables[place.variable]
            asked = [place.variable - (variable.kind is Kind.MEMBER), place.filler]
            if place.name and not variable.values[0] and any(~masks.get(at, 1) & 1 for at in asked):
                places.append(number)
            if not masks.get(place.lemma, 1) & 1:
                named.append(number)
        return tags, places, named


def _shared(key: tuple[tuple[Tags, ...], int]) -> Tags:
    values = [tags for at, tags in enumerate(key[0]) if key[1] >> at & 1] or [()]
    return tuple([tag for tag in values[0] if tag and all(tag in other for other in values)])
