"""Sketches a grammar from the tag sets of a UniMorph table."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from itertools import product

from clausefst.features.tags import Tags, split_bundle, split_layer
from clausefst.words.cells import Cells, is_verb_tag

# From the UniMorph schema.
_AGREEMENT = (
    *("0", "1", "2", "3", "4", "SG", "DU", "TRI", "PAUC", "PL", "INCL", "EXCL"),
    *("MASC", "FEM", "NEUT", "ANIM", "INAN", "HUM", "NHUM", "FORM", "INFM"),
)
_PERSONS = tuple(product("123", ("SG", "PL")))
_POLARITY = ("POS", "NEG")
_SUBJECT = "NOM"
_TAG = re.compile(r"[A-Z0-9][A-Z0-9_]*([.+][A-Z0-9_]+)*")
_WIDTH = 100

_CLAUSE = """\
# A clause is the verb alone so far. Add pronouns, negation and objects here; a frame for an
# object goes in `lexicon`, or on the command line as --frame.
clause
  else -> (subject_pronoun verb[{slot}]) + "."

table subject_pronoun
  # A row such as NOM(1,SG) -> "..." goes above `else`: the first row that fits wins.
  else -> ""\
"""


def table_cells(tag_sets: Iterable[str]) -> tuple[list[Tags], bool]:
    """The cells that a grammar can declare, and whether they are verbs'. Verbs have priority."""
    bundles = list(map(split_bundle, tag_sets))
    verbs = [items for items in bundles if any(map(is_verb_tag, items))]
    cells: dict[frozenset[str], Tags] = {}
    for items in verbs or bundles:
        tags, names = [], []
        for item in items:
            case, inner = split_layer(item) or (item, ())
            names += [case, *inner]
            if inner and (case != _SUBJECT or not verbs):
                tags.append(f"{case}({','.join(inner)})")
            elif item != "V":
                tags += inner or [item]
        if tags and all(map(_TAG.fullmatch, names)):
            cells.setdefault(Cells([tuple(tags)], ()).keys[0], tuple(dict.fromkeys(tags)))
    return list(cells.values()), bool(verbs)


def sketch(cells: Sequence[Tags], of_verbs: bool) -> str:
    """The cells and, if some are finite, the features and a clause that reach them."""
    finite = [
        cell
        for cell in cells
        if of_verbs and not any(tag == "NFIN" or is_verb_tag(tag) or "(" in tag for tag in cell)
    ]
    declared = "# The table's cells.\n" + _statement("cells", cells, ";")
    if not finite:
        return f"{declared}\n\n# With no `clause`, a bundle is a cell and gives its word."
    tenses = _distinct(_tense(cell) for cell in finite)
    polarities = sorted(_distinct(_among(cell, _POLARITY) for cell in finite), key=_polarity_rank)
    subjects = _subjects(finite)
    features = {"tam": tenses, "polarity": polarities}
    features = {name: values for name, values in features.items() if any(values)}
    parts = [
        declared,
        "\n".join(
            [
                "# The cells' tags: tense, aspect and mood, and agreement with the subject.",
                *(_statement(f"feature {name} =", at, ";") for name, at in features.items()),
                _statement(f"subject {_SUBJECT} =", subjects, ","),
            ]
        ),
        _requirement(Cells(cells, ()), tenses, polarities, subjects),
        _CLAUSE.format(slot=";".join([*features, _SUBJECT])),
    ]
    return "\n\n".join(filter(None, parts))


def _tense(cell: Tags) -> Tags:
    return tuple(tag for tag in cell if tag not in _AGREEMENT + _POLARITY)


def _among(cell: Tags, known: Tags) -> Tags:
    return tuple(tag for tag in known if tag in cell)


def _polarity_rank(value: Tags) -> list[int]:
    return list(map(_POLARITY.index, value))


def _distinct(values: Iterable[Tags]) -> list[Tags]:
    found: dict[frozenset[str], Tags] = {}
    for value in values:
        found.setdefault(frozenset(value), value)
    return list(found.values())


def _subjects(finite: Sequence[Tags]) -> list[Tags]:
    """The fullest agreements, and the usual persons where some cell would serve them."""
    marked = _distinct(_among(cell, _AGREEMENT) for cell in finite)
    served = [person for person in _PERSONS if any(set(at) <= set(person) for at in marked)]
    found = _distinct([*marked, *served])
    fullest = [at for at in found if at and not any(set(at) < set(other) for other in found)]
    numbers = _AGREEMENT[5:10]
    return sorted(
        fullest,
        key=lambda at: [list(map(_AGREEMENT.index, tags)) for tags in (_among(at, numbers), at)],
    )


def _requirement(
    cells: Cells, tenses: Sequence[Tags], polarities: Sequence[Tags], subjects: Sequence[Tags]
) -> str:
    """Rules out the bundles for which the table has no cell."""
    rows = []
    for tense, polarity in product(tenses, polarities):
        own = frozenset(tense + polarity)
        found = {subject: cells.within(own.union(subject)) for subject in subjects}
        legal = [at for at, cell in found.items() if cell is not None and own <= cells.keys[cell]]
        if len(legal) == len(subjects):
            continue
        tests = filter(None, [_just(tense, tenses), _just(polarity, polarities)])
        condition = " and ".join(tests) or _SUBJECT
        choices = " or ".join(f"{_SUBJECT}({','.join(subject)})" for subject in legal)
        row = f"{condition} -> {choices}" if legal else f"not ({condition})"
        rows.append(_filled(row, "  ", "    "))
    return "\n".join(['require attested "the table has no such cell"', *rows]) if rows else ""


def _just(value: Tags, values: Sequence[Tags]) -> str:
    """The condition that a feature has this value."""
    if len(values) == 1:
        return ""
    if value:
        return f"[{';'.join(value)}]"
    return f"not ({' or '.join(dict.fromkeys(tag for each in values for tag in each))})"


def _statement(opening: str, values: Sequence[Tags], between: str) -> str:
    listed = " |\xa0".join(between.join(value) or "none" for value in values)
    return _filled(f"{opening} {listed}", "", "  ").replace("\xa0", " ")


def _filled(text: str, first: str, later: str) -> str:
    return textwrap.fill(
        text,
        _WIDTH,
        initial_indent=first,
        subsequent_indent=later,
        break_long_words=False,
        break_on_hyphens=False,
    )
