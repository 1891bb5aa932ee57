"""The rows in which two grammars differ, grouped by cause.

Verbs that both grammars treat alike have the same differences, so one of them is expanded for all.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from clausefst.errors import InputError
from clausefst.grammar import Grammar
from clausefst.lexicon.words import Word
from clausefst.memo import Memo
from clausefst.model.inventory import Frame, frame_name
from clausefst.model.rewriter import Rewriter
from clausefst.model.tokens import Act
from clausefst.selection import why_no_verbs
from clausefst.workbench.diff.causes import Causes
from clausefst.workbench.diff.changes import ChangedRow, ChangeFinder
from clausefst.workbench.diff.sentences import changed_forms, changed_sentences
from clausefst.workbench.sampling import SAMPLE
from clausefst.workbench.tracing.clauses import Tracer

MAX_CHANGES = 200_000  # examined, before a summary stops
_BYTES_PER_CHANGE = 4000  # of equal rows, which take as long to pass as one change to examine
_CHANGES_PER_TABLE = 400  # the same for starting on one more verb and frame


class ChangeGroup(NamedTuple):
    cause: str
    rows: int
    verbs: int  # or words of another class
    example: ChangedRow
    unit: str = "row"  # or "form", or "drawn sentence"


class DiffSummary(NamedTuple):
    groups: list[ChangeGroup]  # largest first
    unfinished: list[str]  # the frames that were not compared to the end


class _Job(NamedTuple):
    verbs: tuple[Word | None, Word | None]  # none where a grammar lacks the verb or its frame
    frame: Frame
    cause: str = ""  # of every row


class _Side:
    def __init__(self, grammar: Grammar) -> None:
        self.grammar, self.tracer = grammar, Tracer(grammar)
        compiled = grammar.compiled
        cells, written = compiled.words.cells, compiled.written
        self._sounds = Rewriter(written.machine, compiled.alphabet, written.entries)
        self.slots = {(cells.keys[at.cell], at.part): at for at in self.tracer.slots.values()}
        # A gap's text names its file, which is no difference.
        tokens = [at._replace(text="") if at.act is Act.GAP else at for at in compiled.tokens]
        self.clause_layer = compiled.clause, tokens, written, compiled.inventory, cells.keys

    def forms(self, verb: Word) -> list[tuple[str, ...]]:
        return [verb.forms.get(slot.cell, ()) for slot in self.slots.values()]

    def transitions(self, verb: Word) -> Hashable:
        """Between which states of the rewrites each form leads."""
        return tuple(
            tuple(self._sounds.spellings(text).values())
            for slot in self.slots.values()
            for text in slot.texts(verb.forms)
        )


class Diff:
    """Of all listed verbs, or of `lemmas`; in their own frames, or in `frames`.

    Unless `frames` or `where` narrow it, the words of the other classes are compared too, and
    without `lemmas` a `sample` of sentences with phrases.
    """

    def __init__(
        self,
        first: Grammar,
        second: Grammar,
        lemmas: Iterable[str] | None = None,
        frames: Iterable[str] | None = None,
        where: str = "",
        sample: int = SAMPLE,
        seed: int = 0,
    ) -> None:
        self._sides = _Side(first), _Side(second)
        self._finder = ChangeFinder(first, second, where)
        self._causes = Causes(self._sides[0].tracer, self._sides[1].tracer)
        self._alike = self._sides[0].clause_layer == self._sides[1].clause_layer
        self._lemmas = None if lemmas is None else list(lemmas)
        self._frames = list(map(first.compiled.inventory.read_frame, frames or ()))
        self._is_narrow, self._sample = bool(self._frames or where), (sample, seed)
        if lack := why_no_verbs([first, second], lemmas):
            raise InputError(lack)
        for grammar in (first, second):
            grammar.bundles.masks((), where)  # refuses a filter that either cannot read

    def rows(self) -> Iterator[tuple[ChangedRow, str]]:
        """Every row that differs, with its cause."""
        for job in self._jobs():
            yield from self._changes(job)
        yield from ((change, cause) for change, cause, _ in self._beyond_tables())

    def _beyond_tables(self) -> Iterator[tuple[ChangedRow, str, str]]:
        """Each with its cause and its unit."""
        first, second = self._sides
        if not self._is_narrow:
            for change, forms in changed_forms((first.tracer, second.tracer), self._lemmas):
                yield change, self._causes.of_form(forms), "form"
        if not self._is_narrow and self._lemmas is None:
            for change in changed_sentences((first.grammar, second.grammar), *self._sample):
                yield change, self._causes.of_sentence(change), "drawn sentence"

    def summary(self, limit: int | None = MAX_CHANGES) -> DiffSummary:
        """Once it has found a difference, it does about the work of `limit` differing rows."""
        traits: Memo[tuple[str, str], Hashable] = Memo(self._traits)
        classes: dict[Hashable, list[_Job]] = {}
        for job in self._jobs():
            fact_values = [verb and verb.facts_in(job.frame) for verb in job.verbs]
            own = traits[_lemma(job.verbs[0]), _lemma(job.verbs[1])]
            classes.setdefault((job.frame, job.cause, *fact_values, own), []).append(job)
        groups: dict[str, tuple[int, set[str], ChangedRow]] = {}
        unfinished: dict[str, None] = {}
        examined = self._finder.bytes_read = 0
        for turn, jobs in enumerate(_in_turns(classes.values())):
            job, counts = jobs[0], dict[str, tuple[int, ChangedRow]]()
            work = examined + turn * _CHANGES_PER_TABLE
            work += self._finder.bytes_read // _BYTES_PER_CHANGE
            if groups and limit and work >= limit:
                unfinished[frame_name(job.frame)] = None
                continue
            for change, cause in self._changes(job):
                count, example = counts.get(cause, (0, change))
                counts[cause] = count + 1, example
                if (examined := examined + 1) == limit:
                    unfinished[frame_name(job.frame)] = None
                    break
            for cause, (count, example) in counts.items():
                rows, lemmas, example = groups.get(cause, (0, set(), example))
                lemmas.update(_lemma(at.verbs[0] or at.verbs[1]) for at in jobs)
                groups[cause] = rows + count * len(jobs), lemmas, example
        found = [
            ChangeGroup(cause, rows, len(verbs), at) for cause, (rows, verbs, at) in groups.items()
        ]
        others: dict[tuple[str, str], list[ChangedRow]] = {}
        for change, cause, unit in self._beyond_tables():
            others.setdefault((cause, unit), []).append(change)
        for (cause, unit), changes in others.items():
            words = len({at.lemma for at in changes})
            found.append(ChangeGroup(cause, len(changes), words, changes[0], unit))
        return DiffSummary(sorted(found, key=lambda group: -group.rows), list(unfinished))

    def _changes(self, job: _Job) -> Iterator[tuple[ChangedRow, str]]:
        for change in self._finder.changes(job.verbs, job.frame):
            yield change, job.cause or self._causes.of(change, job.verbs)

    def _pairs(self) -> Iterator[tuple[Word | None, Word | None]]:
        """Matched by the lexicon's spelling too, since a variant may respell lemmas."""
        first, second = (side.grammar.vocabulary for side in self._sides)
        if self._lemmas is not None:
            verbs = filter(self._names_verb, dict.fromkeys(self._lemmas))
            yield from ((first.word(at), second.word(at)) for at in verbs)
            return
        ours, theirs = first.numbers, second.numbers
        pairs = dict.fromkeys((ours[name], theirs[name]) for name in ours if name in theirs)
        for one, other in sorted(pairs):
            yield first.lexicon.word(one), second.lexicon.word(other)
        for one in sorted(set(ours.values()) - {one for one, _ in pairs}):
            yield first.lexicon.word(one), None
        for other in sorted(set(theirs.values()) - {other for _, other in pairs}):
            yield None, second.lexicon.word(other)

    def _names_verb(self, lemma: str) -> bool:
        """Not if it is listed only in other classes."""
        grammars = [side.grammar for side in self._sides]
        return any(lemma in at.vocabulary.numbers for at in grammars) or not any(
            at.classes.listed(name, lemma) for at in grammars for name in at.compiled.classes
        )

    def _jobs(self) -> Iterator[_Job]:
        for one, other in self._pairs():
            own = [self._frames or verb.frames or [()] if verb else [] for verb in (one, other)]
            renamed = bool(one and other and one.lemma != other.lemma)
            same = (
                one
                and other
                and self._alike
                and not renamed
                and self._sides[0].forms(one) == self._sides[1].forms(other)
            )
            for frame in dict.fromkeys([*own[0], *own[1]]):
                if frame not in own[1]:
                    what = "frame" if other else "verb"
                    yield _Job((one, None), frame, f"only A lists the {what}")
                elif frame not in own[0]:
                    what = "frame" if one else "verb"
                    yield _Job((None, other), frame, f"only B lists the {what}")
                elif one and other:
                    facts = {verb.facts_in(frame) for verb in (one, other)}
                    if not same or len(facts) > 1:
                        yield _Job((one, other), frame, "the lemma is spelt otherwise" * renamed)

    def _traits(self, lemmas: tuple[str, str]) -> Hashable:
        """How the rewrites treat each form, which forms are equal, and what made them unequal."""
        numbers: dict[str, int] = {}
        traits: list[Hashable] = []
        by_slot = []
        for side, lemma in zip(self._sides, lemmas, strict=True):
            if lemma:
                verb = side.grammar.vocabulary.word(lemma)
                forms = side.forms(verb)
                by_slot.append(dict(zip(side.slots, forms, strict=True)))
                equal = (
                    tuple(numbers.setdefault(at, len(numbers)) for at in each) for each in forms
                )
                traits += [side.transitions(verb), tuple(map(len, forms) if self._alike else equal)]
        for slot, own in by_slot[0].items() if all(lemmas) else ():
            if by_slot[1].get(slot, own) != own:
                steps = (
                    side.tracer.words.form(lemma, side.slots[slot].cell)
                    for side, lemma in zip(self._sides, lemmas, strict=True)
                )
                traits.append((slot, *(step.origin for each in steps for step in each)))
        return tuple(traits)


def _in_turns(classes: Iterable[list[_Job]]) -> list[list[_Job]]:
    """The commonest verbs of each frame, short frames first; then the next commonest."""
    turns: Counter[Frame] = Counter()
    ranked = []
    for jobs in sorted(classes, key=len, reverse=True):
        turns[jobs[0].frame] += 1
        ranked.append(((turns[jobs[0].frame], len(jobs[0].frame)), jobs))
    return [jobs for _, jobs in sorted(ranked, key=lambda each: each[0])]


def _lemma(verb: Word | None) -> str:
    return verb.lemma if verb else ""
