"""Words as the engine sees them, and the listed ones in flat arrays."""

from array import array
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from clausefst.lexicon.valency import FactValues, FrameRules, Use, Valency
from clausefst.model.inventory import Frame
from clausefst.model.slots import VERB

ByCell = dict[int, tuple[str, ...]]  # forms, preferred first
_GUESSED, _ACCEPTED = 1, 2  # the low bits of a form's key; the rest is its cell
_VALENCY, _CLASS, _DEFAULTED, _FIRST_FORM, _FIELDS = range(5)  # a word's record


class Word:
    """Its forms are given, or stay in its lexicon until they are asked for."""

    def __init__(
        self,
        lemma: str,
        valency: Valency,
        forms: ByCell | None = None,
        accepted: ByCell | None = None,
        word_class: str = VERB,
    ) -> None:
        self.lemma = lemma
        self.word_class = word_class
        self.valency = valency
        self.weight = 0.0
        self.rank = 0  # breaks ties between readings
        self.listed = False
        self.defaulted = False  # its clauses depend on facts, and nobody stated any
        self._lexicon: Lexicon | None = None
        self._forms, self._accepted = forms, accepted or {}
        self._guessed: frozenset[int] = frozenset()

    @property
    def forms(self) -> ByCell:
        self._unpack()
        return self._forms or {}

    @property
    def accepted(self) -> ByCell:
        """The forms that are understood, but never produced."""
        self._unpack()
        return self._accepted

    @property
    def guessed(self) -> frozenset[int]:
        """The cells that a learned model filled."""
        self._unpack()
        return self._guessed

    @property
    def fact_values(self) -> FactValues:
        return self.valency.fact_values

    @property
    def frames(self) -> tuple[Frame, ...]:
        return tuple([use.frame for use in self.valency.uses])

    def takes(self, frame: Frame) -> bool:
        return self.valency.takes(frame)

    def facts_in(self, frame: Frame) -> FactValues:
        return self.valency.facts_in(frame)

    def form(self, cell: int, doublet: int) -> str | None:
        if self._lexicon is not None:
            return self._lexicon.form(self.rank, cell, doublet)
        forms = self._forms.get(cell, ()) if self._forms else ()
        return forms[doublet] if doublet < len(forms) else None

    def sure_forms(self) -> ByCell:
        return {cell: forms for cell, forms in self.forms.items() if cell not in self.guessed}

    def with_forms(self, forms: ByCell, guessed: Iterable[int] = ()) -> "Word":
        word = Word(self.lemma, self.valency, forms, self.accepted, self.word_class)
        word.weight, word.listed, word.defaulted = self.weight, self.listed, self.defaulted
        word._guessed = frozenset(guessed)
        return word

    def is_cited_as(self, spelling: str) -> bool:
        """Whether the cell that has the lemma has this spelling too."""
        cell = min([cell for cell, forms in self.forms.items() if self.lemma in forms], default=-1)
        return spelling in self.forms.get(cell, ()) + self.accepted.get(cell, ())

    def with_homograph(self, other: "Word") -> "Word":
        """Another word of the same spelling adds its frames, and its forms as doublets."""
        sure = _joined(self.sure_forms(), other.sure_forms())
        guessed = (self.guessed | other.guessed).difference(sure)
        word = self.with_forms(other.forms | self.forms | sure, guessed)
        word._accepted = _joined(self.accepted, other.accepted)
        own = list(map(set, self.frames))
        more = tuple([use for use in other.valency.uses if set(use.frame) not in own])
        word.valency = Valency(self.valency.rules, self.fact_values, self.valency.uses + more)
        return word

    def _unpack(self) -> None:
        if self._forms is None and self._lexicon is not None:
            forms, self._accepted, self._guessed = self._lexicon.paradigm(self.rank)
            self._forms = forms


def _joined(first: ByCell, second: ByCell) -> ByCell:
    return first | {
        cell: tuple(dict.fromkeys(first.get(cell, ()) + forms)) for cell, forms in second.items()
    }


class PackedWords(NamedTuple):
    lemmas: str  # a line each
    records: "array[int]"
    weights: "array[float]"
    valencies: "array[int]"  # fact values, a count of uses, and each one's frame, rank and values
    frames: tuple[Frame, ...]
    fact_rows: tuple[FactValues, ...]
    classes: tuple[str, ...]
    form_keys: "array[int]"  # sorted within each word
    form_offsets: "array[int]"
    form_text: bytes


