"""The items of bundles, each read once."""

from clausefst.engine.phrases.filled import Filling
from clausefst.model.trees import Tree


def split(bundle: str) -> list[str]:
    """At the semicolons that stand in no parentheses or quotation marks."""
    found, start, depth, closing, escaped = [], 0, 0, " ", False
    for at, character in enumerate(bundle):
        if closing != " ":
            closing = " " if character == closing and not escaped else closing
            escaped = character == "\\" and closing == '"' and not escaped
        elif character == '"' or character == "“":
            closing = '"' if character == '"' else "”"
        elif character == "(" or character == ")":
            depth += 1 if character == "(" else -1
        elif character == ";" and not depth:
            found.append(bundle[start:at])
            start = at + 1
    found.append(bundle[start:])
    return found


class Item:
    """Some tags, or an argument. Bundles whose items have the same `shape` differ only in words."""

    def __init__(self, tree: Tree, shape: str) -> None:
        self.tree, self.shape = tree, shape
        self.fillings: dict[int, list[Filling]] = {}  # by place
