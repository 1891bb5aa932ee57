"""`clausefst new`"""

import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from clausefst.cli.output import note
from clausefst.grammar import load
from clausefst.loading.languages import languages
from clausefst.readers.skips import summary
from clausefst.workbench.starter import start_grammar


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="the grammar is DIR/DIR.cfst")
    parser.add_argument("--words", metavar="FILE", help="start from this UniMorph table's cells")


def run(arguments: Namespace) -> int:
    entry, doubts = start_grammar(arguments.folder, arguments.words)
    grammar = load(entry)
    if grammar.skipped:
        note(summary(grammar.skipped))
    for doubt in doubts:
        note(f"check: {doubt}")
    folder = str(arguments.folder)
    name = shlex.quote(f"./{folder}" if folder in languages() or folder[0] == "-" else folder)
    cells = len(grammar.compiled.words.cells)
    print(f"wrote {entry}: {len(grammar.lemmas()):,} lemma(s), {cells:,} cell(s)")
    print(f"try: clausefst test {name}\n     clausefst table {name}")
    return 0
