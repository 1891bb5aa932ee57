"""Reads what `--keep` is to change."""

import re
from typing import NamedTuple

from clausefst.errors import BundleError
from clausefst.model.bundle_data import bundle_of_json
from clausefst.model.bundles import BundleReader
from clausefst.model.inventory import Kind
from clausefst.model.network import Network
from clausefst.model.schema import MARKED, marked
from clausefst.model.tags import Tags, respell
from clausefst.model.trees import Tree, read_tree, written

_NOT = re.compile(r'("(?:[^"\\]|\\.)*"|“[^”]*”)|(?i:\bnot\s+|!\s*)')


class Request(NamedTuple):
    """For the clause, or for one of its arguments."""

    lemmas: list[str]
    tags: Tags
    unwanted: frozenset[str]  # tags, and the names of arguments
    arguments: list[tuple[str, "Request"]]
    dropped: list[tuple[str, Tree]]  # single arguments

    @property
    def has_words(self) -> bool:
        return bool(self.lemmas) or any(inner.has_words for _, inner in self.arguments)

    def tree(self) -> Tree:
        arguments = [(name, inner.tree()) for name, inner in self.arguments]
        return Tree(self.lemmas, list(self.tags), arguments)


class Requests:
    def __init__(self, bundles: BundleReader, network: Network) -> None:
        self._bundles, clause = bundles, network.phrases[0]
        features = (clause.variables[at] for at in clause.features)
        self.features = [at for at in features if at.kind is Kind.FEATURE]
        self._own = {tag for feature in self.features for value in feature.values for tag in value}
        self._inner = set(bundles.inventory.optional)
        for phrase in network.phrases:
            own = [*phrase.features] * (phrase is not clause)
            for at in own + [place.variable for place in phrase.places]:
                self._inner.update(*phrase.variables[at].values)
        self._names = {place.name for phrase in network.phrases for place in phrase.places}
        self._names.update(bundles.inventory.cases)
        subject = bundles.inventory.subject
        self.subject = "" if subject is None else bundles.variables[subject].name

    def read(self, text: str) -> Request:
        """Raises BundleError for a tag that the grammar lacks."""
        text = self._bundles.in_tags(bundle_of_json(text))
        tree = read_tree(_NOT.sub(lambda found: found[1] or "!", text))
        if tree.lemmas:
            raise BundleError(f'"{tree.lemmas[0]}" stands in no argument, as in NOM(...)')
        if not tree.tags and not tree.arguments:
            raise BundleError("there is nothing to change; name a tag or an argument")
        request = self._request(tree, True)
        # As in the tags of a word, a person or a number by itself is the subject's.
        if personal := tuple(tag for tag in request.tags if tag not in self._own):
            tags = tuple(tag for tag in request.tags if tag in self._own)
            subject = self.subject, Request([], personal, frozenset(), [], [])
            return request._replace(tags=tags, arguments=[*request.arguments, subject])
        return request

    def _request(self, tree: Tree, is_clause: bool) -> Request:
        bundles, known = self._bundles, self._own if is_clause else self._inner
        tags, arguments, dropped = [], [], []
        for name, inner in tree.arguments:
            if (layered := f"{name}({written(inner, ',')})") in known:
                tags.append(layered)
            elif name.startswith("!"):
                dropped.append((self._name(name[1:]), inner))
            else:
                arguments.append((self._name(name), self._request(inner, False)))
        tags += [tag for tag in tree.tags if not tag.startswith("!")]
        unwanted = set()
        for tag in (tag[1:] for tag in tree.tags if tag.startswith("!")):
            if bundles.case(tag) in self._names and tag not in known:
                unwanted.add(bundles.case(tag))
            else:
                unwanted.update(self._known(respell([tag], bundles.synonyms), is_clause))
        for plain in MARKED:
            rivals = marked(plain, bundles.synonyms)
            if plain in tags:
                unwanted |= rivals
                if clash := rivals.intersection(tags):
                    raise BundleError(f"{plain} and {min(clash)} exclude each other; keep one")
            elif rivals.intersection(bundles.respelt(tags)):
                unwanted.add(plain)
        tags = [tag for tag in bundles.respelt(tags) if tag in known or tag not in (*MARKED, "V")]
        if clash := unwanted.intersection(tags):
            raise BundleError(f"{min(clash)} is both wanted and not")
        own = self._known(tags, is_clause)
        return Request(tree.lemmas, own, frozenset(unwanted), arguments, dropped)

    def _known(self, tags: list[str], is_clause: bool) -> Tags:
        for tag in tags:
            if not is_clause and tag not in self._inner:
                raise BundleError(f"unknown tag {tag!r} in an argument; `info` lists the tags")
            if is_clause and tag not in self._own and not (self.subject and tag in self._inner):
                self._bundles.feature(tag)  # which refuses it
        return tuple(tags)

    def _name(self, name: str) -> str:
        if (case := self._bundles.case(name)) not in self._names:
            self._bundles.any_holder(name)  # which refuses it
        return case
