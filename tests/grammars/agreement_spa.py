"""How the Spanish rules are compared with a UniMorph table."""

TABLES = ["spa.tsv.xz"]


def is_table_error(lemma, form, tags):
    """No row is left out."""
    return False
