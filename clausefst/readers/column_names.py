"""What the English name of a column says that it holds."""

import re
from typing import NamedTuple

LEMMA, FORM, FEATURES, CLAUSE = "lemma", "form", "features", "clause"
FRAMES, FACTS, ANSWER, PREDICTION = "frames", "facts", "answer", "prediction"
NOTES, OTHER = "notes", "other"
SOURCE, TARGET = "source", "target"

# How surely a name means its kind, from the surest down.
EXACT, SYNONYM, LOOSE, QUALIFIED, REMOTE = range(5)

_NAMES = {
    (LEMMA, EXACT): "lemma lemmata",
    (LEMMA, SYNONYM): "infinitive lexeme headword baseform",
    (LEMMA, LOOSE): "verb",
    (LEMMA, REMOTE): "base root stem",
    (FORM, EXACT): "form",
    (FORM, SYNONYM): "wordform inflected inflection conjugated surface",
    (FORM, LOOSE): "word token",
    (FEATURES, EXACT): "feature tag",
    (FEATURES, SYNONYM): "feat tagset msd bundle",
    (FEATURES, REMOTE): "morph morphology unimorph",
    (CLAUSE, EXACT): "clause",
    (CLAUSE, SYNONYM): "sentence utterance",
    (CLAUSE, LOOSE): "text phrase input",
    (FRAMES, EXACT): "frame valency valence case",
    (FACTS, EXACT): "fact",
    (ANSWER, EXACT): "answer gold reference expected",
    (ANSWER, SYNONYM): "analysis analyses",
    (PREDICTION, EXACT): "prediction predicted pred hypothesis",
    (PREDICTION, SYNONYM): "output",
    (NOTES, EXACT): "note comment gloss glosses translation meaning example definition",
    (OTHER, EXACT): "id idx index no nr num number n count freq frequency len length rank key row "
    "rowid unnamed pos upos xpos speech category class type ipa pronunciation transliteration "
    "segmentation lang language status score confidence",
}
_KINDS = {word: found for found, words in _NAMES.items() for word in words.split()}
# Beside "form", "word" or "verb", these settle the kind.
_QUALIFIERS = {
    word: kind
    for kind, words in {
        LEMMA: "base basic citation dictionary dict canonical lexical head root stem lemma "
        "infinitive uninflected",
        FORM: "inflected conjugated surface full word verb",
    }.items()
    for word in words.split()
}
_SIDES = {
    word: side
    for side, words in {SOURCE: "source src from old", TARGET: "target tgt trg to new"}.items()
    for word in words.split()
}
_NAME = re.compile(r"[\w #().:/-]{1,60}")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+")
_MOST_WORDS = 4


class Column(NamedTuple):
    name: str  # in lower case
    kind: str = ""
    rank: int = REMOTE
    side: str = ""


def column_named(text: str) -> Column:
    name = " ".join(text.split()).casefold()
    words = [word.lower() for word in _WORD.findall(text)] if _NAME.fullmatch(name) else []
    if not words or len(words) > _MOST_WORDS:
        return Column(name)
    words = [word if word in _KINDS else word.removesuffix("s") for word in words]
    sides = [_SIDES[word] for word in words if word in _SIDES]
    return Column(name, *_kind(words), sides[0] if sides else "")


def _kind(words: list[str]) -> tuple[str, int]:
    found = [_KINDS[word] for word in words if word in _KINDS]
    if not found:
        return "", REMOTE
    if len(words) == 1:
        return found[0]
    kinds = [kind for kind, _ in found]
    if settled := next((kind for kind in (OTHER, PREDICTION) if kind in kinds), None):
        return settled, QUALIFIED
    # "base form" and "form (base)" are one name; the head of "form of verb" comes first.
    for head, qualifier in ((words[-1], words[-2]), (words[0], words[1])):
        if head in ("form", "word", "verb") and qualifier in _QUALIFIERS:
            return _QUALIFIERS[qualifier], SYNONYM
    return kinds[0 if "of" in words else -1], QUALIFIED
