"""What a compiled file holds has changed, or how it is read.

Raise `file_format.VERSION` if a release has used the present one. In either case, then run

    python tests/loading/test_format_version.py

and commit the two files that it writes. That also settles a merge conflict in them.
"""

from enum import Enum
from pathlib import Path
from typing import get_args, get_origin

import clausefst
from clausefst.loading.compiled_file import OMITTED, Contents
from clausefst.model.codec import fields
from clausefst.model.file_format import VERSION

SOURCE = Path(__file__).with_name("sample.cfst")
STORED = SOURCE.with_suffix(".cfsc")
SCHEMA = SOURCE.with_name("stored_types.txt")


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
    return f"version {VERSION}\n" + "".join(f"{name} = {lines[name]}\n" for name in sorted(lines))


def answers(grammar):
    rows = list(grammar.table([*grammar.lemmas(), "blorfy"], ["none", "ACC"], alternatives=True))
    clauses = [grammar.inflect_all(row.lemma, row.features) for row in rows]
    return rows, clauses, [grammar.analyze(row.clause, guess=True) for row in rows]


def test_the_stored_types_are_those_of_this_version():
    assert schema() == SCHEMA.read_text("utf-8"), __doc__


def test_a_file_written_earlier_with_this_version_answers_alike():
    """It sees what types cannot show, such as a new layout of an array."""
    expected = answers(clausefst.load(SOURCE))
    try:
        found = answers(clausefst.load(STORED))
    except clausefst.ClausefstError as error:
        found = error
    assert found == expected, __doc__


if __name__ == "__main__":
    STORED.write_bytes(clausefst.load(SOURCE).as_file())
    SCHEMA.write_text(schema(), "utf-8")
