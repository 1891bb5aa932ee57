"""`clausefst draw`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from clausefst.cli import options
from clausefst.cli.output import named_format, opened
from clausefst.errors import InputError
from clausefst.workbench.drawing import draw_paradigm, draw_rule

_FORMATS = ("dot", "svg")
_OTHER_PICTURES = (".png", ".pdf", ".jpg", ".jpeg")


def configure(parser: ArgumentParser) -> None:
    options.add_grammar(parser)
    parser.add_argument("lemma", metavar="LEMMA", nargs="*", help="draw these verbs' clauses")
    parser.add_argument(
        "--frame",
        metavar="ACC,DAT",
        action="append",
        help="the cases besides the subject, or none; repeatable (default: the verb's first frame)",
    )
    parser.add_argument("--where", metavar="FEATURES", default="", help="only clauses with these")
    parser.add_argument("--rule", metavar="NAME", help="instead, draw this rewrite")
    parser.add_argument("--row", metavar="N", type=int, help="only this row of the rewrite")
    parser.add_argument("--format", choices=_FORMATS, help="default: svg for FILE.svg")
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, help="write to this file")


def run(arguments: Namespace) -> int:
    of_paradigm = arguments.lemma or arguments.frame or arguments.where
    if of_paradigm if arguments.rule else (not arguments.lemma or arguments.row is not None):
        raise InputError("give either LEMMA [--frame] [--where], or --rule NAME [--row N]")
    path = arguments.output or Path("-")
    if (suffix := path.suffix.lower()) in _OTHER_PICTURES:
        raise InputError(f"draw writes DOT or SVG; pipe the DOT into `dot -T{suffix[1:]}`")
    form = arguments.format or named_format(path, _FORMATS)
    grammar = options.load_grammar(arguments)
    if arguments.rule:
        drawing = draw_rule(grammar, arguments.rule, arguments.row)
    else:
        drawing = draw_paradigm(grammar, arguments.lemma, arguments.frame, arguments.where)
    text = drawing.svg() if form == "svg" else drawing.dot()
    with opened(path) as stream:
        stream.write(text.encode())
    return 0
