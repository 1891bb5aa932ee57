"""Transducers as Graphviz drawings."""

import shutil
import subprocess
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from unicodedata import category

import pynini

from clausefst.bidi import isolated
from clausefst.compiler import fst
from clausefst.compiler.single_words import definitions_of
from clausefst.compiler.words.layer import WordLayer
from clausefst.errors import InputError, NoAnswer, Report, suggest
from clausefst.export.tags import LEMMA_SPACE, Tags
from clausefst.export.transducer import whole_transducer
from clausefst.grammar import Grammar
from clausefst.model.machine import EPSILON, Machine
from clausefst.spec import syntax
from clausefst.text import OTHER, TAIL
from clausefst.workbench.notation import mark_names

MAX_ROWS = 2000
MAX_ARROWS = 500
_LAYOUT_SECONDS = 30
_SYMBOLS_PER_LINE = 12
_NARROWER = "name one verb and one --frame, and filter with --where"
_DOTTED_CIRCLE = "◌"


class Drawing(NamedTuple):
    title: str
    start: int
    finals: frozenset[int]
    arrows: dict[tuple[int, int], list[str]]  # the lines of each label, by source and target

    def dot(self) -> str:
        states = dict.fromkeys([self.start, *(state for pair in self.arrows for state in pair)])
        numbers = {state: number for number, state in enumerate(states)}
        lines = [
            f"graph [rankdir=LR, labelloc=t, fontname=sans, label={_quoted([self.title])}]",
            "node [shape=circle, fontname=sans, fontsize=10, width=0.3, margin=0]",
            "edge [fontname=sans, fontsize=11, arrowsize=0.7, color=gray40]",
            "start [shape=point, width=0.05]",
            "start -> 0",
            *(f"{numbers[at]} [shape=doublecircle]" for at in states if at in self.finals),
            *(
                f"{numbers[source]} -> {numbers[target]} [label={_quoted(label)}]"
                for (source, target), label in self.arrows.items()
            ),
        ]
        return "digraph transducer {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"

    def svg(self) -> str:
        if not (program := shutil.which("dot")):
            raise InputError("SVG needs Graphviz's `dot`; install Graphviz, or use --format dot")
        try:
            laid_out = subprocess.run(
                [program, "-Tsvg"],
                input=self.dot().encode(),
                capture_output=True,
                timeout=_LAYOUT_SECONDS,
                check=True,
            )
        except subprocess.TimeoutExpired:
            message = f"Graphviz took over {_LAYOUT_SECONDS} s; draw less, or use --format dot"
            raise InputError(message) from None
        except subprocess.CalledProcessError as error:
            raise InputError(f"Graphviz failed: {error.stderr.decode(errors='replace')}") from None
        return laid_out.stdout.decode()


def _quoted(lines: Iterable[str]) -> str:
    """Graphviz reads backslashes and HTML entities even in quotes."""
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    return '"' + "\\n".join(line.translate(escapes) for line in lines) + '"'


def draw_rule(grammar: Grammar, name: str, row: int | None = None) -> Drawing:
    """A `rewrite` with all its rows composed, or one `row` of it, counted from 1."""
    compiled = grammar.compiled
    layer = WordLayer(definitions_of(compiled.files), Report(), compiled.alphabet)
    rules = layer.rewrites.rules.get(name)
    if rules is None:
        hint = suggest(name, layer.rewrites.rules, "rewrites")
        raise InputError(f"{compiled.language} has no rewrite {name!r}; {hint}")
    if row is not None and not 1 <= row <= len(rules):
        raise InputError(f"the rows of {name} are numbered from 1 to {len(rules)}")
    title = f"rewrite {name}"
    advice = f"draw one of its {len(rules)} rows with --row N"
    if row is not None or len(rules) == 1:
        chosen = rules[(row or 1) - 1]
        rules, advice = [chosen], "split the rule, or shorten its contexts"
        title += f": {' '.join(chosen.row.where.source.split())}"
    transducer = layer.patterns.anything
    for rule in rules:
        transducer = pynini.compose(transducer, rule.whole).optimize()
        _refuse_over(transducer.num_states(), advice)
    names = mark_names(compiled)
    machine = fst.flatten(transducer)
    alphabet = set(fst.labels(compiled.alphabet)) - {ord(TAIL)}
    arrows = {
        (state, target): label
        for state in range(machine.size)
        for target, label in _rule_labels(machine, state, alphabet, names).items()
    }
    _refuse_over(len(arrows), advice)
    return Drawing(title, machine.start, machine.finals, arrows)


