"""A bundle as plain data, which JSON can hold."""

import json
import re
from collections.abc import Mapping
from typing import Any, TypedDict

from clausefst.errors import BundleError
from clausefst.model.trees import DEEPEST, Tree, quoted, read_tree

_TAG = re.compile(r'[^();,"“”]+')
_KEYS = ("role", "lemma", "tags", "arguments")


class Bundle(TypedDict):
    """The clause, whose `role` is empty, or one of its arguments."""

    role: str
    lemma: str | None
    tags: list[str]
    arguments: list["Bundle"]


def data_of(lemma: str, features: str) -> Bundle:
    return _data("", read_tree(features)._replace(lemmas=[lemma]))


def _data(role: str, tree: Tree) -> Bundle:
    arguments = [_data(name, inner) for name, inner in tree.arguments]
    lemma = tree.lemmas[0] if tree.lemmas else None
    return {"role": role, "lemma": lemma, "tags": tree.tags, "arguments": arguments}


def bundle_of(data: object) -> str:
    """As it is typed. Any key may be left out, and the clause's own lemma does not count."""
    return ";".join(_parts(data, 0)[1])


def bundle_of_json(text: str) -> str:
    """Any other text stays as it is."""
    if not text.lstrip().startswith("{"):
        return text
    try:
        return bundle_of(json.loads(text))
    except (ValueError, RecursionError) as error:
        raise BundleError(f"the bundle begins with {{, but is no JSON: {error}") from None


def _parts(data: object, depth: int) -> tuple[Any, list[str]]:
    if not isinstance(data, Mapping):
        raise BundleError(f"a bundle's data is a dictionary, not {type(data).__name__}")
    if unknown := [key for key in data if key not in _KEYS]:
        raise BundleError(f"unknown key {unknown[0]!r} in a bundle; it may have {', '.join(_KEYS)}")
    if depth > DEEPEST:
        raise BundleError("the bundle is nested too deeply; phrases nest two deep")
    lemma = data.get("lemma")
    if not isinstance(lemma, str | None):
        raise BundleError(f"a lemma is a string, not {type(lemma).__name__}")
    parts = [quoted(lemma)] if depth and lemma is not None else []
    parts += [_tag(tag, "a tag") for tag in _listed(data, "tags")]
    for argument in _listed(data, "arguments"):
        role, inner = _parts(argument, depth + 1)
        parts.append(f"{_tag(role, 'the role of an argument')}({','.join(inner)})")
    return data.get("role"), parts


def _listed(data: Mapping[Any, Any], key: str) -> list[Any]:
    items = data.get(key)
    if isinstance(items, str | bytes | Mapping) or not (items is None or hasattr(items, "__len__")):
        raise BundleError(f"{key} is a list, not {type(items).__name__}")
    return [] if items is None else list(items)


def _tag(tag: object, what: str) -> str:
    if not isinstance(tag, str | int) or not _TAG.fullmatch(str(tag)):
        raise BundleError(f"{tag!r} cannot be {what}")
    return str(tag)
