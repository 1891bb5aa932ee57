"""The parts of a loaded grammar. Each is fetched from the cache, or built, on first use."""

import os
import pickle
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from clausefst.engine.analyzer import Analyzer
from clausefst.engine.bulk.drafts import NO_ECHO
from clausefst.engine.bulk.gate import Gate, source_digest
from clausefst.engine.generator import Generator
from clausefst.engine.guesser import Guesser
from clausefst.engine.sentences import Sentences
from clausefst.engine.typing_aids import TypingAids
from clausefst.errors import InputError
from clausefst.lexicon.spellings import Speller, SpellingIndex, build_index
from clausefst.lexicon.verbs import unpack
from clausefst.lexicon.vocabulary import Vocabulary
from clausefst.loading.cache import cached
from clausefst.loading.learned import GuessingMaker, learner_digest
from clausefst.loading.stock import Stock, build_stock, tabled_entries
from clausefst.model.bundles import BundleReader
from clausefst.model.compiled import Compiled, Reversal, Surface
from clausefst.readers.files import Held, digest, read_bytes
from clausefst.readers.models import is_model

if TYPE_CHECKING:
    from clausefst.engine.bulk.arrays import Arrays
    from clausefst.engine.bulk.drivers import BulkAnalyzer, BulkGenerator

T = TypeVar("T")


class Recipe(NamedTuple):
    path: Path
    variants: tuple[str, ...]
    tables: tuple[Path, ...]
    frames: Path | None


class Essence(NamedTuple):
    """All that a grammar takes from its files. The other parts follow from it."""

    recipe: Recipe
    digests: tuple[str, ...]
    compiled: Compiled
    stock: Stock
    models: tuple[Held, ...] = ()  # those of the tables that are learned models
    tables: tuple[Path, ...] = ()  # wherever the working folder may be later


# The compiler is imported inside functions: Pynini and Lark stay off the path of a warm command.


def compile_cached(path: Path, variants: tuple[str, ...]) -> Compiled:
    def build() -> Compiled:
        from clausefst.compiler.build import compile_grammar

        if is_model(path):
            raise InputError(f"{path.name} is a learned model, and this needs a grammar")
        return compile_grammar(path, variants, tabled_entries)

    return cached(("grammar", path, variants), None, lambda: _with_imports(build()), _is_current)[0]


def _with_imports(compiled: Compiled) -> tuple[Compiled, dict[str, str]]:
    return compiled, pickle.loads(compiled.spec).imports


def _is_current(part: tuple[Compiled, dict[str, str]]) -> bool:
    compiled, imports = part
    if any(os.path.realpath(named) != found for named, found in imports.items()):
        return False  # a symbolic link leads elsewhere now
    try:
        return all(digest(read_bytes(Path(at))) == known for at, known in compiled.sources.items())
    except InputError:
        return False


def read_essence(recipe: Recipe) -> Essence:
    compiled = compile_cached(recipe.path, recipe.variants)
    tables = [
        Held(path, read_bytes(path)) for path in (*map(Path, compiled.tables), *recipe.tables)
    ]
    frames = Held(recipe.frames, read_bytes(recipe.frames)) if recipe.frames else None
    files = [*tables, frames] if frames else tables
    digests = (*compiled.sources.values(), *(digest(file.content) for file in files))
    if models := tuple(filter(is_model, tables)):
        digests += (learner_digest(),)
    stock = cached(
        ("verbs", recipe),
        digests,
        lambda: build_stock(compiled, GuessingMaker(compiled, models), tables, frames),
    )
    return Essence(
        recipe, digests, compiled, stock, models, tuple(at.path.absolute() for at in tables)
    )


class Parts:
    def __init__(self, essence: Essence) -> None:
        self.essence = essence
        compiled = self.compiled = essence.compiled
        self.bundles = BundleReader(compiled.inventory)
        self.vocabulary = Vocabulary(
            compiled, GuessingMaker(compiled, essence.models), essence.stock, self._with_form
        )
        self.lock = RLock()  # the parts fill their caches as they answer
        self.sentences = Sentences(self)
        self.generator = Generator(compiled, self.bundles)
        self.typing_aids = TypingAids(compiled)
        self.analysis_gate = Gate("analyze_lines", lambda: self.bulk_analyzer)
        self.generation_gate = Gate("inflect_lines", lambda: self.bulk_generator)

    def _with_form(self, form: str) -> list[int]:
        with self.lock:
            return [number for _, number, _, tail in self.analyzer.listings(form) if not tail]

    @cached_property
    def surface(self) -> Surface:
        def build() -> Surface:
            from clausefst.compiler.surface import compile_surface

            return compile_surface(self.compiled)

        return self._of_grammar("surface", build)

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.compiled, self.surface.exits)

    @cached_property
    def index(self) -> SpellingIndex:
        verbs = map(unpack, self.essence.stock.verbs)
        return self._of_verbs("spellings", lambda: build_index(self.speller, verbs))

    @cached_property
    def analyzer(self) -> Analyzer:
        return Analyzer(self.compiled, self.surface, self.index, self.vocabulary)

    @cached_property
    def _arrays(self) -> "Arrays | None":
        from clausefst.engine.bulk.arrays import lay_out

        verbs = map(unpack, self.essence.stock.verbs)
        return self._of_verbs(
            "arrays", lambda: lay_out(self.compiled, self.surface, self.index, list(verbs))
        )

    @cached_property
    def bulk_analyzer(self) -> "BulkAnalyzer | None":
        from clausefst.engine.bulk.drivers import BulkAnalyzer

        return self._arrays and BulkAnalyzer(self._arrays, self.typing_aids)

    @cached_property
    def bulk_generator(self) -> "BulkGenerator | None":
        from clausefst.engine.bulk.drivers import BulkGenerator
        from clausefst.engine.bulk.generation import lay_out_generation

        stock = self.essence.stock
        verbs = map(unpack, stock.verbs)
        generation = self._of_verbs(
            "generation", lambda: lay_out_generation(self.compiled, stock.numbers, list(verbs))
        )
        return self._arrays and generation and BulkGenerator(self._arrays, generation)

    @cached_property
    def guesser(self) -> Guesser:
        return Guesser(self.compiled, self.analyzer, self.speller, self.vocabulary, self.reversal)

    def reversal(self) -> Reversal:
        def build() -> Reversal:
            from clausefst.compiler.reversal import compile_reversal

            return compile_reversal(self.compiled)

        return self._of_grammar("reversal", build)

    def build_all(self) -> None:
        """Fills the cache, so that no later query waits for the compiler."""
        _ = self.analyzer, self.reversal()
        if self.bulk_analyzer and self.bulk_generator:  # Numba compiles at the first call
            self.bulk_analyzer.lemmas([], 0, 1)
            self.bulk_generator.clauses([], 0, 1, NO_ECHO)

    def _of_grammar(self, part: str, build: Callable[[], T]) -> T:
        recipe = self.essence.recipe
        return cached((part, recipe.path, recipe.variants), self.compiled.sources, build)

    def _of_verbs(self, part: str, build: Callable[[], T]) -> T:
        return cached((part, self.essence.recipe), (self.essence.digests, source_digest()), build)
