"""`clausefst compile`"""

from argparse import ArgumentParser, Namespace
from time import perf_counter

from clausefst.runtime.grammar import load
from clausefst.runtime.languages import languages

_ROW = "{:<12}{:<16}{:>7}{:>15}{:>14}{:>16}{:>9}"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("languages", metavar="LANG", nargs="*", help="default: all shipped ones")


def run(arguments: Namespace) -> int:
    print(
        _ROW.format(
            "language",
            "variant",
            "verbs",
            "clause states",
            "sound states",
            "surface states",
            "seconds",
        )
    )
    for language in arguments.languages or languages():
        for variant in _compile(language, None):
            _compile(language, variant)
    return 0


def _compile(language: str, variant: str | None) -> list[str]:
    started = perf_counter()
    grammar = load(language, variant)
    parts = grammar.parts
    parts.build_all()
    sizes = (
        parts.compiled.clause.size,
        parts.compiled.written.machine.size,
        parts.surface.machine.size,
    )
    verbs, seconds = len(parts.essence.stock.verbs), f"{perf_counter() - started:.1f}"
    print(_ROW.format(language, variant or "-", verbs, *sizes, seconds), flush=True)
    return list(grammar.variants)
