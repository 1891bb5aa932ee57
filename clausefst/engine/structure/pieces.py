"""Tells what each text of a wording is: a word of the lexicon, a pronoun or a function word.

Of a fixed text the grammar says only under which rows it stands. The innermost that demands a tag
or an argument is taken for the reason why it is there.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from clausefst.engine.phrases.steps import Phrase, Step
from clausefst.engine.structure.clauses import VERB_ROLE
from clausefst.engine.structure.universal import PARTS, UniversalTags
from clausefst.engine.structure.values import Values, place_name, role
from clausefst.lexicon.word_classes import WordClasses
from clausefst.lexicon.words import Word
from clausefst.model import network as net
from clausefst.model.compiled import Compiled
from clausefst.model.slots import VERB
from clausefst.model.tags import PARTS_OF_SPEECH, Tags
from clausefst.text import TAIL, without_marks

_GENDERS = {"masculine": "MASC", "feminine": "FEM", "neuter": "NEUT"}
_LISTED = ("ADP", "CCONJ", "DET", "PRON", "AUX", "ADV", "NOUN", "ADJ")
_CORE_CASES = ("NOM", "ACC", "DAT", "GEN", "ERG", "ABS")
_CONCORD, _OF_VERBS = ("Case", "Number", "Gender"), ("Mood", "Tense", "Aspect", "Voice")
# The part of speech of a function word, by the feature that it shows or the argument that it marks.
_SHOWING = {"Definite": "DET", "PronType": "DET", "Polarity": "PART", "Degree": "ADV"}
_MARKERS = {"AND": "CCONJ", "OR": "CCONJ", "MOD": "PART"}


@dataclass
class Piece:
    marked: str  # its text before the sound rules
    space: bool
    phrase: Phrase
    text: str = ""  # the same without marks
    role: str = ""
    is_host: bool = False  # a word of the lexicon or an auxiliary, which takes affixes
    lemma: str = ""
    upos: str = ""
    tags: list[str] = field(default_factory=list)
    features: dict[str, str] = field(default_factory=dict)  # UD's, besides those of its tags
    owner: int = -1  # the place whose pronoun it is
    shown: list[str] = field(default_factory=list)  # the tags that it gives a word as its affix


class Pieces:
    """It serves one wording at a time."""

    def __init__(
        self, compiled: Compiled, network: net.Network, classes: WordClasses, tags: UniversalTags
    ) -> None:
        self._compiled, self._network, self._classes, self._tags = compiled, network, classes, tags
        self._dimensions, self._values = tags.dimensions, Values(compiled, network)
        parts = {name: PARTS.get(name, "") for name in compiled.classes}
        self._by_part = [(at, name) for at in _LISTED for name in parts if parts[name] == at]

    def of(self, steps: list[Step], tail: str) -> Iterator[Piece]:
        self._cells: dict[tuple[Phrase, int], int] = {}  # of the words that are said
        for step in steps:
            if step.kind == net.WORD:
                _, terminal, place, _ = self._network.record(step.node)
                self._cells[step.phrase, place] = self._network.terminals[terminal].cell
        for step in steps:
            if step.text and (tail or step.text != TAIL):
                yield self._piece(step, tail)

    def listed_part(self, text: str) -> str:
        """The part of speech of a text that is also a listed lemma; closed classes come first."""
        return next((at for at, name in self._by_part if self._classes.listed(name, text)), "")

    def particle(self, text: str) -> str:
        """The same for the part of a verb that does not inflect."""
        return part if (part := self.listed_part(text)) in ("NOUN", "ADJ") else "ADP"

    def _piece(self, step: Step, tail: str) -> Piece:
        _, _, second, third = self._network.record(step.node)
        marked, space = (tail[1:], True) if step.text == TAIL else (step.text, step.space)
        piece = Piece(marked, space, step.phrase, without_marks(marked), role(step.phrase))
        if step.kind == net.WORD:
            self._word(piece, second)
            piece.is_host = True
        elif step.kind == net.TAIL or step.text == TAIL:
            piece.role, piece.is_host, piece.lemma = VERB_ROLE, True, piece.text
            piece.upos = self.particle(piece.text)
        elif second:
            piece.lemma, piece.upos = self._network.auxiliaries[second - 1], "AUX"
            piece.role, piece.is_host = piece.role or VERB_ROLE, True
            piece.tags = self._own(self._compiled.words.cells.tags[third])
        else:
            if step.owner >= 0:
                self._pronoun(piece, step.owner)
            else:
                self._function_word(piece, step)
            piece.shown = self._shown(step, piece)
        return piece

    def _word(self, piece: Piece, place: int) -> None:
        phrase, word = piece.phrase, piece.phrase.instance.word(place)
        cell, facts = self._cell(phrase, place), self._facts(word)
        piece.role, piece.lemma, piece.tags = role(phrase, place), word.lemma, self._own(cell)
        hints = [word.word_class, *cell, *piece.role.split(".")[::-1]]
        if word.word_class == VERB:  # a grammar of single words has them all as verbs
            is_single = self._compiled.inventory.subject is None
            hints = [*cell, *(self._values.settled(phrase) if is_single else ()), VERB]
        piece.upos = next((PARTS[hint] for hint in hints if hint in PARTS), "X")
        is_head = not phrase.instance.layout.phrase.places[place].name
        if is_head and piece.upos in ("NOUN", "PROPN") and phrase.caller is not None:
            self._add(piece, self._concord(phrase), _CONCORD)
        elif piece.upos in ("ADJ", "DET") and not all(map(self._dimensions, cell)):
            self._agree(piece)
        rows = self._tags.of_names([word.word_class, *facts])
        for row in filter(None, [*rows, self._tags.of_text(word.lemma)]):
            piece.upos = row.upos or piece.upos
            piece.features |= row.features

    def _cell(self, phrase: Phrase, place: int) -> Tags:
        cells = self._compiled.word_class(phrase.instance.word(place).word_class).rules.cells
        cell = self._cells.get((phrase, place))
        return () if cell is None or not cells.tags else cells.tags[cell]

    def _own(self, cell: Tags) -> list[str]:
        """Without its part of speech, and the tags that serve only the rules."""
        known = self._compiled.inventory.glossary.tags
        tags = (tag for tag in cell if "." in tag or tag not in PARTS_OF_SPEECH)
        return [tag for tag in tags if tag in known or "(" in tag or self._dimensions(tag)]

    def _facts(self, word: Word) -> list[str]:
        inventory = self._compiled.word_class(word.word_class).inventory
        values = dict(enumerate(word.fact_values, inventory.bundle_size))
        return [
            name for name, (at, value) in inventory.fact_words.items() if values.get(at) == value
        ]

    def _concord(self, phrase: Phrase) -> list[str]:
        """The tags of the noun phrase that a word stands in, beginning with those of its head."""
        while phrase.instance.agreement < 0 and phrase.caller and phrase.caller.phrase.caller:
            phrase = phrase.caller.phrase
        places, tags = phrase.instance.layout.phrase.places, self._values.settled(phrase)
        for place, (_, word) in phrase.instance.fillings.items():
            if isinstance(word, Word) and not places[place].name:
                genders = [_GENDERS[fact] for fact in self._facts(word) if fact in _GENDERS]
                tags = [*self._cell(phrase, place), *tags, *genders]
        return tags

    def _agree(self, piece: Piece) -> None:
        """Only where nouns have a gender is it likely that their modifiers agree."""
        concord = self._concord(piece.phrase)
        if any("Gender" in self._dimensions(tag) for tag in concord):
            self._add(piece, concord, _CONCORD)

    def _add(self, piece: Piece, tags: list[str], wanted: Tags) -> None:
        """Those that give it one of these features, which it lacks so far."""
        had = {name for tag in piece.tags for name in self._dimensions(tag)}
        for tag in tags:
            if not had.issuperset(set(own := self._dimensions(tag)).intersection(wanted)):
                piece.tags.append(tag)
                had.update(own)

    def _pronoun(self, piece: Piece, place: int) -> None:
        phrase, name = piece.phrase, place_name(piece.phrase, place)
        variable = phrase.instance.layout.phrase.places[place].variable
        piece.owner, piece.role = place, role(phrase, place)
        piece.upos, piece.tags = "PRON", list(self._values.tags(phrase, variable))
        piece.features = {"PronType": "Prs"}
        if name == "PSS" or (phrase.caller is None and name in _CORE_CASES):
            piece.tags.append(name)
        elif not name:
            self._add(piece, self._values.settled(phrase), ("Case",))

    def _shown(self, step: Step, piece: Piece) -> list[str]:
        places = step.phrase.instance.layout.phrase.places
        if step.owner < 0 or places[step.owner].variable == self._values.subject(step.phrase):
            return self._values.tested(step)
        name = place_name(step.phrase, step.owner)
        tags = self._values.tags(step.phrase, places[step.owner].variable)
        return [f"{name}({','.join(tags)})"] if name else piece.tags

    def _function_word(self, piece: Piece, step: Step) -> None:
        phrase, is_clause = step.phrase, step.phrase.caller is None
        for tags, places, named in self._values.demands(step):
            parts = {_SHOWING.get(name): tag for tag in tags for name in self._dimensions(tag)}
            if unsaid := [at for at in named if at and (phrase, at) not in self._cells]:
                self._word(piece, unsaid[0])  # the rules say that word in their own way
            elif upos := next(filter(None, parts), ""):
                piece.upos, piece.tags = upos, [parts[upos]]
            elif places and (is_clause or self.listed_part(piece.text) in ("ADP", "CCONJ")):
                piece.role = role(phrase, places[0])
                piece.upos = _MARKERS.get(place_name(phrase, places[0]), "ADP")
            elif marks := [at for at in places if place_name(phrase, at) in _MARKERS]:
                piece.role = role(phrase, marks[0])
                piece.upos = _MARKERS[place_name(phrase, marks[0])]
            elif tags and is_clause:
                is_verbal = any(name in _OF_VERBS for at in tags for name in self._dimensions(at))
                piece.upos, piece.tags = "AUX" if is_verbal else "PART", tags
            if piece.upos:
                break
        if is_clause and not piece.space and (phrase, 0) not in self._cells and step.count:
            piece.upos, piece.lemma = "AUX", phrase.instance.word(0).lemma  # a copula as a suffix
            piece.role, piece.tags = VERB_ROLE, []
        elif not is_clause and piece.upos in ("", "DET") and phrase.instance.agreement >= 0:
            piece.upos = "DET"
            self._add(piece, self._values.settled(phrase), ("Definite", "PronType"))
            self._agree(piece)
