"""Ties each character of a finished clause to the piece, and the rewrite, that put it there."""

import re
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein, Prefix

from clausefst.model.compiled import Branch
from clausefst.text import TAIL, without_marks
from clausefst.workbench.tracing.citations import cite
from clausefst.workbench.tracing.clauses import Tracer
from clausefst.workbench.tracing.traces import Piece, Trace, TracedForm


class Origin(NamedTuple):
    pieces: tuple[Piece, ...]  # several where a rewrite has fused them
    rewrite: Branch | None
    after_space: bool = False  # before the rewrites


def origins(trace: Trace) -> list[Origin]:
    """One for each character of the trace's text."""
    text = "".join(piece.text for piece in trace.pieces)
    found = [Origin((piece,), None) for piece in trace.pieces for _ in piece.text]
    for space in re.finditer(" [\ue000-\uf8ff]*(?=[^ ])", text):
        found[space.end()] = found[space.end()]._replace(after_space=True)
    for firing in trace.firings:
        found = _carried(
            _carried(found, text, firing.before), firing.before, firing.results[0], firing.branch
        )
        text = firing.results[0]
    verb = tuple(at for at in trace.pieces if at.word and at.word.lemma == trace.verb.lemma)[:1]
    final = []
    for character, origin in zip(text, found, strict=True):
        if character == TAIL:
            final += [Origin(verb, None)] * len(trace.tail)
        elif without_marks(character):
            final.append(origin)
    joined = without_marks(text.replace(TAIL, trace.tail))
    return _carried(final, joined, trace.text or joined)  # NFC may have merged characters


def _carried(found: list[Origin], old: str, new: str, rule: Branch | None = None) -> list[Origin]:
    """What a rule deletes lives on in the character before, so that *l'* is still *le*."""
    carried: list[Origin] = []
    for change, start, end, new_start, new_end in Levenshtein.opcodes(old, new).as_list():
        if change == "equal":
            carried += found[start:end]
            continue
        span = found[start:end] or found[max(start - 1, 0) : start + 1][:1]
        origin = Origin(tuple(dict.fromkeys(piece for at in span for piece in at.pieces)), rule)
        first = origin._replace(after_space=any(at.after_space for at in found[start:end]))
        carried += [first, *[origin] * (new_end - new_start - 1)][: new_end - new_start]
        if change == "delete" and carried and without_marks(old[start:end]).strip():
            pieces = tuple(dict.fromkeys(carried[-1].pieces + origin.pieces))
            carried[-1] = carried[-1]._replace(pieces=pieces)
    return carried


def glossed_words(tracer: Tracer, trace: Trace) -> list[tuple[str, str]]:
    """Each word of the clause, with the glosses of the pieces in it."""
    words: list[tuple[str, dict[str, None]]] = [("", {})]
    unspaced = tracer.compiled.unspaced
    for character, origin in zip(trace.text or "", origins(trace), strict=True):
        if character == " " or (unspaced and origin.after_space and words[-1][0]):
            words.append(("", {}))
        if character != " ":
            word, glosses = words.pop()
            more = dict.fromkeys(tracer.gloss(trace, piece) for piece in origin.pieces)
            words.append((word + character, glosses | more))
    return [(word, "+".join(filter(None, glosses))) for word, glosses in words]


def blame(tracer: Tracer, trace: Trace, other: str) -> str:
    """The rule behind the first place where the trace's clause differs from another text."""
    text = trace.text or ""
    at = min(Prefix.similarity(text, other), len(text) - 1)
    found = origins(trace)
    ends_word = not text[at].isalnum() and other[at : at + 1].isalnum()
    if ends_word and at and text[at - 1] != " " and not found[at].rewrite:
        at -= 1  # the other word goes on where this one stops
    elif text[at] == " " and not found[at].rewrite:
        at += 1
    if rewrite := found[at].rewrite:
        return cite(rewrite)
    piece = found[at].pieces[0]
    if piece.word and not _is_other_form(tracer, piece.word, text, other):
        steps = [step for step in tracer.form(piece.word) if step.texts]
        form = without_marks(piece.text)
        offset = at - next(index for index, each in enumerate(found) if piece in each.pieces)
        holding = [
            (len(part), step.origin)
            for step in steps
            for part in map(without_marks, step.texts)
            if (form.startswith(part) and offset < len(part))
            or (form.endswith(part) and offset >= len(form) - len(part))
        ]
        if steps:
            return min(holding, key=lambda each: each[0])[1] if holding else steps[-1].origin
    return cite(piece.rows[-1]) if piece.rows else "the cell"


def _is_other_form(tracer: Tracer, word: TracedForm, text: str, other: str) -> bool:
    """Then the choice of cell is at fault, and not the form."""
    forms = tracer.classes[word.word_class].word(word.lemma).forms.values()
    new = set(re.findall(r"\w+", other)) - set(re.findall(r"\w+", text))
    return not new or any(without_marks(form) in new for each in forms for form in each)
