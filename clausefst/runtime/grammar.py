"""The Python API: a loaded grammar."""

import os
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import repeat
from pathlib import Path

from clausefst.errors import InputError, NoAnswer
from clausefst.features.inventory import frame_name
from clausefst.readers.skips import Skipped
from clausefst.runtime.analyzer import Reading, Scored, ranked
from clausefst.runtime.bulk.drafts import NO_ECHO, NO_READING, are_rows, untouched
from clausefst.runtime.downloads import locate_table
from clausefst.runtime.languages import locate
from clausefst.runtime.learned import rests_on_guess
from clausefst.runtime.parses import ACCEPTED_COST
from clausefst.runtime.parts import Essence, Parts, Recipe, read_essence
from clausefst.runtime.tables import Table
from clausefst.text import clean, without_marks

_reading = partial(tuple.__new__, Reading)  # several times as quick as the constructor
_NO_GUESSES = repeat(False)
AnyPath = str | os.PathLike[str]


def load(
    language: AnyPath,
    variant: str | Iterable[str] | None = None,
    words: AnyPath | Iterable[AnyPath] | None = None,
    frames: AnyPath | None = None,
) -> "Grammar":
    """Load a shipped language or a grammar file, compiling it unless the cache has it.

    `words` are UniMorph tables that override the rules and add lemmas; later ones win. A learned
    model counts as its table, and guesses the forms that no rule gives. `frames` is a file of verbs
    with their frames and facts.
    """
    names = variant.split(",") if isinstance(variant, str) else variant or ()
    tables = [words] if isinstance(words, str | os.PathLike) else words or ()
    entry = locate(language)
    recipe = Recipe(
        entry,
        tuple(dict.fromkeys(name.strip() for name in names)),
        tuple(locate_table(entry, table) for table in tables),
        None if frames is None else Path(frames),
    )
    return Grammar(read_essence(recipe))


