"""Writes a transducer in the formats of other tools."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

import pynini
import pywrapfst
from pynini import Fst

from clausefst.compiler import fst
from clausefst.errors import InputError
from clausefst.export.tags import Tags
from clausefst.memo import Memo
from clausefst.model.machine import EPSILON

_LINES_AT_ONCE = 100_000


def write_att(transducer: Fst, tags: Tags, stream: BinaryIO) -> None:
    """The analysis is the upper side. State 0 is the start, as foma and HFST expect."""
    machine = fst.flatten(pynini.topsort(transducer))
    names: Memo[int, str] = Memo(lambda label: tags.names.get(label) or chr(label))
    names[EPSILON] = "@0@"
    # foma splits a line at tabs and ignores a fifth field; HFST splits it at any blank.
    names[ord(" ")] = " \t@_SPACE_@"
    for first in range(0, machine.size, _LINES_AT_ONCE):
        states = range(first, min(first + _LINES_AT_ONCE, machine.size))
        lines = [
            f"{state}\t{target}\t{names[read]}\t{names[written]}\n"
            for state in states
            for read, written, target in machine.arcs(state)
        ]
        stream.write("".join(lines).encode())
    stream.write("".join(f"{state}\n" for state in sorted(machine.finals)).encode())


def write_far(transducer: Fst, tags: Tags, stream: BinaryIO) -> None:
    """`generate` and its inverse `analyze`. A letter's label is its code point."""
    machine = fst.flatten(transducer)
    symbols = pywrapfst.SymbolTable("clausefst")
    symbols.add_symbol("<epsilon>", EPSILON)
    for label in sorted({*machine.inputs, *machine.outputs, *tags.names} - {EPSILON}):
        symbols.add_symbol(tags.names.get(label) or chr(label), label)
    with TemporaryDirectory() as folder:
        path = Path(folder, "export.far")
        with pynini.Far(str(path), "w") as archive:
            for key, each in (
                ("analyze", pynini.invert(transducer)),
                ("generate", transducer.copy()),
            ):
                each.set_input_symbols(symbols)
                each.set_output_symbols(symbols)
                archive[key] = fst.sorted_arcs(each)
        stream.write(path.read_bytes())


def foma_script(att: Path) -> bytes:
    """foma has no syntax for a large machine, so the script loads an AT&T file.

    foma would seek a relative path from its own working folder. If the file is gone, `push` fails,
    where `regex` would take the name for a symbol.
    """
    path = os.fsencode(att.absolute())
    if len(path.splitlines()) > 1:
        raise InputError(f"a foma script cannot name {str(att)!r}, which has a line break")
    return b"read att " + path + b"\ndefine Clauses;\npush Clauses\n"
