"""The parts of a loaded grammar. Each is fetched from the cache, or built, on first use."""

import os
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

from clausefst.engine.analysis.analyzer import Analyzer
from clausefst.engine.analysis.diagnosis import Diagnosis
from clausefst.engine.analysis.guesser import Guesser
from clausefst.engine.analysis.known_words import KnownWords
from clausefst.engine.analysis.sentences import Sentences
from clausefst.engine.answers import Analysis, Inflection
from clausefst.engine.generator import Generator
from clausefst.errors import InputError
from clausefst.lexicon.lemmatizer import Unconjugator as Lemmatizer
from clausefst.lexicon.spellings import Speller, SpellingIndex, pack_spellings
from clausefst.lexicon.vocabulary import ListedWords, Vocabulary
from clausefst.loading.cache import cached
from clausefst.loading.learned import GuessingMaker, learner_digest
from clausefst.loading.listed_words import list_words, tabled_entries
from clausefst.model.bundles import BundleReader
from clausefst.model.compiled import Compiled, Reversal
from clausefst.model.surface import Surface
from clausefst.readers.files import Held, digest, read_bytes
from clausefst.readers.models import is_model

T = TypeVar("T")


class Sources(NamedTuple):
    path: Path
    variants: tuple[str, ...]
    tables: tuple[Path, ...]
    frames: Path | None


class Essence(NamedTuple):
    """All that a grammar takes from its files. The other parts follow from it."""

    recipe: Sources
    digests: tuple[str, ...]
    compiled: Compiled
    listed: ListedWords
    models: tuple[Held, ...] = ()  # those of the tables that are learned models
    tables: tuple[Path, ...] = ()  # wherever the working folder may be later


# The compiler is imported inside functions: Pynini and Lark stay off the path of a warm command.


def compile_cached(path: Path, variants: tuple[str, ...]) -> Compiled:
    def build() -> Compiled:
        from clausefst.compiler.build import compile_grammar

        if is_model(path):
            raise InputError(f"{path.name} is a learned model, and this needs a grammar")
        return compile_grammar(path, variants, tabled_entries)

    return cached(("grammar", path, variants), None, build, _is_current)


def _is_current(compiled: Compiled) -> bool:
    if any(os.path.realpath(named) != found for named, found in compiled.files.imports.items()):
        return False  # a symbolic link leads elsewhere now
    try:
        return all(digest(read_bytes(Path(at))) == known for at, known in compiled.sources.items())
    except InputError:
        return False


def read_essence(recipe: Sources) -> Essence:
    compiled = compile_cached(recipe.path, recipe.variants)
    tables = [
        Held(path, read_bytes(path)) for path in (*map(Path, compiled.tables), *recipe.tables)
    ]
    frames = Held(recipe.frames, read_bytes(recipe.frames)) if recipe.frames else None
    files = [*tables, frames] if frames else tables
    digests = (*compiled.sources.values(), *(digest(file.content) for file in files))
    if models := tuple(filter(is_model, tables)):
        digests += (learner_digest(),)
    listed = cached(
        ("verbs", recipe),
        digests,
        lambda: list_words(compiled, GuessingMaker(compiled, models), tables, frames),
    )
    return Essence(
        recipe, digests, compiled, listed, models, tuple(at.path.absolute() for at in tables)
    )


class Parts:
    def __init__(self, essence: Essence) -> None:
        self.essence = essence
        compiled = self.compiled = essence.compiled
        self.bundles = BundleReader(compiled.inventory)
        maker = GuessingMaker(compiled, essence.models)
        self.vocabulary = Vocabulary(compiled, maker, essence.listed, lambda: self.index)

    @cached_property
    def generator(self) -> Generator:
        return Generator(self.compiled, self.bundles, self.vocabulary.maker.rules)

    @cached_property
    def surface(self) -> Surface:
        def build() -> Surface:
            from clausefst.compiler.analysis.surface import compile_surface

            return compile_surface(self.compiled)

        return self._of_grammar("surface", build)

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.compiled, self.surface)

    @cached_property
    def index(self) -> SpellingIndex:
        lexicon = self.vocabulary.lexicon
        packed = self._of_verbs(
            "spellings", lambda: pack_spellings(map(self.speller.spell, lexicon))
        )
        return SpellingIndex(packed, lexicon)

    @cached_property
    def sentences(self) -> Sentences:
        vocabulary = self.vocabulary
        return Sentences(
            self.compiled,
            self._analyzer(),
            self.index,
            vocabulary,
            lambda: self.generator,
            lambda: self.guesser,
        )

    @cached_property
    def known_words(self) -> KnownWords:
        return KnownWords(self.surface, self.index)

    @cached_property
    def diagnosis(self) -> Diagnosis:
        language = self.compiled.language
        return Diagnosis(language, self.sentences, self.known_words, self.vocabulary, self.bundles)

    @cached_property
    def guesser(self) -> Guesser:
        lemmatizer = Lemmatizer(self.reversal(), self.compiled.alphabet)
        return Guesser(
            self.compiled,
            self._analyzer(),
            self.index,
            self.known_words,
            self.speller,
            self.vocabulary,
            lemmatizer,
        )

    def inflection(self, every: bool = False) -> Inflection:
        return Inflection(self.generator, self.vocabulary, every)

    def analysis(self, guess: bool, every: bool = False) -> Analysis:
        return Analysis(self.sentences, self.diagnosis, self.bundles, guess, every)

    def _analyzer(self) -> Analyzer:
        return Analyzer(self.compiled, self.vocabulary.maker.rules, self.surface)

    def reversal(self) -> Reversal:
        def build() -> Reversal:
            from clausefst.compiler.analysis.reversal import compile_reversal

            return compile_reversal(self.compiled)

        return self._of_grammar("reversal", build)

    def build_all(self) -> None:
        """Fills the cache, so that no later query waits for the compiler."""
        _ = self.index, self.reversal()

    def _of_grammar(self, part: str, build: Callable[[], T]) -> T:
        recipe = self.essence.recipe
        return cached((part, recipe.path, recipe.variants), self.compiled.sources, build)

    def _of_verbs(self, part: str, build: Callable[[], T]) -> T:
        return cached((part, self.essence.recipe), self.essence.digests, build)
