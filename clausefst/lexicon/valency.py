# cython: wraparound=False, initializedcheck=False, nonecheck=False, cdivision=True
"""The frames that a verb takes, and the facts that it has in each."""

from array import array
from collections.abc import Iterable

from clausefst.model.compiled import Compiled
from clausefst.model.inventory import Frame
from clausefst.model.surface import CASE_BITS

FRAME_STEP = 0.1  # the cost of each frame listed before the one used

# The value of each fact and `listed` test, in order; zero for those that no clause depends on.
FactValues = bytes


class FrameRules:
    """What a grammar says of the frames of all its verbs."""

    def __init__(self, compiled: Compiled) -> None:
        inventory, ranking = compiled.inventory, compiled.ranking
        self.numbers = {case: number for number, case in enumerate(inventory.cases)}
        self.adjuncts = bytes([case in ranking.adjuncts for case in inventory.cases])
        self.omissible = bytes([case in ranking.omissible for case in inventory.cases])
        self.adjunct_bits = self.bits(ranking.adjuncts)
        self.bundle_size = inventory.bundle_size
        self.omissible_bits = self.bits(ranking.omissible)
        self.open = ranking.open_frames
        self.weight = ranking.frame_weight
        self.arguments = array("i", inventory.arguments.values())
        self.places = array("i", inventory.places)
        self.sorted_list = inventory.sorted_list

    def bits(self, cases: Iterable[str]) -> int:
        return sum({1 << self.numbers[case] % CASE_BITS for case in cases})


class Cases:
    """The frame of one bundle."""

    def __init__(self, rules: FrameRules, frame: Frame = ()) -> None:
        self._rules = rules
        self.present = array("i", [0]) * len(rules.numbers)
        self.bits = self.count = self.governed = 0  # all of them, and those that are no adjuncts
        for case in frame:
            self._add(rules.numbers[case])

    def read(self, values: "array[int]") -> bool:
        """Takes a bundle's cases. False if one stands twice or out of order."""
        rules = self._rules
        self.bits = self.count = self.governed = 0
        for case in range(len(self.present)):
            self.present[case] = 0
        for case in range(len(rules.arguments)):
            if values[rules.arguments[case]]:
                self._add(case)
        previous = 0
        for place in range(len(rules.places)):
            value = values[rules.places[place]]
            if value:
                case = len(rules.arguments) + value - 1
                if self.present[case] or (rules.sorted_list and value < previous):
                    return False
                self._add(case)
                previous = value
        return True

    def names(self) -> Frame:
        return tuple([name for name, case in self._rules.numbers.items() if self.present[case]])

    def add_named(self, name: str) -> bool:
        """False if it is there already."""
        case = self._rules.numbers[name]
        if self.present[case]:
            return False
        self._add(case)
        return True

    def _add(self, case: int) -> None:
        self.present[case] = 1
        self.bits |= 1 << case % CASE_BITS
        self.count += 1
        self.governed += not self._rules.adjuncts[case]


class FactView:
    """Fact values, as compiled code reads it."""

    def __init__(self, fact_values: FactValues) -> None:
        self.values = fact_values


class Use:
    """A frame that a verb lists."""

    def __init__(self, rules: FrameRules, frame: Frame, rank: int, fact_values: FactValues) -> None:
        self.frame = frame
        self.cases = tuple([rules.numbers[case] for case in frame])
        self.rank = rank
        self.bits = rules.bits(frame)
        self.fact_values, self.facts = fact_values, FactView(fact_values)


class Valency:
    def __init__(
        self, rules: FrameRules, fact_values: FactValues, uses: tuple[Use, ...] = ()
    ) -> None:
        self.rules = rules
        self.fact_values, self.facts = fact_values, FactView(fact_values)
        self.uses = uses
        self.only_facts = (
            self.facts if all(use.fact_values == fact_values for use in uses) else None
        )
        self.usual = Use(
            rules, (), 0, fact_values
        )  # for its facts in a frame that it does not list
        self.open = self.rules.open or not uses  # a verb that lists no frames takes any
        self.bits = -1 if self.open else self.rules.adjunct_bits  # of the cases it can have
        for use in uses:
            self.bits |= use.bits

    def find(self, cases: Cases) -> Use | None:
        """The closest of its frames from which this one follows, by adjuncts and omitted cases."""
        rules, closest, least = self.rules, None, 1 << 30
        for use in self.uses:
            if use.bits & ~cases.bits & ~rules.omissible_bits:
                continue
            if cases.bits & ~use.bits & ~rules.adjunct_bits:
                continue
            shared = governed = 0
            for case in use.cases:
                if cases.present[case]:
                    shared += 1
                    governed += not rules.adjuncts[case]
                elif not rules.omissible[case]:
                    governed = -1
                    break
            distance = cases.count + len(use.cases) - 2 * shared
            if governed == cases.governed and distance < least:
                closest, least = use, distance
                if not distance:
                    break
        return closest

    def cost(self, cases: Cases, use: Use | None) -> float:
        if use is None or len(use.cases) != cases.count:
            return self.rules.weight
        for case in use.cases:
            if not cases.present[case]:
                return self.rules.weight
        return use.rank * FRAME_STEP

    def takes(self, frame: Frame) -> bool:
        return self.open or self.find(Cases(self.rules, frame)) is not None

    def facts_in(self, frame: Frame) -> FactValues:
        use = self.find(Cases(self.rules, frame))
        return self.fact_values if use is None else use.fact_values
