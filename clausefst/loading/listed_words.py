"""Conjugates every listed verb: those of the lexicon, the word tables and the frames file."""

from array import array
from collections.abc import Sequence
from functools import cached_property, reduce

from clausefst.engine.word_forms import WordForms
from clausefst.lexicon.vocabulary import ListedWords
from clausefst.lexicon.word_maker import WordMaker
from clausefst.lexicon.words import Word, pack_words
from clausefst.loading.word_tables import Given, read_word_table
from clausefst.model.compiled import Compiled
from clausefst.model.entries import Entry, Forms
from clausefst.readers.files import Source, source_name
from clausefst.readers.frames import read_frames
from clausefst.readers.skips import Skips
from clausefst.text import straighten


def list_words(
    compiled: Compiled, maker: WordMaker, tables: Sequence[Source], frames: Source | None
) -> ListedWords:
    listing, skips = _Listing(compiled, maker), Skips()
    given = listing.read_tables(tables, skips)
    if frames:
        listing.add_frames(frames, given, skips)
    tabled = list(given)
    listing.add_forms(given)

    # Entries that users see spelt alike are one word.
    homographs: dict[str, list[str]] = {}
    for lemma in listing.entries:
        homographs.setdefault(listing.shown.get(lemma, lemma), []).append(lemma)
    characters = set(compiled.named).union(*homographs, *listing.shown)

    def made(name: str) -> Word:
        word = reduce(
            Word.with_homograph, [maker.make(at, listing.entries) for at in homographs[name]]
        )
        word.lemma = name
        characters.update("".join(map("".join, word.forms.values())))
        return word

    words = pack_words(map(made, homographs))
    numbers = {name: number for number, name in enumerate(homographs)}
    aliases = {at: numbers[name] for at, name in listing.shown.items() if at not in numbers}
    defaults = set(map((aliases | numbers).__getitem__, tabled or listing.entries))
    return ListedWords(
        words=words,
        aliases=aliases,
        defaults=array("i", sorted(defaults, key=list(homographs).__getitem__)),
        characters="".join(sorted(characters)),
        skipped=skips.all(),
    )


def tabled_entries(compiled: Compiled, tables: Sequence[Source]) -> dict[str, Entry]:
    """The lexicon with the forms of these tables, for the compiler's fixed verbs."""
    listing = _Listing(compiled, WordMaker(compiled))
    listing.add_forms(listing.read_tables(tables, Skips()))
    return listing.entries


class _Listing:
    """The lexicon's entries, and what users' files add to them."""

    def __init__(self, compiled: Compiled, maker: WordMaker) -> None:
        self._compiled = compiled
        self._maker = maker
        self.entries: dict[str, Entry] = dict(compiled.word_class(maker.word_class).rules.entries)
        self.shown = {lemma: maker.respelt("lemmas", lemma) or lemma for lemma in self.entries}
        self._own_spelling = {name: lemma for lemma, name in reversed(self.shown.items())}

    def lemma_for(self, name: str) -> str:
        return name if name in self.shown else self._own_spelling.get(name, name)

    def read_tables(self, tables: Sequence[Source], skips: Skips) -> Given:
        given: Given = {}
        for table in tables:  # a later one overrides an earlier one, cell by cell
            for name, cells in read_word_table(table, self._compiled, self._maker, skips).items():
                given.setdefault(self.lemma_for(name), {}).update(cells)
        return given

    def add_frames(self, source: Source, given: Given, skips: Skips) -> None:
        compiled = self._compiled
        replaced: set[str] = set()
        for typed, (line, stated) in read_frames(source, compiled.inventory, skips).items():
            name = straighten(typed, compiled.alphabet)
            exact, lower = self.lemma_for(name), self.lemma_for(name.lower())
            known = [at for at in (exact, lower) if at in self.entries or at in given]
            if not known and self._maker.conjugator.shape_cost(lower) is None:
                skips.add(source_name(source), "whose lemma looks like no verb", line, typed)
                continue
            lemma = known[0] if known else lower
            entry = self._entry(lemma)
            frames = entry.frames if lemma in replaced or not stated.frames else {}
            self.entries[lemma] = entry._replace(
                frames=frames | stated.frames, facts=entry.facts | stated.facts
            )
            if stated.frames:
                replaced.add(lemma)

    def add_forms(self, given: Given) -> None:
        """Empties `given` as it goes, so that a large table is not held twice."""
        for lemma in list(given):
            entry, cells = self._entry(lemma), given.pop(lemma)
            if doubled := [cell for cell, texts in cells.items() if len(texts) > 1]:
                self._order(cells, doubled, self._maker.make(lemma, {lemma: entry}))
            forms: dict[int, Forms] = {
                cell: tuple([(text, False) for text in texts]) for cell, texts in cells.items()
            }
            self.entries[lemma] = entry._replace(cells=entry.cells | forms)

    def _order(self, cells: dict[int, tuple[str, ...]], doubled: list[int], by_rule: Word) -> None:
        """Tables list doublets in no set order, so those that the grammar gives come first."""
        for cell in doubled:
            own = [text for text in self._words.in_cell(by_rule, cell) if text in cells[cell]]
            cells[cell] = tuple(dict.fromkeys([*own, *cells[cell]]))

    def _entry(self, lemma: str) -> Entry:
        return self.entries.get(lemma) or self._maker.conjugator.entry(lemma)

    @cached_property
    def _words(self) -> WordForms:
        return WordForms(self._compiled)
