"""Puts every form of every listed word into the index of forms."""

from collections.abc import Iterator, Mapping
from functools import cache
from os.path import commonprefix

from clausefst.engine.tables.table import Table
from clausefst.engine.word_forms import WordForms
from clausefst.lexicon.form_index import Endings, PackedForms, pack_forms
from clausefst.lexicon.valency import FrameRules
from clausefst.lexicon.vocabulary import ListedWords
from clausefst.lexicon.words import ByCell, Lexicon, Word
from clausefst.loading.table_tags import LEMMA_ALONE, TableTags
from clausefst.model.bundles import BundleReader
from clausefst.model.compiled import Compiled
from clausefst.model.slots import VERB
from clausefst.text import nfc, without_marks


def index_forms(compiled: Compiled, lists: Mapping[str, ListedWords]) -> PackedForms:
    """Irregular words are the commonest, so their readings come early, after closed classes'."""

    def rank(word: Word) -> tuple[float, bool, bool, bool]:
        _, rules, is_open = compiled.word_class(word.word_class)[:3]
        if word.word_class != VERB:
            return word.weight, is_open or rules.shape_plan is not None, True, False
        entry = rules.entries.get(word.lemma)
        return word.weight, True, not (entry and (entry.forms or entry.cells)), True

    rules = FrameRules(compiled)
    words = sorted((at for each in lists.values() for at in Lexicon(each.words, rules)), key=rank)
    stems = _Stems(compiled, words)
    return pack_forms([word.lemma for word in words], stems.of(words), stems.tags)


class _Stems:
    def __init__(self, compiled: Compiled, words: list[Word]) -> None:
        self.tags: dict[str, int] = {}
        self._forms, name = WordForms(compiled), TableTags(compiled).name
        self._code = cache(lambda *cell: 2 * self.tags.setdefault(name(*cell), len(self.tags)))
        self._compiled, self._omissions = compiled, compiled.ranking.omissions()
        self._typed = [at for at in compiled.ranking.typed.items() if not at[1].isupper()]
        verbs = {word.lemma: word for word in words if word.word_class == VERB}
        bundles = BundleReader(compiled.inventory)
        self._table = Table(compiled, bundles, [], verbs.__getitem__, [()], "", True)
        self._built: dict[bytes, Endings] = {}
        self._codes: dict[str, dict[int, int]] = {}  # readings of one word rank as its cells do
        for each in VERB, *compiled.classes:
            cells = compiled.word_class(each).rules.cells
            tagged = (cell for cell in cells.public if cells.tags[cell] or each == VERB)
            self._codes[each] = {cell: self._code(each, cell) for cell in tagged}

    def of(self, words: list[Word]) -> Iterator[tuple[int, str, Endings]]:
        words.reverse()
        for number in range(len(words)):
            word = self._forms.whole(words.pop())  # or all their forms would stay in memory
            forms = self._stored(word, word.forms, 0) + self._stored(word, word.accepted, 1)
            if word.word_class != VERB and word.lemma not in dict(forms):
                forms.append((word.lemma, self._code(word.word_class, LEMMA_ALONE)))
            yield number, *_cut(self._with_typed(forms), word.lemma)
            if word.word_class == VERB and self._forms.whole_words:
                yield number, *self._built_words(word)

    def _stored(self, word: Word, cells: ByCell, accepted: int) -> list[tuple[str, int]]:
        codes = self._codes[word.word_class]
        shown = sorted(cells.keys() & codes.keys())
        # In one call for all, as there may be hundreds.
        texts = nfc(without_marks("\n".join([form for at in shown for form in cells[at]])))
        own = [codes[cell] + accepted for cell in shown for _ in cells[cell]]
        return list(zip(texts.split("\n"), own, strict=False))

    def _built_words(self, verb: Word) -> tuple[str, Endings]:
        """Those that the clause builds. Verbs whose tables differ only in the stem share them."""
        stems = [without_marks(form) for forms in verb.forms.values() for form in forms]
        stem = commonprefix([verb.lemma, *stems])[:-1]
        rows = b"".join(self._table.piece(([verb.lemma], 0, 1)))
        key = (b"\n" + rows).replace(f"\n{verb.lemma}\t{stem}".encode(), b"\n")
        if key in self._built and not verb.forms.keys() & self._forms.whole_words:
            return stem, self._built[key]
        built = self._forms.of(verb, sorted(self._forms.whole_words - verb.forms.keys()))
        forms = [(form, self._code(VERB, cell)) for cell in built for form in built[cell]]
        stem_now, endings = _cut(self._with_typed(forms), stem)
        if stem_now == stem and rows and verb.lemma.encode() + b"\t" not in key:
            self._built[key] = endings
        return stem_now, endings

    def _with_typed(self, forms: list[tuple[str, int]]) -> list[tuple[str, int]]:
        """And as they may be typed, which is only accepted."""
        for proper, plain in self._typed:
            forms += [(at.replace(proper, plain), code | 1) for at, code in forms if proper in at]
        if self._omissions:
            forms += [(nfc(self._omissions.bare(form)), code | 1) for form, code in forms]
        return forms


def _cut(forms: list[tuple[str, int]], longest: str) -> tuple[str, Endings]:
    stem = commonprefix([longest, *(form for form, _ in forms)])
    return stem, tuple([(form[len(stem) :], code) for form, code in forms])
