"""Drafts a grammar from the tag sets of a UniMorph table."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from clausefst.compiler.declarations import MAX_VALUES
from clausefst.compiler.selectors import MAX_SELECTIONS
from clausefst.model.cells import Cells, is_verb_tag
from clausefst.model.inventory import frame_name
from clausefst.model.tags import Tags, split_bundle, split_layer
from clausefst.workbench.notation import literal

# From the UniMorph schema.
_NUMBERS = ("SG", "DU", "TRI", "PAUC", "PL")
_AGREEMENT = (
    *("0", "1", "2", "3", "4", *_NUMBERS, "INCL", "EXCL"),
    *("MASC", "FEM", "NEUT", "ANIM", "INAN", "HUM", "NHUM", "FORM", "INFM"),
)
_PERSONS = tuple(product("123", ("SG", "PL")))
_POLARITY = ("POS", "NEG")
_SUBJECT = "NOM"
_TAG = re.compile(r"[A-Z0-9][A-Z0-9_]*([.+][A-Z0-9_]+)*")
_WIDTH = 100
_UNBROKEN = "\0"  # a space at which no line ends

_CLAUSE = """\
# A clause is the verb alone so far. Add pronouns, negation and objects here; a frame for an
# object goes in `lexicon`, or on the command line as --frame.
clause
  else -> (subject_pronoun verb[{slot}]) + "."

table subject_pronoun
  # A row such as NOM(1,SG) -> "..." goes above `else`: the first row that fits wins.
  else -> ""\
