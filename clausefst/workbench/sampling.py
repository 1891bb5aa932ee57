"""Draws bundles with phrases at random, from a grammar's own declarations and lexicons."""

from collections.abc import Container, Iterator
from math import inf
from random import Random
from typing import NamedTuple

from clausefst.engine.phrases.conditions import ConditionTable
from clausefst.engine.phrases.filled import Filling, Instance
from clausefst.engine.phrases.layout import Layout, Link
from clausefst.engine.phrases.registers import Registers
from clausefst.engine.phrases.wording import Wording
from clausefst.errors import BundleError, NoAnswer
from clausefst.grammar import Grammar
from clausefst.lexicon.words import Word
from clausefst.memo import Memo
from clausefst.model.formula import bits
from clausefst.model.network import ALWAYS, MOST_NESTING, PHRASE, Place
from clausefst.model.slots import VERB
from clausefst.model.trees import Tree, read_tree

SAMPLE = 300  # sentences, for an audit or a diff
_DRAWS_PER_BUNDLE, _WORDS_TRIED, _PHRASES_TRIED = 30, 12, 3
_PRONOUN, _LATER_FILLER, _OTHER_FRAME, _UNREADABLE = 0.3, 0.35, 0.15, 0.15  # chances
_TRUE = 1
_OPTIONAL_PLACES = 1.2  # how many are filled, on average


class Drawn(NamedTuple):
    lemma: str
    features: str

    def __str__(self) -> str:
        return f"{self.lemma} {self.features}"