def pack_words(words: Iterable[Word]) -> PackedWords:
    lemmas, records, weights, valencies = [], array("i"), array("d"), array("i")
    keys, offsets, text = array("i"), array("i", [0]), bytearray()
    frames: dict[Frame, int] = {}
    fact_rows: dict[FactValues, int] = {}
    classes: dict[str, int] = {}
    places: dict[tuple[int, ...], int] = {}
    for word in words:
        valency = [fact_rows.setdefault(word.fact_values, len(fact_rows)), len(word.valency.uses)]
        for use in word.valency.uses:
            valency += [frames.setdefault(use.frame, len(frames)), use.rank]
            valency.append(fact_rows.setdefault(use.fact_values, len(fact_rows)))
        place = places.setdefault(tuple(valency), len(valencies))
        if place == len(valencies):
            valencies.extend(valency)
        word_class = classes.setdefault(word.word_class, len(classes))
        records.extend([place, word_class, word.defaulted, len(keys)])
        lemmas.append(word.lemma + "\n")
        weights.append(word.weight)
        guessed = word.guessed
        cells = {cell << 2 | _GUESSED * (cell in guessed): at for cell, at in word.forms.items()}
        cells |= {cell << 2 | _ACCEPTED: forms for cell, forms in word.accepted.items()}
        for key in sorted(cells):
            for form in cells[key]:
                text += form.encode()
                keys.append(key)
                offsets.append(len(text))
    records.extend([0, 0, 0, len(keys)])
    return PackedWords(
        lemmas="".join(lemmas),
        records=records,
        weights=weights,
        valencies=valencies,
        frames=tuple(frames),
        fact_rows=tuple(fact_rows),
        classes=tuple(classes),
        form_keys=keys,
        form_offsets=offsets,
        form_text=bytes(text),
    )


class Lexicon:
    """The listed words, by number."""

    def __init__(self, packed: PackedWords, rules: FrameRules) -> None:
        self.lemmas = packed.lemmas.split("\n")[:-1]
        self._packed = packed
        self._rules = rules
        self._records, self._weights = packed.records, packed.weights
        self._keys, self._offsets = packed.form_keys, packed.form_offsets
        self._text = packed.form_text
        self._valencies: dict[int, Valency] = {}

    def __len__(self) -> int:
        return len(self.lemmas)

    def __iter__(self) -> Iterator[Word]:
        return map(self.word, range(len(self.lemmas)))

    def word(self, number: int) -> Word:
        record = number * _FIELDS
        word_class = self._packed.classes[self._records[record + _CLASS]]
        valency = self._valency(self._records[record + _VALENCY])
        word = Word(self.lemmas[number], valency, None, None, word_class)
        word.weight, word.rank, word.listed = self._weights[number], number, True
        word.defaulted = bool(self._records[record + _DEFAULTED])
        word._lexicon = self
        return word

    def form(self, number: int, cell: int, doublet: int) -> str | None:
        low = self._records[number * _FIELDS + _FIRST_FORM]
        high = end = self._records[(number + 1) * _FIELDS + _FIRST_FORM]
        while low < high:
            middle = low + ((high - low) >> 1)
            if self._keys[middle] >> 2 < cell:
                low = middle + 1
            else:
                high = middle
        low += doublet
        if low >= end or self._keys[low] & ~_GUESSED != cell << 2:
            return None
        return self._text[self._offsets[low] : self._offsets[low + 1]].decode()

    def paradigm(self, number: int) -> tuple[ByCell, ByCell, frozenset[int]]:
        forms: ByCell = {}
        accepted: ByCell = {}
        guessed = []
        first = self._records[number * _FIELDS + _FIRST_FORM]
        for at in range(first, self._records[(number + 1) * _FIELDS + _FIRST_FORM]):
            key = self._keys[at]
            cells = accepted if key & _ACCEPTED else forms
            form = (self._text[self._offsets[at] : self._offsets[at + 1]].decode(),)
            cells[key >> 2] = cells[key >> 2] + form if key >> 2 in cells else form
            if key & _GUESSED:
                guessed.append(key >> 2)
        return forms, accepted, frozenset(guessed)

    def _valency(self, place: int) -> Valency:
        if place not in self._valencies:
            numbers, frames, fact_rows = self._packed[3:6]
            uses = [
                Use(self._rules, frames[numbers[at]], numbers[at + 1], fact_rows[numbers[at + 2]])
                for at in range(place + 2, place + 2 + 3 * numbers[place + 1], 3)
            ]
            self._valencies[place] = Valency(self._rules, fact_rows[numbers[place]], tuple(uses))
        return self._valencies[place]
