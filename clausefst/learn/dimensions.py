"""What the UniMorph schema says of tags: their dimensions, and which often share a form."""

import re

from clausefst.learn.examples import Cell
from clausefst.model.tags import PARTS_OF_SPEECH

_MEMBERS = {
    "part of speech": " ".join(PARTS_OF_SPEECH),
    "person": "0 1 2 3 4 INCL EXCL",
    "number": "SG PL DU TRI PAUC",
    "gender": "MASC FEM NEUT",
    "animacy": "ANIM INAN HUM NHUM",
    "case": "NOM ACC ERG ABS GEN DAT INS VOC COM PRT ESS LOC ABL ALL TRANS FRML TERM PRIV PROL"
    " IN AT ON APPRX BEN EQTV PRP BYWAY",
    "definiteness": "DEF INDF SPEC NSPEC",
    "tense": "PRS PST FUT IMMED RMT RCT",
    "aspect": "PFV IPFV PRF PROG HAB ITER PROSP",
    "mood": "IND SBJV COND IMP OPT POT OBLIG PURP DECL INT",
    "polarity": "POS NEG",
    "voice": "ACT PASS MID CAUS REFL RECP",
    "degree": "CMPR SPRL",
    "politeness": "INFM FORM POL ELEV HUMB",
}
_DIMENSIONS = {tag: name for name, tags in _MEMBERS.items() for tag in tags.split()}
_FAMILY = re.compile("PSS|ARG|LGSPEC")

# Two values that many languages merge, each with a tag that favours it.
_MERGERS = [
    ("NOM", "ACC", ""),
    ("NOM", "ACC", "NEUT"),
    ("NOM", "ACC", "PL"),
    ("NOM", "VOC", ""),
    ("MASC", "NEUT", ""),
    ("MASC", "FEM", "PL"),
    ("FEM", "NEUT", "PL"),
    ("1", "3", "SG"),
    ("2", "3", ""),
]


def _merger(first: str, second: str, context: str) -> str:
    return f"{first} for {second} {context}".strip()


_NAMES = [*_MEMBERS, "PSS", "ARG", "LGSPEC", "other"]
CONTRASTS = [
    *(f"{change} {name}" for name in _NAMES for change in ("swapped", "added")),
    "dropped",
    *(_merger(*each) for each in _MERGERS),
]


def dimension(tag: str) -> str:
    family = _FAMILY.match(tag)
    return family[0] if family else _DIMENSIONS.get(tag, "other")


def contrasts(source: Cell, target: Cell) -> list[str]:
    """The ways in which the target differs, as names among CONTRASTS."""
    lost, gained = set(map(dimension, source - target)), set(map(dimension, target - source))
    different, both = source ^ target, source & target | {""}
    return [
        *(f"{'swapped' if name in lost else 'added'} {name}" for name in gained),
        *["dropped"] * bool(lost - gained),
        *(_merger(*at) for at in _MERGERS if {*at[:2]} <= different and at[2] in both),
    ]
