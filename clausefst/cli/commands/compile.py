"""`clausefst compile`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

from clausefst.cli import options
from clausefst.cli.output import opened
from clausefst.errors import InputError
from clausefst.loading.compiled_file import SUFFIX
from clausefst.loading.languages import languages

_ROW = "{:<12}{:<16}{:>7}{:>15}{:>14}{:>9}"
_HEADINGS = (
    "language",
    "variant",
    "verbs",
    "clause states",
    "sound states",
    "seconds",
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("languages", metavar="LANG", nargs="*", help="default: all shipped ones")
    options.add_grammar_options(parser)
    parser.add_argument(
        "-o",
        "--output",
        metavar=f"FILE{SUFFIX}",
        type=Path,
        help="write one grammar as a file, which serves as LANG anywhere",
    )


def run(arguments: Namespace) -> int:
    if arguments.output:
        return _write_file(arguments)
    if not arguments.languages and (arguments.variant or arguments.words or arguments.frames):
        raise InputError("--variant, --words and --frames need a LANG")
    chosen = (_with(arguments, language=name) for name in arguments.languages or languages())
    rows = (row for each in chosen for row in _rows(each))
    for number, row in enumerate(rows):
        if not number:  # a grammar with a mistake prints no empty table
            print(_ROW.format(*_HEADINGS))
        print(row, flush=True)
    return 0


def _write_file(arguments: Namespace) -> int:
    if len(arguments.languages) != 1:
        raise InputError("-o writes one grammar; name exactly one LANG")
    if arguments.output.suffix.lower() != SUFFIX:
        raise InputError(f"cannot write {arguments.output}: the name must end in {SUFFIX}")
    with opened(arguments.output) as stream:
        grammar = options.load_grammar(_with(arguments, language=arguments.languages[0]))
        stream.write(grammar.as_file())
    return 0


def _with(arguments: Namespace, **changes: object) -> Namespace:
    return Namespace(**vars(arguments) | changes)


def _rows(arguments: Namespace) -> Iterator[str]:
    """Compiles the grammar and then, unless some are named, each of its variants."""
    started = perf_counter()
    grammar = options.load_grammar(arguments)
    grammar.compile_all()
    sizes = (
        grammar.compiled.clause.size,
        grammar.compiled.written.machine.size,
    )
    verbs, seconds = len(grammar.vocabulary.lexicon), f"{perf_counter() - started:.1f}"
    variant = ",".join(arguments.variant)
    yield _ROW.format(arguments.language, variant or "-", verbs, *sizes, seconds)
    for name in () if variant else grammar.variants:
        yield from _rows(_with(arguments, variant=[name]))
