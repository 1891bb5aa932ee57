"""A grammar's words as a UniMorph table, and where another table disagrees with them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import cache
from os.path import commonprefix
from typing import NamedTuple

from clausefst.errors import InputError, NoAnswer
from clausefst.grammar import AnyPath, Grammar
from clausefst.lexicon.words import Word
from clausefst.loading.downloads import locate_table
from clausefst.loading.table_tags import TableTags
from clausefst.loading.word_tables import read_word_table
from clausefst.model.entries import Facts
from clausefst.model.slots import VERB
from clausefst.readers.skips import Skipped, Skips
from clausefst.readers.unimorph import WordRow
from clausefst.text import without_marks


class DisagreementKind(StrEnum):
    OTHER_FORM = "other form"  # the two share no form
    EXTRA_DOUBLET = "extra doublet"  # they share one, and the table has more
    ONLY_ACCEPTED = "only accepted"  # the rules understand the table's form, but give another
    GAP_IN_RULES = "gap in rules"
    GAP_IN_TABLE = "gap in table"  # it has a marker where the rules give a form
    NO_VERB = "no verb"  # the grammar knows no lemma like it


class Disagreement(NamedTuple):
    kind: DisagreementKind
    change: str  # from the rules' form to the table's, less what they share: "e>è"
    lemma: str
    tags: str
    table: tuple[str, ...]
    rules: tuple[str, ...]


class Comparison(NamedTuple):
    cells: int  # how many were compared
    disagreements: list[Disagreement]  # by kind, and within it the commonest change first
    skipped: tuple[Skipped, ...]


def words_named(grammar: Grammar, lemma: str, classes: Sequence[str] = ()) -> list[Word]:
    """Those that these classes (default: any) list; else a guess, by default a verb."""
    found, failures = [], []
    for name in classes or grammar.word_classes:
        try:
            found.append(grammar.word(lemma, name))
        except NoAnswer as error:
            failures.append(error)
    # A verb answers to its lemma in capitals too, which may be another word's.
    listed = [word for word in found if word.listed]
    if words := [word for word in listed if word.lemma == lemma] or listed:
        return words
    others = () if classes else tuple(grammar.compiled.classes)
    if problem := others and grammar.classes.meant(others, lemma):
        raise NoAnswer(f"{problem}, or name its class with --class", "not a lemma")
    if found and (classes or found[0].word_class == VERB):
        return found[:1]
    raise failures[0]


def chosen_words(
    grammar: Grammar, lemmas: Iterable[str] | None, classes: Sequence[str] = ()
) -> Iterator[Word]:
    """By default, the verbs of `grammar.lemmas()`."""
    if lemmas is None:
        names = dict.fromkeys(classes or [VERB])
        return (grammar.word(lemma, name) for name in names for lemma in grammar.lemmas(name))
    words = (word for lemma in lemmas for word in words_named(grammar, lemma, classes))
    return iter({(word.word_class, word.lemma): word for word in words}.values())


def marked_rows(grammar: Grammar, words: Iterable[Word]) -> Iterator[tuple[WordRow, bool]]:
    """A row for each form, preferred first, and whether it is no guess."""
    forms, name = grammar.word_forms, cache(TableTags(grammar.compiled).name)
    for word in words:
        known = grammar.is_known(word)
        for cell, texts in forms.of(word).items():
            for text in texts:
                row = WordRow(word.lemma, text, name(word.word_class, cell))
                yield row, known and cell not in word.guessed


def word_rows(
    grammar: Grammar, lemmas: Iterable[str] | None = None, classes: Sequence[str] = ()
) -> Iterator[WordRow]:
    """A row for each form of these words (default: `grammar.lemmas()`), preferred first."""
    return (row for row, _ in marked_rows(grammar, chosen_words(grammar, lemmas, classes)))


def compare(
    grammar: Grammar,
    table: AnyPath,
    lemmas: Iterable[str] | None = None,
    classes: Sequence[str] = (),
) -> Comparison:
    """The cells of a table, or of some of its lemmas, with a form that the grammar lacks."""
    return CheckedTable(grammar, table, classes).compare(lemmas)


class CheckedTable:
    def __init__(self, grammar: Grammar, table: AnyPath, classes: Sequence[str] = ()) -> None:
        self._grammar, self._name, self._skips = grammar, table, Skips()
        path = locate_table(grammar.sources.path, table)
        found = read_word_table(path, grammar.compiled, grammar.vocabulary.maker, self._skips)
        self._given = {at: each for at, each in found.items() if at in (classes or found)}
        forms = (each.forms for each in self._given.values())
        self._lemmas = {lemma for given in forms for lemma, cells in given.items() if cells}
        if not self._lemmas:
            raise InputError(f"no row of {table} is a cell of any {' or '.join(classes) or 'word'}")

    def lemma(self, typed: str) -> str:
        """As the table spells it. Raises NoAnswer if it has no row."""
        name = typed if typed in self._lemmas else words_named(self._grammar, typed)[0].lemma
        if name not in self._lemmas:
            raise NoAnswer(f"{self._name} has no row for {name}")
        return name

    def compare(self, lemmas: Iterable[str] | None = None) -> Comparison:
        grammar, chosen = self._grammar, lemmas and dict.fromkeys(map(self.lemma, lemmas))
        words, name = grammar.word_forms, TableTags(grammar.compiled).name
        found, compared = [], 0
        for word_class, (given, facts) in self._given.items():
            for lemma in given if chosen is None else filter(given.__contains__, chosen):
                word = _word(grammar, word_class, lemma, facts.get(lemma, {}))
                compared += len(given[lemma])
                for cell, theirs in given[lemma].items():
                    ours = tuple(words.in_cell(word, cell)) if word else ()
                    if theirs != ours and (judged := _judge(word, cell, theirs, ours)):
                        found.append(
                            Disagreement(*judged, lemma, name(word_class, cell), theirs, ours)
                        )
        counts, kinds = Counter(each[:2] for each in found), list(DisagreementKind)
        found.sort(key=lambda each: (kinds.index(each.kind), -counts[each[:2]], each.change))
        return Comparison(compared, found, self._skips.all())


def _word(grammar: Grammar, word_class: str, lemma: str, facts: Facts) -> Word | None:
    """As `--words` would take it: a lemma of any shape, if the rules can inflect it."""
    if word_class != VERB:
        word = grammar.classes.listed(word_class, lemma) or grammar.classes.made(
            word_class, lemma, facts
        )
    elif lemma in grammar.vocabulary.numbers:
        word = grammar.vocabulary.word(lemma)
    else:
        word = grammar.vocabulary.maker.make(lemma, {})
    return grammar.word_forms.whole(word) if word.forms else None


def _judge(
    verb: Word | None, cell: int, theirs: tuple[str, ...], ours: tuple[str, ...]
) -> tuple[DisagreementKind, str] | None:
    if verb is None:
        return DisagreementKind.NO_VERB, ""
    if not theirs:
        return DisagreementKind.GAP_IN_TABLE, ""
    if not (extra := [form for form in theirs if form not in ours]):
        return None
    if not ours:
        return DisagreementKind.GAP_IN_RULES, ""
    change = _change(ours[0], extra[0])
    if set(extra) <= set(map(without_marks, verb.accepted.get(cell, ()))):
        return DisagreementKind.ONLY_ACCEPTED, change
    return (
        DisagreementKind.EXTRA_DOUBLET if len(extra) < len(theirs) else DisagreementKind.OTHER_FORM
    ), change


def _change(old: str, new: str) -> str:
    start = len(commonprefix([old, new]))
    old, new = old[start:], new[start:]
    end = len(commonprefix([old[::-1], new[::-1]]))
    return f"{old[: len(old) - end] or '∅'}>{new[: len(new) - end] or '∅'}"
