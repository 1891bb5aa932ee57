"""Reads a word table as one grammar sees it: by cell, in the grammar's own spelling."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from clausefst.errors import InputError, NoAnswer
from clausefst.lexicon.word_maker import WordMaker
from clausefst.loading.downloads import published_table
from clausefst.loading.merged_cells import separate
from clausefst.loading.table_tags import LEMMA_ALONE, Meaning, TableTags
from clausefst.memo import Memo
from clausefst.model.compiled import Compiled
from clausefst.model.entries import Facts
from clausefst.model.slots import VERB
from clausefst.model.tags import split_bundle
from clausefst.readers.files import Source, source_name
from clausefst.readers.models import is_model
from clausefst.readers.rows import Listing
from clausefst.readers.skips import Skips
from clausefst.readers.unimorph import WordRow, read_listings
from clausefst.text import clean, folded, straighten, without_marks

Given = dict[str, dict[int, tuple[str, ...]]]  # by lemma and cell; no forms for a marked gap

_DERIVATION = re.compile(r"[A-Z.]+:[A-Z.]+")
_PUNCTUATION = tuple(".,;?")
MAX_DOUBLETS = 100
_SAMPLE = 200
_FEWEST_TO_JUDGE = 20
_CLEAR_MARGIN = 3  # in edits; a smaller one is usual for irregular verbs, such as bleed, bled


class Tabled(NamedTuple):
    """What a table says of one word class."""

    forms: Given
    facts: dict[str, Facts]


def read_word_table(
    source: Source, compiled: Compiled, maker: WordMaker, skips: Skips
) -> dict[str, Tabled]:
    """The distinct forms of each cell, in the table's order. Refuses a table that cannot fit.

    The result is by word class, and always has the verbs.
    """
    name, meanings = source_name(source), TableTags(compiled)
    reasons: Memo[str, str] = Memo(meanings.why_none)
    plain = partial(plain_spelling, compiled=compiled)
    lemmas: Memo[str, str] = Memo(plain)
    spellings: Memo[str, str] = Memo(lambda form: maker.respelt("tables", plain(form)), 20_000)
    found = {at: Tabled({}, {}) for at in (VERB, *compiled.classes)}
    unknown: Counter[str] = Counter()
    doubled: dict[tuple[str, int], int] = {}  # the last line of each cell with several forms
    punctuated: dict[tuple[str, str], list[int]] = {}  # the lines of each lemma ending in a mark
    if is_model(source):
        listings = _read_model(source)
    else:
        listings = read_listings(source, skips, _ColumnJudge(compiled, maker).fit)
    for number, typed, forms, tags in listings:
        if (meaning := meanings.meaning(tags, typed)) is None:
            unknown[tags] += 1
            skips.add(name, reasons[tags], number, f"{typed} {tags}")
            continue
        (word_class, cell, facts), lemma = meaning, lemmas[typed]
        spelling = spellings if word_class == VERB else lemmas
        spelt = tuple(filter(None, map(spelling.__getitem__, forms)))
        if not forms:
            skips.add(name, "with a marker in place of a form", number, f"{typed} {tags}")
        elif not spelt:
            skips.add(name, "that `respell tables` rejects", number, forms[0])
            continue
        if facts and (known := found[word_class].facts.setdefault(lemma, facts)) is not facts:
            if known | facts != facts | known:
                skips.add(name, "whose facts contradict an earlier row", number, f"{typed} {tags}")
                continue
            found[word_class].facts[lemma] = known | facts
        if typed.endswith(_PUNCTUATION):
            punctuated.setdefault((word_class, lemma), []).append(number)
        cells = found[word_class].forms.setdefault(lemma, {})
        if cell == LEMMA_ALONE:
            reason = "but for their lemma, as the grammar builds such words from stems"
            skips.add(name, reason, number, f"{typed} {tags}")
            continue
        if cell in cells or len(spelt) > 1:
            spelt = tuple(dict.fromkeys(cells.get(cell, ()) + spelt))
            if word_class == VERB:
                doubled[lemma, cell] = number
            if len(spelt) > MAX_DOUBLETS:
                raise InputError(
                    f"{name}:{number}: {typed} has over {MAX_DOUBLETS} forms for {tags}"
                )
        cells[cell] = spelt
    for (word_class, lemma), numbers in punctuated.items():
        # An abbreviation shows its mark in some form; any other is a slip.
        given = found[word_class].forms
        if not any(lemma[-1] in form for form in _forms({lemma: given[lemma]})):
            del given[lemma]
            for number in numbers:
                skips.add(name, "whose lemma ends in a punctuation mark", number, lemma)
    every_form = (form for each in found.values() for form in _forms(each.forms))
    bare = (lemma for each in found.values() for lemma, cells in each.forms.items() if not cells)
    if not (sample := list(islice(chain(every_form, bare), _SAMPLE))):
        raise _no_match(name, unknown, compiled)
    _check_spelling(name, sample, compiled, maker)
    for lemma, cell, form in separate(found[VERB].forms, compiled.words.cells, maker.conjugator):
        reason = "whose form could belong to either of two cells"
        skips.add(name, reason, doubled[lemma, cell], f"{lemma} {form}")
    for word_class, tabled in found.items():
        _lower_stray_capitals(tabled, compiled.word_class(word_class).rules.entries)
    return {at: each for at, each in found.items() if each.forms or at == VERB}


def plain_spelling(text: str, compiled: Compiled) -> str:
    return folded(straighten(text, compiled.alphabet), compiled.ranking.read_as)


class _ColumnJudge:
    """Tells a row's lemma from its form by what the grammar knows."""

    def __init__(self, compiled: Compiled, verbs: WordMaker) -> None:
        self._compiled, self._tags = compiled, TableTags(compiled)
        self._makers: Memo[str, WordMaker] = Memo(partial(WordMaker, compiled))
        self._makers[VERB] = verbs
        self._listed: Memo[str, dict[str, str]] = Memo(self._find_listed)

    def fit(self, row: WordRow) -> int:
        try:
            first, second = (plain_spelling(clean(at), self._compiled) for at in row[:2])
        except NoAnswer:  # the reader reports it, with its line
            return 0
        if (meaning := self._tags.meaning(row.tags, first)) is None:
            return 0
        listed = self._listed[meaning.word_class]
        shape_cost = self._makers[meaning.word_class].conjugator.shape_cost
        ahead = self._distance(first, second, meaning)
        behind = self._distance(second, first, meaning)
        signs = (
            (ahead == 0) - (behind == 0),
            (first in listed) - (second in listed),
            (shape_cost(second) is None) - (shape_cost(first) is None),
            (behind - ahead >= _CLEAR_MARGIN) - (ahead - behind >= _CLEAR_MARGIN),
        )
        return next(filter(None, signs), 0)

    def _distance(self, lemma: str, form: str, meaning: Meaning) -> int:
        """From the form to the nearest that the rules give, or else to the lemma."""
        from rapidfuzz.distance import Levenshtein

        name, cell, _ = meaning
        conjugator, own = self._makers[name].conjugator, self._listed[name].get(lemma, lemma)
        found = conjugator.conjugate(own, conjugator.rules.entries, [cell])
        texts = [without_marks(text) for text, _ in found.forms.get(cell, ())]
        return min(Levenshtein.distance(text, form) for text in texts or [lemma])

    def _find_listed(self, word_class: str) -> dict[str, str]:
        """The lexicon's lemmas, by the spelling that users see."""
        maker = self._makers[word_class]
        return {maker.respelt("lemmas", at): at for at in maker.conjugator.rules.entries}


