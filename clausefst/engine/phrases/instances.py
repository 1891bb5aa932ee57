"""A bundle with phrases, read into the registers of the sentence network."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from clausefst.engine.phrases.conditions import ConditionTable
from clausefst.engine.phrases.filled import Filling, Instance
from clausefst.engine.phrases.items import Item, split
from clausefst.engine.phrases.layout import Layout, Link
from clausefst.engine.phrases.registers import Registers
from clausefst.errors import BundleError, NoAnswer, suggest
from clausefst.lexicon.word_classes import WordClasses
from clausefst.lexicon.words import Word
from clausefst.memo import Memo
from clausefst.model.bundles import UNSAYABLE, BundleReader, by_closeness
from clausefst.model.filters import Filter
from clausefst.model.formula import bits
from clausefst.model.inventory import Frame
from clausefst.model.network import MOST_NESTING, Network, Place
from clausefst.model.tags import Tags
from clausefst.model.trees import Tree, quoted, read_tree, written
from clausefst.text import MAX_TEXT

_MOST_TRIED = 64  # ways to give a phrase's words their classes
_MOST_ITEMS, _MOST_SHAPES = 5000, 2000

Placed = dict[int, tuple[str, Tree]]


class _Meaning:
    """The masks that a bundle's tags may stand for."""

    def __init__(self, masks: dict[int, int]) -> None:
        self.masks, self.used = masks, False
        # From its second use on: a clause with these, and what the requirements make of them.
        self.clause: Instance | None = None
        self.mark = 0


class _Shape:
    """What the bundles that differ only in their words have in common."""

    def __init__(self, levels: list[list[_Meaning]], worded: dict[int, "int | Item"]) -> None:
        self.levels = levels
        self.worded = worded  # for each place with words, its item or that item's position


class BundleParts(NamedTuple):
    """What a table's filter fixes, as analysis would print it."""

    tabled: dict[str, str]  # the phrase in each case of the pronoun clauses
    requested: str
    guessed: list[str]  # the unlisted lemmas among them


