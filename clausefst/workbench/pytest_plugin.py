"""Lets pytest collect grammar files: a case for each row of `tests`, in every variant.

Pytest loads this module on every run, so the package is imported only once a grammar is met.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from clausefst.grammar import Grammar
    from clausefst.model.compiled import Example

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

        try:
            grammars = dict(with_variants(self.path))
        except ClausefstError as error:
            raise self.CollectError(str(error)) from None
        if not any(grammar.compiled.examples for grammar in grammars.values()):
            raise self.CollectError(f"{self.path.name} has no tests; add some under `tests`")
        for variant, grammar in grammars.items():
            for example in grammar.compiled.examples:
                name = f"{Path(example.where.path).stem}:{example.where.line}"
                name += f"[{variant}]" if variant else ""
                yield GrammarTest.from_parent(self, name=name, grammar=grammar, example=example)


class GrammarTest(pytest.Item):
    def __init__(self, *, grammar: "Grammar", example: "Example", **options: Any) -> None:
        super().__init__(**options)
        self._grammar, self._example = grammar, example
        self.extra_keyword_matches.update([example.subject, example.detail])

    def runtest(self) -> None:
        from clausefst.workbench.testing import check, with_rules

        if (outcome := check(self._grammar, self._example)).problems:
            pytest.fail(str(next(with_rules(self._grammar, [outcome]))), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        where = self._example.where
        return Path(where.path), where.line - 1, self.name
