"""The clause or a phrase of one bundle, with what fills its places."""

from array import array

from clausefst.engine.phrases.layout import Layout, Link
from clausefst.engine.phrases.registers import Registers
from clausefst.lexicon.words import Word
from clausefst.model.trees import quoted

Filling = tuple[Link, "Word | Instance"]
_MOST_SPOKEN = 12


class Spoken:
    """A phrase's first wording, with its shown masks before and after."""

    def __init__(self, given: "array[int]", text: str, shown: "array[int]") -> None:
        self.given, self.text, self.shown = given, text, shown


class Instance:
    def __init__(
        self, layout: Layout, registers: Registers, fillings: dict[int, Filling], known: bool
    ) -> None:
        self.layout, self.registers, self.fillings = layout, registers, fillings
        self.known = known  # it has no guessed word, and its verb takes the frame
        self.root, self.agreement = layout.phrase.root, layout.phrase.agreement
        self.filled = self.pronouns = 0  # a bit for each place that a wording must say
        self.spoken: list[Spoken] = []
        self.shown: array[int]  # a phrase's masks, once it is complete

    def text(self) -> str:
        """As analysis would print it."""
        contents: list[str | None] = [None] * len(self.layout.links)
        for place, (_, filler) in self.fillings.items():
            contents[place] = quoted(filler.lemma) if isinstance(filler, Word) else filler.text()
        return self.layout.text(self.registers, contents)

    def link(self, place: int) -> Link:
        filling = self.fillings[place]
        return filling[0]

    def word(self, place: int) -> Word:
        word = self.fillings[place][1]
        assert isinstance(word, Word)
        return word

    def inner(self, place: int) -> "Instance":
        inner = self.fillings[place][1]
        assert isinstance(inner, Instance)
        return inner

    def remember(self, spoken: Spoken) -> None:
        if len(self.spoken) < _MOST_SPOKEN:
            self.spoken.append(spoken)

    def unsaid(self, lost: int) -> str:
        """The reason against a wording that leaves out the places with these bits."""
        phrase = self.layout.phrase
        name = next(place.name for at, place in enumerate(phrase.places) if lost >> at & 1)
        nameless = "the verb" if self.layout.is_clause else "a head"
        return f"no rule says {name or nameless} in this {phrase.name}"
