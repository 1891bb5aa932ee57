"""What a bundle's text shows with no grammar at hand."""

import re

from clausefst.model.tags import PARTS_OF_SPEECH, split_bundle, split_layer

_SUBJECT = "NOM"
_LAYER = re.compile(r"([^(]*)\((.*)\)")


def split_analysis(text: str) -> tuple[str, str]:
    """The lemma and the features. The lemma may hold spaces, and so may a quoted word."""
    lemma, space, _ = text.partition('("')[0].partition(',"')[0].rpartition(" ")
    return (lemma, text[len(lemma) + 1 :]) if space else (text, "")


def flat_features(bundle: str) -> list[str]:
    """`IND;NOM(1,SG)` as `IND`, `NOM-1` and `NOM-SG`. Nothing is tidied, as this is for scoring."""
    flat = []
    for item in filter(None, bundle.split(";")):
        layer = _LAYER.fullmatch(item)
        flat += [f"{layer[1]}-{tag}" for tag in layer[2].split(",")] if layer else [item]
    return flat


def frame_of(bundle: str) -> str:
    cases = [layer[0] for layer in map(split_layer, split_bundle(bundle)) if layer]
    if _SUBJECT in cases:
        cases.remove(_SUBJECT)
    return ",".join(cases) or "none"


def part_of_speech(bundle: str) -> str:
    """The most specific one, so that `V;V.PTCP` is a participle."""
    return max((tag for tag in split_bundle(bundle) if tag in PARTS_OF_SPEECH), key=len, default="")


def feature_set(bundle: str) -> str:
    """One spelling for any order of the tags. That of the arguments can matter, and is kept."""
    items = split_bundle(bundle)
    plain = sorted(item for item in items if "(" not in item)
    return ";".join(plain + [item for item in items if "(" in item])