class Sampler:
    """Each bundle meets the requirements, and has listed words in a frame that its verb takes.

    Words with rare facts, such as a copula, come up more often than by chance. The requirements
    that are `waived` are given by the name of their phrase and their number.
    """

    def __init__(
        self, grammar: Grammar, seed: int = 0, waived: Container[tuple[str, int]] = ()
    ) -> None:
        network = grammar.compiled.network
        assert network is not None
        self._grammar, self._network, self._waived = grammar, network, waived
        self._random = Random(seed)
        self._conditions = ConditionTable(network)
        self._layouts = [Layout(network, at) for at in range(len(network.phrases))]
        self._kinds: Memo[tuple[str, tuple[str, ...]], list[list[Word]]] = Memo(self._sort_words)
        self._entrances = Memo(self._find_entrances)
        self._never = {
            at.name: [condition for condition, cost in at.weights if cost == inf]
            for at in network.phrases
        }
        self._strict = True

    def sentences(self, count: int) -> Iterator[Drawn]:
        """Fewer if the grammar has few."""
        for clause in self._distinct(0, count):
            verb = clause.fillings[0][1]
            assert isinstance(verb, Word)
            yield Drawn(verb.lemma, clause.text())

    def phrases(self, number: int, count: int) -> Iterator[str]:
        """Of one kind, as they stand between an argument's parentheses."""
        return (phrase.text() for phrase in self._distinct(number, count))

    def _distinct(self, number: int, count: int) -> Iterator[Instance]:
        seen: set[object] = set()
        for _ in range(count * _DRAWS_PER_BUNDLE):
            if len(seen) == count:
                return
            self._conditions.begin()
            self._strict = self._random.random() > _UNREADABLE
            try:
                found = self._phrase(number, ()) if number else self._clause()
            except NoAnswer:  # such as a frame that is not legal
                continue
            verb = found.fillings[0][1] if found and not number else None
            if found and (key := (isinstance(verb, Word) and verb.lemma, found.text())) not in seen:
                seen.add(key)
                yield found

    def _clause(self) -> Instance | None:
        layout, random, grammar = self._layouts[0], self._random, self._grammar
        link, registers = layout.links[0][0], self._registers(layout)
        if (verb := self._word(VERB, layout.phrase.places[0])) is None:
            return None
        use = random.choice(verb.valency.uses or [verb.valency.usual])
        frame, ranking = list(use.frame), grammar.compiled.ranking
        more = ranking.adjuncts if verb.valency.uses else grammar.compiled.inventory.cases
        if (free := sorted(set(more) - set(frame))) and random.random() < 2 * _OTHER_FRAME:
            frame.append(random.choice(free))
        understood = [pair for pair in self._network.understood if pair[1] in frame]
        if understood and random.random() < _OTHER_FRAME:
            condition, case = random.choice(understood)
            frame.remove(case)
            if not registers.assume(condition):
                return None
        masks = grammar.bundles.masks(grammar.compiled.inventory.frame(frame))
        if not all(map(registers.narrow, range(len(masks)), masks)):
            return None
        if not link.take_word(registers, verb, use):
            return None
        clause = self._completed(layout, registers, {0: (link, verb)}, ())
        cases = clause and layout.frame(registers, grammar.classes.frame_rules)
        if not clause or not cases or not grammar.generator.has_phrases(clause.text()):
            return None
        found = verb.valency.find(cases)
        is_known = found.fact_values == use.fact_values if found else verb.valency.open
        return clause if is_known else None

    def _phrase(
        self, number: int, within: tuple[int, ...], outer: tuple[Link, Registers] | None = None
    ) -> Instance | None:
        layout = self._layouts[number]
        registers = self._registers(layout)
        if within.count(number) > MOST_NESTING or (
            outer and not outer[0].pass_down(outer[1], registers)
        ):
            return None
        phrase = self._completed(layout, registers, {}, (*within, number))
        return phrase if phrase and phrase.fillings else None  # tags alone would be a pronoun

    def _registers(self, layout: Layout) -> Registers:
        registers = Registers(self._conditions, layout.phrase.start)
        for number, (condition, _) in enumerate(layout.phrase.requirements):
            if (layout.phrase.name, number) not in self._waived and not registers.assume(condition):
                raise BundleError("the requirements contradict each other")
        return registers

    def _completed(
        self,
        layout: Layout,
        registers: Registers,
        fillings: dict[int, Filling],
        within: tuple[int, ...],
    ) -> Instance | None:
        phrase, random = layout.phrase, self._random
        turns = {place.name: random.random() * bool(place.name) for place in phrase.places}
        chance = min(_OPTIONAL_PLACES / len(turns), 0.4) / max(len(within), 1)
        if not registers.propagate():
            return None
        for at, place in sorted(enumerate(phrase.places), key=lambda pair: turns[pair[1].name]):
            wanted = random.random() < (chance if place.name else 0.85)
            if at not in fillings and not any(
                self._fill(layout, registers, at, way, fillings, within)
                for way in self._ways(layout, registers, at, wanted)
            ):
                return None
        for variable in phrase.features:
            values = list(bits(registers.masks[variable]))
            random.shuffle(values)
            if not phrase.variables[variable].values[0] and random.random() < 0.3:
                values.sort(key=bool)
            if not any(self._narrowed(layout, registers, variable, 1 << value) for value in values):
                return None
        mark = registers.mark
        if not registers.satisfiable():
            return None
        registers.undo(mark)
        return Instance(layout, registers, fillings, True)

    def _ways(
        self, layout: Layout, registers: Registers, at: int, wanted: bool
    ) -> list[int | Link]:
        """The values and fillers to try for a place, in order."""
        place, random = layout.phrase.places[at], self._random
        values = layout.phrase.variables[place.variable].values
        possible = list(bits(registers.masks[place.variable] & place.pronouns))
        absent = [value for value in possible if not values[value]]
        if place.previous >= 0 and registers.masks[place.previous] == 1:
            return [*absent]
        pronouns = [value for value in possible if values[value]]
        random.shuffle(pronouns)
        links = sorted(layout.links[at], key=lambda _: random.random() < _LATER_FILLER)
        present: list[int | Link] = [*links, *pronouns]
        if random.random() < (_PRONOUN if place.name else _PRONOUN / 4):
            present.reverse()
        return [*present, *absent] if wanted else [*absent, *present]

    def _fill(
        self,
        layout: Layout,
        registers: Registers,
        at: int,
        way: int | Link,
        fillings: dict[int, Filling],
        within: tuple[int, ...],
    ) -> bool:
        """If it fails, the registers are as they were."""
        place, mark = layout.phrase.places[at], registers.mark
        if isinstance(way, int):
            if layout.leave_unfilled(registers, at) and self._narrowed(
                layout, registers, place.variable, 1 << way
            ):
                return True
        elif self._narrowed(layout, registers, place.filler, 2 << layout.links[at].index(way)):
            chosen = registers.mark
            entrances = self._entrances[layout].get((at, layout.links[at].index(way)), [ALWAYS])
            for _ in range(_WORDS_TRIED if way.phrase < 0 else _PHRASES_TRIED):
                filler: Word | Instance | None = None
                fits: object = False
                if way.phrase < 0:
                    filler = self._word(way.name, place)
                    fits = filler and way.take_word(registers, filler, None)
                elif registers.assume(self._random.choice(entrances)):
                    filler = self._phrase(way.phrase, within, (way, registers))
                    fits = filler and way.take_phrase(
                        registers, filler.layout.shown(filler.registers)
                    )
                if filler and fits and self._holds(layout, registers):
                    fillings[at] = way, filler
                    return True
                registers.undo(chosen)
        registers.undo(mark)
        return False

    def _narrowed(self, layout: Layout, registers: Registers, variable: int, mask: int) -> bool:
        mark = registers.mark
        if registers.narrow(variable, mask) and self._holds(layout, registers):
            return True
        registers.undo(mark)
        return False

    def _holds(self, layout: Layout, registers: Registers) -> bool:
        never = self._never[layout.phrase.name] if self._strict else ()
        return registers.propagate() and _TRUE not in map(registers.truth, never)

    def _find_entrances(self, layout: Layout) -> dict[tuple[int, int], list[int]]:
        """By place and filler, the conditions by which the tables hand a phrase its tags."""
        found: dict[tuple[int, int], list[int]] = {}
        pending = [layout.phrase.root]
        seen = set(pending)
        for node in pending:
            for child, condition in self._network.children(node):
                kind, _, place, filler = self._network.record(child)
                if kind == PHRASE:
                    found.setdefault((place, filler), []).append(condition)
                elif child not in seen:
                    seen.add(child)
                    pending.append(child)
        return found

    def _word(self, word_class: str, place: Place) -> Word | None:
        every, *kinds = self._kinds[word_class, place.lemmas]
        if not every:
            return None
        random = self._random
        return random.choice(every if random.random() < 0.4 else random.choice(kinds))

    def _sort_words(self, key: tuple[str, tuple[str, ...]]) -> list[list[Word]]:
        """All of a class, and then each group that the rules can tell from the others."""
        words = [word for word in self._grammar.classes.lexicons[key[0]] if word.weight < inf]
        kinds: dict[object, list[Word]] = {}
        for word in words:
            kinds.setdefault(word.lemma if word.lemma in key[1] else word.fact_values, []).append(
                word
            )
        return [words, *kinds.values()]


