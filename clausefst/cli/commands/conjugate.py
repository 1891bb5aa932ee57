"""`clausefst conjugate`"""

from argparse import ArgumentParser, Namespace

from clausefst.cli import options
from clausefst.cli.output import FORMATS, named_format, note, opened, write_records
from clausefst.workbench.conjugation import conjugate

_FIELDS = ("lemma", "section", "own_name", "row", "form", "features")


def configure(parser: ArgumentParser) -> None:
    options.add_grammar(parser)
    parser.add_argument("lemma", metavar="LEMMA", help="a verb, a noun, an adjective or the like")
    parser.add_argument(
        "--where", metavar="FEATURES", default="", help="such as 'negative' or 'ACC(3,SG,FEM)'"
    )
    parser.add_argument("--class", dest="word_class", metavar="NAME", help="only this word class")
    parser.add_argument("--all", action="store_true", help="the rare tenses and persons too")
    options.add_output(parser, (*FORMATS, "html"), "table")


def run(arguments: Namespace) -> int:
    grammar, path = options.load_grammar(arguments), arguments.output
    query = arguments.lemma, arguments.where, arguments.word_class
    sections = conjugate(grammar, *query, every=arguments.all)
    if any(section.guess for section in sections):
        note(f"{arguments.lemma} is not listed, so its forms are guesses")
    form = arguments.format or (path and named_format(path, arguments.formats)) or "table"
    with opened(path) as stream:
        if form in ("table", "html"):
            from clausefst.cli.paradigm import show_conjugation

            show_conjugation(stream, grammar, sections, arguments.where, form)
        else:
            records = (
                (row.lemma, section.name, section.own_name, label, row.clause, row.features)
                for section in sections
                for label, rows in section.rows.items()
                for row in rows
            )
            write_records(stream, form, _FIELDS, records)
    return 0
