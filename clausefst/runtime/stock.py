"""Conjugates every listed verb: those of the lexicon, the word tables and the frames file."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from clausefst.compiler.compiled import Compiled
from clausefst.errors import InputError
from clausefst.memo import Memo
from clausefst.readers.frames import read_frames
from clausefst.readers.unimorph import read_table
from clausefst.runtime.verbs import Verb, VerbMaker
from clausefst.text import straighten
from clausefst.words.entries import Entry, Forms

Given = dict[str, dict[int, list[str]]]  # forms by lemma and cell


class Stock(NamedTuple):
    verbs: tuple[bytes, ...]  # packed, since most runs need few of them
    numbers: dict[str, int]  # by lemma, in the lexicon's spelling too
    defaults: tuple[int, ...]  # the verbs of a table that names none
    characters: frozenset[str]


def build_stock(
    compiled: Compiled, maker: VerbMaker, tables: Sequence[Path], frames: Path | None
) -> Stock:
    lexicon = compiled.words.entries
    shown = {lemma: maker.respelt("lemmas", lemma) or lemma for lemma in lexicon}
    own_spelling = {name: lemma for lemma, name in reversed(shown.items())}
    entries: dict[str, Entry] = dict(lexicon)

    def entry_for(name: str) -> tuple[str, Entry]:
        lemma = name if name in lexicon else own_spelling.get(name, name)
        return lemma, entries.get(lemma) or maker.conjugator.entry(lemma)

    if frames:
        for name, stated in read_frames(frames, compiled.inventory).items():
            lemma, entry = entry_for(name)
            entries[lemma] = entry._replace(
                frames=stated.frames or entry.frames, facts=entry.facts | stated.facts
            )
    tabled = []
    for name, cells in _read_tables(compiled, maker, tables).items():
        lemma, entry = entry_for(name)
        entries[lemma] = entry._replace(cells=entry.cells | _ordered(cells, lemma, entry, maker))
        tabled.append(lemma)

    verbs: list[Verb] = []
    numbers: dict[str, int] = {}
    for lemma in entries:
        verb = maker.make(lemma, entries)._replace(lemma=shown.get(lemma, lemma))
        number = numbers.setdefault(verb.lemma, len(verbs))
        if number == len(verbs):
            verbs.append(verb)
        else:
            verbs[number] = verbs[number].with_homograph(verb)
    numbers = {lemma: numbers[name] for lemma, name in shown.items()} | numbers
    defaults = dict.fromkeys(numbers[lemma] for lemma in tabled or entries)
    texts = (text for verb in verbs for forms in verb.forms.values() for text in forms)
    return Stock(
        tuple(verb.packed() for verb in verbs),
        numbers,
        tuple(sorted(defaults, key=lambda number: verbs[number].lemma)),
        frozenset("".join([compiled.alphabet, *numbers, *texts])),
    )


def _read_tables(compiled: Compiled, maker: VerbMaker, tables: Sequence[Path]) -> Given:
    """A later table overrides an earlier one, cell by cell."""
    cells = compiled.words.cells
    cell_of: Memo[str, int | None] = Memo(cells.of_table)
    given: Given = {}
    for path in tables:
        own: Given = {}
        unknown: Counter[str] = Counter()
        for lemma, form, tags in read_table(path):
            cell = cell_of[tags]
            if cell is None:
                unknown[tags] += 1
            elif text := maker.respelt("tables", straighten(form, compiled.alphabet)):
                own.setdefault(straighten(lemma, compiled.alphabet), {}).setdefault(
                    cell, []
                ).append(text)
        if not own:
            theirs = "  ".join(tags for tags, _ in unknown.most_common(5)) or "none"
            ours = "  ".join(map(cells.name, range(min(5, len(cells)))))
            raise InputError(
                f"no row of {path} is a cell of this grammar; its tags are like: {theirs}; "
                f"the grammar's are like: {ours}"
            )
        for lemma, forms in own.items():
            given.setdefault(lemma, {}).update(forms)
    return given


def _ordered(
    cells: dict[int, list[str]], lemma: str, entry: Entry, maker: VerbMaker
) -> dict[int, Forms]:
    """Tables list doublets in no set order, so those that the grammar gives come first."""
    doubled = [cell for cell, texts in cells.items() if len(texts) > 1]
    own = maker.conjugator.conjugate(lemma, {lemma: entry}, doubled).forms if doubled else {}
    ordered = {}
    for cell, texts in cells.items():
        preferred = [text for text, only in own.get(cell, ()) if text in texts and not only]
        ordered[cell] = tuple((text, False) for text in dict.fromkeys(preferred + texts))
    return ordered
