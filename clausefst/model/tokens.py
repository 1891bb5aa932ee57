"""The labels of the clause machine."""

from enum import Enum
from typing import NamedTuple


class Act(Enum):
    TEXT = "text"
    SLOT = "slot"  # a word stands here, in the grammar's slot of this `number`
    TEST = "test"  # the variable `number` has a value in `mask`
    VALUE = "value"  # the same, where that settles it; once per variable on every path
    CHOICE = "choice"  # alternative `number`
    ACCEPT = "accept"  # the same, for one that is only understood
    ORDER = "order"
    GAP = "gap"  # no clause; `text` says why, and `number` is 1 if a row says so
    # Only in a machine that is built for tracing:
    ENTER = "enter"  # branch `number` begins, chosen by the variables in `mask`
    FIXED = "fixed"  # the form of the verb `text` for cell `number` begins
    LEAVE = "leave"  # the latest of these two ends


class Token(NamedTuple):
    """The label of an arc of the clause machine."""

    act: Act
    text: str = ""
    number: int = 0
    mask: int = 0

    @property
    def writes(self) -> bool:
        """Whether it belongs to the clause's side of the machine, and not to the bundle's."""
        return self.act in (Act.TEXT, Act.SLOT, Act.GAP)
