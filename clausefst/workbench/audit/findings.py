"""What an audit reports."""

from enum import Enum
from typing import NamedTuple


class Check(Enum):
    GAP = "no clause"
    SEVERAL = "several clauses"
    DEAD = "never applies"
    DECLARED_GAP = "declared gap"
    AMBIGUITY = "ambiguous"

    @property
    def is_fault(self) -> bool:
        """The others describe the language."""
        return self in (Check.GAP, Check.SEVERAL, Check.DEAD)


class Finding(NamedTuple):
    check: Check
    cause: str
    example: str
    variant: str = ""

    def __str__(self) -> str:
        variant = f" (variant {self.variant})" if self.variant else ""
        return f"{self.check.value}{variant}: {self.cause}\n    {self.example}"
