"""Lets pytest collect grammar files: a case for each row of `tests`, in every variant.

Pytest loads this module on every run, so the package is imported only once a grammar is met.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from clausefst.compiler.compiled import Example
    from clausefst.workbench.tracing import Tracer

_OPENING = re.compile(r"^(language|variant)\b", re.MULTILINE)
_IMPORT = re.compile(r'^import\s+"([^"]+)"', re.MULTILINE)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> "GrammarFile | None":
    if file_path.suffix == ".cfst" and _is_entry(file_path.resolve()):
        return GrammarFile.from_parent(parent, path=file_path)
    return None


def _is_entry(path: Path) -> bool:
    """It names its language, or no file beside or above it imports it."""
    if opening := _OPENING.search(_text(path)):
        return opening[1] == "language"
    others = (other for folder in path.parents[:2] for other in folder.glob("*.cfst"))
    return all(
        (other.parent / name).resolve() != path
        for other in others
        for name in _IMPORT.findall(_text(other))
    )


def _text(path: Path) -> str:
    return path.read_text("utf-8-sig", errors="replace") if path.is_file() else ""


class GrammarFile(pytest.File):
    def collect(self) -> Iterator["GrammarTest"]:
        from clausefst.errors import ClausefstError
        from clausefst.workbench.testing import with_variants
        from clausefst.workbench.tracing import Tracer

        try:
            tracers = [Tracer(grammar, few=True) for _, grammar in with_variants(self.path)]
        except ClausefstError as error:
            raise self.CollectError(str(error)) from None
        if not any(tracer.compiled.examples for tracer in tracers):
            raise self.CollectError(f"{self.path.name} has no tests; add some under `tests`")
        for tracer in tracers:
            for example in tracer.compiled.examples:
                variant = f"[{tracer.rules.variant}]" if tracer.rules.variant else ""
                name = f"{Path(example.where.path).stem}:{example.where.line}{variant}"
                yield GrammarTest.from_parent(self, name=name, tracer=tracer, example=example)


class GrammarTest(pytest.Item):
    def __init__(self, *, tracer: "Tracer", example: "Example", **options: Any) -> None:
        super().__init__(**options)
        self._tracer, self._example = tracer, example
        self.extra_keyword_matches.update([example.subject, example.detail])

    def runtest(self) -> None:
        from clausefst.workbench.testing import check, outcome

        if problems := check(self._tracer.grammar, self._example):
            pytest.fail(str(outcome(self._tracer, self._example, problems)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        where = self._example.where
        return Path(where.path), where.line - 1, self.name
