# cython: wraparound=False, initializedcheck=False, nonecheck=False, cdivision=True
"""A set of strings, each with a number, in one flat array.

A node is two integers: its character with two flags, and the place of its first child or, in a
leaf, its number. Children stand side by side, sorted. A string that others continue ends in a
child with the character 0.
"""

from array import array
from collections.abc import Mapping

LAST, LEAF = 1, 2
ROOT, NOWHERE = 0, -1


def build_trie(numbers: Mapping[str, int]) -> "array[int]":
    keys = sorted(numbers)
    nodes = [LAST, 0]
    pending = [(ROOT, 0, len(keys), 0)]
    while pending:
        node, low, high, depth = pending.pop()
        if low == high or (low + 1 == high and len(keys[low]) == depth):
            nodes[node] |= LEAF
            nodes[node + 1] = numbers[keys[low]] if low < high else NOWHERE
            continue
        nodes[node + 1] = len(nodes)
        while low < high:
            key, end = keys[low], low + 1
            code = ord(key[depth]) if len(key) > depth else 0
            while code and end < high:
                key = keys[end]
                if ord(key[depth]) != code:
                    break
                end += 1
            pending.append((len(nodes), low, end, depth + (code > 0)))
            nodes.append(code << 2 | (LAST if end == high else 0))
            nodes.append(0)
            low = end
    return array("i", nodes)


class Trie:
    def __init__(self, nodes: "array[int]") -> None:
        self._nodes = nodes

    def child(self, node: int, code: int) -> int:
        """The node after one more character, or NOWHERE."""
        if self._nodes[node] & LEAF:
            return NOWHERE
        return self._among(self._nodes[node + 1], code)

    def _among(self, node: int, code: int) -> int:
        entry, least = self._nodes[node], code << 2
        while entry < least and not entry & LAST:
            node += 2
            entry = self._nodes[node]
        return node if entry >> 2 == code else NOWHERE

    def number(self, node: int) -> int:
        """That of the string which ends here, or NOWHERE."""
        if not self._nodes[node] & LEAF:
            node = self._nodes[node + 1]
            if self._nodes[node] >> 2:
                return NOWHERE
        return self._nodes[node + 1]

    def prefixes(self, text: "array[int]", place: int, found: "array[int]", count: int) -> int:
        """Adds the number and the end of each string that begins at a place; gives the new count.

        The text ends in a code that is no character.
        """
        node = ROOT
        while node != NOWHERE:
            is_leaf, first = self._nodes[node] & LEAF, self._nodes[node + 1]
            if is_leaf or not self._nodes[first] >> 2:
                found[count], found[count + 1] = first if is_leaf else self._nodes[first + 1], place
                count += 2 * (found[count] != NOWHERE)
            node = NOWHERE if is_leaf else self._among(first, text[place])
            place += 1
        return count

    def fuller(
        self,
        node: int,
        text: "array[int]",
        place: int,
        parts: Mapping[int, tuple[int, ...]],
        found: list[int],
    ) -> list[int]:
        """As `prefixes`, below a node, for a text in NFD that may lack the negative `parts`."""
        if self._nodes[node] & LEAF:
            return self._ending(node, place, found)
        node = self._nodes[node + 1]
        while True:
            code, end = self._nodes[node] >> 2, place
            if not code:
                self._ending(node, place, found)
            else:
                for part in parts[code]:
                    if text[end] == abs(part):
                        end += 1
                    elif part > 0:
                        break
                else:
                    self.fuller(node, text, end, parts, found)
            if self._nodes[node] & LAST:
                return found
            node += 2

    def _ending(self, leaf: int, place: int, found: list[int]) -> list[int]:
        if self._nodes[leaf + 1] != NOWHERE:
            found += (self._nodes[leaf + 1], place)
        return found

    def get(self, text: str) -> int:
        node = ROOT
        for character in text:
            node = self.child(node, ord(character))
            if node == NOWHERE:
                return NOWHERE
        return self.number(node)
