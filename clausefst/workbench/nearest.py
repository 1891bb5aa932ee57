"""Finds the clauses nearest to a text that has no reading."""

import re
from collections.abc import Iterator
from itertools import islice, permutations

from rapidfuzz import process
from rapidfuzz.distance import OSA

from clausefst.errors import NoAnswer
from clausefst.runtime.grammar import Grammar
from clausefst.runtime.verbs import Verb
from clausefst.text import clean, without_marks

_MAX_WORDS = 12
_MAX_TRIES = 60_000
_VERBS_PER_WORD = 4
_SHOWN = 3

Words = tuple[str, ...]


def nearest_clauses(grammar: Grammar, text: str) -> list[tuple[str, str, str]]:
    """Lemma, features and clause of those that are one change of a word away, or else two."""
    try:
        typed = clean(text)
    except NoAnswer:
        return []
    found = re.fullmatch(r"(.*?)([\s.?!]*)", typed)
    assert found
    words, closing = tuple(found[1].split()), found[2].strip()
    if not 0 < len(words) <= _MAX_WORDS:
        return []
    editor = _Editor(grammar, words)
    level = [words]
    for _ in range(2):
        edits = (edit for each in level for edit in editor.edits(each))
        texts = {" ".join(edit): edit for edit in islice(edits, _MAX_TRIES)}
        nearness = sorted(texts, key=lambda each: _distance(texts[each], words))
        clauses: dict[str, tuple[str, str, str]] = {}
        for ending in dict.fromkeys((closing, "")):
            for each in nearness:
                for lemma, features, _ in grammar.analyze(each + ending, guess=False)[:1]:
                    clause = _produced(grammar, lemma, features, each + ending)
                    clauses.setdefault(clause, (lemma, features, clause))
                if len(clauses) == _SHOWN:
                    break
            if clauses:
                return list(clauses.values())
        level = [texts[each] for each in nearness]
    return []


def _distance(edit: Words, words: Words) -> int:
    """In letters; the same words in another order are always near."""
    return 1 if sorted(edit) == sorted(words) else OSA.distance(" ".join(edit), " ".join(words))


def _produced(grammar: Grammar, lemma: str, features: str, text: str) -> str:
    try:
        return min(grammar.inflect_all(lemma, features), key=lambda at: OSA.distance(at, text))
    except NoAnswer:
        return text


class _Editor:
    def __init__(self, grammar: Grammar, words: Words) -> None:
        self._surface = grammar.parts.surface
        self._plain = sorted({word.strip(" .?!") for word in self._surface.words} - {""})
        vocabulary = grammar.parts.vocabulary
        self._owners: dict[str, Verb] = {}
        for verb in map(vocabulary.unpacked, range(len(vocabulary.stock.verbs))):
            self._owners.update(dict.fromkeys(_forms(verb), verb))
        self._spans = grammar.parts.analyzer.spans
        self._similar = {word: self._replacements(word) for word in words}

    def edits(self, words: Words) -> Iterator[Words]:
        yield words
        for at, word in enumerate(words):
            yield words[:at] + words[at + 1 :]
            for other in self._similar.get(word, ()):
                yield (*words[:at], other, *words[at + 1 :])
        for start, end in permutations(range(len(words)), 2):
            rest = words[:start] + words[start + 1 :]
            yield (*rest[:end], words[start], *rest[end:])
        for at in range(len(words) + 1):
            yield from ((*words[:at], word, *words[at:]) for word in self._plain[:500])

    def _replacements(self, word: str) -> list[str]:
        """Words of the grammar, and the forms of the verbs that the word most resembles."""
        found = [
            each
            for each, _, _ in process.extract(word, self._plain, scorer=OSA.distance, limit=200)
        ]
        cuts = {("", word.lower(), ""), *(cut for end in " ." for cut in self._spans(word + end))}
        for before, core, after in sorted(cuts):
            after = after.rstrip(" .")
            near = process.extract(
                core,
                self._owners.keys(),
                scorer=OSA.distance,
                score_cutoff=2,
                limit=_VERBS_PER_WORD,
            )
            stems = [core[:size] for size in range(len(core), 1, -1) if core[:size] in self._owners]
            for form in [*stems[:1], *(each for each, _, _ in near)]:
                found += [before + each + after for each in _forms(self._owners[form])]
            endings = process.extract(after, self._surface.suffixes, scorer=OSA.distance, limit=20)
            found += [before + core + each.rstrip(" .?!") for each, _, _ in endings]
            openings = process.extract(
                before, self._surface.prefixes, scorer=OSA.distance, limit=20
            )
            found += [each + core + after for each, _, _ in openings]
        return list(dict.fromkeys(found))


def _forms(verb: Verb) -> list[str]:
    return without_marks("\n".join(form for forms in verb.forms.values() for form in forms)).split(
        "\n"
    )
