"""The cells of a paradigm. They match as sets of tags, whatever the order or layering."""

from collections.abc import Iterable

from clausefst.model.schema import contradiction, possessor_spellings, with_standard
from clausefst.model.tags import NON_VERBS, Synonyms, Tags, respell, split_bundle, split_layer

_IMPLIED = "V"


class Cells:
    def __init__(
        self,
        declared: Iterable[Tags],
        synonyms: Synonyms,
        internal: Iterable[Tags] = (),
        on_request: Iterable[Tags] = (),
    ) -> None:
        declared = list(declared)
        layers = filter(None, (split_layer(tag) for tags in declared for tag in tags))
        self._layered = frozenset(case for case, _ in layers)
        by_key = {self.key(tags): tags for tags in declared}
        self.tags = tuple(by_key.values())
        self.keys = tuple(by_key)
        self._numbers = {key: number for number, key in enumerate(self.keys)}
        self.known = frozenset({_IMPLIED}.union(*self.keys))
        # A part of speech that all cells have goes without saying in a grammar's brackets.
        self.implied = NON_VERBS.intersection(*self.keys) if self.keys else frozenset()
        self._synonyms = with_standard(synonyms, self.known)
        self._whole = self.known.union(*(old for old, _ in synonyms))
        self._all_verbs = not any(_IMPLIED in tags for tags in self.tags)
        hidden = set(map(self.key, internal))
        self.public = tuple(cell for cell, key in enumerate(self.keys) if key not in hidden)
        self.on_request = frozenset(self._numbers[self.key(tags)] for tags in on_request)

    def __len__(self) -> int:
        return len(self.tags)

    def name(self, cell: int) -> str:
        return ";".join(self.tags[cell])

    def table_name(self, cell: int) -> str:
        """As a word table writes it, with its part of speech."""
        named = any(is_verb_tag(tag) or tag in NON_VERBS for tag in self.tags[cell])
        bare = self._all_verbs and not named
        return ";".join((_IMPLIED,) * bare + self.tags[cell])

    def is_verb(self, cell: int) -> bool:
        """False only where some cells are declared with V, and this one without."""
        return self._all_verbs or _IMPLIED in self.tags[cell]

    def key(self, tags: Iterable[str]) -> frozenset[str]:
        """Flat tags. A layer that the cells use is kept, as `NOM(1)` and `NOM(SG)`."""
        return frozenset(self._flat(tags)) - {_IMPLIED}

    def exactly(self, tags: Iterable[str]) -> int | None:
        return self._numbers.get(self.key(tags))

    def within(self, key: frozenset[str]) -> int | None:
        """The one largest cell that has only tags of `key`."""
        fitting = sorted((cell for cell in self.keys if cell <= key), key=len, reverse=True)
        if not fitting or (len(fitting) > 1 and len(fitting[0]) == len(fitting[1])):
            return None
        return self._numbers[fitting[0]]

    def twins(self) -> list[tuple[int, int]]:
        """Each pair of public cells of which the second only adds a language-specific tag."""
        pairs = (
            (self._numbers.get(self.keys[cell] - {tag}), cell)
            for cell in self.public
            for tag in sorted(self.keys[cell])
            if tag.startswith("LGSPEC")
        )
        return [(plain, special) for plain, special in pairs if plain is not None]

    def of_table(self, text: str, subject: str = "NOM") -> int | None:
        """The cell that a word table's tag string means.

        Flat person and number are the `subject`'s. No other layer is ever flattened into them: a
        row with an object is not the cell without one.
        """
        items = list(self._lifted(split_bundle(text)))
        if contradiction(items, self._synonyms):
            return None
        cases = [layer[0] for layer in map(split_layer, items) if layer]
        strange = [case for case in cases if case not in self._layered]
        tags = [
            part
            for tag in self._flat(items)
            for part in ([tag] if tag in self._whole or "(" in tag else tag.split("+"))
        ]
        readings = [tags] if strange in ([], [subject]) else []
        if len(strange) == 1 and not any(map(is_verb_tag, items)):
            readings.append(tags + strange)  # a noun's DAT(PL)
        for reading in readings:
            plain = respell(reading, self._synonyms)
            cell = self.exactly(plain)
            if cell is None and subject not in cases:
                layered = (f"{subject}({tag})" for tag in plain)
                cell = self.exactly(
                    within if within in self.known else tag
                    for tag, within in zip(plain, layered, strict=True)
                )
            if cell is not None:
                return cell
        return self.exactly(tags) if readings else None  # a synonym may hide a cell's own tag

    def _lifted(self, items: Iterable[str]) -> Iterable[str]:
        """`ABL(PL;PSS(2,PL))` as `ABL(PL)` and a possessor, which is spelt as the cells have it."""
        for item in items:
            case, tags = split_layer(item) or ("", ())
            nested = [tag for tag in tags if "(" in tag]
            if nested and not self.key([item]) <= self.known:
                own = [tag for tag in tags if "(" not in tag]
                yield f"{case}({','.join(own)})"
                yield from map(self._declared, nested)
            else:
                yield self._declared(item)

    def _declared(self, tag: str) -> str:
        if tag in self._whole:
            return tag
        for other in possessor_spellings(tag):
            if other in self._whole or ("PSS" in self._layered and "(" in other):
                return other
        return tag

    def _flat(self, tags: Iterable[str]) -> Iterable[str]:
        for tag in tags:
            layer = split_layer(tag) if "(" in tag else None
            if layer is None:
                yield tag
            elif layer[0] in self._layered:
                yield from (f"{layer[0]}({inner})" for inner in layer[1])
            else:
                yield from layer[1]


def is_verb_tag(tag: str) -> bool:
    """V, V.PTCP and their like."""
    return tag.partition(".")[0] == _IMPLIED
