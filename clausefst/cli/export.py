"""`clausefst export`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from clausefst.cli import options
from clausefst.cli.output import opened
from clausefst.export.formats import foma_script, write_att, write_far
from clausefst.export.tags import Tags
from clausefst.export.transducer import whole_transducer


def configure(parser: ArgumentParser) -> None:
    options.add_grammar(parser)
    options.add_selection(parser, "every frame that some verb lists")
    parser.add_argument("--format", choices=("att", "far", "foma-script"), default="att")
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, required=True)


def run(arguments: Namespace) -> int:
    grammar = options.load_grammar(arguments)
    lemmas = options.selected_lemmas(arguments)
    transducer = whole_transducer(grammar, lemmas, arguments.frame)
    options.note_guesses(grammar, lemmas)
    tags, path = Tags(grammar.parts.compiled.inventory), arguments.output
    with opened(path) as stream:
        if arguments.format == "foma-script":
            with opened(att := path.with_name(path.name + ".att")) as companion:
                write_att(transducer, tags, companion)
            stream.write(foma_script(att))
        else:
            (write_far if arguments.format == "far" else write_att)(transducer, tags, stream)
    return 0
