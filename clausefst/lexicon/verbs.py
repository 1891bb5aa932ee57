"""A verb as the clause layer sees it: its forms, frames and facts."""

import marshal
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from clausefst.lexicon.conjugator import Conjugator
from clausefst.model.compiled import Act, Compiled
from clausefst.model.entries import Entry, Facts
from clausefst.model.formula import variables_of
from clausefst.model.inventory import Frame

_FRAME_STEP = 0.1  # the cost of each frame listed before the one used

# The value of each fact and `listed` test, in order; zero for those that no clause depends on.
Profile = bytes


class Verb(NamedTuple):
    lemma: str
    forms: dict[int, tuple[str, ...]]  # by cell, preferred first
    accepted: dict[int, tuple[str, ...]]
    profile: Profile
    frames: tuple[Frame, ...]
    uses: dict[Frame, tuple[float, Profile]]  # by sorted frame
    weight: float
    defaulted: bool  # its clauses depend on facts, and nobody stated any
    varies: bool = False  # some frame has facts of its own
    guessed: frozenset[int] = frozenset()  # the cells that a learned model filled
    listed: bool = True
    adjuncts: frozenset[str] = frozenset()
    omissible: frozenset[str] = frozenset()
    open_frames: bool = False

    def listed_frame(self, sorted_frame: Frame) -> Frame | None:
        """The closest of its own from which this one follows, by adjuncts and omitted cases."""
        if sorted_frame in self.uses:
            return sorted_frame
        cases = frozenset(sorted_frame)
        fitting = [
            own
            for own in self.uses
            if cases.difference(own) <= self.adjuncts and set(own) - cases <= self.omissible
        ]
        return min(fitting, key=lambda own: len(cases.symmetric_difference(own)), default=None)

    def takes(self, sorted_frame: Frame) -> bool:
        """A verb that lists no frames takes any."""
        return self.open_frames or not self.uses or self.listed_frame(sorted_frame) is not None

    def profile_for(self, sorted_frame: Frame) -> Profile:
        own = self.listed_frame(sorted_frame) if self.varies else None
        return self.profile if own is None else self.uses[own][1]

    def sure_forms(self) -> dict[int, tuple[str, ...]]:
        return {cell: forms for cell, forms in self.forms.items() if cell not in self.guessed}

    def packed(self) -> bytes:
        return marshal.dumps(tuple(self))

    def with_homograph(self, other: "Verb") -> "Verb":
        """Another verb of the same spelling adds its frames, and its forms as doublets."""
        sure = _joined(self.sure_forms(), other.sure_forms())
        return self._replace(
            forms=other.forms | self.forms | sure,
            guessed=(self.guessed | other.guessed).difference(sure),
            accepted=_joined(self.accepted, other.accepted),
            frames=self.frames
            + tuple(at for at in other.frames if tuple(sorted(at)) not in self.uses),
            uses=other.uses | self.uses,
            varies=True,
        )


def unpack(packed: bytes) -> Verb:
    return Verb(*marshal.loads(packed))


def _joined(
    first: dict[int, tuple[str, ...]], second: dict[int, tuple[str, ...]]
) -> dict[int, tuple[str, ...]]:
    return first | {
        cell: tuple(dict.fromkeys(first.get(cell, ()) + forms)) for cell, forms in second.items()
    }


class VerbMaker:
    def __init__(self, compiled: Compiled) -> None:
        self.conjugator = Conjugator(compiled.words, compiled.alphabet)
        inventory = self._inventory = compiled.inventory
        self._respellings = compiled.respellings
        self._ranking = compiled.ranking
        self._tested = {
            token.number
            for token in compiled.tokens
            if token.act is Act.VALUE and token.number >= inventory.bundle_size
        }
        self._tested_facts = {at for at in self._tested if at < inventory.first_listed}
        for formula in [at.formula for at in compiled.requirements] + [
            at[0] for at in compiled.ranking.weights
        ]:
            self._tested |= {at for at in variables_of(formula) if at >= inventory.bundle_size}
        self._needed_facts = self._tested & compiled.words.fact_plans.keys()

    def respelt(self, what: str, text: str) -> str:
        """The text after `respell lemmas` or `respell tables`; empty if they reject it."""
        names = self._respellings.get(what)
        return (self.conjugator.cascades[names].apply(text) or "") if names else text

    def make(
        self, lemma: str, entries: Mapping[str, Entry], cells: Iterable[int] | None = None
    ) -> Verb:
        conjugator, inventory = self.conjugator, self._inventory
        entry = entries.get(lemma) or conjugator.entry(lemma)
        found = conjugator.conjugate(lemma, entries, cells, self._needed_facts)
        forms: dict[int, tuple[str, ...]] = {}
        accepted: dict[int, tuple[str, ...]] = {}
        for cell, doublets in found.forms.items():
            for text, only in doublets:
                target = accepted if only else forms
                target[cell] = (*target.get(cell, ()), text)
        facts = found.facts | {inventory.first_listed + cell: 1 for cell in found.listed}
        profile = self._profile(facts)
        uses: dict[Frame, tuple[float, Profile]] = {}
        for rank, (frame, special) in enumerate(entry.frames.items()):
            use = rank * _FRAME_STEP, self._profile(facts | special) if special else profile
            uses.setdefault(tuple(sorted(frame)), use)
        unstated = self._tested_facts and self._tested_facts.isdisjoint(entry.facts)
        defaulted = bool(unstated) and lemma not in conjugator.rules.entries
        return Verb(
            lemma,
            forms,
            accepted,
            profile,
            tuple(entry.frames),
            uses,
            entry.weight,
            defaulted,
            any(entry.frames.values()),
            adjuncts=self._ranking.adjuncts,
            omissible=self._ranking.omissible,
            open_frames=self._ranking.open_frames,
        )

    def _profile(self, facts: Facts) -> Profile:
        first = self._inventory.bundle_size
        profile = bytearray(len(self._inventory.variables) - first)
        for variable in self._tested & facts.keys():
            profile[variable - first] = facts[variable]
        return bytes(profile)
