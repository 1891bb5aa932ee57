"""The compiled word layer."""

from typing import NamedTuple

from clausefst.errors import Location
from clausefst.model.cells import Cells
from clausefst.model.entries import Entry, Kinship
from clausefst.model.formula import Formula
from clausefst.model.machine import Machine

LEMMA = -1  # in place of a plan's number


class Result(NamedTuple):
    text: str  # has a HOLE for each plan in `holes`; in a row with a pattern, the matcher gives it
    holes: tuple[int, ...]
    accepted: bool
    match: str


class PlanRow(NamedTuple):
    needs: Formula
    match: str  # empty if the row has no pattern
    results: tuple[Result, ...]
    then: tuple[str, ...]
    where: Location


class Plan(NamedTuple):
    """A `form`, `fact` or `lemmas` as it applies in one cell. Like cells share one."""

    name: str
    cell: int | None  # set for `form verb`, whose cells can be stated
    source: int  # what its patterns match
    matcher: int | None
    rows: tuple[PlanRow, ...]
    variables: tuple[int, ...]  # the facts that its rows test


class WordRules(NamedTuple):
    cells: Cells
    plans: tuple[Plan, ...]
    matchers: tuple[Machine, ...]
    cascades: dict[tuple[str, ...], tuple[Machine, ...]]
    cell_plans: dict[int, int]  # only cells that some row can fill
    fact_plans: dict[int, int]
    shape_plan: int | None  # `lemmas`
    first_listed: int
    entries: dict[str, Entry]
    kinship: Kinship
    decomposed: bool  # patterns and rewrites see NFD

    @property
    def shape_matcher(self) -> int | None:
        """The matcher that every unlisted lemma must fit; None if `lemmas` lets any through."""
        plan = None if self.shape_plan is None else self.plans[self.shape_plan]
        return plan.matcher if plan and all(row.match for row in plan.rows) else None
