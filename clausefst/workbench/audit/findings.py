"""What an audit reports."""

from enum import Enum
from typing import NamedTuple


class AuditCheck(Enum):
    GAP = "no clause"
    SEVERAL = "several clauses"
    DEAD = "never applies"
    DECLARED_GAP = "declared gap"
    AMBIGUITY = "ambiguous"

    @property
    def is_fault(self) -> bool:
        """The others describe the language."""
        return self in (AuditCheck.GAP, AuditCheck.SEVERAL, AuditCheck.DEAD)


class Finding(NamedTuple):
    check: AuditCheck
    cause: str
    example: str
    variant: str = ""
    feature: str = ""  # the one that is ambiguous

    def __str__(self) -> str:
        variant = f" (variant {self.variant})" if self.variant else ""
        return f"{self.check.value}{variant}: {self.cause}\n    {self.example}"
