"""Generation: walks the clause machine with a bundle, and spells the result."""

from collections.abc import Sequence
from itertools import islice, product
from math import prod

from clausefst.errors import NoAnswer
from clausefst.lexicon.verbs import Profile, Verb
from clausefst.memo import Memo
from clausefst.model.bundles import BundleReader
from clausefst.model.compiled import Act, Compiled
from clausefst.model.formula import bits, holds
from clausefst.model.inventory import Frame
from clausefst.model.rewriter import Rewriter
from clausefst.model.slots import cell_in, split_form
from clausefst.text import TAIL

_MAX_MEANINGS = 5000
_KEPT_TEMPLATES = 100_000
_END, _CHOOSE = -1, -2  # in place of the variable that a decision tests
_SLOT, _GAP = -1, -2  # among pieces, each before its number or its reason
_TOO_LITTLE = "the bundle says too little"
_UNSAYABLE = "the language cannot say this"

Pieces = tuple[str | int, ...]  # of text, and slots
Stretch = tuple[Pieces, int]  # those on the way to the next decision, and the state that takes it
Decision = tuple[int, tuple[Stretch | None, ...]]  # a variable, and where each value leads
# A clause before the sound rules: the pieces before its verb, the slot, and the pieces after.
# Plain tuples, which the garbage collector soon stops visiting.
Template = tuple[tuple[str, ...], int, tuple[str, ...]]


