"""Model files: JSON with one entry to a line, checked as it is read. See docs/learning.md."""

import json
import os
from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import Any

from clausefst.atomic import replacing
from clausefst.errors import InputError
from clausefst.learn.examples import Cell, WordExample, cell_of
from clausefst.learn.knowledge import GROUPS, PURPOSES, Knowledge
from clausefst.learn.letters import LetterWeights
from clausefst.learn.model import Model
from clausefst.learn.rules import NEAREST, Change, EditRule
from clausefst.learn.steps import CUT, DONE
from clausefst.memo import Memo
from clausefst.readers.files import COMPRESSORS, Source, read_text
from clausefst.text import FORBIDDEN

FORMAT, VERSION = "clausefst model", 1
_LARGEST_NUMBER = 10**6

Check = Callable[[Any], bool]


def model_bytes(model: Model) -> bytes:
    known = model.knowledge
    numbers: dict[EditRule, int] = {}
    for example in known.examples:
        numbers.setdefault(example.rule, len(numbers))
    content = {
        "format": FORMAT,
        "version": VERSION,
        "endings": sorted(known.endings),
        "vowels": "".join(sorted(known.vowels)),
        "alternations": known.alternations,
        "tag weights": known.tag_weights,
        "rules": list(numbers),
        "examples": [(at.lemma, at.form, at.tags, numbers[at.rule]) for at in known.examples],
        "evidence weights": known.evidence_weights,
        "changeable letters": "".join(sorted(known.letters.changeable)),
        "letter choices": known.letters.choices,
        "letter weights": known.letters.weights,
    }
    return f"{_laid_out(content, 2)}\n".encode()


def save_model(model: Model, path: str | os.PathLike[str]) -> None:
    """The file appears only when it is whole, packed if its name ends in .gz, .xz or .bz2."""
    content = model_bytes(model)
    if module := COMPRESSORS.get(Path(path).suffix.lower()):
        content = import_module(module).compress(content)
    try:
        with replacing(Path(path)) as stream:
            stream.write(content)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def load_model(path: str | os.PathLike[str]) -> Model:
    """Raises InputError, which says what is wrong, unless the file is a sound model."""
    return read_model(Path(path))


def read_model(path: Source) -> Model:
    try:
        content = json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not a model, or is damaged: bad JSON ({error})") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError(
            f'{path} is not a model: its "format" is not "{FORMAT}"; `clausefst learn` makes one'
        )
    if (version := content.get("version")) != VERSION:
        if not isinstance(version, int):
            raise InputError(f'{path} is damaged: "version" is not a whole number')
        raise InputError(f"{path} has model version {version}, not {VERSION}; upgrade clausefst")
    try:
        return Model(_knowledge(content))
    except InputError as error:
        raise InputError(f"{path} is damaged: {error}") from None


_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def _laid_out(value: object, levels: int) -> str:
    if levels and isinstance(value, dict):
        lines = [f"{_encode(key)}: {_laid_out(item, levels - 1)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + "\n}"
    if levels and isinstance(value, list):
        return "[\n" + ",\n".join(map(_encode, value)) + "\n]"
    return _encode(value)


def _knowledge(content: dict[str, Any]) -> Knowledge:
    def section(name: str, check: Check) -> Any:
        if name not in content or not check(content[name]):
            raise InputError(f'"{name}" is {"malformed" if name in content else "missing"}')
        return content[name]

    is_rule = _row(_text, _text, _list(_row(_text, _text, _whole)), _text, _text)
    rules = [
        EditRule(rule[0], rule[1], tuple(Change(*change) for change in rule[2]), rule[3], rule[4])
        for rule in section("rules", _list(is_rule))
    ]
    if any(at.gap < (NEAREST if at.old else 0) for rule in rules for at in rule.changes):
        raise InputError('"rules" has a change with an impossible gap')
    rows = section("examples", lambda rows: rows and _list(_row(_text, _text, _text, _whole))(rows))
    choices = section("letter choices", _choices)
    weights = section("letter weights", lambda it: _letter_weights(it, max(map(len, choices))))
    evidence = section("evidence weights", _map(_map(_map(_number))))
    if any(group not in evidence.get(purpose, ()) for purpose in PURPOSES for group in GROUPS):
        raise InputError('"evidence weights" is incomplete')
    return Knowledge(
        list(_examples(rows, rules)),
        frozenset(section("endings", _list(_text))),
        frozenset(section("vowels", _text)),
        section("alternations", _map(lambda others: others and _map(_whole)(others))),
        section("tag weights", _map(lambda weight: _number(weight) and weight >= 0)),
        LetterWeights(frozenset(section("changeable letters", _text)), choices, weights),
        evidence,
    )


def _examples(rows: list[Any], rules: list[EditRule]) -> Iterator[WordExample]:
    cells: Memo[str, Cell] = Memo(cell_of)
    for lemma, form, tags, number in rows:
        if not (lemma and form and cells[tags]):
            raise InputError(f"the example {[lemma, form, tags]} is incomplete")
        if not 0 <= number < len(rules) or rules[number].apply(lemma) != form:
            raise InputError(f"rule {number} does not turn {lemma!r} into {form!r}")
        yield WordExample(lemma, form, tags, cells[tags], rules[number])


def _choices(value: Any) -> bool:
    if not _list(_list(_text))(value) or len(value) != DONE:
        return False
    cuts_are_numbers = all(cut.isdecimal() and len(cut) < 5 for cut in value[CUT])
    return cuts_are_numbers and all(len(set(row)) == len(row) for row in value)


def _letter_weights(value: Any, last_column: int) -> bool:
    """Checked in bulk, as there can be a million numbers."""
    if not _map(lambda cues: isinstance(cues, dict))(value):
        return False
    rows = [row for cues in value.values() for row in cues.values()]
    if set(map(type, rows)) - {list} or any(size % 2 for size in set(map(len, rows))):
        return False
    numbers = list(chain.from_iterable(rows))
    if set(map(type, numbers)) - {int} or not all(map(_whole, set(numbers))):
        return False
    return all(0 <= column <= last_column for column in set(numbers[::2]))


def _text(value: Any) -> bool:
    return isinstance(value, str) and not FORBIDDEN.search(value)


def _number(value: Any) -> bool:
    return isinstance(value, int | float) and abs(value) < _LARGEST_NUMBER


def _whole(value: Any) -> bool:
    return isinstance(value, int) and _number(value)


def _list(check: Check) -> Check:
    return lambda value: isinstance(value, list) and all(map(check, value))


def _map(check: Check) -> Check:
    return lambda value: isinstance(value, dict) and all(map(check, value.values()))


def _row(*checks: Check) -> Check:
    return lambda value: (
        isinstance(value, list)
        and len(value) == len(checks)
        and all(check(item) for check, item in zip(checks, value, strict=True))
    )
