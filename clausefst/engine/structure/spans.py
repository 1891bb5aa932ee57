"""Finds in a sentence the words from which the sound rules made it."""

from collections.abc import Mapping
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

_JOINERS = "'-"

# A character that counts, with the number of its word or with its place in the sentence.
Letter = tuple[str, int]
NO_WORD = -1


class Span(NamedTuple):
    start: int
    end: int
    word: int  # or NO_WORD, for punctuation
    is_fused: bool = False


def spans(words: list[tuple[str, bool, bool]], text: str, plain: Mapping[int, str]) -> list[Span]:
    """Each word is its text, whether a space comes before it, and whether it is punctuation."""
    model: list[Letter] = []
    for number, (word, space, is_mark) in enumerate(words):
        model += [(" ", NO_WORD)] * (space and bool(model) and bool(plain[32]))
        model += [(letter, NO_WORD if is_mark else number) for letter in word.translate(plain)]
    typed = [(letter, at) for at, each in enumerate(text) for letter in plain[ord(each)]]
    owners = [NO_WORD] * len(text)
    ours, theirs = _tokens(model), _tokens(typed)
    for one, other in (
        zip(ours, theirs, strict=True) if len(ours) == len(theirs) else [(model, typed)]
    ):
        _align(one, other, owners)
    for at in range(1, len(text)):  # a mark that does not count stays with its letter
        if not text[at].isspace() and not plain[ord(text[at])] and owners[at - 1] != NO_WORD:
            owners[at] = owners[at - 1]
    return _spans(words, text, owners, plain)


def _tokens(letters: list[Letter]) -> list[list[Letter]]:
    """Those between spaces, but for any that are all punctuation."""
    runs = (
        list(run) for is_space, run in groupby(letters, lambda at: at[0] == " ") if not is_space
    )
    return [run for run in runs if any(letter.isalnum() for letter, _ in run)]


def _align(model: list[Letter], typed: list[Letter], owners: list[int]) -> None:
    ours, theirs = ("".join([letter for letter, _ in each]) for each in (model, typed))
    if ours == theirs:
        changes = [("equal", 0, len(ours), 0, len(ours))]
    else:
        changes = list(SequenceMatcher(None, ours, theirs, False).get_opcodes())
    for kind, start, end, first, last in changes:
        for at in range(first, last):
            if kind == "equal":
                owners[typed[at][1]] = model[start + at - first][1]
            elif theirs[at].isalnum() or _joins(theirs, at):
                opens = at == 0 or " " in theirs[max(first - 1, 0) : at]
                owners[typed[at][1]] = _nearest(model, start, end, opens, theirs[at] == "'")


def _joins(text: str, at: int) -> bool:
    around = text[at - 1 : at] + text[at + 1 : at + 2]
    return text[at] in _JOINERS and len(around) == 2 and around.isalnum()


def _nearest(model: list[Letter], start: int, end: int, opens: bool, elides: bool) -> int:
    """The word whose letters were replaced; or else the one that is next, with no space between."""
    replaced = [word for _, word in model[start:end] if word != NO_WORD]
    later = [word for _, word in model[end:] if word != NO_WORD]
    earlier = [word for _, word in model[:start] if word != NO_WORD]
    if replaced:
        return replaced[-1] if opens else replaced[0]
    goes_on = opens or (not elides and end < len(model) and model[end][1] != NO_WORD)
    return next(iter((later if goes_on else []) + earlier[-1:] + later), NO_WORD)


def _spans(
    words: list[tuple[str, bool, bool]], text: str, owners: list[int], plain: Mapping[int, str]
) -> list[Span]:
    places: dict[int, list[int]] = {}
    for at, owner in enumerate(owners):
        if not text[at].isspace():
            places.setdefault(owner, []).append(at)
    groups: list[list[Span]] = []  # of the words that are written as one
    waiting: list[int] = []
    for number in (at for at, word in enumerate(words) if not word[2]):
        if number not in places:
            if groups:
                groups[-1].append(groups[-1][-1]._replace(word=number, is_fused=True))
            else:
                waiting.append(number)
            continue
        span = Span(places[number][0], places[number][-1] + 1, number)
        joint = text[groups[-1][-1].end - 1 : span.start + 1].translate(plain) if groups else " "
        if len(joint) <= 2 and " " not in joint and not set(joint) & set(_JOINERS):
            groups[-1].append(span)
        else:
            groups.append([*[span._replace(word=at, is_fused=True) for at in waiting], span])
            waiting = []
    found = [span for group in groups for span in _fused(group, words, text, plain)]
    covered = {at for span in found for at in range(span.start, span.end)}
    marks = [at for at in places.get(NO_WORD, []) if at not in covered and text[at].isprintable()]
    for _, run in groupby(enumerate(marks), lambda pair: (pair[1] - pair[0], text[pair[1]])):
        own = [at for _, at in run]
        found.append(Span(own[0], own[-1] + 1, NO_WORD))
    return sorted(found, key=lambda span: span.start)


def _fused(
    group: list[Span], words: list[tuple[str, bool, bool]], text: str, plain: Mapping[int, str]
) -> list[Span]:
    """Words that stood apart share their span, if joining them changed them."""
    start, end = min(span.start for span in group), max(span.end for span in group)
    joined = "".join([words[span.word][0] for span in group])
    is_changed = bool(plain[32]) and joined.translate(plain) != text[start:end].translate(plain)
    if (
        any(at.is_fused or (is_changed and words[at.word][1]) for at in group[1:])
        or group[0].is_fused
    ):
        return [Span(start, end, span.word, True) for span in group]
    return group
