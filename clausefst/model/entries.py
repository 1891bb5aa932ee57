"""What the lexicon, a word table or a frames file states about a verb."""

from os.path import commonprefix
from typing import NamedTuple

from clausefst.model.inventory import Frame

Form = tuple[str, bool]  # the text, and whether it is only accepted
Forms = tuple[Form, ...]
Facts = dict[int, int]  # a fact's variable, and its value


class Entry(NamedTuple):
    frames: dict[Frame, Facts]
    facts: Facts
    forms: dict[str, Forms]
    cells: dict[int, Forms]
    weight: float = 0.0

    def over(self, model: "Entry") -> "Entry":
        """This entry, with the model's facts and forms wherever it states none."""
        return self._replace(
            facts=model.facts | self.facts,
            forms=model.forms | self.forms,
            cells=model.cells | self.cells,
        )

    def transferred(self, own_lemma: str, lemma: str) -> "Entry":
        """The same forms for a verb that begins differently. Raises ValueError if one cannot be."""
        shared = len(commonprefix([own_lemma[::-1], lemma[::-1]]))
        old, new = own_lemma[: len(own_lemma) - shared], lemma[: len(lemma) - shared]

        def moved(forms: Forms) -> Forms:
            for text, _ in forms:
                if not text.startswith(old):
                    raise ValueError(f"{text!r} does not begin with {old!r}, as {own_lemma} does")
            return tuple((new + text[len(old) :], accepted) for text, accepted in forms)

        return self._replace(
            forms={name: moved(forms) for name, forms in self.forms.items()},
            cells={cell: moved(forms) for cell, forms in self.cells.items()},
        )


class Clitic(NamedTuple):
    """A part of a lemma that is no part of its forms, and the facts that it signals."""

    before: str
    after: str
    facts: Facts


NO_ENTRY = Entry({}, {}, {}, {})


class Kinship(NamedTuple):
    """How a lemma leads to another verb: by its ending, its clitic or its head word."""

    families: dict[str, Entry]
    clitics: list[Clitic]
    multiword: str  # "first", "last" or nothing

    def split(self, lemma: str) -> tuple[str, str, str, Facts]:
        """The verb that inflects, between what its forms keep before and after it."""
        for before, after, facts in self.clitics:
            bare = lemma[len(before) : len(lemma) - len(after)]
            if bare and before + bare + after == lemma:
                return "", bare, "", facts
        if self.multiword == "first":
            head, space, rest = lemma.partition(" ")
            return "", head, space + rest, {}
        if self.multiword == "last":
            rest, space, head = lemma.rpartition(" ")
            return rest + space, head, "", {}
        return "", lemma, "", {}

    def inherited(self, lemma: str) -> Entry:
        """From the longest family that the lemma ends in. A compound leaves that to its head."""
        ends = len(lemma) if self.split(lemma)[1] == lemma else lemma.rfind(" ") + 1
        for start in range(ends if self.families else 0):
            if family := self.families.get(lemma[start:]):
                return family.transferred(lemma[start:], lemma)
        return NO_ENTRY