class RoundTrips(Wording):
    """Reads drawn bundles back from their sentences."""

    def __init__(self, grammar: Grammar) -> None:
        assert grammar.compiled.network is not None
        super().__init__(
            grammar.compiled, grammar.compiled.network, grammar.bundles, grammar.classes
        )
        self._grammar = grammar

    def reading(self, drawn: Drawn) -> str | None:
        """The bundle as analysis prints it; None if a `never` in `weights` may apply to it."""
        clause = self.instance(self._grammar.vocabulary.word(drawn.lemma), drawn.features)
        printed = clause.text()
        self.walk.begin(clause, False, False, None, None)
        self.walk.advance()  # this settles the internal features
        barred = _is_barred(clause)
        self.walk.stop()
        return None if barred else printed

    def reads_back(self, drawn: Drawn, sentence: str) -> bool:
        """Whether it is among the readings, with its arguments in any order.

        One that analysis never gives need not be, nor one whose text reads as a pronoun clause or
        is past the parser's limit.
        """
        readings, printed = self._grammar.analyze(sentence), self.reading(drawn)
        has_phrases = self._grammar.generator.has_phrases
        if printed is None or not all(has_phrases(at.features) for at in readings):
            return True
        if not readings and self._grammar.why_unread(sentence).cause == "too complex":
            return True
        found = [_unordered(read_tree(at.features)) for at in readings if at.lemma == drawn.lemma]
        return _unordered(read_tree(printed)) in found


def _is_barred(phrase: Instance) -> bool:
    weights = phrase.layout.phrase.weights
    inner = (at for _, at in phrase.fillings.values() if isinstance(at, Instance))
    barred = any(cost == inf and phrase.registers.truth(when) for when, cost in weights)
    return barred or any(map(_is_barred, inner))


def _unordered(tree: Tree) -> list[str]:
    arguments = (f"{name}{_unordered(inner)}" for name, inner in tree.arguments)
    return sorted([*tree.lemmas, *tree.tags, *arguments])
