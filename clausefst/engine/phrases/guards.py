"""What the guards of one phrase's rows ask about, worked out when a row is first taken."""

from array import array

from clausefst.memo import Memo
from clausefst.model import network as net

UNKNOWN, NOBODY = -2, -1
_FEWEST_PRONOUNS = 3  # a table that tells fewer apart is likelier to choose an auxiliary


class Guards:
    def __init__(self, network: net.Network, phrase: net.Phrase) -> None:
        self._network, self._phrase = network, phrase
        count = len(network.rows) // net.ROW_SIZE
        # For each row: the place whose pronoun it says, and a bit for each place whose lemma it
        # demands, and for each whose pronoun it tests.
        self.owners = array("q", [UNKNOWN]) * count
        self.named, self.tested = array("q", [0]) * count, array("q", [0]) * count
        self.demands: Memo[int, dict[int, int]] = Memo(self._find_demands)
        self.variables: Memo[int, frozenset[int]] = Memo(self._find_variables)
        self._pronoun_rows: Memo[int, dict[int, int]] = Memo(self._find_pronoun_rows)
        self._told_apart: Memo[tuple[int, int, int], frozenset[int]] = Memo(self._find_told_apart)
        self._is_text: Memo[int, bool] = Memo(self._find_text)

    def study(self, node: int, row: int) -> None:
        guard = self._network.rows[row * net.ROW_SIZE + net.GUARD]
        demands, variables = self.demands[guard], self.variables[guard]
        named = tested = 0
        for number, place in enumerate(self._phrase.places):
            named |= (not demands.get(place.lemma, 1) & 1) << number
            tested |= (place.variable in variables) << number
        self.named[row], self.tested[row] = named, tested
        self.owners[row] = self._pronoun_rows[node].get(row, NOBODY)

    def _parts(self, condition: int) -> tuple[int, int, int, list[int]]:
        at = condition * net.CONDITION_SIZE
        kind, first, second = self._network.conditions[at : at + 3].tolist()
        parts = self._network.parts[first:second] if kind in (net.ALL, net.ANY) else ()
        return kind, first, second, [part for part in parts if part < condition]

    def _find_demands(self, condition: int) -> dict[int, int]:
        """The mask to which it limits each variable in any case."""
        kind, first, second, parts = self._parts(condition)
        found = {first: second} if kind == net.AMONG else {}
        for part in parts if kind == net.ALL else ():
            for variable, mask in self.demands[part].items():
                found[variable] = found.get(variable, mask) & mask
        return found

    def _find_variables(self, condition: int) -> frozenset[int]:
        kind, first, _, parts = self._parts(condition)
        if kind in (net.AMONG, net.RELATED):
            return frozenset([first])
        return frozenset().union(*[self.variables[part] for part in parts])

    def _find_pronoun_rows(self, node: int) -> dict[int, int]:
        """A table of pronouns gives fixed texts for several values of one place."""
        _, first, last, _ = self._network.record(node)
        rows = dict(zip(range(first, last), self._network.children(node), strict=True))
        found: dict[int, tuple[int, int]] = {}
        for number, place in enumerate(self._phrase.places):
            pronouns = place.pronouns & self._phrase.variables[place.variable].mask(bool)
            masks = {
                row: self._told_apart[body, place.variable, mask]
                for row, (body, guard) in rows.items()
                if 0 < (mask := self.demands[guard].get(place.variable, 0) & pronouns) < pronouns
                and self._is_text[body]
            }
            count = len(set().union(*masks.values()))
            if count >= min(_FEWEST_PRONOUNS, pronouns.bit_count()):
                for row in masks:
                    found[row] = max(found.get(row, (0, 0)), (count, number))
        return {row: number for row, (_, number) in found.items()}

    def _find_told_apart(self, key: tuple[int, int, int]) -> frozenset[int]:
        """The parts into which a node's rows divide some values of a variable."""
        node, variable, mask = key
        parts = [
            self._told_apart[part, variable, own]
            for part, guard in self._network.children(node)
            if part < node and (own := self.demands[guard].get(variable, mask) & mask)
        ]
        return frozenset().union(*parts) - {mask} or frozenset([mask])

    def _find_text(self, node: int) -> bool:
        """Whether it is at most one fixed word, and no auxiliary."""
        kind, _, second, _ = self._network.record(node)
        if kind in (net.WORD, net.PHRASE, net.TAIL, net.SPACED) or (kind == net.TEXT and second):
            return False
        return all(self._is_text[part] for part, _ in self._network.children(node) if part < node)
