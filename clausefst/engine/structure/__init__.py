"""The words of a clause, each with its span, lemma, role and features."""
