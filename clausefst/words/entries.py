"""What the lexicon, a word table or a frames file states about a verb."""

from os.path import commonprefix
from typing import NamedTuple

from clausefst.features.inventory import Frame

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


def family_of(lemma: str, families: dict[str, Entry]) -> Entry:
    """What a verb inherits from the longest family that it ends in."""
    for start in range(len(lemma) if families else 0):
        if family := families.get(lemma[start:]):
            return family.transferred(lemma[start:], lemma)
    return NO_ENTRY