class Generator:
    def __init__(self, compiled: Compiled, bundles: BundleReader) -> None:
        self._compiled = compiled
        self._inventory = compiled.inventory
        self._bundles = bundles
        self._sounds = Rewriter(compiled.written.machine, compiled.alphabet)
        self._decisions: Memo[int, Decision] = Memo(self._decision, 10**7)
        self._stretches: Memo[int, Stretch] = Memo(self._stretch, 10**7)
        self._by_text: Memo[tuple[str, Profile], tuple[Template, ...]] = Memo(
            self._exact_templates, _KEPT_TEMPLATES
        )
        self._by_values: Memo[tuple[tuple[int, ...], Profile], tuple[Template, ...]] = Memo(
            lambda key: self._templates(*key), _KEPT_TEMPLATES
        )
        self._frames: Memo[str, Frame] = Memo(self._sorted_frame)
        self.relaxed: Memo[str, list[list[list[int]]]] = Memo(self._relax, 20_000)

    def preferred(self, verb: Verb, features: str) -> str:
        """The one best clause. Raises NoAnswer with the reason if there is none."""
        profile = verb.profile_for(self._frames[features]) if verb.varies else verb.profile
        for before, slot, after in self._by_text[features, profile]:
            for form in verb.forms.get(slot >> 1, ()):
                if clause := self._spell(before, slot, form, after):
                    return clause
        return self.clauses(verb, features)[0]

    def clauses(self, verb: Verb, features: str) -> list[str]:
        """Every clause, preferred first. Raises NoAnswer with the reason if there is none."""
        profile = verb.profile_for(self._frames[features]) if verb.varies else verb.profile
        if exact := self._filled(verb, self._by_text[features, profile]):
            return exact
        for candidates in self.relaxed[features]:
            found = {
                tuple(values): said for values in candidates if (said := self.say(verb, values))
            }
            if len({said[0] for said in found.values()}) > 1:
                choices = (
                    f"{self._inventory.print([*at, *self._profile(verb, at)])} ({said[0]})"
                    for at, said in found.items()
                )
                listing = " | ".join(islice(choices, 12))
                raise NoAnswer(f"{_TOO_LITTLE}; choose one of {listing}", _TOO_LITTLE)
            if found:
                return next(iter(found.values()))
        raise self._why_not(verb, [at for level in self.relaxed[features] for at in level])

    def frame(self, features: str) -> Frame:
        """The bundle's cases, sorted."""
        return self._frames[features]

    def say(self, verb: Verb, values: list[int]) -> list[str]:
        """The clauses for exactly these values."""
        return self._filled(verb, self._by_values[tuple(values), self._profile(verb, values)])

    def _filled(self, verb: Verb, templates: Sequence[Template]) -> list[str]:
        clauses = [
            self._spell(before, slot, form, after)
            for before, slot, after in templates
            for form in verb.forms.get(slot >> 1, ())
        ]
        return list(dict.fromkeys(filter(None, clauses)))

    def _exact_templates(self, key: tuple[str, Profile]) -> tuple[Template, ...]:
        values = self._bundles.exact(key[0])
        return () if values is None else self._templates(values, key[1])

    def _templates(
        self, values: Sequence[int], profile: Profile, gaps: list[str] | None = None
    ) -> tuple[Template, ...]:
        decisions, known = self._decisions, [*values, *profile]
        found: list[Template] = []
        pending: list[tuple[Pieces, Stretch | None]] = [
            ((), self._stretches[self._compiled.clause.start])
        ]
        while pending:
            pieces, stretch = pending.pop()
            while stretch is not None:
                more, state = stretch
                pieces += more
                variable, branches = decisions[state]
                if variable >= 0:
                    stretch = branches[known[variable]]
                    continue
                stretch = None
                if variable == _CHOOSE:
                    pending += [(pieces, branch) for branch in reversed(branches)]
                elif _SLOT in pieces and _GAP not in pieces:
                    at = pieces.index(_SLOT)
                    found.append((pieces[:at], pieces[at + 1], pieces[at + 2 :]))  # type: ignore[arg-type]
                elif gaps is not None:
                    gaps.append(str(pieces[-1]))
        return tuple(found)

    def _spell(self, before: Sequence[str], slot: int, form: str, after: Sequence[str]) -> str:
        head, tail = split_form(slot, form)
        results = self._sounds.apply([*before, *head, *after])
        return results[0].replace(TAIL, tail) if results else ""

    def _profile(self, verb: Verb, values: Sequence[int]) -> Profile:
        return verb.profile_for(tuple(sorted(self._inventory.frame_of(values))))

    def _sorted_frame(self, features: str) -> Frame:
        values = self._bundles.exact(features) or self.relaxed[features][0][0]
        return tuple(sorted(self._inventory.frame_of(values)))

    def _relax(self, features: str) -> list[list[list[int]]]:
        """What a bundle may mean, in groups from the closest: it keeps all the tags that it can."""
        levels: dict[tuple[int, bool], list[list[int]]] = {}
        options = self._bundles.read(features)
        if prod(map(len, options)) > _MAX_MEANINGS:
            if exact := self._bundles.exact(features):
                return [[exact]]
            raise NoAnswer(f"{_TOO_LITTLE}; give each argument all its tags", _TOO_LITTLE)
        for choice in product(*options):
            values, dropped, added = zip(*choice, strict=True)
            levels.setdefault((sum(dropped), any(added)), []).append(list(values))
        return [levels[distance] for distance in sorted(levels)]

    def _why_not(self, verb: Verb, candidates: list[list[int]]) -> NoAnswer:
        broken = []
        for values in candidates:
            profile = self._profile(verb, values)
            failed = [
                at
                for at in self._compiled.requirements
                if not holds(at.formula, [*values, *profile])
            ]
            if failed:
                broken.append(failed)
                continue
            gaps: list[str] = []
            for _, slot, _ in self._templates(values, profile, gaps):
                if cell_in(slot) not in verb.forms:
                    cell = self._compiled.words.cells.name(cell_in(slot))
                    return NoAnswer(f"{verb.lemma} has no form for {cell}", "missing form")
            if gaps:
                return NoAnswer(f"{_UNSAYABLE}: {gaps[0]}", _UNSAYABLE)
        reason = min(broken, key=len)[0].message if broken else "a `reject` rule rules it out"
        return NoAnswer(f"{_UNSAYABLE}: {reason}", _UNSAYABLE)

    def _stretch(self, state: int) -> Stretch:
        machine, tokens = self._compiled.clause, self._compiled.tokens
        pieces: list[str | int] = []
        while (arc := machine.offsets[state]) + 1 == machine.offsets[state + 1]:
            token = tokens[machine.inputs[arc]]
            if token.act is Act.TEXT:
                joins = pieces and isinstance(pieces[-1], str)
                pieces.append(f"{pieces.pop()}{token.text}" if joins else token.text)
            elif token.act is Act.SLOT:
                pieces += [_SLOT, token.number]
            elif token.act is Act.GAP:
                pieces += [_GAP, token.text]
            elif token.act not in (Act.ORDER, Act.CHOICE):
                break
            state = machine.targets[arc]
        return tuple(pieces), state

    def _decision(self, state: int) -> Decision:
        tokens = self._compiled.tokens
        arcs = [(tokens[label], target) for label, _, target in self._compiled.clause.arcs(state)]
        if not arcs:
            return _END, ()
        if arcs[0][0].act in (Act.CHOICE, Act.ACCEPT):
            produced = sorted(
                (token.number, target) for token, target in arcs if token.act is Act.CHOICE
            )
            return _CHOOSE, tuple([self._stretches[target] for _, target in produced])
        variable = arcs[0][0].number
        branches: list[Stretch | None] = [None] * len(self._inventory.variables[variable].values)
        for token, target in arcs:
            for value in bits(token.mask):
                branches[value] = self._stretches[target]
        return variable, tuple(branches)
