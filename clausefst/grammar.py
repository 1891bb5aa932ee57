"""The Python API: a loaded grammar."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sized
from itertools import repeat, starmap
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from clausefst.engine.analysis.found import Reading
from clausefst.engine.analysis.known_words import KnownWords
from clausefst.engine.analysis.typed import Typing
from clausefst.engine.answers import Analysis, Inflection, Reinflection
from clausefst.engine.generator import Generator
from clausefst.engine.structure.clauses import Clause
from clausefst.engine.tables.sentence_table import SentenceTable, split_filter
from clausefst.engine.tables.table import Table
from clausefst.errors import ArgumentError, InputError, NoAnswer, suggest
from clausefst.lexicon.vocabulary import Vocabulary
from clausefst.lexicon.words import Word
from clausefst.loading.compiled_file import (
    FileGrammar,
    is_compiled_file,
    needs_sources,
    pack_grammar,
)
from clausefst.loading.downloads import locate_table
from clausefst.loading.guard import guarded
from clausefst.loading.languages import locate
from clausefst.loading.runtime import GrammarData, Runtime
from clausefst.loading.sources import SourceGrammar, Sources, read_sources
from clausefst.model.bundle_data import bundle_of
from clausefst.model.bundles import BundleReader
from clausefst.model.compiled import Compiled
from clausefst.model.inventory import frame_name
from clausefst.model.slots import VERB
from clausefst.readers.files import Held, read_bytes
from clausefst.readers.skips import Skipped
from clausefst.text import without_marks

if TYPE_CHECKING:
    from clausefst.engine.changes.keeping import Changes, Keeping
    from clausefst.engine.phrases.rewording import Rewording
    from clausefst.engine.word_analysis import WordAnalysis
    from clausefst.engine.word_forms import WordForms
    from clausefst.lexicon.word_classes import WordClasses

T = TypeVar("T")
AnyPath = str | os.PathLike[str]
Features = str | Mapping[str, Any]


def load(
    language: AnyPath,
    variant: str | Iterable[str] | None = None,
    words: AnyPath | Iterable[AnyPath] | None = None,
    frames: AnyPath | None = None,
) -> "Grammar":
    """Load a shipped language or a grammar file, compiling it unless the cache has it.

    A `.cfsc` file from `clausefst compile` is loaded as it is, and takes no other argument.

    `words` are UniMorph tables that override the rules and add lemmas; later ones win. A learned
    model counts as its table, and guesses the forms that no rule gives. `frames` is a file of words
    with their frames and facts.
    """
    names = _listed(variant.split(",") if isinstance(variant, str) else variant, "variant", str)
    tables = _listed(words, "words", str, os.PathLike)
    for name, path in {"language": language, "frames": "" if frames is None else frames}.items():
        if not isinstance(path, str | os.PathLike):
            raise ArgumentError(f"{name} must be a string or a path, not {type(path).__name__}")
    entry, variants = locate(language), tuple(dict.fromkeys(name.strip() for name in names))
    if is_compiled_file(entry):
        if variants or tables or frames is not None:
            option = "a variant" if variants else "a word table" if tables else "a frames file"
            raise InputError(
                f"{needs_sources(Path(language), option)}; give it to `clausefst compile` instead"
            )
        return _grammar_of(FileGrammar(Held(Path(language), read_bytes(entry))))
    located = tuple(locate_table(entry, table) for table in tables)
    sources = Sources(entry, variants, located, None if frames is None else Path(frames))
    return _grammar_of(read_sources(sources))


def _grammar_of(data: GrammarData) -> "Grammar":
    return (guarded(Grammar) if isinstance(data, FileGrammar) else Grammar)(data)


def _text(value: object, name: str) -> str:
    """As a plain string, which a library's own kind of string is not."""
    if not isinstance(value, str):
        raise ArgumentError(f"{name} must be a string, not {type(value).__name__}")
    return "".join(value) if type(value) is not str else value


def _bundle(features: object, name: str = "features") -> str:
    return bundle_of(features) if isinstance(features, Mapping) else _text(features, name)


def _reinflected(clause: object, features: object, source: object) -> tuple[str, str, str]:
    source = "" if source is None else _bundle(source, "source")
    return source, _text(clause, "clause"), _bundle(features)


def _pair(query: tuple[str, Features]) -> tuple[str, Features]:
    if isinstance(query, str) or not isinstance(query, Sized) or len(query) != 2:
        raise ArgumentError(f"expected a pair of lemma and features, not {query!r}")
    return query


def _several(items: Iterable[T], method: str, what: str) -> Iterable[T]:
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise ArgumentError(f"{method} takes a list of {what}, not one {type(items).__name__}")
    return items