def _read_model(source: Source) -> Iterator[Listing]:
    """The table that a model was learned from. Only here does a table need NumPy."""
    from clausefst.learn.storage import read_model

    for number, (lemma, form, tags) in enumerate(read_model(source).rows(), 1):
        yield number, lemma, (form,), tags


def _forms(given: Given) -> Iterator[str]:
    return (form for cells in given.values() for forms in cells.values() for form in forms)


def _lower_stray_capitals(tabled: Tabled, listed: Container[str]) -> None:
    """`Love` with the form `loves` is love, but `Americanize` has its capital in its forms too."""
    given, facts = tabled
    for lemma in [at for at in given if at != at.lower() and at not in listed and given[at]]:
        if all(form == form.lower() for forms in given[lemma].values() for form in forms):
            cells = given.setdefault(lemma.lower(), {})
            for cell, forms in given.pop(lemma).items():
                cells[cell] = tuple(dict.fromkeys(cells.get(cell, ()) + forms))
            facts.setdefault(lemma.lower(), facts.pop(lemma, {}))


def _no_match(name: str, unknown: Counter[str], compiled: Compiled) -> InputError:
    if not unknown:
        return InputError(f"{name} has no rows of lemma, form and tags")
    tags, classes = TableTags(compiled), (VERB, *compiled.classes)
    ours = [
        tags.name(at, cell) for at in classes for cell in compiled.word_class(at).rules.cells.public
    ]
    # Those of the table's own part of speech say the most.
    commonest = split_bundle(unknown.most_common(1)[0][0])[:1]
    ours.sort(key=lambda name: bool(compiled.classes) and split_bundle(name)[:1] != commonest)
    theirs = [tags for tags, _ in unknown.most_common(5)]
    fix = "`cell synonyms` in a grammar respells a table's tags"
    if all(map(_DERIVATION.fullmatch, theirs)):
        fix = "it seems to list derivations, not inflections"
    return InputError(
        f"no row of {name} is a cell of the {compiled.language} grammar\n"
        f"  its tags are like: {'  '.join(theirs)}\n"
        f"  the grammar's are like: {'  '.join(ours[:5])}\n"
        f"  {fix}"
    )


def _check_spelling(name: str, forms: list[str], compiled: Compiled, maker: WordMaker) -> None:
    """A pointed table must not meet an unpointed grammar, nor the other way round."""
    listed = [maker.respelt("lemmas", at) for at in islice(compiled.words.entries, _SAMPLE)]
    if len(listed) < _FEWEST_TO_JUDGE:
        return
    ours, theirs = _pointed_share(listed), _pointed_share(forms)
    if abs(ours - theirs) > 0.8:
        table = published_table(Path(next(iter(compiled.sources))))
        raise InputError(
            f"{name} is in another spelling: it is {'' if theirs > ours else 'un'}vocalized "
            f"({forms[0]}), and the {compiled.language} grammar is {'un' * (theirs > ours)}"
            f"vocalized ({listed[0]})" + (f"; it needs UniMorph's `{table.name}`" if table else "")
        )


def _pointed_share(words: Iterable[str]) -> float:
    pointed = [any(map(unicodedata.combining, word)) for word in words]
    return sum(pointed) / len(pointed)
