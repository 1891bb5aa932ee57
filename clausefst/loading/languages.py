"""Finds a grammar by its name or its path."""

import os
import re
from functools import cache
from pathlib import Path

from clausefst.errors import InputError, suggest
from clausefst.model.glossary import name_key

SUFFIX = ".cfst"
_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds the grammars inside the package; a checkout, beside it.
_SHIPPED = (
    _PACKAGE / "grammars" if (_PACKAGE / "grammars").is_dir() else _PACKAGE.parent / "grammars"
)


def languages() -> dict[str, Path]:
    """The shipped grammars. An entry file's name starts with that of its folder."""
    return {path.stem: path for path in _entry_files()}


def language_names() -> dict[str, list[str]]:
    """What the `language` statement of each calls it, without compiling any."""
    texts = {code: path.read_text("utf-8") for code, path in languages().items()}
    lines = {code: re.findall("^language .*", text, re.M)[0] for code, text in texts.items()}
    return {code: re.findall('"([^"]*)"', line) for code, line in lines.items()}


@cache
def _entry_files() -> list[Path]:
    files = (path for at in _SHIPPED.glob("*/") for path in at.glob(f"{at.name}*{SUFFIX}"))
    return sorted(path for path in files if path.stem.split("_")[0] == path.parent.name)


def locate(language: str | os.PathLike[str]) -> Path:
    """The entry file for a shipped language by any of its names, a file, or a grammar's folder."""
    shipped = languages()
    if isinstance(language, str) and language in shipped:
        return shipped[language]
    path = Path(language)
    is_folder = os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises on an overlong name)
    if is_folder:
        named = path.resolve() / (path.resolve().name + SUFFIX)
        files = [named] if named.is_file() else list(path.glob(f"*{SUFFIX}"))
        if len(files) == 1:
            return files[0].resolve()
    elif os.path.exists(path):  # noqa: PTH110
        return path.resolve()
    for code, names in language_names().items() if isinstance(language, str) else ():
        if name_key(str(language)) in map(name_key, [code, *names]):
            return shipped[code]
    if is_folder:
        raise InputError(f"{path} has no {named.name}; name the grammar's entry file")
    hint = suggest(str(language), shipped, "shipped languages")
    raise InputError(f"{str(language)!r} is neither a language nor a grammar file; {hint}")