def _listed(given: Any, name: str, *kinds: type) -> list[Any]:
    """An argument that may be absent, one item or several."""
    if given is None:
        return []
    several = isinstance(given, Iterable) and not isinstance(given, (bytes, *kinds))
    items = list(given) if several else [given]
    for item in items:
        if not isinstance(item, kinds):
            raise ArgumentError(f"{name} takes a string or several, not {type(item).__name__}")
    return items


class Grammar:
    """Immutable, picklable and safe to share between threads. Make one with `load`."""

    __slots__ = ("_runtime",)
    _runtime: Runtime

    def __init__(self, data: GrammarData) -> None:
        object.__setattr__(self, "_runtime", Runtime(data))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a grammar is immutable")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("a grammar is immutable")

    def __reduce__(self) -> tuple[object, tuple[GrammarData]]:
        return _grammar_of, (self._runtime.data,)

    def __repr__(self) -> str:
        return f"<Grammar {' '.join([self.language, *self.sources.variants])}>"

    @property
    def language(self) -> str:
        return self._runtime.compiled.language

    @property
    def word_classes(self) -> list[str]:
        """Their names, beginning with `verb`."""
        return [VERB, *self._runtime.compiled.classes]

    @property
    def variants(self) -> dict[str, str]:
        """The variants on offer, with their descriptions."""
        return dict(self._runtime.compiled.variants)

    @property
    def skipped(self) -> tuple[Skipped, ...]:
        """The rows of the word tables and the frames file that went unused, by reason."""
        return self._runtime.data.listed.skipped

    def lemmas(self, word_class: str = VERB) -> list[str]:
        """A class's words in the word tables if there are any, else in the lexicon, sorted."""
        if self._is_verb(word_class):
            listed = self._runtime.data.listed
        else:
            listed = self.classes.lists[word_class]
        lemmas = listed.words.lemmas.split("\n")
        return [lemmas[number] for number in listed.defaults]

    def frames(self, lemma: str) -> list[str]:
        """The frames that a verb lists, commonest first."""
        return [frame_name(frame) for frame in self._verb(lemma).frames]

    def declared_frames(self) -> list[str]:
        """Every frame that some verb lists, shortest first; `none` if no verb lists any."""
        verbs = self._runtime.vocabulary.lexicon
        frames = {frame for verb in verbs for frame in verb.frames} or {()}
        return [frame_name(frame) for frame in sorted(frames, key=lambda at: (len(at), at))]

    def forms(self, lemma: str, word_class: str = VERB) -> dict[str, list[str]]:
        """A word's forms by cell, preferred first."""
        forms = self.word_forms.whole(self.word(lemma, word_class)).forms
        cells = self.compiled.word_class(word_class).rules.cells
        return {cells.name(cell): list(map(without_marks, forms[cell])) for cell in sorted(forms)}

    def inflect(self, lemma: str, features: Features) -> str:
        """The preferred clause. Raises NoAnswer, which says why, if there is none.

        Here and elsewhere, features may also be data, like the `bundle` of a `Clause`.
        """
        if type(lemma) is not str or type(features) is not str:
            lemma, features = _text(lemma, "lemma"), _bundle(features)
        runtime = self._runtime
        return runtime.generator.answer(runtime.vocabulary.word(lemma), features, False)[0][0]

    def inflect_many(self, queries: Iterable[tuple[str, Features]]) -> Iterator[str]:
        """As `inflect` for each lemma and bundle in turn."""
        pairs = _several(queries, "inflect_many", "pairs of lemma and features")
        return starmap(self.inflect, map(_pair, pairs))

    def inflect_all(self, lemma: str, features: Features) -> list[str]:
        """Every clause, preferred first. Raises NoAnswer if there is none."""
        return self._runtime.generator.clauses(self._verb(lemma), _bundle(features))

    def generate(self, lemma: str, features: Features) -> Clause:
        """As `inflect`, with the features as data, and each word with its span and role."""
        return self.generated(lemma, features, False)[0]

    def is_listed(self, lemma: str, word_class: str = VERB) -> bool:
        """False for a word that only the rules inflect. Raises NoAnswer for what is none."""
        return self.word(lemma, word_class).listed

    def is_guess(self, lemma: str, features: Features, clause: str = "") -> bool:
        """Whether a clause needs an unlisted verb or frame, or a form that a model guessed.

        The clause is by default the preferred one.
        """
        verb, generator = self._verb(lemma), self._runtime.generator
        features, clause = _bundle(features), _text(clause, "clause")
        known = generator.is_known(verb, features)
        return not known or generator.needs_learned_form(verb, features, clause)

    def guessed_cells(self, lemma: str) -> list[str]:
        """The cells of `forms` that a model guessed."""
        guessed = self._verb(lemma).guessed
        return list(map(self._runtime.compiled.words.cells.name, sorted(guessed)))

    def analyze(self, clause: str, guess: bool = False) -> list[Reading]:
        """Every reading that the grammar knows, best first; none for a string that is no clause.

        With `guess`, unlisted frames and then unlisted verbs are tried where nothing known fits.
        """
        if type(clause) is not str:
            clause = _text(clause, "clause")
        return self._runtime.sentences.analyze(clause, guess)

    def analyze_many(self, clauses: Iterable[str], guess: bool = False) -> Iterator[list[Reading]]:
        """As `analyze` for each clause in turn."""
        return map(self.analyze, _several(clauses, "analyze_many", "clauses"), repeat(guess))

    def analyze_word(self, word: str, guess: bool = False) -> list[Reading]:
        """Every lemma and UniMorph tags of a word of any class, best first; none if unknown."""
        if self.is_of_words:
            return self.analyze(word, guess)
        try:
            return self.word_analysis(guess).readings(_text(word, "word"))
        except NoAnswer:
            return []

    def parse(self, clause: str, guess: bool = False) -> Clause:
        """The best reading, with its features as data, and each word with its span and role.

        Raises NoAnswer, which says why, if there is none.
        """
        clause = _text(clause, "clause")
        reading = self.analysis(guess).best(clause)
        return self._runtime.structure.of_reading(self._verb(reading.lemma), clause, reading)

    def parse_all(self, clause: str, guess: bool = False) -> list[Clause]:
        """The same for every reading, best first."""
        readings, describe = self.readings(clause, None, guess), self._runtime.structure.of_reading
        return [describe(self._verb(at.lemma), _text(clause, "clause"), at) for at in readings]

    def reinflect(
        self,
        clause: str,
        features: Features,
        source: Features | None = None,
        guess: bool = False,
        keep: bool = False,
    ) -> str:
        """The preferred clause for the verb of the best reading that can have these features.

        `source` gives the clause's own features, which rules out other readings. With `keep`, the
        features replace only what they name, and the rest stays as it was written.
        """
        query = _reinflected(clause, features, source)
        return self.reinflection(guess, False, keep).clauses(*query)[0][0]

    def reinflect_all(
        self,
        clause: str,
        features: Features,
        source: Features | None = None,
        guess: bool = False,
        keep: bool = False,
    ) -> list[str]:
        """The same, and then what the other readings give."""
        query = _reinflected(clause, features, source)
        return self.reinflection(guess, True, keep).clauses(*query)[0]

    def readings(
        self, clause: str, source: str | None = None, guess: bool = False
    ) -> list[Reading]:
        """As `analyze`, but only readings that fit `source`; NoAnswer says why if none does."""
        source = None if source is None else _text(source, "source")
        return self._runtime.analysis(guess).readings(_text(clause, "clause"), source)

    def why_unread(self, clause: str, guess: bool = False) -> NoAnswer:
        """The reason why a text has no reading."""
        return self._runtime.diagnosis.why_unread(_text(clause, "clause"), guess)

    def table(
        self,
        lemmas: str | Iterable[str] | None = None,
        frames: str | Iterable[str] | None = None,
        where: str = "",
        alternatives: bool = False,
    ) -> Table:
        """The rows for these verbs (default: `lemmas()`) and frames (default: each verb's own).

        `where` is a partial bundle. Each bundle gets its preferred clause, or all `alternatives`.
        The words and the tags on request that `where` names stand in every row.
        """
        runtime = self._runtime
        inventory = runtime.compiled.inventory
        asked = _listed(frames, "frames", str)
        where = runtime.bundles.in_tags(_text(where, "where"), as_filter=True)
        fixed, where = split_filter(where, runtime.generator.has_phrases)
        chosen = (
            list(dict.fromkeys(map(inventory.read_frame, asked)))
            if asked or inventory.cases
            else [()]
        )
        runtime.bundles.masks((), where)  # a bad filter is refused now, not at the first row
        find = self._verb
        if lemmas is None:
            names = self.lemmas()
        else:
            verbs = {verb.lemma: verb for verb in map(find, _listed(lemmas, "lemmas", str))}
            names = list(verbs)
            if not chosen and (bare := [name for name in names if not verbs[name].frames]):
                raise InputError(
                    f"no frames are known for {', '.join(bare[:10])}; "
                    "name one with --frame, or give a file of them with --frames"
                )
        settings = runtime.compiled, runtime.bundles, names, find, chosen, where, alternatives
        return (
            Table(*settings) if fixed is None else SentenceTable(*settings, runtime.wording, fixed)
        )

    def guesses(self, clause: str) -> list[Reading]:
        """The readings that `guess` adds, whether or not a known one fits."""
        return self._runtime.sentences.guesses(_text(clause, "clause"))

    # The interface for tools: the workbench, data sets, export and the command line. It is no part
    # of the stable API.

    @property
    def compiled(self) -> Compiled:
        return self._runtime.compiled

    @property
    def sources(self) -> Sources:
        """The files that it was made from; of a compiled file, only that and its variants."""
        return self._runtime.data.sources

    @property
    def is_from_file(self) -> bool:
        """Whether it was loaded from a compiled file, which lacks what the workbench needs."""
        return isinstance(self._runtime.data, FileGrammar)

    @property
    def rewrites(self) -> tuple[str, ...]:
        """Their names."""
        return self._runtime.data.rewrites()

    @property
    def word_tables(self) -> tuple[Path, ...]:
        """The grammar's own and then those that were added, by their full paths."""
        return self._from_sources().tables

    @property
    def digests(self) -> tuple[str, ...]:
        """Of the word tables and then the frames file, as they were when they were read."""
        return self._from_sources().digests[len(self.compiled.sources) :]

    @property
    def learns(self) -> bool:
        """Whether a learned model guesses the forms that no rule gives."""
        return self._runtime.vocabulary.maker.learns

    @property
    def vocabulary(self) -> Vocabulary:
        return self._runtime.vocabulary

    @property
    def classes(self) -> "WordClasses":
        return self._runtime.classes

    @property
    def word_forms(self) -> "WordForms":
        return self._runtime.word_forms

    @property
    def is_of_words(self) -> bool:
        """Whether its clauses are single words, as it has no arguments."""
        inventory = self._runtime.compiled.inventory
        return inventory.subject is None and not inventory.cases

    @property
    def bundles(self) -> BundleReader:
        return self._runtime.bundles

    @property
    def generator(self) -> Generator:
        return self._runtime.generator

    @property
    def rewording(self) -> "Rewording":
        return self._runtime.rewording

    @property
    def changes(self) -> "Changes":
        return self._runtime.changes

    @property
    def typing(self) -> Typing:
        return self._runtime.sentences.typing

    @property
    def known_words(self) -> KnownWords:
        return self._runtime.known_words

    def word(self, lemma: str, word_class: str = VERB) -> Word:
        if self._is_verb(word_class):
            return self._verb(lemma)
        return self.classes.words((word_class,), _text(lemma, "lemma"))[0]

    def is_known(self, word: Word) -> bool:
        """Whether it is listed, or of an open class such as the names."""
        return word.listed or self.compiled.word_class(word.word_class).open

    def inflection(self, every: bool = False) -> Inflection:
        return self._runtime.inflection(every)

    def analysis(self, guess: bool, every: bool = False) -> Analysis:
        return self._runtime.analysis(guess, every)

    def word_analysis(self, guess: bool, every: bool = False) -> "WordAnalysis":
        return self._runtime.word_analysis[bool(guess), every]

    def reinflection(self, guess: bool, every: bool, keep: bool) -> "Reinflection | Keeping":
        if keep:
            return self._runtime.keeping(guess, every)
        return Reinflection(self.analysis(guess), self.inflection(every))

    def generated(self, lemma: str, features: Features, every: bool) -> list[Clause]:
        verb, runtime = self._verb(lemma), self._runtime
        features = runtime.generator.bundle(verb, _bundle(features))
        return [
            runtime.structure.of_generated(verb, at, features, self.is_guess(lemma, features, at))
            for at in runtime.generator.answer(verb, features, every)[0]
        ]

    def compile_all(self) -> None:
        """Fills the cache, so that no later query waits for the compiler."""
        _ = self._runtime.forms
        _ = self._runtime.index, self._runtime.reader, self._from_sources().reversals()

    def as_file(self) -> bytes:
        """The content of its `.cfsc` file."""
        return pack_grammar(self._from_sources())

    def _from_sources(self) -> SourceGrammar:
        if isinstance(data := self._runtime.data, FileGrammar):
            raise needs_sources(data.sources.path)
        return data

    def _is_verb(self, word_class: str) -> bool:
        if _text(word_class, "word_class") not in self.word_classes:
            hint = suggest(word_class, self.word_classes, "classes")
            raise InputError(f"unknown word class {word_class!r}; {hint}")
        return word_class == VERB

    def _verb(self, lemma: str) -> Word:
        return self._runtime.vocabulary.word(_text(lemma, "lemma"))
