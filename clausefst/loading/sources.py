"""A grammar from its source files. Each part is fetched from the cache, or built, on first use."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from clausefst.errors import InputError
from clausefst.lexicon.form_index import PackedForms
from clausefst.lexicon.spellings import PackedSpellings, Speller, pack_spellings
from clausefst.lexicon.terminals import pack_terminals
from clausefst.lexicon.valency import FrameRules
from clausefst.lexicon.vocabulary import ListedWords
from clausefst.lexicon.word_maker import WordMaker
from clausefst.lexicon.words import Lexicon
from clausefst.loading.cache import cached
from clausefst.model.compiled import Compiled
from clausefst.model.network import Network
from clausefst.model.reversal import Reversal
from clausefst.model.slots import VERB
from clausefst.model.surface import Surface
from clausefst.readers.files import Held, digest, read_bytes
from clausefst.readers.models import is_model

# What builds a part is imported inside functions, so that a warm command does not wait for it.

T = TypeVar("T")


class Sources(NamedTuple):
    path: Path
    variants: tuple[str, ...]
    tables: tuple[Path, ...]
    frames: Path | None


class SourceGrammar(NamedTuple):
    """All that a grammar takes from its files. The other parts follow from it."""

    sources: Sources
    digests: tuple[str, ...]
    compiled: Compiled
    words: dict[str, ListedWords]  # the verbs, and the classes that its tables or frames add to
    models: tuple[Held, ...] = ()  # those of the tables that are learned models
    tables: tuple[Path, ...] = ()  # wherever the working folder may be later

    @property
    def listed(self) -> ListedWords:
        return self.words[VERB]

    def word_maker(self) -> WordMaker:
        return _word_maker(self.compiled, self.models)

    def surface(self) -> Surface:
        def build() -> Surface:
            from clausefst.compiler.analysis.surface import compile_surface

            return compile_surface(self.compiled)

        return self._cached("surface", build)

    def pronoun_network(self) -> Network:
        def build() -> Network:
            from clausefst.compiler.build import pronoun_network

            return pronoun_network(self.compiled)

        return self._cached("pronoun network", build)

    def reversal(self, word_class: str) -> Reversal:
        def build() -> Reversal:
            from clausefst.compiler.analysis.reversal import compile_reversal

            return compile_reversal(self.compiled, word_class)

        return self._cached(f"reversal of {word_class}", build)

    def reversals(self) -> dict[str, Reversal]:
        return {name: self.reversal(name) for name in (VERB, *self.compiled.guessed_cells())}

    def rewrites(self) -> tuple[str, ...]:
        def build() -> tuple[str, ...]:
            from clausefst.spec.loader import spec_of
            from clausefst.spec.syntax import Rewrite

            return tuple(spec_of(self.compiled.files).names(Rewrite))

        return self._cached("rewrites", build)

    def spellings(self, speller: Callable[[], Speller]) -> PackedSpellings:
        def build() -> PackedSpellings:
            lexicon = Lexicon(self.listed.words, FrameRules(self.compiled))
            return pack_spellings(map(speller().spell, lexicon))

        return cached(("spellings", self.sources), self.digests, build)

    def classes(self) -> dict[str, ListedWords]:
        """The words of each class but the verbs."""

        def build() -> dict[str, ListedWords]:
            from clausefst.loading.listed_words import list_class

            makers = (WordMaker(self.compiled, name) for name in self.compiled.classes)
            return {maker.word_class: list_class(self.compiled, maker) for maker in makers}

        names = self.compiled.classes
        own = {} if names.keys() <= self.words.keys() else self._cached("classes", build)
        return {name: self.words.get(name) or own[name] for name in names}

    def terminals(self) -> PackedSpellings:
        def build() -> PackedSpellings:
            lexicons = [self.listed, *self.classes().values()]
            return pack_terminals(self.compiled, [each.words for each in lexicons])

        return cached(("terminals", self.sources), self.digests, build)

    def forms(self) -> PackedForms:
        def build() -> PackedForms:
            from clausefst.loading.listed_forms import index_forms

            return index_forms(self.compiled, {VERB: self.listed, **self.classes()})

        return cached(("forms", self.sources), self.digests, build)

    def _cached(self, part: str, build: Callable[[], T]) -> T:
        """A part that no added word table can change."""
        name = part, self.sources.path, self.sources.variants
        return cached(name, self.compiled.sources, build)


def read_sources(sources: Sources) -> SourceGrammar:
    compiled = _compile(sources.path, sources.variants)
    paths = (*map(Path, compiled.tables), *sources.tables)
    tables = [Held(path, read_bytes(path)) for path in paths]
    frames = Held(sources.frames, read_bytes(sources.frames)) if sources.frames else None
    files = [*tables, frames] if frames else tables
    digests = (*compiled.sources.values(), *(digest(file.content) for file in files))
    if models := tuple(filter(is_model, tables)):
        from clausefst.loading.learned import learner_digest

        digests += (learner_digest(),)

    def build() -> dict[str, ListedWords]:
        from clausefst.loading.listed_words import list_words

        return list_words(compiled, _word_maker(compiled, models), tables, frames)

    listed = cached(("words", sources), digests, build)
    return SourceGrammar(
        sources, digests, compiled, listed, models, tuple(map(Path.absolute, paths))
    )


def _word_maker(compiled: Compiled, models: tuple[Held, ...]) -> WordMaker:
    if not models:
        return WordMaker(compiled)
    from clausefst.loading.learned import LearnedWordMaker

    return LearnedWordMaker(compiled, models)


def _compile(path: Path, variants: tuple[str, ...]) -> Compiled:
    def build() -> Compiled:
        if is_model(path):
            raise InputError(f"{path.name} is a learned model, and this needs a grammar")
        from clausefst.compiler.build import compile_grammar
        from clausefst.loading.listed_words import tabled_entries

        return compile_grammar(path, variants, tabled_entries)

    return cached(("grammar", path, variants), None, build, _is_current)


def _is_current(compiled: Compiled) -> bool:
    if any(os.path.realpath(named) != found for named, found in compiled.files.imports.items()):
        return False  # a symbolic link leads elsewhere now
    try:
        return all(digest(read_bytes(Path(at))) == known for at, known in compiled.sources.items())
    except InputError:
        return False