"""


class _Finite(NamedTuple):
    """The tags of a finite verb form, sorted."""

    tense: Tags
    polarity: Tags
    layers: dict[str, Tags]  # by case; flat agreement is the subject's


def statements_for(tag_sets: dict[str, list[str]]) -> str | None:
    """Cells, and features and a clause that reach the finite ones. None if no tags are usable.

    `tag_sets` has the lemmas for each tag string. Where some are verbs', the rest are left out.
    """
    bundles = {text: split_bundle(text) for text in tag_sets if _is_tag_set(text)}
    verbs = {text: items for text, items in bundles.items() if any(map(is_verb_tag, items))}
    finite = {text: parts for text, items in verbs.items() if (parts := _sorted_tags(items))}
    layered = any(parts.layers.keys() - {_SUBJECT} for parts in finite.values())
    cells = [_cell(items, finite.get(text), layered) for text, items in (verbs or bundles).items()]
    declared = Cells(filter(None, cells), ())
    if not declared.tags:
        return None
    statements = [
        _statement("cells", declared.tags[at : at + MAX_VALUES], ";")
        for at in range(0, len(declared), MAX_VALUES)
    ]
    clause = _clause(declared, list(finite.values()), layered) if finite else None
    paragraphs = [
        "\n".join(["# The table's cells.", *statements]),
        clause or "# With no `clause`, a bundle is a cell and gives its word.",
    ]
    if clause and layered:
        paragraphs.append(_lexicon(tag_sets, finite))
    return "\n\n".join(paragraphs)


def _is_tag_set(text: str) -> bool:
    """One that a grammar can write. A lone word in lower case is from some other column."""
    if ";" not in text and not text.isupper():
        return False
    layers = (split_layer(item) or (item, ()) for item in split_bundle(text))
    return all(_TAG.fullmatch(tag) for case, inner in layers for tag in (case, *inner))


def _sorted_tags(items: list[str]) -> _Finite | None:
    if any(item == "NFIN" or item.startswith("V.") for item in items):
        return None
    layers = dict(filter(None, map(split_layer, items)))
    plain = tuple(dict.fromkeys(item for item in items if item != "V" and "(" not in item))
    if agreement := layers.pop(_SUBJECT, ()) + _among(plain, _AGREEMENT):
        layers = {_SUBJECT: agreement, **layers}
    tense = tuple(tag for tag in plain if tag not in _AGREEMENT + _POLARITY)
    return _Finite(tense, _among(plain, _POLARITY), layers)


def _cell(items: list[str], finite: _Finite | None, layered: bool) -> Tags:
    """Where objects are marked, so is the subject, or their tags could not be told apart."""
    if finite is None:
        return tuple(dict.fromkeys(item for item in items if item != "V"))
    if not layered:
        return (*finite.tense, *finite.polarity, *finite.layers.get(_SUBJECT, ()))
    layers = (f"{case}({','.join(tags)})" for case, tags in finite.layers.items())
    return (*finite.tense, *finite.polarity, *layers)


def _clause(cells: Cells, finite: Sequence[_Finite], layered: bool) -> str | None:
    """None if one slot could not tell so many bundles apart."""
    tenses = _distinct(each.tense for each in finite)
    polarities = _distinct(each.polarity for each in finite)
    polarities.sort(key=lambda value: list(map(_POLARITY.index, value)))
    cases = (
        dict.fromkeys(case for each in finite for case in each.layers) if layered else [_SUBJECT]
    )
    arguments = {case: _distinct(each.layers.get(case, ()) for each in finite) for case in cases}
    if not layered:
        arguments[_SUBJECT] = _subjects(arguments[_SUBJECT])
    features = {"tam": tenses, "polarity": polarities}
    features = {name: values for name, values in features.items() if any(values)}
    if prod(len(at) + layered for at in (tenses, polarities, *arguments.values())) > MAX_SELECTIONS:
        return None
    declarations = [
        "# The cells' tags: tense, aspect and mood, and the arguments that the verb agrees with.",
        *(_statement(f"feature {name} =", values, ";") for name, values in features.items()),
        *(
            _statement(f"subject {case} =", values, ",")
            if case == _SUBJECT
            else _statement(f"argument {case} =", list(filter(None, values)), ",")
            for case, values in arguments.items()
        ),
    ]
    rows = []
    for tense, polarity in product(tenses, polarities):
        own = frozenset(tense + polarity)
        if layered:
            legal = [at.layers for at in finite if own == {*at.tense, *at.polarity}]
        else:
            found = {at: cells.within(own.union(at)) for at in arguments[_SUBJECT]}
            legal = [
                {_SUBJECT: subject}
                for subject, cell in found.items()
                if cell is not None and own <= cells.keys[cell]
            ]
            if len(legal) == len(found):
                continue
        condition = " and ".join(filter(None, [_just(tense, tenses), _just(polarity, polarities)]))
        choices = " or ".join(dict.fromkeys(_exactly(layers, arguments) for layers in legal))
        row = " -> ".join(filter(None, [condition, choices])) if legal else f"not ({condition})"
        rows.append(_filled(row, "  ", "    "))
    parts = [
        "\n".join(declarations),
        "\n".join(['require attested "the table has no such cell"', *rows]) if rows else "",
        _CLAUSE.format(slot=";".join([*features, *arguments])),
    ]
    return "\n\n".join(filter(None, parts))


def _subjects(marked: Sequence[Tags]) -> list[Tags]:
    """The fullest agreements, and the usual persons where some cell would serve them."""
    served = [person for person in _PERSONS if any(set(at) <= set(person) for at in marked)]
    found = _distinct([*marked, *served])
    fullest = [at for at in found if at and not any(set(at) < set(other) for other in found)]

    def rank(subject: Tags) -> list[list[int]]:
        known = (_among(subject, _NUMBERS), _among(subject, _AGREEMENT))
        return [list(map(_AGREEMENT.index, tags)) for tags in known]

    return sorted(fullest, key=rank)


def _just(value: Tags, values: Sequence[Tags]) -> str:
    """The condition that a feature has this value."""
    if len(values) == 1:
        return ""
    if value:
        return f"[{';'.join(value)}]"
    return f"not ({' or '.join(dict.fromkeys(tag for each in values for tag in each))})"


def _exactly(layers: dict[str, Tags], arguments: dict[str, list[Tags]]) -> str:
    """The condition that the arguments have these tags and no more."""
    tests = []
    for case, values in arguments.items():
        own = layers.get(case, ())
        more = (tag for value in values if set(own) < set(value) for tag in value if tag not in own)
        inside = ",".join([*own, *(f"not {tag}" for tag in dict.fromkeys(more))])
        tests.append(f"{case}({inside})" if own else f"not {case}")
    return ";".join(tests).replace(" ", _UNBROKEN)


def _lexicon(tag_sets: dict[str, list[str]], finite: dict[str, _Finite]) -> str:
    frames: dict[str, set[str]] = {}
    for text, parts in finite.items():
        frame = frame_name(tuple(sorted(parts.layers.keys() - {_SUBJECT})))
        for lemma in tag_sets[text]:
            frames.setdefault(lemma, set()).add(frame)
    verbs: dict[str, list[str]] = {}
    for lemma, own in frames.items():
        verbs.setdefault(" | ".join(sorted(own)), []).append(literal(lemma).replace(" ", _UNBROKEN))
    rows = (_filled(f"{', '.join(lemmas)}: {own}", "  ", "    ") for own, lemmas in verbs.items())
    return "\n".join(["# The frames in which the table has each verb.", "lexicon", *rows])


def _among(tags: Tags, known: Tags) -> Tags:
    return tuple(tag for tag in known if tag in tags)


def _distinct(values: Iterable[Tags]) -> list[Tags]:
    found: dict[frozenset[str], Tags] = {}
    for value in values:
        found.setdefault(frozenset(value), value)
    return list(found.values())


def _statement(opening: str, values: Sequence[Tags], between: str) -> str:
    listed = f" |{_UNBROKEN}".join(between.join(value) or "none" for value in values)
    return _filled(f"{opening} {listed}", "", "  ")


def _filled(text: str, first: str, later: str) -> str:
    return textwrap.fill(
        text,
        _WIDTH,
        initial_indent=first,
        subsequent_indent=later,
        break_long_words=False,
        break_on_hyphens=False,
    ).replace(_UNBROKEN, " ")
