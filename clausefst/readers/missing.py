"""The markers that pandas, R, SQL and spreadsheets write for a missing value."""

from os.path import commonprefix

MISSING = frozenset(
    {"NA", "NULL", "NaN", "NAN", "NaT", "None", "\\N", "<NA>", "n/a", "N/A", "N/a", "n.a.", "N.A."}
    | {"(null)", "(NULL)", "<null>", "<NULL>", "[null]", "[NULL]"}
    | {"#N/A", "#NAME?", "#REF!", "#VALUE!", "#NULL!", "#NUM!", "#DIV/0!"}
)
# Some language has each of the others as a word.
_MISSING_OR_WORD = MISSING | {"nan", "null", "Null", "none", "NONE", "nil", "undefined"}
_STEM = 3


def is_missing(text: str) -> bool:
    """Only for the spellings that are no word."""
    return text in MISSING


def may_be_missing(text: str) -> bool:
    return text in _MISSING_OR_WORD


def is_missing_form(form: str, lemma: str) -> bool:
    """A marker is a word where the lemma is much like it, as `nullen` is like `null`."""
    return may_be_missing(form) and not any(
        len(word) <= len(form) + 2 and (form in word or _share_stem(form, word))
        for word in lemma.split()
    )


def is_missing_lemma(lemma: str, form: str) -> bool:
    if not may_be_missing(lemma):
        return False
    return lemma not in form and not any(_share_stem(lemma, word) for word in form.split())


def _share_stem(marker: str, word: str) -> bool:
    return len(commonprefix([marker, word])) >= min(_STEM, len(word))
