"""Generation with the sentence network: from a bundle to the wordings of its walk, spelt."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from math import inf
from threading import RLock

from clausefst.engine.phrases.filled import Instance
from clausefst.engine.phrases.instances import BundleParts, Instances
from clausefst.engine.phrases.registers import Registers
from clausefst.engine.phrases.walk import Walk
from clausefst.errors import NoAnswer
from clausefst.lexicon.word_classes import WordClasses
from clausefst.lexicon.words import Word
from clausefst.model.bundles import TOO_LITTLE, UNSAYABLE, BundleReader
from clausefst.model.compiled import Compiled
from clausefst.model.filters import Filter
from clausefst.model.formula import bits
from clausefst.model.inventory import Frame
from clausefst.model.network import Network
from clausefst.model.rewriter import Rewriter
from clausefst.model.tags import Tags
from clausefst.model.trees import Tree, read_tree

MOST_WORDINGS = 1000


class Wording:
    """Generation, for the bundles that are no pronoun clauses."""

    def __init__(
        self, compiled: Compiled, network: Network, bundles: BundleReader, classes: WordClasses
    ) -> None:
        self.instances = Instances(network, bundles, classes)
        self._conditions = self.instances.conditions
        self.walk = Walk(network, self._conditions, classes)
        self.sounds = Rewriter(compiled.written.machine, compiled.alphabet)
        self.lock = RLock()  # the instances and the walk serve one bundle at a time
        self._acquire, self._release = self.lock.acquire, self.lock.release

    def answer(self, verb: Word, features: str, every: bool) -> tuple[list[str], bool]:
        """The preferred sentence or `every` one, and whether its words and frame are listed."""
        self._acquire()
        try:
            instance, sentences = self.closest(verb, features, every)
            return sentences, instance.known
        finally:
            self._release()

    def instance(self, verb: Word, features: str) -> Instance:
        """It lasts until the next bundle, so hold the `lock` while it is used."""
        return self.closest(verb, features, False)[0]

    def canonical(self, verb: Word, features: str) -> str:
        with self.lock:
            return self.instance(verb, features).text()

    def frame(self, verb: Word, features: str) -> Frame:
        with self.lock:
            return self.instances.frame(self.instance(verb, features))

    def tree(self, features: str) -> Tree:
        return self.instances.tree(features)

    def agreements(self, name: str, tree: Tree) -> list[Tags]:
        with self.lock:
            return self.instances.agreements(name, tree)

    def weight(self, name: str, tree: Tree) -> float:
        """Infinite for what cannot stand in an argument."""
        with self.lock, suppress(NoAnswer):
            return self.instances.weight(name, tree)
        return inf

    def has_phrasal_pronoun(self, features: str) -> bool:
        """Whether an argument has a pronoun that it takes only as the head of a phrase."""
        arguments = read_tree(features).arguments
        return any(self.instances.case_pronoun(*each) is None for each in arguments)

    def parts(self, tree: Tree) -> BundleParts:
        with self.lock:
            self._conditions.begin()
            return self.instances.parts(tree)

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
            with self.lock:
                self._conditions.begin()
                clause = self.instances.open_clause(verb, tree, chosen)
                frame = self.instances.frame(clause)
        except NoAnswer as error:
            if error.cause != UNSAYABLE:
                raise
            return
        is_wanted = fits(frame)
        registers, everything = clause.registers, range(len(chosen.masks))
        filled = {clause.layout.phrase.places[at].variable for at in clause.fillings}
        varying = [at for at in dict.fromkeys([*first, *everything]) if at not in filled]
        settled = _settled(registers, varying)
        while is_wanted:
            with self.lock:
                self._conditions.begin()
                if not next(settled, False):
                    return
                sentences = self._sentences(clause, every, not every)
                values = [1 if at in filled else registers.value(at) for at in everything]
                features = clause.text() if sentences else ""
            yield values, features, sentences

    def closest(self, verb: Word, features: str, every: bool) -> tuple[Instance, list[str]]:
        for brief in (not every, False):  # only a whole walk gives the same reason every time
            self._conditions.begin()
            self.walk.reason = ""
            for level in self.instances.clauses(verb, features):
                found = []
                for clause in level:
                    if sentences := self._sentences(clause, every, brief):
                        found.append((clause, sentences))
                if len(found) > 1 and len({said[0] for _, said in found}) > 1:
                    choices = " | ".join([f"{at.text()} ({said[0]})" for at, said in found[:12]])
                    raise NoAnswer(f"{TOO_LITTLE}; choose one of {choices}", TOO_LITTLE)
                if found:
                    return found[0]
        raise NoAnswer(f"{UNSAYABLE}: {self.walk.reason or 'no wording fits'}", UNSAYABLE)

    def _sentences(self, clause: Instance, every: bool, brief: bool) -> list[str]:
        found: dict[str, None] = {}
        walk, depth = self.walk, self._conditions.depth
        try:
            walk.begin(clause, brief, False, None, None)
            for _ in range(MOST_WORDINGS):
                if len(found) >= MOST_WORDINGS or not walk.advance():
                    break
                if every:
                    said = [at for at in self.sounds.ranked(walk.text()) if at]
                    found |= dict.fromkeys(said)
                elif first := self.sounds.first(walk.text()):
                    return [first]
                if not found:
                    walk.reason = walk.reason or "the sound rules reject it"
        except NoAnswer:  # too many steps
            if not found:
                raise
        finally:
            walk.stop()
            self._conditions.depth = depth
        return list(found)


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
