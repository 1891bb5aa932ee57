"""`clausefst words`"""

from argparse import ArgumentParser, Namespace
from collections import Counter
from functools import partial
from itertools import chain, groupby

from clausefst.cli import options
from clausefst.cli.lemmas import accepted_lemmas
from clausefst.cli.output import chosen_format, note, opened, write_records
from clausefst.cli.queries import GUESS, OK
from clausefst.errors import InputError, NoAnswer
from clausefst.readers.skips import summary
from clausefst.readers.unimorph import WordRow
from clausefst.workbench.word_table import (
    CheckedTable,
    Comparison,
    Disagreement,
    chosen_words,
    marked_rows,
    words_named,
)

_CHANGES_SHOWN = 6


def configure(parser: ArgumentParser) -> None:
    options.add_grammar(parser)
    options.add_lemmas(parser)
    parser.add_argument(
        "--class",
        dest="classes",
        metavar="NAME",
        action="append",
        default=[],
        help="a word class; repeatable (default: those that list the lemma; with no lemma, verb)",
    )
    parser.add_argument(
        "--check", metavar="FILE", help="list where this table and the rules disagree instead"
    )
    options.add_output(parser)


def run(arguments: Namespace) -> int:
    grammar, classes = options.load_grammar(arguments), arguments.classes
    for name in classes:
        grammar.lemmas(name)  # refuses an unknown one
    if not any(
        grammar.compiled.word_class(at).rules.cells.public for at in classes or grammar.word_classes
    ):
        whose = "these classes" if classes else "this grammar"
        raise InputError(f"every cell of {whose} is internal; `table` lists what it generates")
    if arguments.check is not None:
        table = CheckedTable(grammar, arguments.check, classes)
        lemmas, status = accepted_lemmas(arguments, table.lemma)
        return max(status, _report(table.compare(lemmas), arguments))
    lemmas, status = accepted_lemmas(arguments, partial(words_named, grammar, classes=classes))
    words = list(chosen_words(grammar, lemmas, classes))
    rows = marked_rows(grammar, words)
    if (first := next(rows, None)) is None:
        if words and not grammar.compiled.word_class(words[0].word_class).rules.cells.public:
            raise NoAnswer(
                f"the grammar builds a {words[0].word_class} such as {words[0].lemma} from stems, "
                "so only its sentences show the forms; `table --where` lists some"
            )
        raise NoAnswer("there are no word forms: name a lemma, or give a table with --words")
    options.note_guessed_words(grammar, words)
    form, rows = chosen_format(arguments), chain([first], rows)
    with opened(arguments.output) as stream:
        if form != "tsv" and (grammar.learns or not all(map(grammar.is_known, words))):
            marked = ((*row, OK if known else GUESS) for row, known in rows)
            write_records(stream, form, (*WordRow._fields, "status"), marked)
        else:
            write_records(stream, form, WordRow._fields, (row for row, _ in rows))
    return status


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
        words = len({each.lemma for each in rows})
        note(f"  {len(rows)} {kind}, in {words} word(s){': ' * bool(changes)}{commonest}")
    return int(bool(found))
