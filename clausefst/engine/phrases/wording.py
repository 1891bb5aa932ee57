"""Walks the sentence network with the values of one bundle, and spells what it finds."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import islice
from operator import or_
from threading import RLock

from clausefst.engine.phrases.instances import BundleParts, Instance, Instances
from clausefst.engine.phrases.layout import Layout
from clausefst.engine.phrases.registers import Registers
from clausefst.errors import NoAnswer
from clausefst.lexicon.word_classes import WordClasses
from clausefst.lexicon.words import Word
from clausefst.memo import Memo
from clausefst.model import network as net
from clausefst.model.bundles import TOO_LITTLE, UNSAYABLE, BundleReader
from clausefst.model.compiled import Compiled
from clausefst.model.filters import Filter
from clausefst.model.formula import bits
from clausefst.model.inventory import Frame
from clausefst.model.rewriter import Rewriter
from clausefst.model.trees import Tree, read_tree

MOST_WORDINGS = 1000
_STEP = 80  # the effort of a node, against that of a condition

# Text before the sound rules. Then a bit for each place that it says, above those for each whose
# lemma chose a row, and above those for each whose pronoun a row tested.
Said = tuple[str, int]


class Wording:
    """Generation, for the bundles that are no pronoun clauses."""

    def __init__(
        self, compiled: Compiled, network: net.Network, bundles: BundleReader, classes: WordClasses
    ) -> None:
        self._network, self._nodes, self._rows = network, network.nodes, network.rows
        self._instances = Instances(network, bundles, classes)
        self._conditions = self._instances.conditions
        self._classes = classes
        self._sounds = Rewriter(compiled.written.machine, compiled.alphabet)
        self._named: Memo[tuple[Layout, int, bool], int] = Memo(self._find_named)
        self._parts: Memo[int, list[int]] = Memo(self._find_parts)
        self._lock = RLock()
        self._tail = ""
        self._gaps: list[str] = []
        self._accepting = False  # tracing takes the wordings that are only understood too

    def answer(self, verb: Word, features: str, every: bool) -> tuple[list[str], bool]:
        """The preferred sentence or `every` one, and whether its words and frame are listed."""
        instance, sentences = self._closest(verb, features, every)
        return sentences, instance.known

    def instance(self, verb: Word, features: str) -> Instance:
        return self._closest(verb, features, False)[0]

    def has_phrasal_pronoun(self, features: str) -> bool:
        """Whether an argument has a pronoun that it takes only as the head of a phrase."""
        arguments = read_tree(features).arguments
        return any(self._instances.case_pronoun(*each) is None for each in arguments)

    def parts(self, tree: Tree) -> BundleParts:
        with self._lock:
            self._conditions.begin()
            return self._instances.parts(tree)

    def vary(
        self,
        verb: Word,
        tree: Tree,
        chosen: Filter,
        first: Sequence[int],
        fits: Callable[[Frame], bool],
        every: bool,
    ) -> Iterator[tuple[list[int], str, list[str]]]:
        """The values, the bundle and the sentences of each clause that has these parts.

        The `first` variables vary slowest. `fits` judges the frame, with its understood case.
        """
        try:
            with self._lock:
                self._conditions.begin()
                clause = self._instances.open_clause(verb, tree, chosen)
        except NoAnswer as error:
            if error.cause != UNSAYABLE:
                raise
            return
        is_wanted = fits(clause.frame)
        registers, everything = clause.registers, range(len(chosen.masks))
        filled = {clause.layout.phrase.places[at].variable for at in clause.fillings}
        varying = [at for at in dict.fromkeys([*first, *everything]) if at not in filled]
        settled = _settled(registers, varying)
        while is_wanted:
            with self._lock:
                self._conditions.begin()
                self._gaps = []
                if not next(settled, False):
                    return
                sentences = self._sentences(clause, every)
                values = [1 if at in filled else registers.value(at) for at in everything]
                features = clause.text() if sentences else ""
            yield values, features, sentences

    def _closest(self, verb: Word, features: str, every: bool) -> tuple[Instance, list[str]]:
        with self._lock:
            self._conditions.begin()
            self._gaps = []
            for level in self._instances.clauses(verb, read_tree(features)):
                found = [(at, said) for at in level if (said := self._sentences(at, every))]
                if len({sentences[0] for _, sentences in found}) > 1:
                    choices = " | ".join(f"{at.text()} ({said[0]})" for at, said in found[:12])
                    raise NoAnswer(f"{TOO_LITTLE}; choose one of {choices}", TOO_LITTLE)
                if found:
                    return found[0]
            reason = self._gaps[0] if self._gaps else "no wording fits"
            raise NoAnswer(f"{UNSAYABLE}: {reason}", UNSAYABLE)

    def _sentences(self, clause: Instance, every: bool) -> list[str]:
        found: dict[str, None] = {}
        mark, depth = clause.registers.mark, self._conditions.depth
        try:
            for text in islice(self._whole(clause), MOST_WORDINGS):
                spellings = self._sounds.ranked(text) if every else [self._sounds.first(text)]
                if said := [sentence for sentence in spellings if sentence]:
                    found |= dict.fromkeys(said)
                    if not every or len(found) >= MOST_WORDINGS:
                        break
                else:
                    self._gaps.append("the sound rules reject it")
        except NoAnswer:  # too many steps
            if not found:
                raise
        clause.registers.undo(mark)
        self._conditions.depth = depth
        return list(found)

    def _whole(self, instance: Instance) -> Iterator[str]:
        """The wordings that lose no word. The registers hold each one's values while it is used."""
        places, registers = instance.layout.phrase.places, instance.registers
        pronouns = [
            at
            for at, place in enumerate(places)
            if place.on_request and at not in instance.fillings and registers.value(place.variable)
        ]
        for text, said in self._say(instance.layout.phrase.root, instance):
            shown = said | said >> len(places)
            lost = [at for at in instance.fillings if not shown >> at & 1]
            lost += [at for at in pronouns if not said >> at + 2 * len(places) & 1]
            mark = registers.mark
            if lost:
                name = places[lost[0]].name or (
                    "the verb" if instance.layout.is_clause else "a head"
                )
                self._lose(f"no rule says {name} in this {instance.layout.phrase.name}", instance)
            elif text and _can_hold(registers, instance.layout.phrase.agreement):
                yield text
            registers.undo(mark)

    def _find_named(self, key: tuple[Layout, int, bool]) -> int:
        """The places whose pronoun a guard tests, or whose lemma it names if it is `demanded`."""
        (layout, condition, demanded), places = key, key[0].phrase.places
        at = condition * net.CONDITION_SIZE
        kind, first, second = self._network.conditions[at : at + 3].tolist()
        if kind in (net.ALL, net.ANY):
            parts = (part for part in self._network.parts[first:second] if part < condition)
            demanded &= kind == net.ALL
            return reduce(or_, (self._named[layout, part, demanded] for part in parts), 0)
        found = 0
        for number, place in enumerate(places):
            if demanded and kind == net.AMONG and place.lemma == first and not second & 1:
                found |= 1 << number + len(places)
            if place.variable == first:
                found |= 1 << number + 2 * len(places)
        return found

    def _find_parts(self, node: int) -> list[int]:
        """A run of pairs of one kind, as one sequence."""
        at = node * net.NODE_SIZE
        kind, first, second = self._nodes[at : at + net.THIRD].tolist()
        goes_on = second < node and self._nodes[second * net.NODE_SIZE] == kind
        return [first, *self._parts[second]] if goes_on else [first, second]

    def _lose(self, reason: str, instance: Instance) -> None:
        self._gaps.append(reason)

    def _say(self, node: int, instance: Instance) -> Iterator[Said]:
        at, registers = node * net.NODE_SIZE, instance.registers
        kind, first = self._nodes[at], self._nodes[at + net.FIRST]
        second, mark = self._nodes[at + net.SECOND], registers.mark
        self._conditions.enter(_STEP)
        if kind == net.ROWS:
            for row in range(first * net.ROW_SIZE, second * net.ROW_SIZE, net.ROW_SIZE):
                if not registers.may_hold(self._rows[row + net.GUARD]):
                    continue
                guard, body, accepted = self._rows[row : row + net.ROW_SIZE].tolist()
                if (self._accepting or not accepted) and registers.assume(guard):
                    named = self._named[instance.layout, guard, True]
                    for text, said in self._say(body, instance):
                        yield text, said | named
                registers.undo(mark)
        elif kind == net.TEXT:
            yield self._network.texts[self._network.terminals[first].cell], 0
        elif kind == net.EMPTY:
            yield "", 0
        elif kind in (net.SPACED, net.JOINED):
            yield from self._sequence(self._parts[node], " " * (kind == net.SPACED), instance)
        elif kind == net.SCRAMBLED:
            bodies = [self._rows[row * net.ROW_SIZE + net.BODY] for row in range(first, second)]
            yield from self._sequence(bodies, " ", instance)
        elif kind == net.WORD:
            yield from self._word(first, second, instance)
        elif kind == net.PHRASE:
            yield from self._phrase(second, instance)
        elif kind == net.TAIL:
            yield self._tail, 0
        elif kind == net.FRONT and registers.masks[second] == 1:
            registers.set(second, 2)
            yield from (said for said in self._say(first, instance) if said[0])
        elif kind == net.GAP:
            self._gaps.append(self._network.texts[first])
        registers.undo(mark)
        self._conditions.depth -= 1

    def _sequence(self, nodes: list[int], space: str, instance: Instance) -> Iterator[Said]:
        places = (1 << len(instance.layout.links)) - 1
        begun, sofar = [self._say(nodes[0], instance)], [("", 0)]
        while begun:
            if (part := next(begun[-1], None)) is None:
                del begun[-1], sofar[-1]
            elif not part[1] & sofar[-1][1] & places:
                one, other = sofar[-1][0], part[0]
                whole = (
                    one + space + other if one and other else one + other,
                    part[1] | sofar[-1][1],
                )
                if len(begun) == len(nodes):
                    yield whole
                else:
                    begun.append(self._say(nodes[len(begun)], instance))
                    sofar.append(whole)

    def _word(self, terminal: int, place: int, instance: Instance) -> Iterator[Said]:
        slot, registers = self._network.terminals[terminal], instance.registers
        word, mark = instance.fillings[place][1], registers.mark
        assert isinstance(word, Word)
        forms = list(word.accepted.get(slot.cell, ())) if self._accepting else []
        doublet = 0
        while (form := word.form(slot.cell, doublet)) is not None:
            forms.insert(doublet, form)
            doublet += 1
        for form in forms:
            head, tail = slot.split(form)
            if instance.layout.is_clause and not place:
                self._tail = tail[1:]
                registers.narrow(self._network.has_tail, 2 if tail else 1)
            yield head, 1 << place
            registers.undo(mark)
        if not forms:
            cell = self._classes.cell_name(word.word_class, slot.cell)
            self._gaps.append(f"{word.lemma} has no form [{cell}]")

    def _phrase(self, place: int, instance: Instance) -> Iterator[Said]:
        (link, inner), registers = instance.fillings[place], instance.registers
        assert isinstance(inner, Instance)
        mark, inner_mark = registers.mark, inner.registers.mark
        if link.pass_down(registers, inner.registers) and inner.registers.propagate():
            for text in self._whole(inner):
                if link.take_phrase(registers, inner.layout.shown(inner.registers)):
                    yield text, 1 << place
                registers.undo(mark)
        inner.registers.undo(inner_mark)


def _can_hold(registers: Registers, agreement: int) -> bool:
    """If so, it leaves only the agreements that can, since an outer phrase picks among them."""
    if not registers.propagate():
        return False
    mark, possible = registers.mark, 0
    for value in bits(registers.masks[agreement] if agreement >= 0 else 1):
        if (agreement < 0 or registers.narrow(agreement, 1 << value)) and registers.satisfiable():
            possible |= 1 << value
        registers.undo(mark)
    return bool(possible) and (agreement < 0 or registers.narrow(agreement, possible))


def _settled(registers: Registers, variables: list[int]) -> Iterator[bool]:
    """Pauses at each choice of their values that the requirements leave open."""
    if not variables:
        yield True
        return
    mark = registers.mark
    for value in bits(registers.masks[variables[0]]):
        if registers.narrow(variables[0], 1 << value) and registers.propagate():
            yield from _settled(registers, variables[1:])
        registers.undo(mark)
