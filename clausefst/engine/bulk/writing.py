"""Inflects each line of a text. A line that is at all unusual is left to `Generator`."""

from typing import NamedTuple

import numpy as np

from clausefst.engine.bulk.arrays import Arrays
from clausefst.engine.bulk.automaton import END, TAIL_SYMBOL
from clausefst.engine.bulk.bundles import frame_bits
from clausefst.engine.bulk.drafts import IN_DOUBT
from clausefst.engine.bulk.generation import (
    ARGUMENT,
    FILL,
    MEMBER,
    STOP,
    TAG,
    TEST,
    WRITE,
    Generation,
)
from clausefst.engine.bulk.kernels import Array, kernel
from clausefst.engine.bulk.lexicon import find_use
from clausefst.engine.bulk.pages import SPACE, Page, begin_line, decode, encode, end_line, has_more
from clausefst.engine.bulk.subsets import CHAIN, DEAD, EARLIER, FULL, PASS, START, Subsets, move
from clausefst.engine.bulk.texts import Texts, find_text
from clausefst.text import MAX_TEXT, TAIL

_LONGEST = 8 * MAX_TEXT
ROOM = 4 * _LONGEST  # bytes for one clause
_SEMICOLON, _TAIL = ord(";"), ord(TAIL)


class Bench(NamedTuple):
    """Room to work on one line."""

    values: Array
    tags: Array
    text: Array  # a column; then the clause before the sound rules; then after them, backwards
    tail: Array  # its range among the forms
    steps: Array


class Writer(NamedTuple):
    arrays: Arrays
    generation: Generation
    bench: Bench
    subsets: Subsets


def equip(generation: Generation) -> Bench:
    size = len(generation.feature_tags)
    values, text, tail, steps = (np.zeros(at, np.int32) for at in (size, _LONGEST, 2, _LONGEST))
    return Bench(values, np.zeros(size, np.int64), text, tail, steps)


@kernel
def inflect_lines(writer: Writer, page: Page) -> None:
    """The page's columns are the lemma and the bundle. Stops early if `subsets` is full."""
    arrays, generation, bench, subsets = writer
    while has_more(page, ROOM) and not subsets.used[FULL]:
        written, size = begin_line(page), 0
        verb = _read_query(generation, bench, page) if written >= 0 else -1
        if verb >= 0:
            size = _walk(arrays, generation, bench, verb)
        if size:
            size = _spell(generation, subsets, bench, size)
        for at in range(size - 1, -1, -1):
            written = encode(bench.text[at], page.out, written)
        end_line(page, written if size else IN_DOUBT)


@kernel
def _read_query(generation: Generation, bench: Bench, page: Page) -> int:
    """The verb, or -1."""
    size = decode(page.text, page.spans[0, 0], page.spans[0, 1], bench.text)
    lemma = find_text(generation.lemmas, bench.text, 0, size)
    size = decode(page.text, page.spans[1, 0], page.spans[1, 1], bench.text)
    if lemma >= 0 and size <= MAX_TEXT and _read_bundle(generation, bench, size):
        return int(generation.verbs[lemma])
    return -1


@kernel
def _read_bundle(generation: Generation, bench: Bench, end: int) -> bool:
    text, values, tags = bench.text, bench.values, bench.tags
    start = seen = members = 0
    for variable in range(len(values)):
        values[variable] = tags[variable] = 0
    for at in range(end + 1):
        if at == end or text[at] == _SEMICOLON:
            item, start = find_text(generation.items, text, start, at), at + 1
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
    use = find_use(lexicon, verb, frame)
    if lexicon.use_frames[use] < 0:  # the plain code knows whether the verb takes this frame
        return 0
    profile = lexicon.profiles[lexicon.use_profiles[use]]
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
        if split and texts.units[at] == SPACE:
            bench.tail[0], bench.tail[1] = at, end
            break
        bench.text[size] = texts.units[at]
        size += 1
    return size


@kernel
def _spell(generation: Generation, subsets: Subsets, bench: Bench, size: int) -> int:
    """Runs the sound rules. Returns the size of their output, or 0 if they fail."""
    sounds, node = generation.sounds, START
    for at in range(size + 1):
        symbol = END if at == size else sounds.symbols[min(bench.text[at], len(sounds.symbols) - 1)]
        symbol = TAIL_SYMBOL if at < size and bench.text[at] == _TAIL else symbol
        bench.steps[at], node = move(sounds, subsets, node, symbol)
        if node == DEAD:
            return 0
    written = thread = 0
    for at in range(size, -1, -1):
        if bench.steps[at] == PASS:
            continue
        link = bench.steps[at] + thread
        thread, chain = subsets.links[link, EARLIER], subsets.links[link, CHAIN]
        while chain:
            label, chain = subsets.chains[chain, 0], subsets.chains[chain, 1]
            if written + bench.tail[1] - bench.tail[0] >= _LONGEST:
                return 0
            if label != _TAIL:
                bench.text[written] = label
                written += 1
                continue
            for place in range(bench.tail[1] - 1, bench.tail[0] - 1, -1):
                bench.text[written] = generation.form_texts.units[place]
                written += 1
    return written
