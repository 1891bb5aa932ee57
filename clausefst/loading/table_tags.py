"""What the tags of a word table mean to a grammar: a word class, a cell, and perhaps facts."""

from typing import NamedTuple

from clausefst.memo import Memo
from clausefst.model.cells import is_verb_tag
from clausefst.model.compiled import Compiled
from clausefst.model.entries import Facts
from clausefst.model.slots import VERB
from clausefst.model.tags import NON_VERBS, split_bundle

_PARTS_OF_SPEECH = {
    "noun": "N",
    "name": "PROPN",
    "adjective": "ADJ",
    "adverb": "ADV",
    "pronoun": "PRO",
    "determiner": "DET",
    "article": "ART",
    "numeral": "NUM",
    "conjunction": "CONJ",
    "interjection": "INTJ",
    "modal": "AUX",
} | dict.fromkeys(("adposition", "preposition", "postposition"), "ADP")
# The dimensions that a word may have as facts: each tag, and the fact's name.
_INHERENT = (
    {"MASC": "masculine", "FEM": "feminine", "NEUT": "neuter"},
    {"ANIM": "animate", "INAN": "inanimate"},
    {"HUM": "human", "NHUM": "nonhuman"},
)


LEMMA_ALONE = -1  # in place of a cell, for a class that has only stems


class Meaning(NamedTuple):
    word_class: str
    cell: int
    facts: Facts


def table_cell(tags: str, compiled: Compiled) -> int | None:
    """Among those of the verbs."""
    inventory = compiled.inventory
    subject = "NOM" if inventory.subject is None else inventory.variables[inventory.subject].name
    return compiled.words.cells.of_table(tags, subject)


class TableTags:
    def __init__(self, compiled: Compiled) -> None:
        self._compiled = compiled
        self._meanings: Memo[str, list[Meaning]] = Memo(self._find)

    def meaning(self, tags: str, lemma: str) -> Meaning | None:
        """Of several classes that fit, one that lists the lemma goes first."""
        found = self._meanings[tags]
        for each in found if len(found) > 1 else ():
            word_class = self._compiled.classes[each.word_class]
            if lemma in word_class.rules.entries and not word_class.open:
                return each
        return found[0] if found else None

    def name(self, word_class: str, cell: int) -> str:
        """The tags that a table gives a cell."""
        cells = self._compiled.word_class(word_class).rules.cells
        if word_class == VERB:
            return cells.table_name(cell)
        own = () if cell == LEMMA_ALONE else cells.tags[cell]
        tags = [tag for tag in own if tag not in cells.implied]
        named = NON_VERBS.intersection(tags)
        return ";".join(tags if named else [self._part_of_speech(word_class), *tags])

    def why_none(self, tags: str) -> str:
        items = split_bundle(tags)
        ours = map(self._part_of_speech, self._compiled.classes)
        if NON_VERBS.difference(ours).intersection(items) and not any(map(is_verb_tag, items)):
            return "of another part of speech"
        return "whose tags are no cell of the grammar"

    def _part_of_speech(self, word_class: str) -> str:
        implied = self._compiled.classes[word_class].rules.cells.implied
        return _PARTS_OF_SPEECH.get(word_class) or min(implied, default=word_class.upper())

    def _find(self, tags: str) -> list[Meaning]:
        if (cell := table_cell(tags, self._compiled)) is not None:
            return [Meaning(VERB, cell, {})]
        items, classes = split_bundle(tags), self._compiled.classes

        def rank(name: str) -> tuple[bool, ...]:
            is_closed = classes[name].rules.shape_plan is None
            return name not in _PARTS_OF_SPEECH, is_closed, classes[name].open

        names = () if any(map(is_verb_tag, items)) else sorted(classes, key=rank)
        return list(filter(None, [self._in_class(name, items) for name in names]))

    def _in_class(self, name: str, items: list[str]) -> Meaning | None:
        cells, own = self._compiled.classes[name].rules.cells, self._part_of_speech(name)
        facts = {tag: self._facts(name, tag) for tag in items if tag not in cells.known}
        kept = [tag for tag in items if not facts.get(tag)]
        if own in kept:
            kept = [*(tag for tag in kept if tag != own or tag in cells.known), *cells.implied]
        elif cells.implied or not NON_VERBS.intersection(kept):
            return None
        cell = cells.of_table(";".join(kept))
        if not cells.public and own in items:
            cell = LEMMA_ALONE
        stated = {at: value for each in facts.values() for at, value in each.items()}
        return None if cell is None else Meaning(name, cell, stated)

    def _facts(self, word_class: str, tag: str) -> Facts:
        """MASC also denies a yes-or-no fact `feminine`."""
        words = self._compiled.classes[word_class].inventory.fact_words
        variables = self._compiled.classes[word_class].inventory.variables
        dimension = next((each for each in _INHERENT if tag in each), {})
        rivals = (words[at][0] for at in dimension.values() if at in words)
        facts = {at: 0 for at in rivals if variables[at].name in dimension.values()}
        stated = words.get(dimension.get(tag, "")) or words.get(tag.lower())
        return facts | dict([stated] if stated else [])
