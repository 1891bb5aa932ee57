"""A change to what a compiled file holds, or to how it is read, needs a new format version.

After such a change, raise `file_format.VERSION`, delete the files of the old version, and run this
module as a script: it writes those of the new one.
"""

import os
from enum import Enum
from pathlib import Path
from typing import get_args, get_origin

import clausefst
from clausefst.loading.compiled_file import OMITTED, Contents
from clausefst.model.codec import fields
from clausefst.model.file_format import VERSION

SOURCE = Path(__file__).with_name("sample.cfst")
STORED = SOURCE.with_name(f"version{VERSION}.cfsc")
SCHEMA = STORED.with_suffix(".txt")


def schema():
    lines = {}

    def named(kind):
        if arguments := get_args(kind):
            name = get_origin(kind).__name__.removesuffix("Type")
            return f"{name}[{', '.join(map(named, arguments))}]"
        name = getattr(kind, "__name__", "...")
        if name not in lines and hasattr(kind, "_fields"):
            lines[name] = ""
            lines[name] = ", ".join(
                f"{field}: {'omitted' if (kind, field) in OMITTED else named(each)}"
                for field, each in fields(kind).items()
            )
        elif isinstance(kind, type) and issubclass(kind, Enum):
            lines[name] = " | ".join(kind.__members__)
        return name

    named(Contents)
    lines["Cells"] = ", ".join(vars(clausefst.load(SOURCE).compiled.words.cells))
    return "".join(f"{name} = {lines[name]}\n" for name in sorted(lines))


def answers(grammar):
    rows = list(grammar.table([*grammar.lemmas(), "blorfy"], ["none", "ACC"], alternatives=True))
    clauses = [grammar.inflect_all(row.lemma, row.features) for row in rows]
    return rows, clauses, [grammar.analyze(row.clause, guess=True) for row in rows]


def test_the_stored_types_are_those_of_this_version():
    assert schema() == SCHEMA.read_text("utf-8"), __doc__


def test_a_file_written_earlier_with_this_version_answers_alike():
    """It sees what types cannot show, such as a new layout of an array."""
    assert answers(clausefst.load(STORED)) == answers(clausefst.load(SOURCE)), __doc__


if __name__ == "__main__":
    assert not os.path.lexists(STORED), __doc__
    STORED.write_bytes(clausefst.load(SOURCE).as_file())
    SCHEMA.write_text(schema(), "utf-8")
