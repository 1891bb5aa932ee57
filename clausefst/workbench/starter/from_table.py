"""Drafts a grammar from the tag sets of a UniMorph table."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from clausefst.compiler.declarations import MAX_VALUES
from clausefst.compiler.selectors import MAX_SELECTIONS
from clausefst.model.cells import Cells
from clausefst.model.inventory import frame_name
from clausefst.model.tags import Tags
from clausefst.workbench.notation import literal
from clausefst.workbench.starter.dimensions import (
    AGREEMENT,
    ASPECT,
    FEATURES,
    MOOD,
    NUMBER,
    PERSON,
    TENSE,
)
from clausefst.workbench.starter.tag_sets import Finite, TagSets, among, in_order

_SORTED_BY = (MOOD, TENSE, ASPECT, NUMBER, AGREEMENT, *FEATURES.values())
_WIDTH = 100
_UNBROKEN = "\0"  # a space at which no line ends

_CLAUSE = """\
# A clause is the verb alone so far. Add pronouns, negation and objects here; a frame for an
# object goes in `lexicon`, or on the command line as --frame.
clause
  else -> {words} + "."\
"""
_PRONOUNS = """\
table subject_pronoun
  # A row such as {subject} -> "..." goes above `else`: the first row that fits wins.
  else -> ""\
