"""Texts, lemmas and values as a grammar file writes them."""

import re
import unicodedata
from os.path import commonprefix

from clausefst.model.compiled import Compiled
from clausefst.model.inventory import Kind, Variable
from clausefst.text import TAIL, is_stretch_mark


def mark_names(compiled: Compiled) -> dict[int, str]:
    marks = compiled.marks.items()
    return {ord(at): "" if is_stretch_mark(at) else f"{{{name}}}" for name, at in marks}


def shown(compiled: Compiled, text: str) -> str:
    """With its marks in braces."""
    return text.translate(mark_names(compiled) | {ord(TAIL): ""})


def hidden_difference(expected: str, found: str) -> str:
    """The code points in which two texts differ, if the eye would miss them; else nothing."""
    start = len(commonprefix([expected, found]))
    shared = len(commonprefix([expected[start:][::-1], found[start:][::-1]]))
    one, other = (text[start : len(text) - shared] for text in (expected, found))
    if not _look_alike(one, other):
        return ""
    points = (" ".join(f"U+{ord(at):04X}" for at in text) or "nothing" for text in (one, other))
    return "they differ in: {} expected, {} found".format(*points)


def _look_alike(one: str, other: str) -> bool:
    """They differ in marks, invisible characters or variant forms, or in the script of letters."""

    def visible(text: str) -> list[str]:
        parts = unicodedata.normalize("NFKD", text)
        return [at for at in parts if unicodedata.category(at) not in ("Mn", "Cf")]

    def script(letter: str) -> str:
        return unicodedata.name(letter, "").partition(" ")[0]

    if len(visible(one)) != len(visible(other)):
        return False
    return all(
        first == second
        or (first.isalpha() and second.isalpha() and script(first) != script(second))
        for first, second in zip(visible(one), visible(other), strict=True)
    )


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
