"""Gives a new sentence the capitals, spellings and marks with which the old one was typed."""

import re
from difflib import SequenceMatcher

from clausefst.engine.analysis.punctuation import AFTER, BEFORE, FINAL_MARKS
from clausefst.model.compiled import Compiled
from clausefst.text import clean, nfc, nfd

_QUESTION_MARKS = frozenset("?¿？؟‽⁇⁈⁉")
_CLOSING = re.compile(r"\s*[.!?…。।׃؟？！‽‼⁇⁈⁉]+")
_BETWEEN = re.compile(r"([ ,;:'’‘ʼ´′\u2010-\u2013-])")
_APOSTROPHES, _OPENING_QUOTES = ("'", "’"), frozenset("'‘")


class Typography:
    def __init__(self, compiled: Compiled, letters: str) -> None:
        """By the `letters` of its verbs, a language shows whether it has a dotless i."""
        openings, closings = map("".join, zip(("", ""), *compiled.ranking.punctuation, strict=True))
        self._openings = dict.fromkeys(map(ord, f"¿¡{openings}"))
        self._leading = f" '‘’{FINAL_MARKS}{BEFORE}{openings}"
        self._trailing = f" '’{FINAL_MARKS}{AFTER}{closings}"
        self._optional = dict.fromkeys(map(ord, compiled.ranking.optional_marks))
        self._capitals = {ord("i"): "İ"} if "ı" in letters else {}

    def retyped(self, typed: str, old: str, new: str, stops_asking: bool) -> str:
        """`old` and `new` are the two sentences as the grammar spells them.

        It `stops_asking` if only its question mark made it a question, and it is none any more.
        """
        lead, words, trail = self._parts(clean(typed))
        old_lead, old_words, old_trail = self._parts(old) if old else (lead, words, trail)
        new_lead, new_words, new_trail = self._parts(new)
        differs = stops_asking or (old_lead, old_trail) != (new_lead, new_trail)
        if differs and _asks(lead + trail) != _asks(new_lead + new_trail):
            lead = lead.translate(self._openings) + new_lead
            trail, count = _CLOSING.subn(lambda _: new_trail, trail, 1)
            trail = trail if count else new_trail + trail
        return lead + self._words(words, old_words, new_words) + trail

    def capitalized(self, text: str) -> str:
        at = len(text) - len(text.lstrip(self._leading))
        return text[:at] + text[at : at + 1].translate(self._capitals).title() + text[at + 1 :]

    def _parts(self, text: str) -> tuple[str, str, str]:
        """An apostrophe with no partner before the sentence belongs to its last word."""
        end = len(text.rstrip(self._trailing))
        start = end - len(text[:end].lstrip(self._leading))
        if text.startswith(_APOSTROPHES, end) and _OPENING_QUOTES.isdisjoint(text[:start]):
            end += 1
        return text[:start], text[start:end], text[end:]

    def _words(self, typed: str, old: str, new: str) -> str:
        if typed.isupper() and not old.isupper():
            return new.translate(self._capitals).upper()
        has_capital = not typed[:1].islower()
        if typed[:1].isupper() and old[:1].islower():
            typed = old[0] + typed[1:]
        if typed != old:
            new = self._respelt(typed, old, new)
        return self.capitalized(new) if has_capital else new

    def _respelt(self, typed: str, old: str, new: str) -> str:
        """What stands in both sentences is as it was typed, and the rest lacks the same marks."""
        own, before, after = _BETWEEN.split(typed), _BETWEEN.split(old), _BETWEEN.split(new)
        runs: dict[str, list[tuple[list[str], str]]] = {}
        for run, text in _differences(before, own):
            runs.setdefault(run[0], []).append((run, text))
        is_bare = self._bare(typed) == typed and self._bare(old) != old
        pieces, at = [], 0
        while at < len(after):
            fitting = (each for each in runs.get(after[at], ()) if _has(after, at, each[0]))
            run, text = next(fitting, ([""], self._bare(after[at]) if is_bare else after[at]))
            pieces.append(text)
            at += len(run)
        return "".join(pieces)

    def _bare(self, text: str) -> str:
        return nfc(nfd(text).translate(self._optional)) if self._optional else text


def _asks(marks: str) -> bool:
    return not _QUESTION_MARKS.isdisjoint(marks)


def _has(pieces: list[str], at: int, run: list[str]) -> bool:
    return pieces[at : at + len(run)] == run


def _differences(old: list[str], typed: list[str]) -> list[tuple[list[str], str]]:
    """Runs of words and signs, each with what was typed for it."""
    if len(old) == len(typed) and old.count(" ") == typed.count(" "):
        return [([one], other) for one, other in zip(old, typed, strict=True) if one != other]
    found = []
    for kind, start, end, first, last in SequenceMatcher(None, old, typed, False).get_opcodes():
        if kind != "equal":  # with the words on both sides, if it would be only a sign
            wider = not "".join(old[start:end]).strip(" ,'-") or kind != "replace"
            start, first = max(start - wider, 0), max(first - wider, 0)
            found.append((old[start : end + wider], "".join(typed[first : last + wider])))
    return [(run, text) for run, text in found if run]
