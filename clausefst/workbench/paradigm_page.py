"""A table as one self-contained web page."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files
from itertools import accumulate
from string import Template

from clausefst.bidi import is_right_to_left
from clausefst.engine.tables.table import Table
from clausefst.errors import InputError
from clausefst.grammar import Grammar
from clausefst.workbench.conjugation import Section
from clausefst.workbench.paradigm import ClauseParadigm, ParadigmBlock, paradigms

MAX_CLAUSES = 200_000
_NAMED_VERBS = 3


def paradigm_page(grammar: Grammar, table: Table) -> str:
    """Raises InputError for a table of over MAX_CLAUSES rows, which a browser could not filter."""
    counts = accumulate(chunk.count(b"\n") for chunk in table.chunks())
    if any(count > MAX_CLAUSES for count in counts):
        raise InputError(
            f"a page holds at most {MAX_CLAUSES:,} clauses, and this table has more; "
            "name fewer verbs, one --frame, or filter with --where"
        )
    return _page(grammar, paradigms(grammar, table), 36)


def conjugation_page(grammar: Grammar, sections: list[Section], where: str = "") -> str:
    blocks = [
        ParadigmBlock(
            {"section": section.own_name or section.name},
            {label: {"": [row.clause for row in rows]} for label, rows in section.rows.items()},
            section.name * bool(section.own_name),
        )
        for section in sections
    ]
    lemma, clause, _ = next(iter(sections[0].rows.values()))[0]
    return _page(
        grammar, [ClauseParadigm(lemma, "", {}, [""], blocks, is_right_to_left(clause), where)], 20
    )


def _page(grammar: Grammar, each: Iterable[ClauseParadigm], width: int) -> str:
    """`width` is the least that a block has, in rem."""
    menus, sections = _Menus(), []
    lemmas: dict[str, None] = {}
    for paradigm in each:
        sections.append(_section(paradigm, menus))
        lemmas[paradigm.lemma] = None
    verbs = ", ".join(lemmas) if len(lemmas) <= _NAMED_VERBS else f"{len(lemmas)} verbs"
    template = Template(files(__package__).joinpath("paradigm.html").read_text("utf-8"))
    inventory = grammar.compiled.inventory
    subject = "" if inventory.subject is None else inventory.variables[inventory.subject].name
    return template.substitute(
        subject=escape(subject),
        language=escape(" ".join([grammar.language, *grammar.sources.variants])),
        verbs=escape(verbs),
        width=width,
        menus=menus.html(),
        sections="\n".join(sections),
    )


class _Menus:
    """Menu N keeps the elements of one kind whose attribute `data-N` has the chosen number."""

    def __init__(self) -> None:
        self._menus: dict[tuple[str, str], tuple[int, dict[str, int]]] = {}

    def opening(self, element: str, values: dict[str, str]) -> str:
        attributes = ""
        for name, value in values.items():
            number, options = self._menus.setdefault((element, name), (len(self._menus), {}))
            attributes += f" data-{number}={options.setdefault(value, len(options))}"
        return f"<{element}{attributes}>"

    def html(self) -> str:
        return "\n".join(
            f"<label>{escape(name)} <select name={number} data-for={element}>"
            '<option value="">any'
            + "".join(
                f"<option value={at}>{escape(text or 'none')}"
                for text, at in _listed(element, options)
            )
            + "</select></label>"
            for (element, name), (number, options) in self._menus.items()
            if len(options) > 1
        )


def _listed(element: str, options: dict[str, int]) -> list[tuple[str, int]]:
    """Features keep their declared order."""
    return list(options.items()) if element == "table" else sorted(options.items())


def _section(paradigm: ClauseParadigm, menus: _Menus) -> str:
    facets = {"verb": paradigm.lemma, "frame": paradigm.frame, **paradigm.objects}
    lines = [
        menus.opening("section", facets),
        f"<h2><bdi>{escape(paradigm.lemma)}</bdi> <span>{escape(paradigm.title)}</span></h2><div>",
    ]
    direction = " dir=rtl" * paradigm.right_to_left
    heading = "".join(f"<th scope=col{direction}>{escape(at)}" for at in paradigm.columns)
    for block in paradigm.blocks:
        lines.append(
            f"{menus.opening('table', block.features)}<caption><bdi>{escape(block.title)}</bdi>"
            f" <span>{escape(block.name)}</span></caption>"
            f"<thead><tr><td>{heading}<tbody>"
        )
        for subject, row in block.rows.items():
            cells = "".join(
                f"<td{direction}>" + "".join(f"<p>{escape(at)}</p>" for at in row.get(column, ()))
                for column in paradigm.columns
            )
            opening = menus.opening("tr", {"subject": subject})
            lines.append(f"{opening}<th scope=row>{escape(subject)}{cells}")
        lines[-1] += "</table>"
    return "\n".join(lines) + "</div></section>"
