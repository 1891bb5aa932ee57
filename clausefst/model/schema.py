"""What the UniMorph schema says of tags that a grammar need not declare."""

import re
from collections.abc import Collection, Iterable

from clausefst.model.tags import Synonyms, Tags, respell, split_layer

# The unmarked tag of a dimension, and its marked ones.
MARKED: dict[str, Tags] = {
    "POS": ("NEG",),
    "DECL": ("Q", "INT"),
    "FIN": ("NFIN", "V.PTCP", "V.CVB", "V.MSDR"),
    "INFM": ("FORM",),
    "ACT": ("PASS", "MID", "ANTIP"),
}
DIMENSIONS = {"POS": ("polarity",), "DECL": ("interrogativity", "question")}
REDUNDANT = ("POS", "DECL", "FIN")
PERSONS, NUMBERS = frozenset("1234"), ("SG", "DU", "PL")
CASES = frozenset(
    {"NOM", "ACC", "ERG", "ABS", "DAT", "GEN", "INS", "LOC", "ESS", "ABL", "ALL", "COM", "VOC"}
    | {"PRT", "TRANS", "PRIV", "TERM", "BEN", "OBL", "PREP"}
    | {f"{place}+{way}" for place in ("IN", "AT", "ON") for way in ("ESS", "ALL", "ABL")}
)

_POSSESSOR = re.compile(r"PSS([1-4])([SPD])([MF]?)")
_LONG = {"S": "SG", "P": "PL", "D": "DU", "M": "MASC", "F": "FEM"}
_SHORT = {long: short for short, long in _LONG.items()}


def with_standard(synonyms: Synonyms, declared: Collection[str]) -> Synonyms:
    """A grammar's synonyms, and the schema's for the tags that it does not declare."""
    # INTR is "intransitive", except in the tables that oppose it to DECL.
    questions = [*MARKED["DECL"], *["INTR"] * ("DECL" in declared)]
    own = [tag for tag in questions if tag in declared][:1]
    meanings = dict.fromkeys(REDUNDANT, ()) | {tag: tuple(own) for tag in MARKED["DECL"] if own}
    standard = [((tag,), new) for tag, new in meanings.items() if tag not in declared]
    respelt = {tag for old, _ in synonyms for tag in old}
    first = [row for row in standard if row[0][0] not in respelt]
    return (*first, *synonyms, *standard)


def marked(tag: str, synonyms: Synonyms) -> set[str]:
    """The tags that exclude an unmarked one, in a grammar's spelling."""
    spellings = {other: respell([other], synonyms) for other in MARKED.get(tag, ())}
    return {each[0] if len(each) == 1 else other for other, each in spellings.items() if each} - {
        tag
    }


def contradiction(tags: Collection[str], synonyms: Synonyms) -> tuple[str, str] | None:
    """Two tags such as POS and NEG, which synonyms would hide by dropping the first."""
    for tag in MARKED:
        if tag in tags and not respell([tag], synonyms):
            rivals = marked(tag, synonyms)
            for other in tags:
                if rivals.intersection(respell([other], synonyms)):
                    return tag, other
    return None


def possessor_spellings(tag: str) -> Iterable[str]:
    """UniMorph 4's `PSS(2,PL)` for the older `PSS2P`, and the reverse."""
    if found := _POSSESSOR.fullmatch(tag):
        yield f"PSS({','.join(_LONG.get(part, part) for part in found.groups() if part)})"
    elif (layer := split_layer(tag)) and layer[0] == "PSS":
        parts = [_SHORT.get(part, part) for part in layer[1]]
        yield "PSS" + "".join(sorted(parts, key=lambda part: (part.isalpha(), part in "MF")))
