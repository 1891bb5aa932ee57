"""`clausefst compile`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from time import perf_counter

from clausefst.grammar import load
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


def run(arguments: Namespace) -> int:
    rows = (row for language in arguments.languages or languages() for row in _rows(language))
    for number, row in enumerate(rows):
        if not number:  # a grammar with a mistake prints no empty table
            print(_ROW.format(*_HEADINGS))
        print(row, flush=True)
    return 0


def _rows(language: str, variant: str | None = None) -> Iterator[str]:
    """Compiles the grammar, and then each of its variants."""
    started = perf_counter()
    grammar = load(language, variant)
    grammar.compile_all()
    sizes = (
        grammar.compiled.clause.size,
        grammar.compiled.written.machine.size,
    )
    verbs, seconds = len(grammar.vocabulary.lexicon), f"{perf_counter() - started:.1f}"
    yield _ROW.format(language, variant or "-", verbs, *sizes, seconds)
    for name in () if variant else grammar.variants:
        yield from _rows(language, name)
