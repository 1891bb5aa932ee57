TABLES = ["heb.tsv"]


def is_table_error(lemma, form, tags):
    """No row is left out."""
    return False
