"""What an audit reports."""

from enum import Enum
from typing import NamedTuple


class AuditCheck(Enum):
    GAP = "no clause"
    SEVERAL = "several clauses"
    UNREAD = "not read back"
    DEAD = "never applies"
    DECLARED_GAP = "declared gap"
    AMBIGUITY = "ambiguous"

    @property
    def is_fault(self) -> bool:
        """The others describe the language."""
        return self not in (AuditCheck.DECLARED_GAP, AuditCheck.AMBIGUITY)


class Finding(NamedTuple):
    check: AuditCheck
    cause: str
    example: str
    variant: str = ""
    feature: str = ""  # the one that is ambiguous

    def __str__(self) -> str:
        variant = f" (variant {self.variant})" if self.variant else ""
        return f"{self.check.value}{variant}: {self.cause}\n    {self.example}"
