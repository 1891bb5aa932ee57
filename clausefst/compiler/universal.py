"""Reads `universal`: where a grammar's words and tags differ from the general mapping to UD."""

import re
from collections.abc import Collection

from clausefst.compiler.alphabet import Alphabet
from clausefst.compiler.declarations import Declarations
from clausefst.errors import Report, mistake, suggest
from clausefst.model.glossary import Universal
from clausefst.model.slots import VERB
from clausefst.model.tags import Tags
from clausefst.spec import syntax
from clausefst.spec.loader import Spec

_PARTS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
_FEATURE = re.compile(r"([A-Z][A-Za-z0-9]*(?:\[[a-z0-9]+\])?)=([A-Z0-9][A-Za-z0-9,]*)")


def universal(
    spec: Spec, tags: Collection[str], declared: Declarations, alphabet: Alphabet, report: Report
) -> dict[Tags, Universal]:
    rows, found = spec.rows(syntax.Universal), dict[Tags, Universal]()
    names = {VERB, *spec.classes, *declared.fact_values}
    for section in spec.classes.values() if rows else ():
        names.update(Declarations(section, Report()).fact_values)
    for row in rows:
        with report.catching():
            labels = _labels(row, alphabet)
            for key in row.keys:
                if isinstance(key, syntax.String):
                    found[f'"{alphabet.text(key)}',] = labels
                elif isinstance(key, syntax.Name):
                    _check(key, names, "word classes and facts", spec)
                    found[key.text,] = labels
                else:
                    for tag in key.find(syntax.Tag):
                        _check(tag, tags, "tags", spec)
                    found |= dict.fromkeys(filter(None, declared.values(key)), labels)
    return found


def _check(name: syntax.Token, known: Collection[str], plural: str, spec: Spec) -> None:
    if name.text not in known and not spec.files.variants:  # which may drop some
        hint = suggest(name.text, sorted(known), plural)
        raise mistake(name.where, f"{name.text} is none of the grammar's {plural}", hint)


def _labels(row: syntax.UniversalRow, alphabet: Alphabet) -> Universal:
    upos, features = "", {}
    for label in row.labels.text.replace("|", " ").split():
        if feature := _FEATURE.fullmatch(label):
            features[feature[1]] = feature[2]
        elif label in _PARTS.split() and not upos:
            upos = label
        else:
            fix = f"write one of {_PARTS.replace(' ', ', ')}, and features such as Polarity=Neg"
            raise mistake(row.labels.where, f"cannot read {label}", fix)
    return Universal(upos, features, alphabet.text(row.lemma) if row.lemma else "")
