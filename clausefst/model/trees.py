"""Reading a bundle that has words and phrases in it."""

import re
from typing import NamedTuple

from clausefst.errors import BundleError
from clausefst.text import MAX_TEXT

_TOKEN = re.compile(r'\s*(?:"((?:[^"\\]|\\.)*)"|“([^”]*)”|([^\s();,"“”]+)(\s*\()?|(\S))', re.S)
_ESCAPE = re.compile(r'\\(["\\])')
DEEPEST = 12  # parentheses


class Tree(NamedTuple):
    """What stands in a bundle, or between the parentheses of one of its arguments."""

    lemmas: list[str]
    tags: list[str]
    arguments: list[tuple[str, "Tree"]]


def quoted(lemma: str) -> str:
    return '"' + lemma.replace("\\", "\\\\").replace('"', '\\"') + '"'


def read_tree(text: str) -> Tree:
    if len(text) > MAX_TEXT:
        raise BundleError(f"the bundle is longer than {MAX_TEXT} characters")
    open_trees = [Tree([], [], [])]
    for token in _TOKEN.finditer(text):
        plain, curly, tag, opening, sign = token.groups()
        tree = open_trees[-1]
        if opening:
            if len(open_trees) > DEEPEST:
                raise BundleError("the bundle is nested too deeply; phrases nest two deep")
            open_trees.append(Tree([], [], []))
            tree.arguments.append((tag.upper(), open_trees[-1]))
        elif tag:
            tree.tags.append(tag.upper())
        elif not sign:
            tree.lemmas.append(curly if plain is None else _ESCAPE.sub(r"\1", plain))
        elif sign == ")" and len(open_trees) > 1:
            open_trees.pop()
        elif sign not in ",;":
            problem = "a parenthesis with no tag" if sign in "()" else "an unclosed quotation"
            raise BundleError(f"{text!r} has {problem}, at character {token.end()}")
    if len(open_trees) > 1:
        raise BundleError(f"{text!r} lacks a closing parenthesis")
    return open_trees[0]


def written(tree: Tree, separator: str = ";") -> str:
    """As `read_tree` reads it."""
    arguments = [f"{name}({written(inner, ',')})" for name, inner in tree.arguments]
    return separator.join([*map(quoted, tree.lemmas), *tree.tags, *arguments])
