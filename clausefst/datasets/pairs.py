"""Minimal pairs: a natural sentence, and the same with one word in a form that has no reading."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from clausefst.datasets.contrasts import Contrast, Contrasts, Written
from clausefst.datasets.draws import in_turn
from clausefst.datasets.natural import NaturalSentences
from clausefst.errors import InputError, suggest
from clausefst.grammar import Grammar

PHENOMENA = {
    "subject_agreement": Contrasts.subject_agreement,
    "attractor_agreement": Contrasts.attractor_agreement,
    "phrase_agreement": Contrasts.phrase_agreement,
    "case": Contrasts.case,
    "reflexive": Contrasts.reflexive,
    "auxiliary": Contrasts.auxiliary,
}
COUNT, MOST_PAIRS = 1000, 1_000_000
# A phenomenon is given up after so many drafts in a row with no pair, or so many that were worded.
# The more pairs it has given, the longer it is waited for.
_DRAFTS, _WORDED, _MOST_PATIENT = 5000, 250, 10


class Pair(NamedTuple):
    """BLiMP's fields, and the reading that the good sentence was made from."""

    sentence_good: str
    sentence_bad: str
    UID: str  # the phenomenon
    pairID: str
    one_prefix_prefix: str  # these three are empty unless the prefix has what decides the form
    one_prefix_word_good: str
    one_prefix_word_bad: str
    lemma: str
    features: str


class Pairs(NamedTuple):
    rows: list[Pair]
    warnings: list[str]


def pairs(
    grammar: Grammar,
    count: int = COUNT,
    seed: int = 0,
    phenomena: str | Iterable[str] | None = None,
) -> Pairs:
    """The phenomena take turns; by default, all that the grammar has.

    There are fewer than `count` pairs, with a warning, if the grammar has no more.
    """
    if not 0 < count <= MOST_PAIRS:
        raise InputError(f"the number of pairs is from 1 to {MOST_PAIRS}, not {count}")
    named = _named(phenomena)
    maker = _Maker(grammar)
    streams = [maker.pairs(name, seed) for name in named or PHENOMENA]
    rows, warnings = list(islice(in_turn(streams), count)), maker.sentences.warnings
    absent = [name for name in named[:count] if not any(name == row.UID for row in rows)]
    lack = f"the {grammar.language} grammar gives no pairs"
    lack += f" of {' or '.join(absent)}" * bool(absent)
    if not rows:
        raise InputError(f"{lack}: no form is wrong in a sentence where another is right")
    warnings += [lack] * bool(absent)
    if len(rows) < count:
        warnings.append(f"the grammar gives only {len(rows)} pairs, not {count}")
    return Pairs(rows, warnings)


def _named(phenomena: str | Iterable[str] | None) -> list[str]:
    given = [phenomena] if isinstance(phenomena, str) else phenomena or ()
    typed = [name.strip().lower() for names in given for name in names.split(",")]
    names = list(dict.fromkeys(name.replace("-", "_").replace(" ", "_") for name in typed))
    for name in names:
        if name not in PHENOMENA:
            raise InputError(
                f"unknown phenomenon {name!r}; {suggest(name, PHENOMENA, 'phenomena')}"
            )
    return names


class _Maker:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar, self.sentences = grammar, NaturalSentences(grammar)
        marks = "".join(grammar.compiled.marks.values())
        self._marks = f"[{marks}]*" if marks else ""

    def pairs(self, phenomenon: str, seed: int) -> Iterator[Pair]:
        """No two have the same good sentence."""
        random = Random(f"{seed} {phenomenon}")
        contrasts, seen = Contrasts(self._grammar, self.sentences, random), set[str]()
        misses = 0
        for draft in self.sentences.drafts(random):
            for contrast in PHENOMENA[phenomenon](contrasts, draft):
                if contrast.word.clause.text in seen:
                    break
                if pair := self._pair(contrast, phenomenon, len(seen)):
                    seen.add(contrast.word.clause.text)
                    misses = contrasts.worded = 0
                    yield pair
                    break
            misses, patience = misses + 1, min(1 + len(seen), _MOST_PATIENT)
            if misses > _DRAFTS * patience or contrasts.worded > _WORDED * patience:
                return

    def _pair(self, contrast: Contrast, phenomenon: str, number: int) -> Pair | None:
        (word, wrong, cue), clause, grammar = contrast, contrast.word.clause, self._grammar
        spoilt = clause.text[: word.start] + wrong.text + clause.text[word.start + len(word.text) :]
        if self._breaks_sound_rule(word, wrong, spoilt):
            return None
        good, bad = map(grammar.changes.typography.capitalized, (clause.text, spoilt))
        if grammar.analyze(bad) or not grammar.analyze(good):
            return None
        if grammar.why_unread(bad).cause == "too complex":
            return None
        prefix = "", "", ""
        if cue and cue.start < word.start:
            prefix = good[: word.start].rstrip(), word.text, wrong.text
        return Pair(good, bad, phenomenon, str(number), *prefix, clause.lemma, clause.features)

    def _breaks_sound_rule(self, word: Written, wrong: Written, spoilt: str) -> bool:
        """That would be a second mistake: *je est* lacks its elision too."""
        ours, theirs = self._before_sounds(word), self._before_sounds(wrong)
        if not ours or not theirs:  # the rules change the word itself, so we cannot tell
            return False
        text = ours.string[: ours.start()] + theirs[0] + ours.string[ours.end() :]
        spelt = self._grammar.rewording.wording.sounds.first
        return spelt(text) != spoilt and spelt(ours.string) == word.clause.text

    def _before_sounds(self, word: Written) -> re.Match[str] | None:
        """Where it stands, with its marks, in the text that the sound rules were given."""
        rewording, clause = self._grammar.rewording, word.clause
        verb, walk = self._grammar.word(clause.lemma), rewording.wording.walk
        text = rewording.traced(verb, clause.features, clause.text, lambda _: walk.text(), False)
        pattern = self._marks.join(["", *map(re.escape, word.text), ""])
        found = list(re.finditer(rf"(?<!\w){pattern}(?!\w)", text or ""))
        return found[0] if len(found) == 1 else None
