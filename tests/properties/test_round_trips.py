"""Seeded round trips through every shipped data set."""

import random
from functools import cache

import clausefst
from clausefst.model.formula import bits
from clausefst.workbench.word_table import compare, word_rows

CLAUSES = 150


@cache
def drawn(language):
    """The grammar, and random sayable bundles of random verbs, with their values and clauses."""
    grammar, rng, found = clausefst.load(language), random.Random(language), []
    lemmas = grammar.lemmas()
    for _ in range(CLAUSES * 200):
        verb = grammar.vocabulary.word(rng.choice(lemmas))
        masks = grammar.bundles.masks(rng.choice(verb.frames or [()]))
        values = [rng.choice(list(bits(mask))) for mask in masks]
        if clauses := grammar.generator.say(verb, values):
            found.append((verb.lemma, grammar.compiled.inventory.print(values), values, clauses))
        if len(found) == CLAUSES:
            return grammar, found
    raise AssertionError(f"only {len(found)} bundles could be said")


def test_analysis_finds_what_was_inflected(language):
    grammar, found = drawn(language)
    for lemma, bundle, _, clauses in found:
        assert grammar.inflect(lemma, bundle) == clauses[0]
        for clause in clauses:
            assert clausefst.Reading(lemma, bundle) in grammar.analyze(clause), clause


def test_the_best_reading_inflects_to_its_clause(language):
    grammar, found = drawn(language)
    for *_, clauses in found:
        best = grammar.analyze(clauses[0])[0]
        assert clauses[0] in grammar.inflect_all(best.lemma, best.features)


def test_bundles_parse_and_print_back(language):
    grammar, found = drawn(language)
    rng, bundles = random.Random(1), grammar.bundles
    for lemma, bundle, values, clauses in found:
        assert bundles.exact(bundle) == values
        # Arguments keep their order, which some languages show.
        items = [item for item in bundle.split(";") if "(" in item]
        for tag in [item for item in bundle.split(";") if "(" not in item]:
            items.insert(rng.randint(0, len(items)), tag)
        assert grammar.inflect(lemma, " ; ".join(items).lower()) == clauses[0]


def test_written_words_read_back_as_the_same_cells(language, tmp_path):
    grammar, found = drawn(language)
    rows = list(word_rows(grammar, [lemma for lemma, *_ in found[:8]]))
    path = tmp_path / "words.tsv"
    path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
    assert compare(grammar, path) == (len({(row.lemma, row.tags) for row in rows}), [], ())
