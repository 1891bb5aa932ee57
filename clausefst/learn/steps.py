"""Writing a form as a series of small choices, and what each choice may depend on.

The prefix is written letter by letter; then comes the number of letters to cut from the lemma; then
each changeable letter of the stem is kept or replaced; then the suffix is written. The names of
contexts and cues are keys in model files, so they must keep their meaning.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from clausefst.learn.alignment import edits
from clausefst.learn.examples import Cell, WordExample
from clausefst.learn.sounds import Harmony, shape_table

PREFIX, CUT, STEM, SUFFIX, DONE = range(5)
END = ""  # of an affix
KEEP = "\t"  # a stem letter; letters to insert may follow. No word holds a tab.

# A context is paired with each cue of one of these groups.
_TAGS, _TAG_PAIRS, _EVERYTHING, _LEMMA, _NOTHING = range(5)
Cues = tuple[list[str], ...]

# The phase, the prefix, where the stem ends, the place in it, all that is written, the last stem
# change, the suffix. A plain tuple, as millions are made.
WriterState = tuple[int, str, int, int, str, str, str]
START: WriterState = (PREFIX, "", 0, 0, "", "", "")


class EditPlan(NamedTuple):
    prefix: str
    cut: str
    stem: list[str]  # a choice for each letter
    suffix: str


def plan_of(lemma: str, form: str, endings: frozenset[str]) -> EditPlan:
    (_, start, prefix), *inner, (end, _, suffix) = edits(lemma, form, endings)
    stem = [""] * start + [KEEP] * (end - start)
    for at, stop, new in inner:
        if at == stop:
            stem[at - 1] += new
        else:
            last = stop - at - 1
            stem[at:stop] = [*(new[each : each + 1] for each in range(last)), new[last:]]
    return EditPlan(prefix, str(len(lemma) - end), stem, suffix)


class Steps:
    def __init__(self, harmony: Harmony, changeable: frozenset[str]) -> None:
        self.harmony = harmony
        self.changeable = changeable
        self._vowels_hidden = dict.fromkeys(map(ord, harmony.vowels), "V")
        self._shapes = shape_table(harmony.vowels)

    def cues(self, lemma: str, cell: Cell, known: Iterable[WordExample]) -> Cues:
        tags = sorted(cell)
        single = ["", *tags, "=" + ";".join(tags)]
        paired = single + [f"{a};{b}" for a, b in combinations(tags, 2)]
        rules = [each.rule for each in known if each.cell != cell]
        habits = {f"has {at.new_prefix}|{at.old_suffix}|{at.new_suffix[:2]}" for at in rules}
        own = ["is " + lemma, *sorted(habits)[:6]]
        ends = [f"ends {lemma[-size:]}" for size in (1, 2, 3, 4)]
        edges = [f"starts {lemma[:1]}", f"starts {lemma[:2]}", *ends]
        edges += [f"{end} {tag}" for end in ends[:2] for tag in tags]
        vowel = "vowel " + self.harmony.last_vowel(lemma)
        return single, paired, [*paired, *edges, vowel, *own], ["", *own], [""]

    def contexts(self, lemma: str, state: WriterState) -> list[tuple[str, int]]:
        """Each with the group of cues that it is paired with."""
        phase, prefix, end, at, written, change, suffix = state
        shapes = self._shapes
        if phase == PREFIX:
            return [
                (f"prefix {prefix}", _EVERYTHING),
                (f"prefix.2 {prefix[-2:]}", _TAGS),
                (f"prefix.next {prefix[-1:]}|{lemma[:1]}", _TAGS),
                (f"prefix.shape {prefix}|{lemma[:6].translate(shapes)}", _TAGS),
            ]
        if phase == CUT:
            return [
                ("cut", _EVERYTHING),
                (f"cut.prefix {prefix}", _TAGS),
                (f"cut.shape {lemma[-3:].translate(shapes)}", _TAGS),
            ]
        if phase == STEM:
            letter, rest, left = lemma[at], lemma[at + 1 : at + 7], min(end - at, 6)
            kind, shape = letter.translate(shapes), rest.translate(shapes)
            return [
                (f"stem {letter}{left}", _TAG_PAIRS),
                (f"stem.lemma {letter}{left}", _LEMMA),
                (f"stem.next {letter}{rest[:1]}", _TAGS),
                (f"stem.next3 {letter}{rest[:3]}", _NOTHING),
                (f"stem.rest {letter}{rest[:5]}", _TAGS),
                (f"stem.shape {letter}{shape}", _TAGS),
                (f"stem.kind {kind}{shape}{len(lemma) - end}", _TAGS),
                (f"stem.after {written[-1:]}{letter}", _TAGS),
                (f"stem.after2 {written[-2:]}{letter}", _NOTHING),
                (f"stem.start {lemma[: min(at, 5)].translate(shapes)}{letter}", _TAGS),
                (f"stem.around {lemma[max(0, at - 1) : at + 1]}|{rest[:1]}", _NOTHING),
                (f"stem.around2 {lemma[max(0, at - 2) : at + 1]}|{rest[:2]}", _NOTHING),
                (f"stem.change {change}|{letter}", _TAGS),
                (f"stem.change.kind {change}|{kind}", _NOTHING),
            ]
        vowel, marked = self.harmony.last_vowel(written), "|" + suffix
        skeleton = marked[-6:].translate(self._vowels_hidden)
        return [
            (f"suffix {lemma[end:]}{marked}", _EVERYTHING),
            (f"suffix.lemma {suffix}", _LEMMA),
            (f"suffix.3 {marked[-3:]}", _TAG_PAIRS),
            (f"suffix.skeleton {skeleton}", _TAG_PAIRS),
            (f"suffix.change {change}{marked}", _TAGS),
            (f"suffix.shape {written[-4:].translate(shapes)}{marked[-2:]}", _NOTHING),
            ("after", _TAGS),
            (f"after.1 {written[-1:]}", _TAGS),
            (f"after.2 {written[-2:]}", _TAGS),
            (f"after.3 {written[-3:]}", _NOTHING),
            (f"after.skeleton {written[-3:].translate(self._vowels_hidden)}", _TAGS),
            (f"vowel {vowel}{'' if written[-1:] == vowel else 'C'}", _TAGS),
            (f"vowel.1 {vowel}{written[-1:]}", _NOTHING),
            (f"vowel.skeleton {vowel}{skeleton[-3:]}", _NOTHING),
        ]

    def advance(self, lemma: str, state: WriterState, choice: str) -> WriterState:
        phase, prefix, end, at, written, change, suffix = state
        if phase == SUFFIX:
            phase = SUFFIX if choice else DONE
            return phase, prefix, end, at, written + choice, change, suffix + choice
        if phase == PREFIX:
            if choice:
                return PREFIX, prefix + choice, 0, 0, "", "", ""
            return CUT, prefix, 0, 0, prefix, prefix[-2:], ""
        if phase == CUT:
            end = max(0, len(lemma) - int(choice))
        else:
            written += choice.replace(KEEP, lemma[at])
            change = change if choice == KEEP else f"{lemma[at]}>{choice}"
            at += 1
        start = at
        while at < end and lemma[at] not in self.changeable:
            at += 1
        return STEM if at < end else SUFFIX, prefix, end, at, written + lemma[start:at], change, ""

    def path(self, lemma: str, plan: EditPlan) -> Iterator[tuple[WriterState, str]]:
        state = START
        while state[0] != DONE:
            choice = planned(plan, state)
            yield state, choice
            state = self.advance(lemma, state, choice)


def planned(plan: EditPlan, state: WriterState) -> str:
    """The plan's choice in this state."""
    phase, prefix, _, at, _, _, suffix = state
    if phase == SUFFIX:
        return plan.suffix[len(suffix) : len(suffix) + 1]
    if phase == STEM:
        return plan.stem[at] if at < len(plan.stem) else KEEP
    return plan.cut if phase == CUT else plan.prefix[len(prefix) : len(prefix) + 1]