def _rule_labels(
    machine: Machine, state: int, alphabet: set[int], names: dict[int, str]
) -> dict[int, list[str]]:
    """By target: the changes, then the symbols that pass unchanged."""

    def spelt(label: int) -> str:
        return "other" if label == ord(OTHER) else _spelt([label], names)

    arcs = [arc for arc in machine.arcs(state) if ord(TAIL) not in arc[:2]]
    labels = {}
    for target in dict.fromkeys(target for _, _, target in arcs):
        pairs = sorted((read, written) for read, written, to in arcs if to == target)
        kept = {read for read, written in pairs if read == written}
        words = [f"{spelt(read)}:{spelt(written)}" for read, written in pairs if read != written]
        if ord(OTHER) not in kept:
            words += map(spelt, sorted(kept))
        elif alphabet - kept == {read for read, _, _ in arcs} - kept - {EPSILON}:
            words.append("other")
        else:
            words += ["all but", *map(spelt, sorted(alphabet - kept))]
        starts = range(0, len(words), _SYMBOLS_PER_LINE)
        labels[target] = [" ".join(words[at : at + _SYMBOLS_PER_LINE]) for at in starts]
    return labels


def draw_paradigm(
    grammar: Grammar, lemmas: Sequence[str], frames: Sequence[str] | None = None, where: str = ""
) -> Drawing:
    """From analyses to clauses, for these frames (default: the first verb's first)."""
    name = lemmas[0]
    listed = name in grammar.vocabulary.numbers
    if not listed and definitions_of(grammar.compiled.files).get(syntax.Rewrite, name):
        raise InputError(f"{name} is a rewrite; draw it with --rule {name}")
    frames = frames or grammar.frames(name)[:1] or ["none"]
    rows = grammar.table(lemmas, frames, where, alternatives=True).count()
    if not rows:
        raise NoAnswer("there is nothing to draw: no clause fits the frames and filter")
    if rows > MAX_ROWS:
        raise InputError(
            f"{rows:,} clauses are too many to draw (at most {MAX_ROWS:,}); {_NARROWER}"
        )
    machine = fst.flatten(whole_transducer(grammar, lemmas, frames, where))
    arrows = _joined_runs(machine, Tags(grammar.compiled.inventory).names | {LEMMA_SPACE: "␣"})
    _refuse_over(len(arrows), _NARROWER)
    title = "  ".join([", ".join(map(isolated, lemmas)), " | ".join(frames), where]).rstrip()
    return Drawing(title, machine.start, machine.finals, arrows)


def _joined_runs(machine: Machine, names: dict[int, str]) -> dict[tuple[int, int], list[str]]:
    """A run of arcs with no choice in it becomes one arrow."""
    entered = Counter(machine.targets)
    passed = {
        state
        for state in range(machine.size)
        if entered[state] == 1 == len(list(machine.arcs(state))) and state not in machine.finals
    }
    arrows: dict[tuple[int, int], list[str]] = {}
    for state in sorted(set(range(machine.size)) - passed):
        for arc in machine.arcs(state):
            run = [arc]
            while run[-1][2] in passed:
                run.append(next(machine.arcs(run[-1][2])))
            read, written, targets = zip(*run, strict=True)
            sides = dict.fromkeys([_spelt(read, names), _spelt(written, names)])
            arrows.setdefault((state, targets[-1]), []).append(" : ".join(sides))
    return arrows


def _spelt(labels: Iterable[int], names: dict[int, str]) -> str:
    text = "".join(names.get(label) or chr(label) for label in labels if label != EPSILON)
    if text and category(text[0]).startswith("M"):
        text = _DOTTED_CIRCLE + text
    return isolated(text.replace(" ", "␣")) or "ε"


def _refuse_over(arrows: int, advice: str) -> None:
    if arrows > MAX_ARROWS:
        raise InputError(f"the drawing would have over {MAX_ARROWS} arrows; {advice}")
