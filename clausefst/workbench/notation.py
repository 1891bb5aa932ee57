"""Texts, lemmas and values as a grammar file writes them."""

import re

from clausefst.model.compiled import Compiled
from clausefst.model.inventory import Kind, Variable
from clausefst.text import TAIL, is_stretch_mark


def mark_names(compiled: Compiled) -> dict[int, str]:
    marks = compiled.marks.items()
    return {ord(at): "" if is_stretch_mark(at) else f"{{{name}}}" for name, at in marks}


def shown(compiled: Compiled, text: str) -> str:
    """With its marks in braces."""
    return text.translate(mark_names(compiled) | {ord(TAIL): ""})


def literal(text: str) -> str:
    """A string of the grammar language, for a text with no marks."""
    return '"' + re.sub(r'["\\{}]', r"\\\g<0>", text) + '"'


def quoted(compiled: Compiled, text: str) -> str:
    """The same, with its marks in braces."""
    return shown(compiled, literal(text))


def tested_lemma(lemma: str) -> str:
    """As it opens a row of `tests`: bare, unless it could be read as something else."""
    return literal(lemma) if re.search(r'[\s"#]|^(not|rewrite)\b', lemma) else lemma


def value_names(variable: Variable, untagged: str = "") -> list[str]:
    between = ";" if variable.kind is Kind.FEATURE else ","
    return [between.join(value) or untagged for value in variable.values]