"""

DraftBundle = dict[str, Tags]  # by feature or case


class Draft(NamedTuple):
    text: str
    doubts: list[str]  # what the tags left open, and what was made of it


def draft_for(lemmas: dict[str, list[str]]) -> Draft | None:
    """Cells, and features and a clause that reach the finite ones. None if no tags are usable.

    `lemmas` has the lemmas for each tag string.
    """
    drafter = _Drafter(TagSets(lemmas))
    if not drafter.cells.tags:
        return None
    clause = drafter.clause()
    doubts = drafter.table.doubts
    paragraphs = [
        "\n".join(_filled(f"Check: {doubt}.", "# ", "#   ") for doubt in doubts),
        drafter.words(),
        clause or "# With no `clause`, a bundle is a cell and gives its word.",
        drafter.lexicon(lemmas) if clause else "",
    ]
    return Draft(_joined(paragraphs), doubts)


class _Drafter:
    def __init__(self, table: TagSets) -> None:
        self.table = table
        self._subject = table.subject
        finite = table.finite.values()
        self._features = [name for name in FEATURES if any(name in at.features for at in finite)]
        cases = {case for each in finite for case in each.arguments}
        self._objects = sorted(cases - {self._subject})
        self._cases = [self._subject] * (self._subject in cases) + self._objects
        # Where other arguments are marked, so is the subject, or they could not be told apart.
        self._layered = bool(self._objects) or any(
            tag.startswith(f"{self._subject}(") for tags in table.others for tag in tags
        )
        bundles = {text: self._bundle(each) for text, each in table.finite.items()}
        self._bundles = dict(sorted(bundles.items(), key=lambda at: [*map(_rank, at[1].values())]))
        self.cells = Cells([*map(self._cell, self._bundles.values()), *table.others], ())

    def _bundle(self, finite: Finite) -> DraftBundle:
        marked = finite.features | finite.arguments
        return {name: marked.get(name, ()) for name in self._features + self._cases}

    def _cell(self, bundle: DraftBundle) -> Tags:
        tags: list[str] = []
        for name, value in bundle.items():
            is_layer = value and self._layered and name in self._cases
            tags += [f"{name}({','.join(value)})"] if is_layer else value
        return tuple(tags)

    def words(self) -> str:
        cells = [
            _statement("cells", self.cells.tags[at : at + MAX_VALUES], ";")
            for at in range(0, len(self.cells), MAX_VALUES)
        ]
        synonyms = sorted(self.table.synonyms.items())
        rows = [f"  {old} -> {';'.join(new) or 'none'}" for old, new in synonyms]
        return _joined(["\n".join(["# The table's cells.", *cells]), _block("cell synonyms", rows)])

    def clause(self) -> str:
        """Empty if no form is finite, or if one slot could not tell so many bundles apart."""
        if not self._bundles:
            return ""
        legal = list(self._legal())
        values = {name: _distinct(each[name] for each in legal) for name in legal[0]}
        for case in self._objects:
            values[case] = _distinct([(), *values[case]])
        if prod(map(len, values.values())) > MAX_SELECTIONS:
            self.table.doubts.append(
                f"the tags combine in over {MAX_SELECTIONS:,} ways, too many for one clause"
            )
            return ""
        verb = f"verb[{';'.join(values)}]"
        subjects = [",".join(value) for value in values.get(self._subject, ()) if value]
        paragraphs = [
            self._declarations(values),
            _block('require attested "the table has no such cell"', self._rows(legal, values, [])),
            _CLAUSE.format(words=f"(subject_pronoun {verb})" if subjects else verb),
            _PRONOUNS.format(subject=f"{self._subject}({subjects[0]})") if subjects else "",
        ]
        return _joined(paragraphs)

    def _declarations(self, values: dict[str, list[Tags]]) -> str:
        lines = ["# The cells' tags: the verb's features, and the arguments that it agrees with."]
        for name, own in values.items():
            if name in self._features:
                lines.append(_statement(f"feature {name} =", own, ";"))
            elif name == self._subject:
                lines.append(_statement(f"subject {name} =", own, ","))
            else:
                lines.append(_statement(f"argument {name} =", own[1:], ","))
        # Such as gender, where only some forms show it.
        optional = {
            tag
            for case in self._cases
            for value in values[case]
            if among(value, PERSON) and (plain := among(value, PERSON + NUMBER)) in values[case]
            for tag in among(value, AGREEMENT)
            if tag not in plain
        }
        if optional:
            lines.append(_statement("optional", _distinct((tag,) for tag in optional), ","))
        return "\n".join(lines)

    def _legal(self) -> Iterator[DraftBundle]:
        """Each finite cell's bundles: one for each person and number that it plainly serves."""
        subject = self._subject
        if subject not in self._cases:
            self.table.doubts.append("no form agrees with a subject, so none is declared")
            yield from self._bundles.values()
            return
        stated = (each for each in self._bundles.values() if "IMP" not in each.get("tam", ()))
        persons = among((tag for each in stated for tag in each[subject]), PERSON)
        # Where one person alone has a form of its own, the unmarked form serves the others.
        has_default = len(persons) == 1 and not self._objects
        bare, partial = [], []
        for text, bundle in self._bundles.items():
            own = self.cells.exactly(self._cell(bundle))
            wanted = [bundle | {subject: value} for value in self._subjects(bundle)]
            served = [at for at in wanted if self.cells.within(self._key(at)) == own]
            if not bundle[subject] and not (has_default and served):
                if "IMPRS" not in bundle.get("valency", ()):
                    bare.append(text)
                yield bundle
            elif served == wanted or (has_default and served):
                yield from served
            else:
                partial.append(text)
                yield bundle
        self.table.doubt(bare, "mark no subject, so their clauses have none")
        self.table.doubt(partial, "lack a person or number that like ones have; it is left unsaid")

    def _key(self, bundle: DraftBundle) -> frozenset[str]:
        return self.cells.key(self._cell(bundle))

    def _subjects(self, bundle: DraftBundle) -> list[Tags]:
        """A form that names no person, or no number, is the same for all."""
        marked = bundle[self._subject]
        parts = {part for tag in marked for part in tag.split("+")}
        persons = ("2",) if "IMP" in bundle.get("tam", ()) else ("1", "2", "3")
        numbers = among(["SG", "PL", *self.table.numbers], NUMBER) if self.table.numbers else ()
        if any(tag.startswith("BANTU") for tag in parts):  # a noun class says all there is to say
            return [marked]
        missing = [
            choices
            for choices, dimension in ((persons, PERSON), (numbers, NUMBER))
            if choices and not among(parts, dimension)
        ]
        return [in_order(marked + more) for more in product(*missing)]

    def _rows(
        self, legal: list[DraftBundle], values: dict[str, list[Tags]], given: list[str]
    ) -> Iterator[str]:
        """Narrows the `values` to those found where `given` holds, then splits by one variable."""
        found = {name: _distinct(each[name] for each in legal) for name in values}
        limits = [
            self._limit(name, own, values[name])
            for name, own in found.items()
            if len(own) < len(values[name])
        ]
        if limits:
            both = " and ".join(f"({at})" if " or " in at and limits[1:] else at for at in limits)
            yield _filled(" -> ".join(filter(None, [";".join(given), both])), "  ", "    ")
        varying = [name for name, own in found.items() if len(own) > 1]
        if len(varying) > 1:
            name, *later = varying
            for value in found[name]:
                yield from self._rows(
                    [each for each in legal if set(each[name]) == set(value)],
                    {other: found[other] for other in later},
                    [*given, self._test(name, value, found[name])],
                )

    def _limit(self, name: str, allowed: list[Tags], values: list[Tags]) -> str:
        """By the values that are allowed or by those that are not, whichever are fewer."""
        kept = set(map(frozenset, allowed))
        barred = [value for value in values if frozenset(value) not in kept]
        if len(barred) < len(allowed) and () not in barred:
            return _neither([self._test(name, value, values) for value in barred])
        return " or ".join(self._test(name, value, values) for value in allowed)

    def _test(self, name: str, value: Tags, values: Sequence[Tags]) -> str:
        """The condition that a feature or an argument has these tags and no more."""
        wider = (other for other in values if set(value) < set(other))
        more = list(dict.fromkeys(tag for other in wider for tag in other if tag not in value))
        if name in self._cases:
            inside = ",".join([*value, *(f"not {tag}" for tag in more)])
            test = f"{name}({inside})" if value else f"not {name}"
        elif value:
            test = f"[{';'.join(value)}]"
        else:
            return _neither(more)
        return test.replace(" ", _UNBROKEN)

    def lexicon(self, lemmas: dict[str, list[str]]) -> str:
        if not self._objects:
            return ""
        frames: dict[str, set[str]] = {}
        for text, bundle in self._bundles.items():
            frame = frame_name(tuple(case for case in self._objects if bundle[case]))
            for lemma in lemmas[text]:
                frames.setdefault(lemma, set()).add(frame)
        verbs: dict[str, list[str]] = {}
        for lemma, own in sorted(frames.items()):
            name = literal(lemma).replace(" ", _UNBROKEN)
            verbs.setdefault(" | ".join(sorted(own)), []).append(name)
        rows = (_filled(f"{', '.join(names)}: {own}", "  ", "    ") for own, names in verbs.items())
        return _block("# The frames in which the table has each verb.\nlexicon", rows)