class Grammar:
    """Immutable and picklable. Make one with `load`."""

    __slots__ = ("parts",)
    parts: Parts  # for the workbench; no part of the stable API

    def __init__(self, essence: Essence) -> None:
        object.__setattr__(self, "parts", Parts(essence))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a grammar is immutable")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("a grammar is immutable")

    def __reduce__(self) -> tuple[type["Grammar"], tuple[Essence]]:
        return Grammar, (self.parts.essence,)

    def __repr__(self) -> str:
        return f"<Grammar {' '.join([self.language, *self.parts.essence.recipe.variants])}>"

    @property
    def language(self) -> str:
        return self.parts.compiled.language

    @property
    def variants(self) -> dict[str, str]:
        """The variants on offer, with their descriptions."""
        return dict(self.parts.compiled.variants)

    @property
    def skipped(self) -> tuple[Skipped, ...]:
        """The rows of the word tables and the frames file that went unused, by reason."""
        return self.parts.essence.stock.skipped

    def lemmas(self) -> list[str]:
        """The verbs of the word tables if there are any, else of the lexicon, sorted."""
        vocabulary = self.parts.vocabulary
        return [vocabulary.unpacked(number).lemma for number in vocabulary.stock.defaults]

    def frames(self, lemma: str) -> list[str]:
        """The frames that a verb lists, commonest first."""
        return [frame_name(frame) for frame in self.parts.vocabulary.verbs[lemma].frames]

    def declared_frames(self) -> list[str]:
        """Every frame that some verb lists, shortest first; `none` if no verb lists any."""
        vocabulary = self.parts.vocabulary
        verbs = map(vocabulary.unpacked, range(len(vocabulary.stock.verbs)))
        frames = {frame for verb in verbs for frame in verb.frames} or {()}
        return [frame_name(frame) for frame in sorted(frames, key=lambda at: (len(at), at))]

    def forms(self, lemma: str) -> dict[str, list[str]]:
        """A verb's word forms by cell, preferred first."""
        cells, forms = self.parts.compiled.words.cells, self.parts.vocabulary.verbs[lemma].forms
        return {cells.name(cell): list(map(without_marks, forms[cell])) for cell in sorted(forms)}

    def inflect(self, lemma: str, features: str) -> str:
        """The preferred clause. Raises NoAnswer, which says why, if there is none."""
        parts = self.parts
        return parts.generator.preferred(parts.vocabulary.verbs[lemma], features)

    def inflect_many(self, queries: Iterable[tuple[str, str]]) -> Iterator[str]:
        """As `inflect` for each lemma and bundle in turn, but much faster on a long run."""
        for bulk, batch in self.parts.generation_gate.batches(queries):
            lines = list(map("\t".join, batch))
            if bulk and are_rows(lines, 2):
                draft = bulk.clauses(lines, 0, 1, NO_ECHO)
            else:
                draft = untouched(lines)
            for query, clause in zip(batch, draft.answers(), strict=True):
                yield clause or self.inflect(*query)

    def inflect_all(self, lemma: str, features: str) -> list[str]:
        """Every clause, preferred first. Raises NoAnswer if there is none."""
        return self.parts.generator.clauses(self.parts.vocabulary.verbs[lemma], features)

    def is_guess(self, lemma: str, features: str, clause: str = "") -> bool:
        """Whether a clause, by default the preferred one, needs a form that a model guessed."""
        parts = self.parts
        return rests_on_guess(parts.generator, parts.vocabulary.verbs[lemma], features, clause)

    def guessed_cells(self, lemma: str) -> list[str]:
        """The cells of `forms` that a model guessed."""
        guessed = self.parts.vocabulary.verbs[lemma].guessed
        return list(map(self.parts.compiled.words.cells.name, sorted(guessed)))

    def analyze(self, clause: str, guess: bool = True) -> list[Reading]:
        """Every reading, best first; none for a string that is no clause.

        With `guess`, an unlisted verb is tried when no listed one fits.
        """
        parts = self.parts
        try:
            texts = parts.typing_aids.meant(clause)
        except NoAnswer:
            return []
        found: list[Scored] = []
        collect = parts.analyzer.collect
        for text, cost in texts:
            known = len(found)
            collect(text, cost, found)
            if known and cost:  # unlikely punctuation and an unusual wording are too much to assume
                found[known:] = [each for each in found[known:] if each[0] < ACCEPTED_COST]
        readings = ranked(found, False)
        if parts.essence.models:
            marked = [at._replace(guess=self.is_guess(at.lemma, at.features)) for at in readings]
            readings = [at for at in marked if not at.guess] or (marked if guess else [])
        if readings or not guess:
            return readings
        return self.guesses(clause)

    def analyze_many(self, clauses: Iterable[str], guess: bool = True) -> Iterator[list[Reading]]:
        """As `analyze` for each clause in turn, but several times faster on a long run."""
        for bulk, batch in self.parts.analysis_gate.batches(clauses):
            if bulk and are_rows(batch, 1):
                draft = bulk.readings(batch, 0, NO_ECHO, True, ("\t", "\t"))
            else:
                draft = untouched(batch)
            unread = {number for number, _, why in draft.gaps if why == NO_READING}
            for number, printed in enumerate(draft.answers()):
                if printed:
                    cells = iter(printed.split("\t"))
                    yield list(map(_reading, zip(cells, cells, _NO_GUESSES, strict=False)))
                elif number in unread:
                    yield self.guesses(batch[number]) if guess else []
                else:
                    yield self.analyze(batch[number], guess)

    def reinflect(
        self, clause: str, features: str, source: str | None = None, guess: bool = True
    ) -> str:
        """The preferred clause for the verb of the best reading that can have these features.

        `source` gives the clause's own features, which rules out other readings.
        """
        return self.inflect_readings(self.readings(clause, source, guess), features)[0]

    def inflect_readings(
        self, readings: list[Reading], features: str, every: bool = False
    ) -> list[str]:
        """The preferred clause of the first verb that can have these features, or all."""
        clauses: list[str] = []
        failures = []
        for lemma in dict.fromkeys([reading.lemma for reading in readings]):
            try:
                if not every:
                    return [self.inflect(lemma, features)]
                clauses += self.inflect_all(lemma, features)
            except NoAnswer as failure:
                failures.append(failure)
        if not clauses:
            raise failures[0] if failures else NoAnswer("there is no reading", "no reading")
        return list(dict.fromkeys(clauses))

    def readings(self, clause: str, source: str | None = None, guess: bool = True) -> list[Reading]:
        """As `analyze`, but only readings that fit `source`; NoAnswer says why if none does."""
        readings = everything = self.analyze(clause, guess)
        if source is not None:
            readings = self._fitting(everything, source)
            if guess and not readings and everything and not everything[0].guess:
                readings = self._fitting(self.guesses(clause), source)
        if readings:
            return readings
        if everything:
            raise NoAnswer(
                f"{clause!r} is not {source}; it reads as {everything[0].features}",
                "the clause does not have the source features",
            )
        raise self.why_unread(clause, guess)

    def why_unread(self, clause: str, guess: bool = True) -> NoAnswer:
        """The reason why a text has no reading."""
        try:
            self.parts.vocabulary.check_characters(self.parts.typing_aids.plainest(clause))
        except NoAnswer as failure:
            return failure
        verb = "verb" if guess else "listed verb"
        message = f"{clause!r} is no {self.language} clause of one {verb} with pronoun arguments"
        return NoAnswer(message, "no reading")

    def table(
        self,
        lemmas: str | Iterable[str] | None = None,
        frames: str | Iterable[str] | None = None,
        where: str = "",
        alternatives: bool = False,
    ) -> Table:
        """The rows for these verbs (default: `lemmas()`) and frames (default: each verb's own).

        `where` is a partial bundle. Each bundle gets its preferred clause, or all `alternatives`.
        """
        parts = self.parts
        inventory = parts.compiled.inventory
        asked = [frames] if isinstance(frames, str) else frames or ()
        chosen = (
            list(dict.fromkeys(map(inventory.read_frame, asked)))
            if asked or inventory.cases
            else [()]
        )
        parts.bundles.masks((), where)  # a bad filter is refused now, not at the first row
        find = parts.vocabulary.verbs.__getitem__
        if lemmas is None:
            names = self.lemmas()
        else:
            verbs = {
                verb.lemma: verb
                for verb in map(find, [lemmas] if isinstance(lemmas, str) else lemmas)
            }
            names = list(verbs)
            if not chosen and (bare := [name for name in names if not verbs[name].frames]):
                raise InputError(
                    f"no frames are known for {', '.join(bare[:10])}; "
                    "name one with --frame, or give a file of them with --frames"
                )
        return Table(parts.compiled, parts.bundles, names, find, chosen, where, alternatives)

    def guesses(self, clause: str) -> list[Reading]:
        """The readings whose verb is not listed, whether or not a listed one fits."""
        texts = self.parts.typing_aids.meant(clause)
        return ranked(self.parts.guesser.readings(texts, clean(clause)), True)

    def _fitting(self, readings: list[Reading], source: str) -> list[Reading]:
        if same := [reading for reading in readings if reading.features == source]:
            return same
        bundles = self.parts.bundles
        meant = [{option.value for option in options} for options in bundles.read(source)]
        return [
            reading
            for reading in readings
            if all(map(set.__contains__, meant, bundles.exact(reading.features) or [-1]))
        ]
