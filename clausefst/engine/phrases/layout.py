# cython: wraparound=False, initializedcheck=False, nonecheck=False, cdivision=True
"""A phrase of the network as the searches use it: how its places are filled, and how it prints."""

from array import array
from collections.abc import Iterable

from clausefst.engine.phrases.registers import Registers
from clausefst.lexicon.valency import Cases, FrameRules, Use
from clausefst.lexicon.words import Word
from clausefst.model.inventory import Kind, Variable
from clausefst.model.network import Filler, Network, Phrase, Place
from clausefst.model.surface import CASE_BITS


def _flat(pairs: Iterable[tuple[int, int]]) -> "array[int]":
    return array("i", [each for pair in pairs for each in pair])


class Link:
    """Joins a place's variables to those of one of its fillers."""

    def __init__(self, place: Place, number: int, network: Network) -> None:
        filler: Filler = place.fillers[number]
        self.name, self.phrase = filler.name, filler.phrase
        self._variable = place.variable
        self._filler, self._bit = place.filler, 2 << number
        self._lemma = place.lemma
        self._lemmas = {lemma: 2 << at for at, lemma in enumerate(place.lemmas)}
        self._values = array("q", filler.values)
        self._links = self._shown = _flat(filler.links)
        self._agreement = -1
        if filler.phrase >= 0:
            inner = network.phrases[filler.phrase]
            self._shown = _flat([(own, inner.shown.index(other)) for own, other in filler.links])
            if len(filler.values) > 1:
                self._agreement = inner.shown.index(inner.agreement)

    def take_word(self, registers: Registers, word: Word, use: Use | None) -> bool:
        """With the facts of one of its frames, or else those of any."""
        for at in range(len(self._links) // 2):
            if not registers.narrow(self._links[2 * at], self._fact(at, word, use)):
                return False
        if self._lemmas and not registers.narrow(self._lemma, self._lemmas.get(word.lemma, 1)):
            return False
        return self._take(registers, self._values[0])

    def expect(self, registers: Registers, words: list[Word]) -> bool:
        """Leaves only the facts that one of these words has."""
        for at in range(len(self._links) // 2):
            mask = 0
            for word in words:
                mask |= self._fact(at, word, None)
            if not registers.narrow(self._links[2 * at], mask):
                return False
        return True

    def _fact(self, link: int, word: Word, use: Use | None) -> int:
        fact, one = self._links[2 * link + 1], 1
        mask = one << (word.valency.facts if use is None else use.facts).values[fact]
        if use is None and word.valency.only_facts is None:
            for other in word.valency.uses:
                mask |= one << other.facts.values[fact]
        return mask

    def take_phrase(self, registers: Registers, shown: "array[int]") -> bool:
        """`shown` has the masks of the variables that the phrase shows."""
        if not registers.narrow_all(self._shown, shown):
            return False
        left, mask, value = 1 if self._agreement < 0 else shown[self._agreement], 0, 0
        while left > 0:
            if left & 1:
                mask |= self._values[value]
            left, value = left >> 1, value + 1
        return registers.narrow(self._lemma, 1) and self._take(registers, mask)

    def pass_down(self, registers: Registers, inner: Registers) -> bool:
        for at in range(len(self._links) // 2):
            if not inner.narrow(self._links[2 * at + 1], registers.masks[self._links[2 * at]]):
                return False
        return True

    def _take(self, registers: Registers, mask: int) -> bool:
        return registers.narrow(self._filler, self._bit) and registers.narrow(self._variable, mask)


class Layout:
    def __init__(self, network: Network, number: int) -> None:
        phrase = self.phrase = network.phrases[number]
        self.is_clause = number == 0
        self.links = [
            [Link(place, at, network) for at in range(len(place.fillers))]
            for place in phrase.places
        ]
        self._places = array(
            "q", [each for at in phrase.places for each in (at.variable, at.pronouns, at.filler)]
        )
        self._lemmas = array("i", [place.lemma for place in phrase.places])
        places = {place.variable: at for at, place in enumerate(phrase.places)}
        self.place_of = array("i", [places.get(at, -1) for at in range(len(phrase.variables))])
        self._shown = array("i", phrase.shown)
        self._weighed = array("i", [condition for condition, _ in phrase.weights])
        self._amounts = array("d", [amount for _, amount in phrase.weights])
        self._orders = list(phrase.orders)
        self._understood = list(network.understood) if self.is_clause else []
        self._cases: Cases | None = None
        self._values = array("i", [0]) * len(phrase.variables)
        self._printed = {
            item: _printed(phrase, item, ";" if self.is_clause else ",")
            for _, items in phrase.orders
            for item in items
            if isinstance(item, int)
        }

    def link(self, place: int, filler: int) -> Link:
        links: list[Link] = self.links[place]
        return links[filler]

    def leave_unfilled(self, registers: Registers, place: int) -> bool:
        """It has a pronoun, or nothing."""
        return (
            registers.narrow(self._places[3 * place], self._places[3 * place + 1])
            and registers.narrow(self._places[3 * place + 2], 1)
            and registers.narrow(self._lemmas[place], 1)
        )

    def shown(self, registers: Registers) -> "array[int]":
        return array("q", [registers.masks[self._shown[at]] for at in range(len(self._shown))])

    def shows(self, registers: Registers, shown: "array[int]") -> bool:
        for at in range(len(self._shown)):  # noqa: SIM110 (a generator would not compile)
            if registers.masks[self._shown[at]] != shown[at]:
                return False
        return True

    def weight(self, registers: Registers) -> float:
        total = 0.0
        for at in range(len(self._weighed)):
            if registers.holds(self._weighed[at]):
                total += self._amounts[at]
        return total

    def allow_cases(self, registers: Registers, rules: FrameRules, bits: int) -> bool:
        """Rules out the clause's cases that have none of these bits of a `Valency`."""
        count, listed, one = len(rules.arguments), 1, 1
        for case in range(len(rules.adjuncts)):
            if not bits >> case % CASE_BITS & 1:
                if case < count and not registers.narrow(rules.arguments[case], 1):
                    return False
            elif case >= count:
                listed |= one << case - count + 1
        for place in range(len(rules.places)):
            if not registers.narrow(rules.places[place], listed):
                return False
        return True

    def frame(self, registers: Registers, rules: FrameRules) -> Cases | None:
        """The clause's cases, with the one that is understood. They last until the next call."""
        if self._cases is None:
            self._cases = Cases(rules)
        for variable in range(rules.bundle_size):
            self._values[variable] = registers.value(variable)
        if not self._cases.read(self._values):
            return None
        for condition, case in self._understood:
            if registers.holds(condition):
                return self._cases if self._cases.add_named(case) else None
        return self._cases

    def text(self, registers: Registers, contents: list[str | None]) -> str:
        """The bundle, or what stands between an argument's parentheses."""
        pieces, items = [], self._orders[len(self._orders) - 1][1]
        for condition, own in self._orders:
            if registers.holds(condition):
                items = own
                break
        for item in items:
            if isinstance(item, str):
                pieces.append(item)
                continue
            (values, opening, closing), variable = self._printed[item], item
            place = self.place_of[variable]
            content = None if place < 0 else contents[place]
            if content is None:
                pieces.append(values[registers.value(variable)])
            else:
                pieces += (opening, content, closing)
        return "".join(pieces)[1:]


def _printed(phrase: Phrase, number: int, separator: str) -> tuple[list[str], str, str]:
    """The text of each value of a variable, and what stands around a filler."""
    variable: Variable = phrase.variables[number]
    if variable.kind is Kind.FEATURE:
        texts = ["".join([separator + tag for tag in tags]) for tags in variable.values]
        return texts if separator == ";" else ["", *texts[1:]], "", ""
    if variable.kind is Kind.CASE:
        return [variable.printed(at) for at in range(len(variable.values))], "", ""
    name = next(place.name for place in phrase.places if place.variable == number)
    opening, closing = (f"{separator}{name}(", ")") if name else (separator, "")
    if variable.kind is Kind.MEMBER:
        opening = ""
    values = [f"{opening}{','.join(tags)}{closing}" if tags else "" for tags in variable.values]
    return values, opening, closing