def _neither(tests: Sequence[str]) -> str:
    return f"not ({f'{_UNBROKEN}or '.join(tests)})" if tests[1:] else f"not{_UNBROKEN}{tests[0]}"


def _rank(value: Tags) -> tuple[list[list[int]], int, list[str]]:
    parts = [part for tag in value for part in tag.split("+")]
    ranks = [[known.index(tag) for tag in parts if tag in known] for known in _SORTED_BY]
    return list(map(sorted, ranks)), len(value), sorted(value)


def _distinct(values: Iterable[Tags]) -> list[Tags]:
    return sorted({frozenset(value): value for value in values}.values(), key=_rank)


def _statement(opening: str, values: Sequence[Tags], between: str) -> str:
    listed = f" |{_UNBROKEN}".join(between.join(value) or "none" for value in values)
    return _filled(f"{opening} {listed}", "", "  ")


def _block(heading: str, rows: Iterable[str]) -> str:
    body = "\n".join(rows)
    return body and f"{heading}\n{body}"


def _joined(paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, paragraphs))


def _filled(text: str, first: str, later: str) -> str:
    return textwrap.fill(
        text,
        _WIDTH,
        initial_indent=first,
        subsequent_indent=later,
        break_long_words=False,
        break_on_hyphens=False,
    ).replace(_UNBROKEN, " ")
