"""Wires the engine to a grammar's data. Each of its parts is made on first use."""

from functools import cached_property

from clausefst.engine.analysis.analyzer import Analyzer
from clausefst.engine.analysis.diagnosis import Diagnosis
from clausefst.engine.analysis.guesser import Guesser
from clausefst.engine.analysis.known_words import KnownWords
from clausefst.engine.analysis.sentences import Sentences
from clausefst.engine.answers import Analysis, Inflection
from clausefst.engine.generator import Generator
from clausefst.lexicon.lemmatizer import Lemmatizer
from clausefst.lexicon.spellings import Speller, SpellingIndex
from clausefst.lexicon.vocabulary import Vocabulary
from clausefst.loading.compiled_file import FileGrammar
from clausefst.loading.sources import SourceGrammar
from clausefst.model.bundles import BundleReader
from clausefst.model.surface import Surface

GrammarData = SourceGrammar | FileGrammar


class Runtime:
    def __init__(self, data: GrammarData) -> None:
        self.data = data
        compiled = self.compiled = data.compiled
        self.bundles = BundleReader(compiled.inventory)
        self.vocabulary = Vocabulary(compiled, data.word_maker(), data.listed, lambda: self.index)

    @cached_property
    def generator(self) -> Generator:
        return Generator(self.compiled, self.bundles, self.vocabulary.maker.rules)

    @cached_property
    def surface(self) -> Surface:
        return self.data.surface()

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.compiled, self.surface)

    @cached_property
    def index(self) -> SpellingIndex:
        return SpellingIndex(self.data.spellings(lambda: self.speller), self.vocabulary.lexicon)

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
        lemmatizer = Lemmatizer(self.data.reversal(), self.compiled.alphabet)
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
