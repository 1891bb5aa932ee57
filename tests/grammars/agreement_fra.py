"""The word table that the French conjugation rules are measured against."""

TABLES = ["fra.tsv.xz"]


def is_table_error(lemma, form, tags):
    """No row is left out."""
    return False
