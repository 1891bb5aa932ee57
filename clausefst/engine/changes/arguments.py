"""Changes the tags and the words of one argument."""

from collections.abc import Callable, Iterable
from itertools import islice, product

from clausefst.engine.changes.request import Request
from clausefst.errors import NoAnswer
from clausefst.memo import Memo
from clausefst.model.bundles import UNSAYABLE
from clausefst.model.inventory import Inventory
from clausefst.model.network import Network
from clausefst.model.tags import Tags
from clausefst.model.trees import Tree

PERSONS, NUMBERS = frozenset("1234"), frozenset({"SG", "DU", "PAUC", "PL"})
REFLEXIVE = "RFLX"
LACKING = "no such argument"
_GENDERS = frozenset({"MASC", "FEM", "NEUT"})
_LASTING = frozenset({REFLEXIVE, "FORM"})  # only another person, or `not`, takes these away
_MOST_WAYS = 8

Arguments = list[tuple[str, Tree]]
NO_CHANGE = Request([], (), frozenset(), [], [])


def is_personal(tags: Iterable[str]) -> bool:
    return not PERSONS.isdisjoint(tags)


class ArgumentChanges:
    def __init__(
        self, inventory: Inventory, network: Network, weight: Callable[[str, Tree], float]
    ) -> None:
        self._weight = weight
        self._optional = inventory.optional | _GENDERS
        self._values: dict[str, list[Tags]] = {}
        self._rivals: dict[str, set[str]] = {}
        for number, phrase in enumerate(network.phrases):
            for place in phrase.places:
                is_list = not number and place.name == inventory.list_name != ""
                for name in inventory.list_cases if is_list else [place.name]:
                    values = filter(any, phrase.variables[place.variable].values)
                    self._values.setdefault(name, []).extend(values)
            for variable in phrase.features if number else ():
                tags = {tag for value in phrase.variables[variable].values for tag in value}
                for tag in tags:
                    self._rivals.setdefault(tag, set()).update(tags)
        self._closest: Memo[tuple[str, Tags, Tags, frozenset[str]], list[Tags]]
        self._closest = Memo(self._find_closest, 10_000)

    def has_pronoun(self, name: str, tags: Iterable[str]) -> bool:
        return set(tags) in map(set, self._pronouns(name))

    def pronouns(self, name: str, old: Iterable[str], request: Request = NO_CHANGE) -> list[Tags]:
        """Those of an argument that are closest to some tags, with a change. Several may tie."""
        if found := self._closest[name, tuple(old), request.tags, request.unwanted]:
            return found
        wanted = ",".join(request.tags or old)
        raise NoAnswer(f"{UNSAYABLE}: {name} has no such pronoun with {wanted}", UNSAYABLE)

    def ways(self, name: str, old: Tree, request: Request) -> list[Tree]:
        """What an argument may become. The first that the grammar can say is the one."""
        if request.lemmas and (request.tags or request.arguments or is_personal(old.tags)):
            return [request.tree()]
        if request.lemmas:
            return [old._replace(lemmas=request.lemmas), request.tree()]
        if is_personal(request.tags) and (request.arguments or not is_personal(old.tags)):
            return [request.tree()]
        if not old.lemmas and not old.arguments and request.arguments:
            return [request.tree()]
        if is_personal(old.tags) or not (old.lemmas or old.arguments):
            tags = self.pronouns(name, old.tags, request)[:1]
        else:
            tags = self._features(old, request)
            if len(tags) > 1 and "INDF" not in old.tags:
                tags.sort(key=lambda own: self._weight(name, old._replace(tags=list(own))))
        inner = self.changed(old.arguments, request)
        return [Tree(old.lemmas, list(own), each) for own, each in product(tags, inner)]

    def changed(self, old: Arguments, request: Request) -> list[Arguments]:
        """The same for the arguments of a clause or a phrase."""
        for name, tree in request.dropped:
            if (name, tree) not in old:
                raise NoAnswer(f"the clause has no such {name}", LACKING)
        kept = [at for at in old if at[0] not in request.unwanted and at not in request.dropped]
        ways = [[argument] for argument in kept]
        for name in dict.fromkeys([name for name, _ in request.arguments]):
            new = [inner for own, inner in request.arguments if own == name]
            places = [at for at in range(len(ways)) if ways[at][0][0] == name]
            has_words = any(at.lemmas or at.arguments or is_personal(at.tags) for at in new)
            if len(new) == 1 and places and (len(places) == 1 or not has_words):
                for at in places:
                    ways[at] = [(name, each) for each in self.ways(name, ways[at][0][1], new[0])]
            elif has_words or self.has_pronoun(name, new[0].tags):
                ways = [each for at, each in enumerate(ways) if at not in places]
                ways += [[(name, inner.tree())] for inner in new]
            else:
                raise NoAnswer(f"the clause has no {name} to change", LACKING)
        return list(map(list, islice(product(*ways), _MOST_WAYS)))

    def _features(self, old: Tree, request: Request) -> list[Tags]:
        """An indefinite article may come or go with the number."""
        gone = request.unwanted.union(*[self._rivals.get(tag, ()) for tag in request.tags])
        tags = (*[tag for tag in old.tags if tag not in gone], *request.tags)
        articles = self._rivals.get("INDF", ())
        if NUMBERS.isdisjoint(request.tags) or not articles or not gone.isdisjoint(articles):
            return [tags]
        if "INDF" in tags:
            return [tags, tuple([tag for tag in tags if tag != "INDF"])]
        return [tags, (*tags, "INDF")] if set(tags).isdisjoint(articles) else [tags]

    def _pronouns(self, name: str) -> list[Tags]:
        """With those that a phrase can have as its head."""
        return [*self._values.get(name, ()), *self._values.get("", ())]

    def _find_closest(self, key: tuple[str, Tags, Tags, frozenset[str]]) -> list[Tags]:
        name, old, named, unwanted = key[0], set(key[1]), set(key[2]), key[3]
        person, number = named & PERSONS or old & PERSONS, named & NUMBERS or old & NUMBERS
        lasting = named & _LASTING if named & PERSONS else (old | named) & _LASTING - unwanted
        own, ranked = self._values.get(name, ()), {}
        for value in self._pronouns(name):
            tags = set(value)
            fits = (not person or tags & PERSONS <= person) and unwanted.isdisjoint(tags)
            fits &= not number or tags & NUMBERS <= number
            fits &= is_personal(tags) or REFLEXIVE in lasting or not person
            if fits and named - tags <= self._optional | NUMBERS:
                kept = len(tags & _LASTING ^ lasting), -len(tags & named), value not in own
                ranked[value] = (*kept, -len(tags & old), len(tags - old - named))
        best = min(ranked.values(), default=None)
        return [value for value, rank in ranked.items() if rank == best]
