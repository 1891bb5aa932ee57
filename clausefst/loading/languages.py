"""Finds a grammar by its name or its path."""

import os
from functools import cache
from pathlib import Path

from clausefst.errors import InputError, suggest

SUFFIX = ".cfst"
_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds the grammars inside the package; a checkout, beside it.
_SHIPPED = (
    _PACKAGE / "grammars" if (_PACKAGE / "grammars").is_dir() else _PACKAGE.parent / "grammars"
)


def languages() -> dict[str, Path]:
    """The shipped grammars. An entry file's name starts with that of its folder."""
    return {path.stem: path for path in _entry_files()}


@cache
def _entry_files() -> list[Path]:
    files = (path for at in _SHIPPED.glob("*/") for path in at.glob(f"{at.name}*{SUFFIX}"))
    return sorted(path for path in files if path.stem.split("_")[0] == path.parent.name)


def locate(language: str | os.PathLike[str]) -> Path:
    """The entry file for a shipped name, a file, or a folder with a file of its own name."""
    shipped = languages()
    if isinstance(language, str) and language in shipped:
        return shipped[language]
    path = Path(language)
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on an overlong name)
        named = path.resolve() / (path.resolve().name + SUFFIX)
        files = [named] if named.is_file() else list(path.glob(f"*{SUFFIX}"))
        if len(files) != 1:
            raise InputError(f"{path} has no {named.name}; name the grammar's entry file")
        return files[0].resolve()
    if not os.path.exists(path):  # noqa: PTH110
        hint = suggest(str(language), shipped, "shipped languages")
        raise InputError(f"{str(language)!r} is neither a language nor a grammar file; {hint}")
    return path.resolve()
