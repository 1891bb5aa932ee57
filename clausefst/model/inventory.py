"""A grammar's features as numbered variables, each with a list of values.

A bundle is one value per bundle variable. Lexical facts and `listed` tests are variables too, but
the verb gives their values.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from typing import NamedTuple

from clausefst.errors import BundleError, suggest
from clausefst.model.formula import Formula, holds
from clausefst.model.glossary import Glossary
from clausefst.model.tags import Synonyms, Tags

Frame = tuple[str, ...]
ABSENT = 0  # the value of an argument that is not there


class Kind(Enum):
    FEATURE = "feature"
    ARGUMENT = "argument"
    CASE = "case"  # of one place in the list
    MEMBER = "member"  # the value at that place
    FACT = "fact"


class Variable(NamedTuple):
    name: str
    kind: Kind
    values: tuple[Tags, ...]

    @property
    def everything(self) -> int:
        return (1 << len(self.values)) - 1

    def mask(self, test: Callable[[Tags], object]) -> int:
        return sum(1 << index for index, value in enumerate(self.values) if test(value))

    def printed(self, value: int) -> str:
        """This value's stretch of a printed bundle, with the semicolon before it."""
        tags = self.values[value]
        if not tags:
            return ""
        if self.kind is Kind.FEATURE:
            return ";" + ";".join(tags)
        if self.kind is Kind.CASE:
            return f";{tags[0]}("
        opening = f";{self.name}(" if self.kind is Kind.ARGUMENT else ""
        return f"{opening}{','.join(tags)})"


class Order(NamedTuple):
    """One way to print a bundle: variables, and literal stretches."""

    when: Formula
    items: tuple[int | str, ...]


class Inventory(NamedTuple):
    variables: tuple[Variable, ...]
    bundle_size: int  # variables before this belong to the bundle
    first_listed: int  # the `listed` test of cell 0; facts lie between the two
    subject: int | None
    arguments: dict[str, int]  # the named ones, but for the subject
    places: tuple[int, ...]  # the CASE variable of each place in the list; its MEMBER comes next
    list_name: str
    sorted_list: bool
    optional: frozenset[str]
    synonyms: Synonyms
    fact_words: dict[str, tuple[int, int]]  # the variable and value that each word states
    orders: tuple[Order, ...] = ()
    glossary: Glossary = Glossary()

    @property
    def list_cases(self) -> Tags:
        if not self.places:
            return ()
        return tuple(value[0] for value in self.variables[self.places[0]].values[1:])

    @property
    def cases(self) -> Tags:
        """Every case that a frame can have."""
        return (*self.arguments, *self.list_cases)

    def frame(self, cases: Iterable[str]) -> Frame:
        """The cases in their canonical order, if they make a legal frame."""
        given = list(cases)
        for case in given:
            if case not in self.cases:
                hint = suggest(case, self.cases, "cases besides the subject")
                raise BundleError(f"unknown case {case}; {hint}")
            if given.count(case) > 1:
                raise BundleError(f"{case} stands twice; a clause has each case once")
        members = [case for case in given if case not in self.arguments]
        if len(members) > len(self.places):
            raise BundleError(
                f"a clause has at most {len(self.places)} of {', '.join(self.list_cases)}"
            )
        if self.sorted_list:
            members.sort(key=self.list_cases.index)
        return (*(case for case in self.arguments if case in given), *members)

    def read_frame(self, text: str) -> Frame:
        """A frame as people type it: `ACC,DAT`, `acc dat` or `none`."""
        cases = text.upper().replace(",", " ").replace(";", " ").split()
        return self.frame([] if cases == ["NONE"] else cases)

    def frame_of(self, values: Sequence[int]) -> Frame:
        named = (case for case, variable in self.arguments.items() if values[variable])
        members = (self.variables[at].values[values[at]][0] for at in self.places if values[at])
        return (*named, *members)

    def print(self, values: Sequence[int]) -> str:
        order = next(order for order in self.orders if holds(order.when, values))
        return "".join(
            item if isinstance(item, str) else self.variables[item].printed(values[item])
            for item in order.items
        )[1:]


def frame_name(frame: Frame) -> str:
    return ",".join(frame) or "none"
