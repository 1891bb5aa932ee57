"""The Swahili word table, and which of its rows are its own errors."""

import re

TABLES = ["swa.tsv"]

_MONOSYLLABLE = re.compile(r"[^aeiou]+[aeiou]")


def is_table_error(lemma: str, form: str, tags: str) -> bool:
    """Errors are a subject m- with no glide before a vowel, and a monosyllable with no ku-."""
    if "2;PL" in tags and re.match(r"m[aeiou]", form):
        return True
    return bool(_MONOSYLLABLE.fullmatch(lemma)) and form.endswith("na" + lemma)
