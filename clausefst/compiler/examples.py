"""Reads the rows of `tests`."""

from clausefst.compiler.alphabet import Alphabet
from clausefst.compiler.declarations import Declarations
from clausefst.compiler.selectors import find_cell
from clausefst.errors import Report, mistake
from clausefst.model.compiled import Example
from clausefst.spec.loader import Spec
from clausefst.spec.nodes import Node


def examples(
    spec: Spec, variants: set[str], declared: Declarations, alphabet: Alphabet, report: Report
) -> tuple[Example, ...]:
    """The tests of the variants in force, or else those outside any variant."""
    found = []
    for statement in spec.all("tests"):
        if statement.variant in (variants or {""}):
            for row in statement.rows:
                with report.catching():
                    found.append(_example(row, spec, declared, alphabet))
    return tuple(found)


def _example(row: Node, spec: Spec, declared: Declarations, alphabet: Alphabet) -> Example:
    kind = row.kind.removesuffix("_test")
    expected = tuple(alphabet.text(each) for each in row.part("expected") if each.kind == "STRING")
    if kind == "non_clause":
        return Example(kind, alphabet.text(row[0]), "", (), False, True, row.where)
    if kind == "rewrite":
        name = spec.find("rewrite", row[0]).name
        return Example(kind, alphabet.text(row[1]), name, expected, True, False, row.where)
    arrow = row[2][0].kind if row[2].items else "FORWARDS"
    if arrow == "BACKWARDS" and not expected:
        raise mistake(row.where, "this tests nothing", 'write `-> none`, or `not "text"`')
    cells = declared.cells
    detail = row[1].text if kind == "clause" else cells.name(find_cell(cells, row[1]))
    subject = alphabet.text(row[0])
    return Example(
        kind, subject, detail, expected, arrow != "BACKWARDS", arrow != "FORWARDS", row.where
    )
