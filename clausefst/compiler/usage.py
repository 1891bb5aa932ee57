"""Reads `kinds` and `usage`. No machine holds them."""

from collections.abc import Mapping, Sequence

from clausefst.compiler.alphabet import Alphabet
from clausefst.errors import Report, mistake, suggest
from clausefst.model.compiled import WordClass
from clausefst.model.inventory import Inventory
from clausefst.model.usage import Part, Parts, Sort, Usage, VerbUse
from clausefst.spec import syntax
from clausefst.spec.loader import Spec

_WHOLE, _SLACK = 100.0, 1e-6
_MOST_PARTS = 500  # in one bundle


def usage(
    spec: Spec,
    inventory: Inventory,
    classes: Mapping[str, WordClass],
    alphabet: Alphabet,
    report: Report,
) -> Usage:
    reader = _Reader(spec, inventory, classes, alphabet, report)
    for name in reader.kinds:
        with report.catching():
            reader.kind(reader.kinds[name].label)
    blocks, verbs = spec.all(syntax.Usage), list[VerbUse]()
    sizes = [sum(len(row.headwords) for row in block.rows) for block in blocks]
    with report.catching():
        shares = _shares([block.share for block in blocks], sizes)
        for block, size, share in zip(blocks, sizes, shares, strict=True):
            for row in block.rows:
                with report.catching():
                    part = reader.part(row.mixture)
                    verbs += [
                        VerbUse(alphabet.text(at), share / size, part) for at in row.headwords
                    ]
    return Usage(tuple(reader.parts.numbers), tuple(verbs))


def _shares(stated: Sequence[syntax.Token | None], sizes: Sequence[int]) -> list[float]:
    """Those that state none divide the rest by their sizes."""
    rest = _WHOLE
    for share in filter(None, stated):
        rest -= (amount := float(share.text[:-1]))
        if not amount:
            raise mistake(share.where, "a share cannot be 0%", "delete what it is the share of")
        if rest < (-_SLACK if all(stated) else _SLACK):
            problem = "come to more than 100%" if rest < -_SLACK else "leave nothing for the others"
            raise mistake(share.where, f"the shares {problem}", "lower some")
    others = sum(size for share, size in zip(stated, sizes, strict=True) if not share) or 1
    return [
        float(share.text[:-1]) if share else rest * size / others
        for share, size in zip(stated, sizes, strict=True)
    ]


class _Reader:
    def __init__(
        self,
        spec: Spec,
        inventory: Inventory,
        classes: Mapping[str, WordClass],
        alphabet: Alphabet,
        report: Report,
    ) -> None:
        self._spec, self._classes, self._alphabet = spec, classes, alphabet
        self._tags = set(inventory.glossary.tags)
        self.parts = Parts()
        self.kinds: dict[str, syntax.WordKind | syntax.BundleKind] = {}
        self._read: dict[str, int | None] = {}  # None while it is being read
        self._sizes: list[int] = []
        defined = set()
        for block in spec.all(syntax.Kinds):
            for row in block.rows:
                if (block.variant, name := row.label.text) in defined:
                    line = self.kinds[name].where.line
                    report.add(row.where, f"{name} is already defined at line {line}", "rename one")
                defined.add((block.variant, name))
                self.kinds[name] = row

    def kind(self, name: syntax.Name) -> int:
        if name.text not in self.kinds:
            if name.text in self._spec.classes:
                return self._with_facts(name, ())
            hint = suggest(name.text, [*self.kinds, *self._spec.classes], "kinds")
            raise mistake(name.where, f"no kind {name.text} is defined", f"{hint}; quote a lemma")
        if name.text not in self._read:
            row, self._read[name.text] = self.kinds[name.text], None
            try:
                if isinstance(row, syntax.WordKind):
                    lemmas = list(map(self._alphabet.text, row.headwords))
                    self._read[name.text] = self.parts.word(lemmas)
                else:
                    self._read[name.text] = self.part(row.mixture)
            finally:  # a mistake is reported once
                if self._read[name.text] is None:
                    self._read[name.text] = self.parts.all(())
        if (found := self._read[name.text]) is None:
            raise mistake(name.where, f"{name.text} is defined by itself", "name the inner kind")
        return found

    def part(self, node: syntax.BundlePart) -> int:
        parts = self.parts
        match node:
            case syntax.Tag():
                return parts.tag(self._tag(node))
            case syntax.Name():
                return self.kind(node)
            case syntax.String():
                return parts.word([self._alphabet.text(node)])
            case syntax.Filled():
                return parts.argument(self._tag(node.argument), self.part(node.mixture))
            case syntax.WithFacts():
                return self._with_facts(node.word_class, node.facts)
            case syntax.Mixture():
                return self._mixture(node)
        return parts.all(())

    def _mixture(self, node: syntax.Mixture) -> int:
        """What the shares leave over is the chance of nothing."""
        options = [self.parts.all(map(self.part, option.parts)) for option in node]
        shares = _shares([option.share for option in node], [1] * len(options))
        if (rest := _WHOLE - sum(shares)) > _SLACK:
            options, shares = [*options, self.parts.all(())], [*shares, rest]
        found = self.parts.one(options, shares)
        if self._size(found) > _MOST_PARTS:
            raise mistake(node.where, f"a bundle has at most {_MOST_PARTS} parts", "remove some")
        return found

    def _size(self, number: int) -> int:
        """Of the largest bundle that a part can give."""
        for part in list(self.parts.numbers)[len(self._sizes) :]:
            inner = [self._sizes[at] for at in part.parts]
            self._sizes.append(max(inner) if part.sort is Sort.ONE else 1 + sum(inner))
        return self._sizes[number]

    def _tag(self, tag: syntax.Tag) -> str:
        if tag.text not in self._tags and not self._spec.files.variants:  # they may drop some
            hint = suggest(tag.text, sorted(self._tags), "tags")
            self._tags.add(tag.text)  # once is enough
            raise mistake(tag.where, f"no bundle has the tag {tag.text}", hint)
        return tag.text

    def _with_facts(self, name: syntax.Name, facts: Sequence[syntax.Name]) -> int:
        if name.text not in self._spec.classes:
            hint = suggest(name.text, self._spec.classes, "word classes")
            raise mistake(name.where, f"there is no word class {name.text}", hint)
        for fact in facts if name.text in self._classes else ():
            if fact.text not in (known := self._classes[name.text].inventory.fact_words):
                hint = suggest(fact.text, known, "facts")
                raise mistake(fact.where, f"no {name.text} has the fact {fact.text}", hint)
        return self.parts.add(Part(Sort.FACTS, (name.text, *(fact.text for fact in facts))))
