"""The cells that a row of a `form` fills, and those that it draws on."""

from collections.abc import Iterator

from clausefst.compiler.declarations import Declarations
from clausefst.compiler.selectors import no_such_cell
from clausefst.errors import mistake
from clausefst.model.cells import Cells
from clausefst.spec import syntax

_SHOWN = 12


def columns(row: syntax.FormRow, cells: Cells, fitting: list[int]) -> dict[int, int]:
    """The column for each cell. A row begins again for each run of cells that vary alike."""
    width = len(row.columns)
    runs = [
        [cells.keys[at] for at in fitting[at : at + width]] for at in range(0, len(fitting), width)
    ]
    if len({tuple(key - frozenset.intersection(*run) for key in run) for run in runs}) > 1 or (
        len(fitting) % width
    ):
        raise mistake(
            row.where,
            f"{width} forms for {len(fitting)} cells",
            f"narrow the condition, or give a form or `none` for each of {_names(cells, fitting)}",
        )
    return {cell: at % width for at, cell in enumerate(fitting)}


def related_cell(declared: Declarations, selector: syntax.Selector, own: int | None) -> int | None:
    """The cell that brackets name in the cell `own`; None if they need its tags and it is None."""
    cells = declared.cells
    written = list(_tags(declared, selector, ""))
    fixed = cells.key([*(tag for tag, kept in written if not kept), *cells.implied])
    kept = cells.key(tag for tag, kept in written if kept)
    if not kept:
        cell = cells.exactly(fixed)
    elif own is None:
        return None
    else:
        cell = cells.within(fixed | kept & cells.keys[own])
    if cell is not None and fixed <= cells.keys[cell]:
        return cell
    fitting = [at for at, key in enumerate(cells.keys) if fixed <= key]
    if not fitting:
        raise no_such_cell(cells, selector, [tag for tag, kept in written if not kept])
    place = f"in the cell {cells.name(own)}, " if kept and own is not None else ""
    raise mistake(
        selector.where,
        f"{place}these brackets name no single cell of {_names(cells, fitting)}",
        "add the missing tags, or the name of their `tags` to keep those of the cell being made",
    )


def _tags(
    declared: Declarations, selector: syntax.Selector, case: str
) -> Iterator[tuple[str, bool]]:
    """Each with whether it counts only if the cell being made has it."""
    known = declared.cells.known
    for item in selector:
        if isinstance(item, syntax.Layer):
            yield from _tags(declared, item.selector, item.case.text)
        elif isinstance(item, syntax.Name):
            tags = (tag for value in declared.values(item) for tag in value)
            yield from ((f"{case}({tag})" if case else tag, True) for tag in tags)
        elif case:
            yield f"{case}({item.text})", False
        else:
            layer = [(tag, True) for tag in known if tag.startswith(f"{item.text}(")]
            yield from layer if layer and item.text not in known else [(item.text, False)]


def _names(cells: Cells, numbers: list[int]) -> str:
    return " ".join(map(cells.name, numbers[:_SHOWN])) + " …" * (len(numbers) > _SHOWN)
