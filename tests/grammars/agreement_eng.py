"""The English word table, and which of its rows are its own errors."""

TABLES = ["eng.tsv"]


def is_table_error(lemma: str, form: str, tags: str) -> bool:
    """No row is left out."""
    return False
