"""Reads a table's tag sets by the UniMorph schema: which are finite, and what they agree with."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from clausefst.model.cells import is_verb_tag
from clausefst.model.tags import Tags, split_bundle, split_layer
from clausefst.workbench.starter.dimensions import (
    AGREEMENT,
    CASE,
    FEATURES,
    GENDER,
    NUMBER,
    PERSON,
    POLITENESS,
)

_TAG = re.compile(r"[A-Z0-9][A-Z0-9_]*([.+][A-Z0-9_]+)*")
_CASES = {"NO": "NOM", "AC": "ACC", "AB": "ABS", "ER": "ERG", "DA": "DAT", "IO": "DAT", "BE": "BEN"}
_LETTERS = {"S": "SG", "D": "DU", "P": "PL", "M": "MASC", "F": "FEM", "I": "INCL", "E": "EXCL"}
_ORDER = (*AGREEMENT, *POLITENESS)
# The schema's ARGNO1S, or one tag at a time, as in ARGABS3;ARGABSSG.
_ARGUMENT = re.compile(
    rf"ARG({'|'.join([*_CASES, *_CASES.values()])})(?:([0-4][SDP][MFIE]?)|({'|'.join(_ORDER)}))"
)


class Finite(NamedTuple):
    features: dict[str, Tags]
    arguments: dict[str, Tags]  # by case


class TagSets:
    """Where some tag sets are verbs', the rest are left out."""

    def __init__(self, texts: Iterable[str]) -> None:
        written = {text: split_bundle(text) for text in texts if _is_tag_set(text)}
        verbs = {text: items for text, items in written.items() if any(map(is_verb_tag, items))}
        self._used = {tag for text in verbs for tag in re.findall(r"\w+", text.upper())}
        self.numbers = among(self._used, NUMBER)
        self.synonyms: dict[str, Tags] = {}
        self.doubts: list[str] = []
        tags = {text: self._respelt(items) for text, items in verbs.items()}
        tags = {text: items for text, items in tags.items() if items}
        plain = {text: items for text, items in tags.items() if not _is_nonfinite(items)}
        nominal = [text for text, items in plain.items() if _is_nominal(items)]
        finite = {text: plain[text] for text in plain if not _is_nominal(plain[text])}
        self.subject = _subject(finite.values())
        self._agreement = AGREEMENT + POLITENESS * _is_politeness_personal(finite.values())
        self.finite = {text: self._sorted(items) for text, items in finite.items()}
        self.others = [items for text, items in tags.items() if text not in finite]
        if not verbs:
            self.others = [tuple(dict.fromkeys(items)) for items in written.values()]
        self.doubt(nominal, "have a case or a possessor, as nouns do, so no clause uses them")
        self._doubt_tags(finite)

    def doubt(self, texts: Sequence[str], what: str) -> None:
        if texts:
            self.doubts.append(f"{len(texts):,} tag set(s), such as {texts[0]}, {what}")

    def _doubt_tags(self, finite: dict[str, Tags]) -> None:
        tenses = (tag for each in self.finite.values() for tag in each.features.get("tam", ()))
        if unknown := sorted({tag for tag in tenses if not _is_in(tag, FEATURES["tam"])}):
            self.doubts.append(
                f"cannot tell what these mark, so `tam` has them: {' '.join(unknown)}"
            )
        if self.subject in (case for items in finite.values() for case in _layers(items)):
            flat = [text for text, items in finite.items() if among(items, AGREEMENT)]
            self.doubt(flat, f"do not say which argument agrees; it is taken to be {self.subject}")

    def _respelt(self, items: Iterable[str]) -> Tags:
        """As the grammar reads a table's tags, to which V and FIN add nothing."""
        tags = (tag for item in items if item not in ("V", "FIN") for tag in self._meaning(item))
        return tuple(dict.fromkeys(tags))

    def _meaning(self, item: str) -> Sequence[str]:
        parts = item.split("+")
        if all(map(_ARGUMENT.fullmatch, parts)):
            self.synonyms.update((part, (_argument(part),)) for part in parts)
            return [self.synonyms[part][0] for part in parts]
        if len(parts) > 1 and set(parts) <= set(AGREEMENT):
            # SG+PL is any number, where there are no more.
            if set(parts) in ({"1", "2", "3"}, set(self.numbers), set(among(self._used, GENDER))):
                return self.synonyms.setdefault(item, ())
            if all(len(among(parts, at)) < 2 for at in (PERSON, NUMBER, GENDER)):  # 1+INCL
                return parts
        return [item]

    def _sorted(self, items: Tags) -> Finite:
        arguments = _layers(items)
        features: dict[str, Tags] = {}
        for tag in (item for item in items if "(" not in item):
            if _is_in(tag, self._agreement):
                arguments[self.subject] = (*arguments.get(self.subject, ()), tag)
            else:
                name = self._feature(tag)
                features[name] = (*features.get(name, ()), tag)
        return Finite(
            {name: in_order(tags, FEATURES[name]) for name, tags in features.items()},
            {case: in_order(tags) for case, tags in arguments.items()},
        )

    def _feature(self, tag: str) -> str:
        if tag == "INTR" and "DECL" in self._used:  # not "intransitive" where it is opposed to DECL
            return "interrogativity"
        return next((name for name, known in FEATURES.items() if _is_in(tag, known)), "tam")


