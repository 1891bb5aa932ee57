"""`clausefst words`"""

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, groupby

from clausefst.cli import options
from clausefst.cli.lemmas import accepted_lemmas
from clausefst.cli.output import Record, chosen_format, note, opened, write_records
from clausefst.cli.queries import GUESS, OK
from clausefst.errors import InputError, NoAnswer
from clausefst.grammar import Grammar
from clausefst.readers.skips import summary
from clausefst.readers.unimorph import WordRow
from clausefst.workbench.word_table import CheckedTable, Comparison, Disagreement, word_rows

_CHANGES_SHOWN = 6


def configure(parser: ArgumentParser) -> None:
    options.add_grammar(parser)
    options.add_lemmas(parser)
    parser.add_argument(
        "--check", metavar="FILE", help="list where this table and the rules disagree instead"
    )
    options.add_output(parser)


def run(arguments: Namespace) -> int:
    grammar = options.load_grammar(arguments)
    if not grammar.compiled.words.cells.public:
        raise InputError("every cell of this grammar is internal; `table` lists what it generates")
    if arguments.check is not None:
        table = CheckedTable(grammar, arguments.check)
        lemmas, status = accepted_lemmas(arguments, table.lemma)
        return max(status, _report(table.compare(lemmas), arguments))
    lemmas, status = accepted_lemmas(arguments, grammar.is_listed)
    rows = word_rows(grammar, lemmas)
    if (first := next(rows, None)) is None:
        raise NoAnswer("there are no word forms: name a lemma, or give a table with --words")
    options.note_guesses(grammar, lemmas)
    form, rows = chosen_format(arguments), chain([first], rows)
    with opened(arguments.output) as stream:
        if options.marks_guesses(grammar, lemmas, form):
            write_records(stream, form, (*WordRow._fields, "status"), _marked(grammar, rows))
        else:
            write_records(stream, form, WordRow._fields, rows)
    return status


def _marked(grammar: Grammar, rows: Iterable[WordRow]) -> Iterator[Record]:
    cells, word = grammar.compiled.words.cells, grammar.vocabulary.word
    for row in rows:
        verb = word(row.lemma)
        known = verb.listed and row.tags not in map(cells.table_name, verb.guessed)
        yield (*row, OK if known else GUESS)


def _report(comparison: Comparison, arguments: Namespace) -> int:
    cells, found, skipped = comparison
    records = ((*each[:4], "||".join(each.table), "||".join(each.rules)) for each in found)
    with opened(arguments.output) as stream:
        write_records(stream, chosen_format(arguments), Disagreement._fields, records)
    if skipped:
        note(summary(skipped))
    note(f"{cells - len(found)} of {cells} cells agree ({1 - len(found) / cells:.2%})")
    for kind, group in groupby(found, lambda each: each.kind):
        rows = list(group)
        changes = Counter(each.change for each in rows if each.change).most_common(_CHANGES_SHOWN)
        commonest = ", ".join(f"{change} {count}" for change, count in changes)
        verbs = len({each.lemma for each in rows})
        note(f"  {len(rows)} {kind}, in {verbs} verb(s){': ' * bool(changes)}{commonest}")
    return int(bool(found))
