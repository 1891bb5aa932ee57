"""Inflects each line of a text. A line that is at all unusual is left to `Generator`."""

from typing import NamedTuple

import numpy as np

from clausefst.runtime.bulk.arrays import END, TAIL_SYMBOL, Array, Arrays, Texts
from clausefst.runtime.bulk.generation import (
    ARGUMENT,
    FILL,
    MEMBER,
    STOP,
    TAG,
    TEST,
    WRITE,
    Generation,
)
from clausefst.runtime.bulk.lookups import (
    DOUBT,
    NEWLINE,
    SPACE,
    find_text,
    find_use,
    frame_bits,
    text_table,
)
from clausefst.runtime.bulk.subsets import (
    DEAD,
    FULL,
    UNSEEN,
    Subsets,
    entry_point,
    kernel,
    learn_symbol,
)
from clausefst.text import MAX_TEXT, TAIL

ROOM = 8 * MAX_TEXT  # for one clause
_TAB, _SEMICOLON, _TAIL = ord("\t"), ord(";"), ord(TAIL)


class Bench(NamedTuple):
    """Room to work on one line."""

    lemmas: Array  # hash tables
    items: Array
    values: Array
    tags: Array
    text: Array  # the clause before the sound rules
    tail: Array  # its range among the forms
    steps: Array


def equip(generation: Generation) -> Bench:
    size = len(generation.feature_tags)
    values, text, tail, steps = (np.zeros(each, np.int32) for each in (size, ROOM, 2, ROOM))
    lemmas, items = text_table(generation.lemmas), text_table(generation.items)
    return Bench(lemmas, items, values, np.zeros(size, np.int64), text, tail, steps)


@entry_point
def inflect_lines(
    arrays: Arrays, generation: Generation, subsets: Subsets, bench: Bench, text: Array, out: Array
) -> tuple[int, int]:
    """For each line of lemma and bundle, writes the clause or IN_DOUBT. Ends as `answer_lines`."""
    start = written = 0
    while start < len(text) and written + ROOM < len(out) and not subsets.used[FULL]:
        tab = start
        while text[tab] != _TAB:
            tab += 1
        end = tab
        while text[end] != NEWLINE:
            end += 1
        lemma, size = find_text(bench.lemmas, text, start, tab), 0
        if (
            lemma >= 0
            and end - tab < MAX_TEXT
            and _read_bundle(generation, bench, text, tab + 1, end)
        ):
            size = _walk(arrays, generation, bench, generation.verbs[lemma])
        size = (
            _spell(generation, subsets, bench, size, out[written : written + ROOM]) if size else 0
        )
        if not size:
            out[written], size = DOUBT, 1
        out[written + size] = NEWLINE
        start, written = end + 1, written + size + 1
    return start, written


@kernel
def _read_bundle(generation: Generation, bench: Bench, text: Array, start: int, end: int) -> bool:
    values, tags, seen, members = bench.values, bench.tags, 0, 0
    for variable in range(len(values)):
        values[variable] = tags[variable] = 0
    for at in range(start, end + 1):
        if at == end or text[at] == _SEMICOLON:
            item, start = find_text(bench.items, text, start, at), at + 1
            if item < 0:
                return False
            kind, variable, value = (
                generation.meanings[item, 0],
                generation.meanings[item, 1],
                generation.meanings[item, 2],
            )
            if kind == TAG:
                tags[variable] |= value
            elif kind == ARGUMENT and not seen >> variable & 1:
                values[variable], seen = value, seen | 1 << variable
            elif kind == MEMBER and members < len(generation.places):
                place, members = generation.places[members], members + 1
                values[place], values[place + 1] = variable, value
            elif kind in (ARGUMENT, MEMBER):
                return False
    for variable in range(len(values)):
        known = generation.feature_tags[variable]
        while known[0] >= 0 and known[values[variable]] != tags[variable]:
            values[variable] += 1
            if values[variable] == len(known):
                return False
    return bool(seen & generation.required == generation.required)


@kernel
def _walk(arrays: Arrays, generation: Generation, bench: Bench, verb: int) -> int:
    """The size of the clause on the preferred path, or 0 if that fails."""
    frame, lexicon = frame_bits(arrays.bundles, bench.values), arrays.lexicon
    if frame < 0:
        return 0
    profile = lexicon.profiles[lexicon.use_profiles[find_use(lexicon, verb, frame)]]
    state, size, facts = generation.start, 0, len(bench.values)
    bench.tail[0] = bench.tail[1] = 0
    while generation.offsets[state] < generation.offsets[state + 1]:
        arc = generation.offsets[state]
        label = generation.arcs[arc, 0]
        act, number = generation.acts[label, 0], generation.acts[label, 1]
        if act == TEST:
            value = bench.values[number] if number < facts else profile[number - facts]
            while not generation.allowed[generation.arcs[arc, 0], value]:
                arc += 1
                if arc == generation.offsets[state + 1]:
                    return 0
        elif act == WRITE:
            size = _append(generation.words, label, False, bench, size)
        elif act == FILL:
            form = generation.forms[verb, generation.columns[number >> 1]]
            if form < 0:
                return 0
            size = _append(generation.form_texts, form, number & 1 == 1, bench, size)
        if act == STOP or size > MAX_TEXT:
            return 0
        state = generation.arcs[arc, 1]
    return size


@kernel
def _append(texts: Texts, number: int, split: bool, bench: Bench, size: int) -> int:
    end = texts.offsets[number + 1]
    for at in range(texts.offsets[number], min(end, texts.offsets[number] + MAX_TEXT + 1)):
        if split and texts.points[at] == SPACE:
            bench.tail[0], bench.tail[1] = at, end
            break
        bench.text[size] = texts.points[at]
        size += 1
    return size


@kernel
def _spell(generation: Generation, subsets: Subsets, bench: Bench, size: int, out: Array) -> int:
    """Runs the sound rules. Their output is read backwards, into the end of `out`."""
    sounds, node = generation.sounds, 0
    for at in range(size + 1):
        symbol = END if at == size else sounds.symbols[min(bench.text[at], len(sounds.symbols) - 1)]
        symbol = TAIL_SYMBOL if at < size and bench.text[at] == _TAIL else symbol
        if subsets.by_symbol[node, symbol, 0] == UNSEEN:
            learn_symbol(sounds, subsets, node, symbol)
        bench.steps[at], node = (
            subsets.by_symbol[node, symbol, 0],
            subsets.by_symbol[node, symbol, 1],
        )
        if node == DEAD:
            return 0
    first, thread = len(out), 0
    for at in range(size, -1, -1):
        if bench.steps[at] > 0:
            link = subsets.steps[bench.steps[at] + 1 + thread]
            thread = subsets.links[link, 0]
            for label in range(subsets.links[link, 2] - 1, subsets.links[link, 1] - 1, -1):
                is_tail = subsets.labels[label] == _TAIL
                if first <= 1 + bench.tail[1] - bench.tail[0]:
                    return 0
                for place in (
                    range(bench.tail[1] - 1, bench.tail[0] - 1, -1) if is_tail else range(1)
                ):
                    first -= 1
                    out[first] = (
                        generation.form_texts.points[place] if is_tail else subsets.labels[label]
                    )
    for at in range(len(out) - first):
        out[at] = out[first + at]
    return len(out) - first