def among(tags: Iterable[str], known: Tags) -> Tags:
    present = set(tags)
    return tuple(tag for tag in known if tag in present)


def in_order(tags: Tags, known: Tags = _ORDER) -> Tags:
    """The known tags in their order, and then the rest."""
    return tuple(dict.fromkeys((*among(tags, known), *sorted(tags))))


def _is_in(tag: str, dimension: Tags) -> bool:
    return all(part in dimension for part in tag.split("+"))


def _is_tag_set(text: str) -> bool:
    """One that a grammar can write. A lone word in lower case is from some other column."""
    if ";" not in text and not text.isupper():
        return False
    layers = (split_layer(item) or (item, ()) for item in split_bundle(text))
    return all(_TAG.fullmatch(tag) for case, inner in layers for tag in (case, *inner))


def _argument(tag: str) -> str:
    """`ARGNO1S` as `NOM(1,SG)`."""
    case, letters, whole = _ARGUMENT.split(tag)[1:-1]
    tags = whole or ",".join(_LETTERS.get(letter, letter) for letter in letters)
    return f"{_CASES.get(case, case)}({tags})"


def _layers(items: Tags) -> dict[str, Tags]:
    layers: dict[str, Tags] = {}
    for case, tags in filter(None, map(split_layer, items)):
        layers[case] = layers.get(case, ()) + tags
    return layers


def _is_nonfinite(items: Tags) -> bool:
    return any(item == "NFIN" or item.startswith("V.") for item in items)


def _is_nominal(items: Tags) -> bool:
    """Beside a person, a tag that looks like a case is taken to mean something else."""
    if any(item.startswith("PSS") for item in items):
        return True
    return any(_is_in(item, CASE) for item in items) and not among(items, PERSON)


def _subject(finite: Iterable[Tags]) -> str:
    """The case of the argument that every clause has, which also takes the flat agreement."""
    marked = [(_layers(items), among(items, PERSON)) for items in finite]
    if any("NOM" in layers or ("ABS" in layers and person) for layers, person in marked):
        return "NOM"
    return "ABS" if any("ABS" in layers for layers, _ in marked) else "NOM"


def _is_politeness_personal(finite: Iterable[Tags]) -> bool:
    """As with tu and vous. Speech levels show whatever the subject is."""
    polite = (items for items in finite if any(_is_in(tag, POLITENESS) for tag in items))
    return all(among(items, ("2", "3")) for items in polite)
