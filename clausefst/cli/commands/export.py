"""`clausefst export`"""

import signal
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from clausefst.cli import options
from clausefst.cli.output import named_format, opened
from clausefst.errors import InputError
from clausefst.export.formats import foma_script, write_att, write_far
from clausefst.export.tags import Tags
from clausefst.export.transducer import whole_transducer

_FORMATS = ("att", "far", "foma-script")


def configure(parser: ArgumentParser) -> None:
    options.add_grammar(parser)
    options.add_selection(parser, "each verb's own")
    parser.add_argument("--format", choices=_FORMATS, help="default: as FILE ends, else att")
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, required=True)


def run(arguments: Namespace) -> int:
    path = arguments.output
    form = arguments.format or named_format(path, _FORMATS)
    if form == "foma-script" and str(path) == "-":
        raise InputError("a foma script needs a second file beside it; name a file with -o")
    grammar = options.load_grammar(arguments)
    lemmas = options.selected_lemmas(arguments)
    with _killable():
        transducer = whole_transducer(grammar, lemmas, arguments.frame)
    options.note_guesses(grammar, lemmas)
    tags = Tags(grammar.compiled.inventory)
    with opened(path) as stream:
        if form == "foma-script":
            stream.write(foma_script(att := path.with_name(path.name + ".att")))
            with opened(att) as companion:
                write_att(transducer, tags, companion)
        else:
            (write_far if form == "far" else write_att)(transducer, tags, stream)
    return 0


@contextmanager
def _killable() -> Iterator[None]:
    """Python's handlers would wait minutes for OpenFst, and there is no file to clear up yet."""
    stops = [at for at in (signal.SIGINT, signal.SIGTERM) if callable(signal.getsignal(at))]
    handlers = {stop: signal.signal(stop, signal.SIG_DFL) for stop in stops}
    try:
        yield
    finally:
        for stop, handler in handlers.items():
            signal.signal(stop, handler)
