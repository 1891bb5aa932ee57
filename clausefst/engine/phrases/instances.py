"""A bundle with phrases, read into the registers of the sentence network."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from clausefst.engine.phrases.conditions import ConditionTable
from clausefst.engine.phrases.layout import Layout, Link
from clausefst.engine.phrases.registers import Registers
from clausefst.errors import BundleError, NoAnswer, suggest
from clausefst.lexicon.word_classes import WordClasses
from clausefst.lexicon.words import Word
from clausefst.model.bundles import UNSAYABLE, BundleReader, by_closeness
from clausefst.model.filters import Filter
from clausefst.model.network import MOST_NESTING, Network, Place
from clausefst.model.trees import Tree, quoted

_MOST_TRIED = 64  # ways to give a phrase's words their classes

Filling = tuple[Link, "Word | Instance"]


class Instance:
    """The clause or one phrase of a bundle."""

    def __init__(
        self, layout: Layout, registers: Registers, fillings: dict[int, Filling], known: bool
    ) -> None:
        self.layout, self.registers, self.fillings = layout, registers, fillings
        self.known = known  # it has no guessed word, and its verb takes the frame
        self.frame: tuple[str, ...] = ()

    def text(self) -> str:
        """As analysis would print it."""
        contents: list[str | None] = [None] * len(self.layout.links)
        for place, (_, filler) in self.fillings.items():
            contents[place] = quoted(filler.lemma) if isinstance(filler, Word) else filler.text()
        return self.layout.text(self.registers, contents)


class BundleParts(NamedTuple):
    """What a table's filter fixes, as analysis would print it."""

    tabled: dict[str, str]  # the phrase in each case of the pronoun clauses
    requested: str
    guessed: list[str]  # the unlisted lemmas among them


class Instances:
    def __init__(self, network: Network, bundles: BundleReader, classes: WordClasses) -> None:
        self._bundles, self._classes = bundles, classes
        self.conditions = ConditionTable(network)
        self._layouts = [Layout(network, at) for at in range(len(network.phrases))]
        self._places = {place.variable: at for at, place in enumerate(network.phrases[0].places)}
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

    def clauses(self, verb: Word, tree: Tree) -> Iterator[list[Instance]]:
        """What a bundle may mean, in groups from the closest. Raises NoAnswer if nothing."""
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
        choices = self._choices(0, masks, filled | others, ())
        choices[0] = [(layout.links[0][0], verb)]
        failure, is_filled = None, {layout.phrase.places[at].variable for at in filled}
        is_met = False  # if so, a farther bundle's failure is not why nothing was said
        for level in by_closeness(options):
            found = []
            for values in level:
                pronouns = {
                    at: 1 << value for at, value in enumerate(values) if at not in is_filled
                }
                try:
                    found.append(self._instance(layout, masks | pronouns, choices))
                except NoAnswer as error:
                    failure = failure or error
            if found:
                is_met = True
                yield found
        if failure and not is_met:
            raise failure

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

    def agreement(self, name: str, tree: Tree) -> tuple[str, ...]:
        """The first pronoun that what stands in a case of the pronoun clauses may agree as."""
        if (tags := self.case_pronoun(name, tree)) is not None:
            return tags
        links = self._layouts[0].links[self._places[self._bundles.any_holder(name)]]
        self.conditions.begin()
        inner = self._fillings(links, name, tree, ())[0][1]
        if isinstance(inner, Word) or (variable := inner.layout.phrase.agreement) < 0:
            return ()
        inner.registers.satisfiable()
        return inner.layout.phrase.variables[variable].values[inner.registers.value(variable)]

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
        head = next((at for at, place in enumerate(phrase.places) if not place.name), None)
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

    def _placed(
        self, number: int, arguments: list[tuple[str, Tree]]
    ) -> dict[int, tuple[str, Tree]]:
        """Each argument in the first free place of its name."""
        places = self._layouts[number].phrase.places
        placed: dict[int, tuple[str, Tree]] = {}
        for name, tree in arguments:
            named = [at for at, place in enumerate(places) if place.name == name]
            if not named:
                hint = suggest(name, filter(None, (at.name for at in places)), "arguments there")
                raise BundleError(f"{name} cannot stand inside this phrase; {hint}")
            if placed.keys() >= set(named):
                times = "once" if len(named) == 1 else f"{len(named)} times"
                raise BundleError(f"{name} can stand at most {times} in one place")
            placed[next(at for at in named if at not in placed)] = name, tree
        return placed

    def _choices(
        self,
        number: int,
        masks: dict[int, int],
        placed: dict[int, tuple[str, Tree]],
        within: tuple[int, ...],
    ) -> dict[int, list[Filling]]:
        """What may fill each place. The pronouns, and the places left empty, go into `masks`."""
        layout, choices = self._layouts[number], {}
        for at, place in enumerate(layout.phrase.places):
            if at not in placed:
                if place.on_request:
                    masks[place.variable] = 1
            elif (tags := self._tags_alone(layout, at, placed[at][1])) is not None:
                masks[place.variable] = self._pronoun(layout, place, placed[at][0], set(tags))
            else:
                choices[at] = self._fillings(layout.links[at], *placed[at], within)
        return choices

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
            registers = Registers(self.conditions, layout.phrase.start, layout.phrase.signs)
            instance = Instance(layout, registers, dict(zip(choices, chosen, strict=True)), True)
            for variable, mask in masks.items():
                registers.narrow(variable, mask)
            failures.append(self._fill(instance) or self._unmet(instance))
            if not failures[-1]:
                return instance
        raise NoAnswer(failures[0], UNSAYABLE)

    def _fill(self, instance: Instance) -> str:
        """Why not, if it cannot be done."""
        layout, registers = instance.layout, instance.registers
        for place in range(len(layout.links)):
            if place not in instance.fillings:
                layout.leave_unfilled(registers, place)
                continue
            link, filler = instance.fillings[place]
            if isinstance(filler, Word):
                link.take_word(registers, filler, None)
                instance.known &= self._classes.is_known(filler)
            elif link.take_phrase(registers, filler.layout.shown(filler.registers)):
                instance.known &= filler.known
            else:
                return f"{layout.phrase.places[place].name} cannot be {filler.text()}"
        if layout.is_clause:
            link, verb = instance.fillings[0]
            assert isinstance(verb, Word)
            cases = layout.frame(registers, self._classes.frame_rules)
            if cases is None:
                return "the frame would have a case twice"
            use, instance.frame = verb.valency.find(cases), cases.names()
            link.take_word(registers, verb, use or verb.valency.usual)
            instance.known &= use is not None or verb.valency.open
        return ""

    def _unmet(self, instance: Instance) -> str:
        registers = instance.registers
        for condition, message in instance.layout.phrase.requirements:
            if not registers.assume(condition) or not registers.propagate():
                return message
        return ""
