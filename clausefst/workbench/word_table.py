"""A grammar's words as a UniMorph table, and where another table disagrees with them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from os.path import commonprefix
from typing import NamedTuple

from clausefst.engine.word_forms import WordForms
from clausefst.errors import NoAnswer
from clausefst.grammar import AnyPath, Grammar
from clausefst.lexicon.words import Word
from clausefst.loading.downloads import locate_table
from clausefst.loading.word_tables import read_word_table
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


def word_rows(grammar: Grammar, lemmas: Iterable[str] | None = None) -> Iterator[WordRow]:
    """A row for each form of these verbs (default: `grammar.lemmas()`), preferred first."""
    words, cells = WordForms(grammar.compiled), grammar.compiled.words.cells
    tags = list(map(cells.table_name, range(len(cells))))
    find = grammar.vocabulary.word
    names = grammar.lemmas() if lemmas is None else dict.fromkeys(find(at).lemma for at in lemmas)
    return (
        WordRow(name, form, tags[cell])
        for name in names
        for cell, forms in words.of(find(name)).items()
        for form in forms
    )


def compare(grammar: Grammar, table: AnyPath, lemmas: Iterable[str] | None = None) -> Comparison:
    """The cells of a table, or of some of its lemmas, with a form that the grammar lacks."""
    return CheckedTable(grammar, table).compare(lemmas)


class CheckedTable:
    def __init__(self, grammar: Grammar, table: AnyPath) -> None:
        self._grammar, self._name, self._skips = grammar, table, Skips()
        path = locate_table(grammar.sources.path, table)
        self._given = read_word_table(path, grammar.compiled, grammar.vocabulary.maker, self._skips)

    def lemma(self, typed: str) -> str:
        """As the table spells it. Raises NoAnswer if it has no row."""
        name = typed if typed in self._given else self._grammar.vocabulary.word(typed).lemma
        if name not in self._given:
            raise NoAnswer(f"{self._name} has no row for {name}")
        return name

    def compare(self, lemmas: Iterable[str] | None = None) -> Comparison:
        grammar, given = self._grammar, self._given
        if lemmas is not None:
            given = {name: given[name] for name in map(self.lemma, lemmas)}
        words, name = WordForms(grammar.compiled), grammar.compiled.words.cells.table_name
        found = []
        for lemma, cells in given.items():
            verb = _verb(grammar, lemma)
            for cell, theirs in cells.items():
                ours = tuple(words.in_cell(verb, cell)) if verb else ()
                if theirs != ours and (judged := _judge(verb, cell, theirs, ours)):
                    found.append(Disagreement(*judged, lemma, name(cell), theirs, ours))
        counts, kinds = Counter(each[:2] for each in found), list(DisagreementKind)
        found.sort(key=lambda each: (kinds.index(each.kind), -counts[each[:2]], each.change))
        return Comparison(sum(map(len, given.values())), found, self._skips.all())


def _verb(grammar: Grammar, lemma: str) -> Word | None:
    """As `--words` would take it: a lemma of any shape, if the rules can conjugate it."""
    vocabulary = grammar.vocabulary
    number = vocabulary.numbers.get(lemma)
    verb = vocabulary.maker.make(lemma, {}) if number is None else vocabulary.lexicon.word(number)
    return verb if verb.forms else None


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
