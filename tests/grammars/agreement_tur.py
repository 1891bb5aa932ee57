"""The Turkish word table, and which of its rows are its own errors."""

import re

TABLES = ["tur.tsv.xz"]

_UNHARMONISED_NECESSITATIVE = re.compile(r"[aıou][^aeıioöuü ]*meli")
_FUTURE_AFTER_VOWEL = re.compile(r"[aeıioöuü](acak|ecek)")


def is_table_error(lemma: str, form: str, tags: str) -> bool:
    """Errors are -mAlI spelt meli after a back vowel, and -AcAk after a vowel with no y."""
    if "OBLIG" in tags and _UNHARMONISED_NECESSITATIVE.search(form):
        return True
    return bool(_FUTURE_AFTER_VOWEL.search(form))
