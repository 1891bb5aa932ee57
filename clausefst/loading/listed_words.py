"""Inflects every listed word: those of the lexicon, the word tables and the frames file."""

from array import array
from collections.abc import Sequence
from functools import cached_property, reduce

from clausefst.engine.word_forms import WordForms
from clausefst.lexicon.vocabulary import ListedWords
from clausefst.lexicon.word_maker import WordMaker
from clausefst.lexicon.words import Word, pack_words
from clausefst.loading.word_tables import Given, Tabled, read_word_table
from clausefst.memo import Memo
from clausefst.model.compiled import Compiled
from clausefst.model.entries import Entry, Forms
from clausefst.model.slots import VERB
from clausefst.readers.files import Source, source_name
from clausefst.readers.frames import read_frames
from clausefst.readers.skips import Skips
from clausefst.text import straighten


def list_words(
    compiled: Compiled, maker: WordMaker, tables: Sequence[Source], frames: Source | None
) -> dict[str, ListedWords]:
    """The verbs, and each other class that the files speak of. The verbs have the skipped rows."""
    skips = Skips()
    listings = _read_tables(compiled, maker, tables, skips)
    if frames:
        for (name, lemma), (line, stated) in read_frames(frames, compiled, skips).items():
            if not listings[name].add_stated(lemma, stated):
                skips.add(source_name(frames), f"whose lemma looks like no {name}", line, lemma)
    found = {name: listing.packed() for name, listing in listings.items()}
    return found | {VERB: found[VERB]._replace(skipped=skips.all())}


def list_class(compiled: Compiled, maker: WordMaker) -> ListedWords:
    """As its lexicon has it."""
    return _Listing(compiled, maker).packed()


def tabled_entries(compiled: Compiled, tables: Sequence[Source]) -> dict[str, Entry]:
    """The lexicon with the forms of these tables, for the compiler's fixed verbs."""
    listing = _read_tables(compiled, WordMaker(compiled), tables, Skips())[VERB]
    listing.add_forms()
    return listing.entries


def _read_tables(
    compiled: Compiled, verbs: WordMaker, tables: Sequence[Source], skips: Skips
) -> "Memo[str, _Listing]":
    listings: Memo[str, _Listing] = Memo(lambda at: _Listing(compiled, WordMaker(compiled, at)))
    listings[VERB] = _Listing(compiled, verbs)
    for table in tables:
        for name, tabled in read_word_table(table, compiled, verbs, skips).items():
            listings[name].add_table(tabled)
    return listings


class _Listing:
    """The lexicon's entries of one class, and what users' files add to them."""

    def __init__(self, compiled: Compiled, maker: WordMaker) -> None:
        self._compiled = compiled
        self._maker = maker
        self.entries: dict[str, Entry] = dict(compiled.word_class(maker.word_class).rules.entries)
        self._shown = {lemma: maker.respelt("lemmas", lemma) or lemma for lemma in self.entries}
        self._own_spelling = {name: lemma for lemma, name in reversed(self._shown.items())}
        self._given: Given = {}
        self._framed: set[str] = set()  # their own frames have been replaced

    def add_table(self, tabled: Tabled) -> None:
        """A later one overrides an earlier one, cell by cell."""
        for name, cells in tabled.forms.items():
            lemma = self._lemma_for(name)
            self._given[lemma] = self._given[lemma] | cells if lemma in self._given else cells
            if facts := tabled.facts.get(name):
                entry = self._entry(lemma)
                self.entries[lemma] = entry._replace(facts=entry.facts | facts)

    def add_stated(self, typed: str, stated: Entry) -> bool:
        """False if no word of the class looks like the lemma."""
        name = straighten(typed, self._compiled.alphabet)
        exact, lower = self._lemma_for(name), self._lemma_for(name.lower())
        # A capital tells a noun from another, or from a name.
        spellings = [exact, lower] if self._maker.word_class == VERB else [exact]
        known = [at for at in spellings if at in self.entries or at in self._given]
        shaped = (
            at for at in (spellings[-1], lower) if self._maker.conjugator.shape_cost(at) is not None
        )
        if (lemma := next(iter(known or shaped), None)) is None:
            return False
        entry = self._entry(lemma)
        frames = entry.frames if lemma in self._framed or not stated.frames else {}
        self.entries[lemma] = entry._replace(
            frames=frames | stated.frames, facts=entry.facts | stated.facts
        )
        if stated.frames:
            self._framed.add(lemma)
        return True

    def add_forms(self) -> None:
        """Lets go of the tables' rows as it goes, so that a large table is not held twice."""
        for lemma in list(self._given):
            entry, cells = self._entry(lemma), self._given.pop(lemma)
            if doubled := [cell for cell, texts in cells.items() if len(texts) > 1]:
                self._order(cells, doubled, self._maker.make(lemma, {lemma: entry}))
            forms: dict[int, Forms] = {
                cell: tuple([(text, False) for text in texts]) for cell, texts in cells.items()
            }
            self.entries[lemma] = entry._replace(cells=entry.cells | forms)

    def packed(self) -> ListedWords:
        tabled = list(self._given)
        self.add_forms()
        homographs: dict[str, list[str]] = {}
        for lemma in self.entries:
            homographs.setdefault(self._shown.get(lemma, lemma), []).append(lemma)
        characters = set(self._compiled.named).union(*homographs, *self._shown)
        # Verbs that users see spelt alike are one word. Others may differ in gender or the like,
        # so they only stand together.
        groups = list(homographs.values())
        if self._maker.word_class != VERB:
            groups = [[lemma] for group in groups for lemma in group]
        names = [self._shown.get(group[0], group[0]) for group in groups]

        # The cells on request can wait only if the grammar's own entry will give them later.
        rules, deferred = self._maker.conjugator.rules, self._maker.deferred
        can_wait = deferred and self.entries == rules.entries
        at_once = rules.cell_plans.keys() - deferred if can_wait else None

        def made(name: str, group: list[str]) -> Word:
            cells = at_once if group == [name] else None
            words = [self._maker.make(at, self.entries, cells) for at in group]
            word = reduce(Word.with_homograph, words)
            word.lemma = name
            characters.update("".join(map("".join, word.forms.values())))
            return word

        words = pack_words(map(made, names, groups))
        numbers = {lemma: number for number, group in enumerate(groups) for lemma in group}
        defaults = set(map(numbers.__getitem__, tabled or self.entries))
        return ListedWords(
            words=words,
            aliases={at: number for at, number in numbers.items() if at not in homographs},
            defaults=array("i", sorted(defaults, key=names.__getitem__)),
            characters="".join(sorted(characters)),
            skipped=(),
        )

    def _lemma_for(self, name: str) -> str:
        return name if name in self._shown else self._own_spelling.get(name, name)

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
