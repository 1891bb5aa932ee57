"""Finds the clauses nearest to a bundle that has none, or to a text that has no reading."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import chain, combinations, islice, permutations, product

from rapidfuzz import process
from rapidfuzz.distance import OSA

from clausefst.engine.analysis.segmentation import segmented
from clausefst.errors import BundleError, NoAnswer
from clausefst.grammar import Grammar
from clausefst.lexicon.words import Word
from clausefst.model.network import FIXED
from clausefst.model.slots import VERB
from clausefst.text import MAX_TEXT, clean, without_marks
from clausefst.workbench.explain.corrections import Corrections, Suggestion
from clausefst.workbench.tracing.clauses import Tracer

_MAX_NEIGHBOURS = 5000
_MAX_WORDS = 12
_MAX_TRIES = 60_000
_MAX_SENTENCES = 500  # of those, where each may have phrases and takes far longer to read
_VERBS_PER_WORD = 4
_WORDS_INSERTED, _WORDS_SWAPPED, _AFFIXES_SWAPPED = 500, 200, 20
_CANDIDATES, _SHOWN = 30, 3

Words = tuple[str, ...]


def nearest_bundles(tracer: Tracer, verb: Word, features: str) -> Iterator[Suggestion]:
    """Bundles with a clause that differ in one value, or else in two; the fewest tags first."""
    said, tried = tracer.meanings(verb, features)
    inventory, say = tracer.compiled.inventory, tracer.grammar.generator.say
    variables = inventory.variables[: inventory.bundle_size]
    for count in () if said else (1, 2):
        changes = (
            dict(zip(chosen, values, strict=True))
            for chosen in combinations(range(len(variables)), count)
            for values in product(*(range(len(variables[at].values)) for at in chosen))
        )
        found = []
        for change in islice(changes, _MAX_NEIGHBOURS):
            values = [change.get(at, value) for at, value in enumerate(tried[0])]
            with suppress(BundleError):
                frame = inventory.frame_of(values)
                if inventory.frame(frame) == frame and (clauses := say(verb, values)):
                    tags = (
                        set(variables[at].values[new]) ^ set(variables[at].values[tried[0][at]])
                        for at, new in change.items()
                    )
                    found.append((sum(map(len, tags)), values, clauses[0]))
        if found:
            yield from (
                (verb.lemma, tracer.features(verb, at), text) for _, at, text in sorted(found)
            )
            return


def nearest_clauses(tracer: Tracer, text: str) -> list[Suggestion]:
    """Those that are one change of a word away, or else two; the likeliest meaning first."""
    try:
        typed = clean(text)
    except NoAnswer:
        return []
    found = re.fullmatch(r"(.*?)([\s.?!]*)", typed)
    assert found
    words, closing = tuple(found[1].split()), found[2].strip()
    grammar, space = tracer.grammar, " "
    if grammar.known_words.unspaced:
        typed, space, knows = typed.replace(" ", ""), "", grammar.known_words.has
        words, closing = tuple(at.text for at in segmented(typed, knows)), ""
    if not 0 < len(words) <= _MAX_WORDS:
        return []
    editor = _Editor(grammar, words)
    level = [words]
    for _ in range(2):
        edits = (edit for each in level for edit in editor.edits(each))
        texts = {space.join(edit): edit for edit in islice(edits, _MAX_TRIES)}
        nearness = sorted(texts, key=lambda each: _distance(texts[each], words))
        del nearness[_MAX_SENTENCES if grammar.compiled.network else _MAX_TRIES :]
        for ending in dict.fromkeys((closing, "")):
            near = (
                (
                    each + ending,
                    (lemma, features, _produced(grammar, lemma, features, each + ending)),
                )
                for each in nearness
                for lemma, features, _ in grammar.analyze(each + ending)[:1]
                if not (editor.only_pronouns and grammar.generator.has_phrases(features))
            )
            if candidates := dict(islice(near, _CANDIDATES)):
                return Corrections(tracer, typed, editor.lemmas).ranked(candidates)[:_SHOWN]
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
        self._known = grammar.known_words
        plain, lexicons = set(self._known.plain), [grammar.vocabulary.lexicon]
        if network := grammar.compiled.network:
            texts = (network.texts[at.cell] for at in network.terminals if at.word_class == FIXED)
            plain.update(without_marks(" ".join(texts)).split())
            lexicons = list(grammar.classes.lexicons.values())
        self._plain = sorted({word.strip(" .?!") for word in plain} - {""})
        self._owners: dict[str, list[Word]] = {}
        for verb in chain(*lexicons):
            for form in set(_forms(verb)):
                self._owners.setdefault(form, []).append(verb)
        self.lemmas: set[str] = set()  # of the verbs whose forms were typed
        self._stems = grammar.known_words.stems
        self._similar = {word: self._replacements(word) for word in words}
        # A verb among pronouns is not mended by turning one of those into another word.
        pronouns = {word.strip(" .?!").lower() for word in self._known.plain}
        others = [word.lower() for word in words if word.lower() not in pronouns]
        owners = self._owners.get(others[0], ()) if len(others) == 1 else ()
        self.only_pronouns = {each.word_class for each in owners} == {VERB}

    def edits(self, words: Words) -> Iterator[Words]:
        yield words
        for at, word in enumerate(words):
            yield words[:at] + words[at + 1 :]
            for other in self._similar.get(word, ()):
                yield (*words[:at], other, *words[at + 1 :])
        for start, end in permutations(range(len(words)), 2):
            rest = words[:start] + words[start + 1 :]
            yield (*rest[:end], words[start], *rest[end:])
        for at, word in product(range(len(words) + 1), self._plain[:_WORDS_INSERTED]):
            yield (*words[:at], word, *words[at:])

    def _replacements(self, word: str) -> list[str]:
        """Words of the grammar, and the forms of the verbs that the word most resembles."""
        found = _closest(word, self._plain, _WORDS_SWAPPED)
        cuts = {("", word.lower(), ""), ("", word, "")}
        for text in (word + " ", word + "."):
            cuts.update((text[:at], text[at:end], text[end:]) for at, end in self._stems[text])
        for before, core, after in sorted(cuts):
            after = after.rstrip(" .")
            near = _closest(core, self._owners.keys(), _VERBS_PER_WORD, within=2)
            stems = [core[:size] for size in range(len(core), 1, -1) if core[:size] in self._owners]
            owners = self._owners.get(core, ())
            self.lemmas.update(each.lemma for each in owners if each.word_class == VERB)
            for verb in (verb for form in [*stems[:1], *near] for verb in self._owners[form]):
                found += [before + each + after for each in _forms(verb)]
            endings = _closest(after, self._known.suffixes, _AFFIXES_SWAPPED)
            found += [before + core + each.rstrip(" .?!") for each in endings]
            openings = _closest(before, self._known.prefixes, _AFFIXES_SWAPPED)
            found += [each + core + after for each in openings]
        return list(dict.fromkeys(found))


def _closest(text: str, choices: Collection[str], limit: int, within: int = MAX_TEXT) -> list[str]:
    found = process.extract(text, choices, scorer=OSA.distance, score_cutoff=within, limit=limit)
    return [choice for choice, _, _ in found]


def _forms(verb: Word) -> list[str]:
    joined = "\n".join(form for forms in verb.forms.values() for form in forms)
    return without_marks(joined).split("\n")  # one call for all, as every listed verb comes here
