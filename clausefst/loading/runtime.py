"""Wires the engine to a grammar's data. Each of its parts is made on first use."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

from clausefst.engine.analysis.analyzer import Analyzer
from clausefst.engine.analysis.diagnosis import Diagnosis
from clausefst.engine.analysis.found import Reading
from clausefst.engine.analysis.guesser import Guesser
from clausefst.engine.analysis.known_words import KnownWords
from clausefst.engine.analysis.sentences import Sentences
from clausefst.engine.answers import Analysis, Inflection
from clausefst.engine.generator import Generator
from clausefst.engine.word_analysis import WordAnalysis
from clausefst.errors import NoAnswer
from clausefst.lexicon.form_index import FormIndex
from clausefst.lexicon.lemmatizer import Lemmatizer
from clausefst.lexicon.spellings import Speller, SpellingIndex, surface_speller
from clausefst.lexicon.vocabulary import Vocabulary
from clausefst.loading.compiled_file import FileGrammar
from clausefst.loading.sources import SourceGrammar
from clausefst.memo import Memo
from clausefst.model.bundles import BundleReader
from clausefst.model.slots import VERB
from clausefst.model.surface import Surface

if TYPE_CHECKING:  # pronoun clauses do not wait for these
    from clausefst.engine.changes.keeping import Changes, Keeping
    from clausefst.engine.phrases.reader import SentenceReader
    from clausefst.engine.phrases.rewording import Rewording
    from clausefst.engine.phrases.wording import Wording
    from clausefst.engine.structure.words import Structure
    from clausefst.engine.word_forms import WordForms
    from clausefst.lexicon.word_classes import WordClasses
    from clausefst.loading.unlisted_forms import UnlistedForms

GrammarData = SourceGrammar | FileGrammar


class Runtime:
    def __init__(self, data: GrammarData) -> None:
        self.data = data
        compiled = self.compiled = data.compiled
        self.bundles = BundleReader(compiled.inventory)
        self.vocabulary = Vocabulary(compiled, data.word_maker(), data.listed, lambda: self.index)
        self.word_analysis = Memo(self._word_analysis)  # by whether to guess, and to give all
        self.lemmatizers: Memo[str, Lemmatizer] = Memo(
            lambda name: Lemmatizer(data.reversal(name), compiled.alphabet)
        )

    @cached_property
    def generator(self) -> Generator:
        rules = self.vocabulary.maker.rules
        return Generator(self.compiled, self.bundles, rules, lambda: self.wording)

    @cached_property
    def classes(self) -> "WordClasses":
        from clausefst.lexicon.word_classes import WordClasses

        return WordClasses(self.compiled, self.vocabulary, self.data.classes(), self.data.terminals)

    @cached_property
    def wording(self) -> "Wording":
        from clausefst.engine.phrases.wording import Wording

        assert self.compiled.network is not None
        return Wording(self.compiled, self.compiled.network, self.bundles, self.classes)

    @cached_property
    def rewording(self) -> "Rewording":
        from clausefst.engine.phrases.rewording import Rewording

        if self.compiled.network is None:
            return self._other_rewording(False)
        return Rewording(self.compiled, self.compiled.network, self.wording)

    def _other_rewording(self, has_words: bool) -> "Rewording":
        """For a text that the sentence network does not word.

        It may have a lemma's last homograph, or be a pronoun clause that sentences word otherwise.
        """
        from clausefst.engine.phrases.rewording import Rewording
        from clausefst.engine.phrases.wording import Wording

        network = (has_words and self.compiled.network) or self.data.pronoun_network()
        wording = Wording(self.compiled, network, self.bundles, self.classes)
        wording.instances.prefers_last = has_words
        return Rewording(self.compiled, network, wording)

    @cached_property
    def changes(self) -> "Changes":
        from clausefst.engine.changes.keeping import Changes

        verbs, letters = self.vocabulary.word, self.data.listed.words.lemmas
        made = partial(Changes, self.compiled, self.bundles, verbs, letters, self.sentences)
        return made(self.rewording, cache(lambda words: made(self._other_rewording(words), None)))

    @cached_property
    def structure(self) -> "Structure":
        from clausefst.engine.structure.words import Structure

        made = partial(Structure, self.compiled, self.classes)
        return made(self.rewording, cache(lambda words: made(self._other_rewording(words), None)))

    @cached_property
    def reader(self) -> "SentenceReader | None":
        if self.compiled.network is None:
            return None
        from clausefst.engine.phrases.reader import SentenceReader

        return SentenceReader(
            self.compiled, self.compiled.network, self.classes, self.lemmatizers.__getitem__
        )

    @cached_property
    def surface(self) -> Surface:
        return self.data.surface()

    @cached_property
    def speller(self) -> Speller:
        return surface_speller(self.compiled, self.surface)

    @cached_property
    def index(self) -> SpellingIndex:
        return SpellingIndex(self.data.spellings(lambda: self.speller), self.vocabulary.lexicon)

    @cached_property
    def sentences(self) -> Sentences:
        return self._sentences(lambda: self.reader)

    @cached_property
    def pronoun_clauses(self) -> Sentences:
        return self._sentences(lambda: None)

    def _sentences(self, reader: "Callable[[], SentenceReader | None]") -> Sentences:
        return Sentences(
            self.compiled,
            self._analyzer(),
            self.index,
            self.vocabulary,
            lambda: self.generator,
            lambda: self.guesser,
            reader,
        )

    @cached_property
    def known_words(self) -> KnownWords:
        return KnownWords(self.compiled, self.surface, self.index)

    @cached_property
    def diagnosis(self) -> Diagnosis:
        language = self.compiled.language
        return Diagnosis(
            language, self.sentences, self.known_words, self.vocabulary, lambda: self.generator
        )

    @cached_property
    def guesser(self) -> Guesser:
        return Guesser(
            self.compiled,
            self._analyzer(),
            self.index,
            self.known_words,
            self.speller,
            self.vocabulary,
            self.lemmatizers[VERB],
        )

    @cached_property
    def word_forms(self) -> "WordForms":
        from clausefst.engine.word_forms import WordForms

        return WordForms(self.compiled)

    @cached_property
    def forms(self) -> FormIndex:
        return FormIndex(self.data.forms())

    @cached_property
    def _unlisted_forms(self) -> "UnlistedForms":
        from clausefst.loading.unlisted_forms import UnlistedForms

        return UnlistedForms(self)

    def _word_analysis(self, options: tuple[bool, bool]) -> WordAnalysis:
        guess, every = options
        others = Memo[str, tuple[list[Reading], str]](
            lambda word: self._unlisted_forms.read(word, guess), 50_000
        )
        return WordAnalysis(self.forms, others.__getitem__, every)

    def inflection(self, every: bool = False) -> Inflection:
        return Inflection(self.generator, self.vocabulary, every)

    def analysis(self, guess: bool, every: bool = False) -> Analysis:
        return Analysis(self.sentences, self.diagnosis, self.bundles, self._is_bundle, guess, every)

    def keeping(self, guess: bool, every: bool) -> "Keeping":
        from clausefst.engine.changes.keeping import Keeping

        return Keeping(self.analysis(guess), self.changes, every)

    def _analyzer(self) -> Analyzer:
        return Analyzer(self.compiled, self.vocabulary.maker.rules, self.surface)

    def _is_bundle(self, reading: Reading, features: str) -> bool | None:
        """None unless one of the two has phrases."""
        generator = self.generator
        if not generator.has_phrases(features):
            return False if generator.has_phrases(reading.features) else None
        with suppress(NoAnswer):
            return (
                generator.canonical(self.vocabulary.word(reading.lemma), features)
                == reading.features
            )
        return False
