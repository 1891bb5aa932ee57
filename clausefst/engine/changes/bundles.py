"""The bundles that a change makes of a reading's, with all that must follow from it."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

from clausefst.engine.changes.arguments import (
    LACKING,
    NO_CHANGE,
    NUMBERS,
    PERSONS,
    REFLEXIVE,
    ArgumentChanges,
    Arguments,
    is_personal,
)
from clausefst.engine.changes.request import Request, Requests
from clausefst.engine.phrases.guards import Guards
from clausefst.engine.phrases.wording import Wording
from clausefst.errors import BundleError, NoAnswer
from clausefst.lexicon.words import Word
from clausefst.memo import Memo
from clausefst.model.bundles import UNSAYABLE, BundleReader
from clausefst.model.network import Network
from clausefst.model.tags import Tags
from clausefst.model.trees import Tree, written

_PASSIVE, _AGENT, _PREDICATE, _POSSESSOR = "PASS", "AGT", "PRED", "PSS"
_MOST_VALUES, _MOST_WAYS = 6, 24


class BundleChanges:
    def __init__(self, bundles: BundleReader, network: Network, wording: Wording) -> None:
        self._requests, self._wording = Requests(bundles, network), wording
        self._arguments = ArgumentChanges(bundles.inventory, network, wording.weight)
        self.requests: Memo[str, Request] = Memo(self._requests.read, 1000)
        self._tags: Memo[tuple[Tags, Tags, frozenset[str]], list[Tags]] = Memo(self._retag, 10_000)
        self.subject, self._cases = self._requests.subject, bundles.inventory.cases
        self._has_agent = any(place.name == _AGENT for place in network.phrases[0].places)
        self._has_agent |= _AGENT in self._cases
        self._understands = bool(network.understood)
        self._object = _passive_subject(network) or "ACC"

    def meanings(self, verb: Word, old: Tree, request: Request) -> Iterator[Iterator[Tree]]:
        """Each thing that a change may mean, as bundles of which the first sayable one counts."""
        ways = self._tags[tuple(old.tags), request.tags, request.unwanted]
        if (_PASSIVE in ways[0]) != (_PASSIVE in old.tags) and self.subject:
            moved = self._passive(old) if _PASSIVE in ways[0] else self._active(verb, old, request)
        else:
            moved = [old.arguments]
        for arguments in moved:
            for own in self._with_pronouns(arguments, request):
                yield self._bundles(ways, arguments, own)

    def _bundles(self, ways: list[Tags], old: Arguments, request: Request) -> Iterator[Tree]:
        if request.arguments or request.dropped or request.unwanted:
            changed = self._followed(old, request)
        else:
            changed = [old]
        for tags, arguments in islice(product(ways, changed), _MOST_WAYS):
            yield Tree([], list(tags), arguments)

    def _retag(self, key: tuple[Tags, Tags, frozenset[str]]) -> list[Tags]:
        """A feature takes the value that was named, or else the closest that has those tags."""
        (old, named, unwanted), choices, replaced = key, [], set()
        for feature in self._requests.features:
            own = set().union(*feature.values)
            before, wanted = own.intersection(old), own.intersection(named)
            if not wanted and unwanted.isdisjoint(before):
                continue
            ranked = sorted(
                (bool(wanted) and set(value) != wanted, len(before ^ set(value)), at)
                for at, value in enumerate(feature.values)
                if wanted.issubset(value) and unwanted.isdisjoint(value)
            )
            if not ranked:
                values = " | ".join(";".join(value) or "none" for value in feature.values[:60])
                problem = f"{';'.join(sorted(wanted))} is no" if wanted else "a clause needs a"
                raise BundleError(f"{problem} {feature.name}; choose one of {values}")
            choices.append(
                [feature.values[at] for *_, at in ranked[: _MOST_VALUES if wanted else 1]]
            )
            replaced |= own
        kept = tuple([tag for tag in old if tag not in replaced])
        return [sum(values, kept) for values in islice(product(*choices), _MOST_VALUES)]

    def _passive(self, old: Tree) -> list[Arguments]:
        given = dict(old.arguments)
        if self._object not in given:
            if self._understands or self._has_agent:
                problem = f"a passive needs an object in {self._object} to be its subject"
                raise NoAnswer(problem, "no object")
            return [old.arguments]
        tags, subject = tuple(given[self._object].tags), given.get(self.subject)
        is_speaker = is_personal(tags) and "3" not in tags and subject is not None
        if REFLEXIVE in tags or (is_speaker and subject and _is_among(tags, [(*subject.tags,)])):
            raise NoAnswer(f"{UNSAYABLE}: a reflexive cannot be a passive's subject", UNSAYABLE)
        agent = _AGENT if self._has_agent else ""
        return self._moved(old.arguments, {self._object: self.subject, self.subject: agent})

    def _active(self, verb: Word, old: Tree, request: Request) -> list[Arguments]:
        given, new = dict(old.arguments), dict(request.arguments).get(self.subject)
        if self._understands:
            cases = self._wording.frame(verb, written(old))
        else:
            cases = (self._object,) * (self._object in self._cases)
        case = next((case for case in cases if case not in given), "")
        if _AGENT not in given and not (
            new and (new.lemmas or new.arguments or is_personal(new.tags))
        ):
            if not case and not self._has_agent:
                return [old.arguments]
            example = f"ACT;{self.subject}(3,PL)"
            raise NoAnswer(f"the passive has no agent; name one, as in {example}", LACKING)
        return self._moved(self._definite(verb, old), {self.subject: case, _AGENT: self.subject})

    def _definite(self, verb: Word, old: Tree) -> Arguments:
        """A subject that would not show DEF is taken to have it, since an object may show it."""
        arguments = [
            (name, tree._replace(tags=[*tree.tags, "DEF"]))
            if name == self.subject and tree.lemmas and "DEF" not in tree.tags
            else (name, tree)
            for name, tree in old.arguments
        ]
        with suppress(NoAnswer):
            bundles = (written(old._replace(arguments=at)) for at in (old.arguments, arguments))
            plain, definite = (self._wording.answer(verb, at, False)[0] for at in bundles)
            if plain == definite:
                return arguments
        return old.arguments

    def _moved(self, arguments: Arguments, names: dict[str, str]) -> list[Arguments]:
        """With other names; one that has none is dropped. A pronoun may need other tags."""
        ways = []
        for old, tree in arguments:
            if (name := names.get(old, old)) == old:
                ways.append([(old, tree)])
            elif name and (tree.lemmas or tree.arguments):
                ways.append([(name, tree)])
            elif name:
                pronouns = self._arguments.pronouns(name, tree.tags)
                ways.append([(name, Tree([], list(tags), [])) for tags in pronouns])
        return list(map(list, product(*ways)))

    def _with_pronouns(self, arguments: Arguments, request: Request) -> list[Request]:
        """With each pronoun in full that a change of tags may give: *they* has three singulars."""
        if not request.arguments:
            return [request]
        given, ways = dict(arguments), []
        for name, new in request.arguments:
            old, own = given.get(name), [new]
            if old and not new.lemmas and not new.arguments:
                is_pronoun = not old.lemmas and not old.arguments
                if is_pronoun or (is_personal(new.tags) and name in (self.subject, *self._cases)):
                    pronouns = self._arguments.pronouns(name, self._agreements(name, old)[0], new)
                    own = [new._replace(tags=tags) for tags in pronouns]
            ways.append([(name, each) for each in own])
        return [request._replace(arguments=list(at)) for at in islice(product(*ways), _MOST_VALUES)]

    def _followed(self, old: Arguments, request: Request) -> list[Arguments]:
        """With the change, and with the reflexives and the predicate of its subject."""
        found, failure, named = [], None, dict(request.arguments)
        for arguments in self._arguments.changed(old, request):
            try:
                for name, tree in arguments:
                    self._check_number(name, tree, named.get(name, NO_CHANGE))
                before, after = dict(old).get(self.subject), dict(arguments).get(self.subject)
                if before is None or after is None or before == after:
                    found.append(arguments)
                else:
                    subjects = [self._agreements(self.subject, at) for at in (before, after)]
                    found += self._agreeing(arguments, set(named), *subjects)
            except NoAnswer as error:
                failure = failure or error
        if failure and not found:
            raise failure
        return found

    def _agreements(self, name: str, tree: Tree) -> list[Tags]:
        """The pronouns that an argument may agree as; at least one, which may have no tags."""
        if not tree.lemmas and not tree.arguments:
            return [tuple(tree.tags)]
        return self._wording.agreements(name, tree) or [()]

    def _check_number(self, name: str, tree: Tree, request: Request) -> None:
        """A numeral or a conjunct would overrule it unseen."""
        if (wanted := NUMBERS.intersection(request.tags)) and (tree.lemmas or tree.arguments):
            shown = NUMBERS.intersection(sum(self._agreements(name, tree), ()))
            if shown and shown.isdisjoint(wanted):
                problem = f"the words of {name} make it {min(shown)}"
                raise NoAnswer(f"{UNSAYABLE}: {problem}", UNSAYABLE)

    def _agreeing(
        self, arguments: Arguments, named: set[str], before: list[Tags], after: list[Tags]
    ) -> list[Arguments]:
        ways = []
        for name, tree in arguments:
            own = [tree] if name in named else self._bound(name, tree, before, after, True)
            if name == _PREDICATE and name not in named and self._object not in dict(arguments):
                own = self._predicates(own[0], before[0], after[0]) + own
            ways.append([(name, each) for each in own])
        return list(map(list, islice(product(*ways), _MOST_WAYS)))

    def _predicates(self, tree: Tree, before: Tags, after: Tags) -> list[Tree]:
        """A noun that had the subject's number takes the new one."""
        old, new = NUMBERS.intersection(before), NUMBERS.intersection(after)
        own = NUMBERS.intersection(tree.tags) or {"SG"}
        if not tree.lemmas or not new or own == new or old not in (own, frozenset()):
            return []
        return self._arguments.ways(_PREDICATE, tree, NO_CHANGE._replace(tags=tuple(new)))

    def _bound(
        self, name: str, tree: Tree, before: list[Tags], after: list[Tags], is_object: bool
    ) -> list[Tree]:
        """An argument, with each pronoun in it that was the subject made the new subject."""
        inner = [(at, self._bound(at, own, before, after, False)[0]) for at, own in tree.arguments]
        tags, arguments = tuple(tree.tags), self._arguments
        is_object &= name != _POSSESSOR and is_personal(tags) and "3" not in tags
        reflexive = (*tags, REFLEXIVE)
        if is_personal(tags) and (REFLEXIVE in tags or is_object) and _is_among(tags, before):
            stays_plain = REFLEXIVE not in tags and arguments.has_pronoun(name, reflexive)
            subject = max(after, key=lambda at: len(set(tags).intersection(at)))
            ways = arguments.pronouns(name, (*subject, *[REFLEXIVE] * (not stays_plain)))[:1]
        elif is_object and _is_among(tags, after) and arguments.has_pronoun(name, reflexive):
            ways = [reflexive, tags]
        else:
            ways = [tags]
        return [Tree(tree.lemmas, list(own), inner) for own in ways]


def _is_among(pronoun: Tags, subjects: list[Tags]) -> bool:
    """Whether it may be one of them. Either may have tags that the other does not show."""
    own = set(pronoun) - {REFLEXIVE}
    alike = (at for at in map(set, subjects) if at & PERSONS == own & PERSONS)
    return any((at <= own or own <= at) and ("FORM" in at) == ("FORM" in own) for at in alike)


def _passive_subject(network: Network) -> str:
    """The case that is understood in a plain passive, whose row is the last of the passive's."""
    clause = network.phrases[0]
    demands = Guards(network, clause).demands
    for condition, case in reversed(network.understood):
        for variable, mask in demands[condition].items():
            if not mask & ~clause.variables[variable].mask(lambda tags: _PASSIVE in tags):
                return case
    return ""
