"""Finds the wording that a sentence has, and words another bundle like it."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar

from clausefst.engine.analysis.punctuation import AFTER, FINAL_MARKS
from clausefst.engine.phrases.filled import Instance
from clausefst.engine.phrases.matcher import Letters, Matcher
from clausefst.engine.phrases.steps import Step
from clausefst.engine.phrases.style import Style
from clausefst.engine.phrases.wording import Wording
from clausefst.errors import NoAnswer
from clausefst.lexicon.words import Word
from clausefst.memo import Memo
from clausefst.model.bundles import UNSAYABLE
from clausefst.model.compiled import Compiled
from clausefst.model.formula import bits
from clausefst.model.network import FIXED, MOST_VALUES, NEVER, NODE_SIZE, SILENT, Network
from clausefst.model.schema import MARKED
from clausefst.model.slots import VERB
from clausefst.model.trees import Tree, written
from clausefst.text import TAIL

T = TypeVar("T")
QUESTION = frozenset(MARKED["DECL"])
_ANY_COST = 1 << 30


class Untraced(NoAnswer):
    def __init__(self, text: str) -> None:
        super().__init__(f"the words of {text!r} cannot be traced to the rules", "untraced")


class Worded(NamedTuple):
    text: str
    known: bool  # its words and its frame are listed
    listed: bool  # the words of its phrases are
    readable: bool  # no weight of it is `never`


class Rewording:
    def __init__(self, compiled: Compiled, network: Network, wording: Wording) -> None:
        self.network, self.wording, self.letters = network, wording, Letters(compiled)
        self._instances, self._walk = wording.instances, wording.walk
        self._typed = Matcher(compiled, compiled.analysis_sounds, self.letters)
        self._written = Matcher(compiled, compiled.written, self.letters)
        self._continues: Memo[int, int] = Memo(self._find_continuing)
        places = [place.variable for place in network.phrases[0].places]
        subject = compiled.inventory.subject
        self.subject = -1 if subject is None else places.index(subject)

    def traced(
        self, verb: Word, features: str, text: str, use: Callable[[list[Step]], T], typed: bool
    ) -> T | None:
        """What `use` makes of the steps that word a bundle as this text; None if none do.

        The text is `typed` by someone, or else generated.
        """
        matcher, walk = self._typed if typed else self._written, self._walk
        with self.wording.lock, suppress(NoAnswer):
            self._instances.conditions.begin()
            matcher.begin(text)
            for level in self._instances.clauses(verb, features):
                for clause in level:
                    try:
                        walk.begin(clause, False, True, matcher, None)
                        if walk.advance():
                            return use(walk.steps())
                    finally:
                        walk.stop()
        return None

    def read(
        self, verb: Word, features: str, text: str, use: Callable[[list[Step]], T]
    ) -> tuple[T, bool]:
        """The same for a reading, and whether only its question mark makes the text a question."""
        if (found := self.traced(verb, features, text, use, True)) is not None:
            return found, False
        statement = written(unasked(self.wording.tree(features)))
        if (found := self.traced(verb, statement, text, use, True)) is not None:
            return found, True
        raise Untraced(text)

    def style(self, steps: list[Step]) -> tuple[Style, str]:
        """For `traced`. With it comes the text, as the grammar would spell those words."""
        return Style(self.network, steps, self.subject, self._continues), self._spelt() or ""

    def keep_unusual(self, verb: Word, features: str, style: Style) -> None:
        """Makes the style of a bundle forget the choices that only follow from that bundle."""
        with self.wording.lock, suppress(NoAnswer):
            clause = self.wording.instance(verb, features)
            try:
                self._walk.begin(clause, False, False, None, None)
                if self._walk.advance():
                    style.forget(self._walk.steps())
            finally:
                self._walk.stop()

    def like(self, verb: Word, features: str, style: Style, every: bool) -> list[Worded]:
        """The wording that is closest to a style; one for `every` thing that a bundle may mean."""
        found: list[Worded] = []
        with self.wording.lock:
            self._instances.conditions.begin()
            self._walk.reason = ""
            for level in self._instances.clauses(verb, features):
                for clause in level:
                    if worded := self._closest(clause, style, 1) or self._least(clause, style):
                        found.append(worded)
                        if not every:
                            break
                if found:
                    return found
            raise NoAnswer(f"{UNSAYABLE}: {self._walk.reason or 'no wording fits'}", UNSAYABLE)

    def _least(self, clause: Instance, style: Style) -> Worded | None:
        """What is only understood cannot make a bundle sayable."""
        self._walk.reason = ""
        plain = self._closest(clause, None, 1)
        return plain and (self._closest(clause, style, _ANY_COST) or plain)

    def _closest(self, clause: Instance, style: Style | None, bound: int) -> Worded | None:
        """Of those that cost less than the bound, by branch and bound."""
        walk, best = self._walk, None
        try:
            walk.begin(clause, False, style is not None, None, style)
            walk.bound = bound
            while walk.bound and walk.advance():
                if text := self._spelt():
                    listed = clause.known or _has_listed_words(clause)
                    best = Worded(text, clause.known, listed, _is_readable(clause))
                    walk.bound = walk.cost
        except NoAnswer:  # too many steps
            if best is None and style is None:
                raise
            self._instances.conditions.begin()
        finally:
            walk.stop()
        return best

    def _find_continuing(self, node: int) -> int:
        """As `Style` has it: by whether a letter can begin what the node says."""
        network = self.network
        masks = network.beginnings[node * network.width : (node + 1) * network.width]
        terminals = (n * MOST_VALUES + at for n, mask in enumerate(masks) for at in bits(mask))
        slots, marks = [network.terminals[at] for at in terminals], f" {FINAL_MARKS}{AFTER}"
        if slots and all(
            at.word_class == FIXED and network.texts[at.cell][0] in marks for at in slots
        ):
            return 0
        is_sure = network.nodes[node * NODE_SIZE + SILENT] == NEVER
        return 1 if is_sure or any(slot.word_class == VERB for slot in slots) else -1

    def _spelt(self) -> str | None:
        text = self.wording.sounds.first(self._walk.text())
        return text and text.replace(TAIL, self._walk.tail)


def unasked(bundle: Tree) -> Tree:
    return bundle._replace(tags=[tag for tag in bundle.tags if tag not in QUESTION])


def _has_listed_words(clause: Instance) -> bool:
    return all(inner.known for _, inner in clause.fillings.values() if isinstance(inner, Instance))


def _is_readable(instance: Instance) -> bool:
    for _, inner in instance.fillings.values():
        if isinstance(inner, Instance) and not _is_readable(inner):
            return False
    return instance.registers.may_hold(instance.layout.phrase.readable)
