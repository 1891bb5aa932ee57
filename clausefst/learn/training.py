"""From a table's rows to a model."""

import json
from collections.abc import Iterable
from importlib.resources import files

from clausefst.errors import InputError, NoAnswer
from clausefst.learn.alignment import common_endings
from clausefst.learn.cells import weigh_tags
from clausefst.learn.examples import Cell, WordExample, cell_of, letters_of, sample
from clausefst.learn.knowledge import SAMPLE_SIZE, Knowledge
from clausefst.learn.letter_training import train_letters
from clausefst.learn.model import Model
from clausefst.learn.paradigms import Paradigms
from clausefst.learn.rules import induce
from clausefst.learn.sounds import Harmony, find_alternations, find_vowels
from clausefst.memo import Memo

_LARGE_TABLE = 2200  # midway, by ratio, between the sizes that the evidence weights were fitted on


def learn(rows: Iterable[tuple[str, str, str]]) -> Model:
    """Learn from rows of lemma, form and tags. The same rows always give the same model."""
    table = cleaned(rows)
    endings = common_endings(row[:2] for row in sample(table, SAMPLE_SIZE))
    examples = [WordExample(*row, induce(row[0], row[1], endings)) for row in table]
    some = sample(examples, SAMPLE_SIZE)
    vowels = find_vowels(dict.fromkeys(word for each in some for word in each[:2]))
    alternations = find_alternations(some, vowels)
    paradigms = Paradigms(examples)
    letters = train_letters(some, paradigms, Harmony(some, vowels, alternations), endings)
    by_size = json.loads(files(__package__).joinpath("evidence_weights.json").read_bytes())
    evidence = by_size["small" if len(table) < _LARGE_TABLE else "large"]
    tag_weights = weigh_tags(paradigms)
    return Model(Knowledge(examples, endings, vowels, alternations, tag_weights, letters, evidence))


def cleaned(rows: Iterable[tuple[str, str, str]]) -> list[tuple[str, str, str, Cell]]:
    """Without repeats, and with each cell's tags spelled as in its first row."""
    cells: Memo[str, Cell] = Memo(cell_of)
    names: dict[Cell, str] = {}
    table: dict[tuple[str, str, str, Cell], None] = {}
    for number, (lemma, form, tags) in enumerate(rows, 1):
        try:
            lemma, form, cell = letters_of(lemma), letters_of(form), cells[tags]
        except NoAnswer as error:
            raise InputError(f"row {number}: {error}") from None
        if not (lemma and form and cell):
            raise InputError(f"row {number} needs a lemma, a form and tags: {(lemma, form, tags)}")
        table[lemma, form, names.setdefault(cell, "".join(tags.split())), cell] = None
    if not table:
        raise InputError("there are no rows to learn from")
    some = sample(list(table), 50)
    misplaced = sum(";" in lemma + form and ";" not in tags for lemma, form, tags, _ in some)
    if misplaced > len(some) / 2:
        raise InputError("the tags are not in the third column; the order is lemma, form, tags")
    return list(table)
