"""The word table that the Russian conjugation rules are measured against."""

TABLES = ["rus.tsv.xz"]


def is_table_error(lemma, form, tags):
    """No row is left out as an error."""
    return False
