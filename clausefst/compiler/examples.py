"""Reads the rows of `tests`."""

from clausefst.compiler.alphabet import Alphabet
from clausefst.compiler.declarations import Declarations
from clausefst.compiler.selectors import find_cell
from clausefst.errors import Report, mistake
from clausefst.model.compiled import Example
from clausefst.spec import syntax
from clausefst.spec.loader import Spec


def examples(
    spec: Spec, variants: set[str], declared: Declarations, alphabet: Alphabet, report: Report
) -> tuple[Example, ...]:
    """The tests of the variants in force, or else those outside any variant."""
    found = []
    for statement in spec.all(syntax.Tests):
        if statement.variant in (variants or {""}):
            for row in statement.rows:
                with report.catching():
                    names = (
                        statement.section.names
                        if isinstance(statement.section, syntax.WordClass)
                        else ()
                    )
                    if names and isinstance(row, syntax.FormTest):
                        own = Declarations(spec.classes[names[0].text], Report())
                        found.append(
                            _example(row, spec, own, alphabet)._replace(word_class=names[0].text)
                        )
                    else:
                        found.append(_example(row, spec, declared, alphabet))
    return tuple(found)


def _example(
    row: syntax.TestRow, spec: Spec, declared: Declarations, alphabet: Alphabet
) -> Example:
    kind = row.kind.removesuffix("_test")
    if isinstance(row, syntax.NonClauseTest):
        return Example(kind, alphabet.text(row.text), "", (), False, True, row.where)
    expected = tuple(alphabet.text(at) for at in row.expected if isinstance(at, syntax.String))
    if isinstance(row, syntax.RewriteTest):
        name = spec.find(syntax.Rewrite, row.rewrite).name
        return Example(kind, alphabet.text(row.text), name, expected, True, False, row.where)
    arrow = row.direction.arrow.text if row.direction.arrow else "->"
    if arrow == "<-" and not expected:
        raise mistake(row.where, "this tests nothing", 'write `-> none`, or `not "text"`')
    if isinstance(row, syntax.ClauseTest):
        detail = row.bundle.text
    else:
        detail = declared.cells.name(find_cell(declared.cells, row.selector))
    subject = alphabet.text(row.lemma)
    return Example(kind, subject, detail, expected, arrow != "<-", arrow != "->", row.where)
