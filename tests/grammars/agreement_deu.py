TABLES = ["deu.tsv", "deu_extra.tsv.xz"]


def is_table_error(lemma, form, tags):
    """No row is left out: the tables' own errors count against the rules."""
    return False