class Instances:
    """What it gives lasts until it is asked for another bundle, as it `remembers` their parts."""

    def __init__(self, network: Network, bundles: BundleReader, classes: WordClasses) -> None:
        self._network, self._bundles, self._classes = network, bundles, classes
        self._rules = classes.frame_rules
        self.conditions = ConditionTable(network)
        self.remembers = True
        self.prefers_last = False  # of the words that have one lemma
        self._items: Memo[str, Item] = Memo(self._read_item, _MOST_ITEMS)
        self._shapes: dict[tuple[str, ...], _Shape] = {}
        self._layouts = [Layout(network, at) for at in range(len(network.phrases))]
        self._places = {place.variable: at for at, place in enumerate(network.phrases[0].places)}
        self._named = [_by_name(phrase.places) for phrase in network.phrases]
        self._absent = [
            {place.variable: 1 for place in phrase.places if place.on_request}
            for phrase in network.phrases
        ]
        self._features = [
            {
                tag: variable
                for variable in phrase.features
                if number or variable >= bundles.inventory.bundle_size
                for tags in phrase.variables[variable].values
                for tag in tags
            }
            for number, phrase in enumerate(network.phrases)
        ]

    def clauses(self, verb: Word, features: str) -> Iterator[list[Instance]]:
        """What a bundle may mean, in groups from the closest. Raises NoAnswer if nothing."""
        items = self._split(features)
        shape, failure = self._shape(items), None
        choices = self._worded_by(shape, items, verb)
        is_met = False  # if so, a farther bundle's failure is not why nothing was said
        for level in shape.levels:
            found = []
            for meaning in level:
                try:
                    found.append(self._clause(meaning, choices))
                except NoAnswer as error:
                    failure = failure or error
            if found:
                is_met = True
                yield found
        if failure and not is_met:
            raise failure

    def frame(self, clause: Instance) -> Frame:
        """With the case that is understood."""
        cases = clause.layout.frame(clause.registers, self._rules)
        return () if cases is None else cases.names()

    def tree(self, features: str) -> Tree:
        """Its parts are remembered, and must not be changed."""
        return _whole(self._split(features))

    def agreements(self, name: str, tree: Tree) -> list[Tags]:
        """The pronouns that the phrase in an argument of the clause may agree as."""
        inner = self._filler(name, tree)
        if isinstance(inner, Word) or inner.agreement < 0:
            return []
        registers, mark, found = inner.registers, inner.registers.mark, []
        for value in bits(registers.masks[inner.agreement]):
            if registers.narrow(inner.agreement, 1 << value) and registers.satisfiable():
                found.append(inner.layout.phrase.variables[inner.agreement].values[value])
            registers.undo(mark)
        return found

    def weight(self, name: str, tree: Tree) -> float:
        """Of such a phrase, as far as it does not depend on its place."""
        inner = self._filler(name, tree)
        if isinstance(inner, Word):
            return 0.0
        weights, registers = inner.layout.phrase.weights, inner.registers
        return sum([amount for condition, amount in weights if registers.holds(condition)])

    def _filler(self, name: str, tree: Tree) -> "Word | Instance":
        item, places = self._items[written(Tree([], [], [(name, tree)]))], self._named[0].get(name)
        place = places[0] if places else self._places[self._bundles.any_holder(name)]
        self.conditions.begin()
        filler: Word | Instance = self._item_fillings(item, place)[0][1]
        return filler

    def _split(self, features: str) -> list[Item]:
        if not self.remembers:
            self._items.clear()
            self._shapes.clear()
        if len(features) <= MAX_TEXT:
            try:
                return [self._items[text] for text in split(features)]
            except BundleError:
                pass  # the message is to name a place in the whole
        return [Item(read_tree(features), features)]

    def _read_item(self, text: str) -> Item:
        tree = read_tree(text)
        if (tag := written(tree)) in self._bundles.feature_of:  # which may have parentheses
            return Item(Tree([], [tag], []), text)
        if len(tree.arguments) == 1 and not tree.tags and not tree.lemmas:
            name, inner = tree.arguments[0]
            if inner.lemmas or inner.arguments:
                return Item(tree, name + "(")
        return Item(tree, text)

    def _shape(self, items: list[Item]) -> _Shape:
        key = tuple([item.shape for item in items])
        shape = self._shapes.get(key)
        if shape is None:
            if len(self._shapes) == _MOST_SHAPES:
                self._shapes.clear()
            shape = self._shapes[key] = self._read_shape(items)
        return shape

    def _worded_by(self, shape: _Shape, items: list[Item], verb: Word) -> dict[int, list[Filling]]:
        choices: dict[int, list[Filling]] = {}
        for place, own in shape.worded.items():
            choices[place] = self._item_fillings(items[own] if isinstance(own, int) else own, place)
        layout = self._layouts[0]
        choices[0] = [(layout.links[0][0], verb)]
        return choices

    def _item_fillings(self, item: Item, place: int) -> list[Filling]:
        found = item.fillings.get(place)
        if found is None:
            layout, (name, tree) = self._layouts[0], item.tree.arguments[0]
            found = self._fillings(layout.links[place], self._bundles.case(name), tree, ())
            item.fillings[place] = found
        return found

    def _clause(self, meaning: _Meaning, choices: dict[int, list[Filling]]) -> Instance:
        if meaning.used and meaning.clause is None:
            first = {place: fillings[0] for place, fillings in choices.items()}
            clause = self._begun(self._layouts[0], meaning.masks, first)
            if clause is not None and not self._unmet(clause):
                meaning.clause, meaning.mark = clause, clause.registers.mark
        clause, meaning.used = meaning.clause, True
        if clause is not None:
            clause.registers.undo(meaning.mark)
            for place, fillings in choices.items():
                clause.fillings[place] = fillings[0]
            if not self._fill(clause) and clause.registers.propagate():
                return clause
        return self._instance(self._layouts[0], meaning.masks, choices)

    def _read_shape(self, items: list[Item]) -> _Shape:
        tree = _whole(items)
        layout, reader, own = self._layouts[0], self._bundles, self._features[0]
        if tree.lemmas:
            raise BundleError(f"{quoted(tree.lemmas[0])} stands in no argument, as in NOM(...)")
        tags = reader.respelt(tree.tags)
        masks = self._feature_masks(0, [tag for tag in tags if tag in own])
        arguments = [(reader.case(name), inner) for name, inner in tree.arguments]
        requested = {place.name for place in layout.phrase.places if place.on_request}
        for name, _ in arguments:
            if name not in requested and not reader.is_case(name):
                known = [*reader.named, *reader.inventory.list_cases, *sorted(requested)]
                raise BundleError(f"unknown case {name!r}; {suggest(name, known, 'cases')}")
        tabled = [each for each in arguments if each[0] not in requested]
        given = [(name + "(", self.case_pronoun(name, inner)) for name, inner in tabled]
        options, holders = reader.options(tuple(tag for tag in tags if tag not in own), given)
        filled = {
            self._places[holder]: argument
            for holder, argument, (_, pronoun) in zip(holders, tabled, given, strict=True)
            if pronoun is None
        }
        others = self._placed(0, [each for each in arguments if each[0] in requested])
        worded = self._worded(0, masks, filled | others)
        is_filled = {layout.phrase.places[at].variable for at in filled}
        levels = [
            [_Meaning(masks | self._network.masks(values, is_filled)) for values in level]
            for level in by_closeness(options)
        ]
        positions = {
            id(item.tree.arguments[0][1]): at
            for at, item in enumerate(items)
            if item.shape.endswith("(")
        }
        return _Shape(
            levels,
            {
                place: positions.get(id(argument[1]), Item(Tree([], [], [argument]), ""))
                for place, argument in worded.items()
            },
        )

    def parts(self, tree: Tree) -> BundleParts:
        """Raises NoAnswer for a part that no clause can have."""
        reader, layout = self._bundles, self._layouts[0]
        tags = reader.respelt(tree.tags)
        if unknown := [tag for tag in tags if tag not in self._features[0]]:
            raise BundleError(f'cannot select by {unknown[0]}; name its words: {unknown[0]}("...")')
        self._feature_masks(0, tags)
        if tree.lemmas:
            raise BundleError(f"{quoted(tree.lemmas[0])} stands in no argument, as in NOM(...)")
        requested = {place.name for place in layout.phrase.places if place.on_request}
        tabled, guessed = {}, list[str]()
        for name, inner in ((reader.case(name), inner) for name, inner in tree.arguments):
            if name in tabled:
                raise BundleError(f"{name} stands twice; a clause has each case once")
            if name in requested:
                [place] = self._placed(0, [(name, inner)])
            else:
                place = self._places[reader.any_holder(name)]
            if (own := self._tags_alone(layout, place, inner)) is not None:
                self._pronoun(layout, layout.phrase.places[place], name, set(own))
                text = ",".join(own)
            else:
                filler = self._fillings(layout.links[place], name, inner, ())[0][1]
                text = quoted(filler.lemma) if isinstance(filler, Word) else filler.text()
                guessed += self._guessed(filler)
            if name in requested:
                tags.append(f"{name}({text})")
            else:
                tabled[name] = text
        return BundleParts(tabled, ";".join(tags), guessed)

    def open_clause(self, verb: Word, tree: Tree, chosen: Filter) -> Instance:
        """With these parts, and any of the features and pronouns that a filter allows."""
        layout, reader = self._layouts[0], self._bundles
        masks = self._feature_masks(0, reader.respelt(tree.tags)) | dict(enumerate(chosen.masks))
        arguments = [(reader.case(name), inner) for name, inner in tree.arguments]
        placed = self._placed(0, [each for each in arguments if each[0] not in chosen.holders])
        for name, inner in arguments:
            if name in chosen.holders:
                placed[self._places[chosen.holders[name]]] = name, inner
        choices = self._choices(0, masks, placed, ())
        choices[0] = [(layout.links[0][0], verb)]
        return self._instance(layout, masks, choices)

    def _guessed(self, filler: Word | Instance) -> list[str]:
        if isinstance(filler, Word):
            return [] if self._classes.is_known(filler) else [filler.lemma]
        return [lemma for _, inner in filler.fillings.values() for lemma in self._guessed(inner)]

    def case_pronoun(self, name: str, tree: Tree) -> tuple[str, ...] | None:
        """Its tags, if a case of the pronoun clauses holds no phrase."""
        holder = self._bundles.any_holder(self._bundles.case(name))
        return self._tags_alone(self._layouts[0], self._places[holder], tree)

    def _tags_alone(self, layout: Layout, place: int, tree: Tree) -> tuple[str, ...] | None:
        """None for words, and for a pronoun that the place has only as the head of a phrase."""
        if tree.lemmas or tree.arguments:
            return None
        tags = tuple(self._bundles.respelt(tree.tags) or tree.tags)
        inner = [self._layouts[link.phrase] for link in layout.links[place] if link.phrase >= 0]
        is_head = any(
            not head.name and self._has_pronoun(each, head, tags)
            for each in inner
            for head in each.phrase.places
        )
        is_own = self._has_pronoun(layout, layout.phrase.places[place], tags)
        return None if is_head and not is_own else tags

    def _has_pronoun(self, layout: Layout, place: Place, tags: Sequence[str]) -> bool:
        values = layout.phrase.variables[place.variable].values
        return any(own and set(own) ^ set(tags) <= self._optional for own in values)

    def _phrase(self, number: int, name: str, tree: Tree, within: tuple[int, ...]) -> Instance:
        if within.count(number) > MOST_NESTING:
            raise BundleError(f"{name} is nested too deeply; phrases nest {MOST_NESTING} deep")
        layout, tags = self._layouts[number], self._bundles.respelt(tree.tags)
        phrase, own = layout.phrase, self._features[number]
        head = self._named[number].get("", [None])[0]
        placed = self._placed(number, tree.arguments)
        if len(tree.lemmas) > (head is not None):
            problem = "has one word of its own" if head is not None else "has no word of its own"
            raise BundleError(f"{name} {problem}; put {quoted(tree.lemmas[-1])} in an argument")
        if head is not None and tree.lemmas:
            placed[head] = name, Tree(tree.lemmas, [], [])
        elif head is not None:
            pronouns = set[str]().union(*phrase.variables[phrase.places[head].variable].values)
            if any(tag in pronouns and tag not in own for tag in tags):
                placed[head] = name, Tree([], [tag for tag in tags if tag in pronouns], [])
                tags = [tag for tag in tags if tag not in pronouns]
        elsewhere = (tag for tag in tags if tag not in own)
        # A noun's third person goes without saying.
        if unknown := next((tag for tag in elsewhere if tag != "3" or not tree.lemmas), ""):
            raise BundleError(f"unknown tag {unknown!r} in {name}; {suggest(unknown, own, 'tags')}")
        masks = self._feature_masks(number, [tag for tag in tags if tag in own])
        choices = self._choices(number, masks, placed, (*within, number))
        return self._instance(layout, masks, choices)

    def _feature_masks(self, number: int, tags: Sequence[str]) -> dict[int, int]:
        """A feature that is left out has its first value."""
        own, variables = self._features[number], self._layouts[number].phrase.variables
        masks = dict.fromkeys(own.values(), 1)
        for variable in {own[tag] for tag in tags}:
            given = {tag for tag in tags if own[tag] == variable}
            masks[variable] = variables[variable].mask(lambda value: given == set(value))  # noqa: B023
            if not masks[variable]:
                choices = " | ".join(",".join(at) or "none" for at in variables[variable].values)
                name = variables[variable].name
                raise BundleError(
                    f"{','.join(sorted(given))} is no {name}; choose one of {choices}"
                )
        return masks

    def _placed(self, number: int, arguments: list[tuple[str, Tree]]) -> Placed:
        """Each argument in the first free place of its name."""
        places = self._layouts[number].phrase.places
        placed: Placed = {}
        for name, tree in arguments:
            named = self._named[number].get(name)
            if not named:
                hint = suggest(name, filter(None, (at.name for at in places)), "arguments there")
                raise BundleError(f"{name} cannot stand inside this phrase; {hint}")
            if placed.keys() >= set(named):
                times = "once" if len(named) == 1 else f"{len(named)} times"
                raise BundleError(f"{name} can stand at most {times} in one place")
            placed[next(at for at in named if at not in placed)] = name, tree
        return placed

    def _choices(
        self, number: int, masks: dict[int, int], placed: Placed, within: tuple[int, ...]
    ) -> dict[int, list[Filling]]:
        """What may fill each place that has words."""
        links, worded = self._layouts[number].links, self._worded(number, masks, placed)
        return {at: self._fillings(links[at], *worded[at], within) for at in worded}

    def _worded(self, number: int, masks: dict[int, int], placed: Placed) -> Placed:
        """The places with words. The pronouns, and the places left empty, go into `masks`."""
        layout, worded = self._layouts[number], {}
        absent = self._absent[number].copy()
        for at in sorted(placed):
            place, (name, tree) = layout.phrase.places[at], placed[at]
            absent.pop(place.variable, None)
            if (tags := self._tags_alone(layout, at, tree)) is None:
                worded[at] = name, tree
            else:
                masks[place.variable] = self._pronoun(layout, place, name, set(tags))
        masks.update(absent)
        return worded

    def _pronoun(self, layout: Layout, place: Place, name: str, tags: set[str]) -> int:
        """The mask of the value that has the most of these tags, and lacks only optional ones."""
        values, optional = layout.phrase.variables[place.variable].values, self._optional
        pronouns = [(at, set(own)) for at, own in enumerate(values) if place.pronouns >> at & 1]
        fitting = [(len(own), at) for at, own in pronouns if own and tags - optional <= own <= tags]
        if not fitting:
            choices = [",".join(values[at]) for at, own in pronouns if own]
            choices += ["a lemma in quotation marks"] * bool(place.fillers)
            given = ",".join(sorted(tags))
            raise BundleError(f"no such argument {name}({given}); it takes {' | '.join(choices)}")
        return 1 << max(fitting)[1]

    @property
    def _optional(self) -> frozenset[str]:
        return self._bundles.inventory.optional

    def _fillings(
        self, links: list[Link], name: str, tree: Tree, within: tuple[int, ...]
    ) -> list[Filling]:
        found: list[Filling] = []
        failure: NoAnswer = BundleError(f"{name} takes no such words; give it a pronoun's tags")
        if classes := {link.name: link for link in links if link.phrase < 0}:
            failure = BundleError(f"{name} takes one lemma in quotation marks, and nothing else")
            if len(tree.lemmas) == 1 and not tree.tags and not tree.arguments:
                try:
                    words = self._classes.words(tuple(classes), tree.lemmas[0])
                    found += [(classes[word.word_class], word) for word in words]
                    found = found[::-1] if self.prefers_last else found
                except NoAnswer as error:
                    failure = error
        for link in reversed([link for link in links if link.phrase >= 0 and not found]):
            try:
                found.insert(0, (link, self._phrase(link.phrase, name, tree, within)))
            except NoAnswer as error:
                failure = error
        if not found:
            raise failure
        return found

    def _instance(
        self, layout: Layout, masks: dict[int, int], choices: dict[int, list[Filling]]
    ) -> Instance:
        """With the first choice of fillers that the requirements allow."""
        failures = []
        for chosen in islice(product(*choices.values()), _MOST_TRIED):
            instance = self._begun(layout, masks, dict(zip(choices, chosen, strict=True)))
            if instance is None:
                raise NoAnswer(f"{UNSAYABLE}: it is no pronoun clause", UNSAYABLE)
            failures.append(self._fill(instance) or self._unmet(instance))
            if not failures[-1]:
                instance.shown = layout.shown(instance.registers)
                return instance
        raise NoAnswer(failures[0], UNSAYABLE)

    def _begun(
        self, layout: Layout, masks: dict[int, int], fillings: dict[int, Filling]
    ) -> Instance | None:
        """With its tags and pronouns; None if this network has no such values."""
        phrase, one = layout.phrase, 1
        registers = Registers(self.conditions, phrase.start, phrase.signs)
        instance = Instance(layout, registers, fillings, True)
        for variable, mask in masks.items():
            if not registers.narrow(variable, mask):
                return None
        for place in fillings:
            instance.filled |= one << place
        for place in range(len(layout.links)):
            if not instance.filled >> place & 1:
                layout.leave_unfilled(registers, place)
                own = phrase.places[place]
                if not registers.masks[own.variable] & 1 and own.on_request:
                    instance.pronouns |= one << place
        return instance

    def _fill(self, instance: Instance) -> str:
        """Why not, if it cannot be done."""
        layout, registers, instance.known = instance.layout, instance.registers, True
        for place in instance.fillings:
            link, filler = instance.link(place), instance.fillings[place][1]
            if isinstance(filler, Word):
                word = filler
                fits = link.take_word(registers, word, None)
                instance.known &= word.listed or self._classes.is_known(word)
            else:
                inner = filler
                fits = link.take_phrase(registers, inner.shown)
                instance.known &= inner.known
            if not fits:
                text = quoted(filler.lemma) if isinstance(filler, Word) else filler.text()
                return f"{layout.phrase.places[place].name} cannot be {text}"
        if layout.is_clause:
            link, word = instance.link(0), instance.word(0)
            cases = layout.frame(registers, self._rules)
            if cases is None:
                return "the frame would have a case twice"
            use = word.valency.find(cases)
            if not link.take_word(registers, word, use or word.valency.usual):
                return f"{word.lemma} cannot have this frame"
            instance.known &= use is not None or word.valency.open
        return ""

    def _unmet(self, instance: Instance) -> str:
        registers, requirements = instance.registers, instance.layout.phrase.requirements
        mark, met = registers.mark, True
        for condition, _ in requirements:
            met = met and registers.assume(condition)
        if met and registers.propagate():
            return ""
        registers.undo(mark)
        for condition, message in requirements:
            if not registers.assume(condition) or not registers.propagate():
                return message
        return ""


def _whole(items: list[Item]) -> Tree:
    lemmas, tags, arguments = [], [], []
    for item in items:
        lemmas += item.tree.lemmas
        tags += item.tree.tags
        arguments += item.tree.arguments
    return Tree(lemmas, tags, arguments)


def _by_name(places: Sequence[Place]) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for at, place in enumerate(places):
        found.setdefault(place.name, []).append(at)
    return found
