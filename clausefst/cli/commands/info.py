"""`clausefst info`"""

import json
import shlex
import shutil
import sys
import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator

from clausefst.cli import options
from clausefst.errors import InputError
from clausefst.loading.languages import language_names
from clausefst.model.glossary import Term
from clausefst.paths import short_path
from clausefst.text import printable
from clausefst.workbench.summary import (
    ClassSummary,
    PhraseSummary,
    Summary,
    summarize,
)

_LONGEST_LABEL, _LONGEST_VALUE = 16, 30
_MOST_VALUES, _MOST_CELLS = 60, 12  # that are listed one by one


def configure(parser: ArgumentParser) -> None:
    options.add_grammar(parser, optional=True)
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(arguments: Namespace) -> int:
    data: object
    if arguments.language is not None:
        summary = summarize(options.load_grammar(arguments))
        data, lines = _as_data(summary), list(map(printable, _described(summary, arguments)))
    elif arguments.variant or arguments.words or arguments.frames:
        raise InputError("--variant, --words and --frames need a LANG")
    else:
        data = names = {code: each[0] for code, each in language_names().items()}
        width = max(map(len, names)) + 2
        lines = [
            f"{code:{width}}{name}" if sys.stdout.isatty() else f"{code}\t{name}"
            for code, name in names.items()
        ]
    as_json = arguments.format == "json"
    text = json.dumps(data, ensure_ascii=False, indent=2) if as_json else "\n".join(lines)
    sys.stdout.buffer.write(f"{text}\n".encode(errors="surrogateescape"))
    return 0


def _described(summary: Summary, arguments: Namespace) -> Iterator[str]:
    yield f"{summary.language}: {summary.verbs:,} lemma(s), in {short_path(summary.path)}"
    by_values: dict[str, list[str]] = {}
    for case, values in summary.arguments.items():
        by_values.setdefault(" | ".join(values), []).append(case)
    frames = (f"{frame}\xa0({verbs})" for frame, verbs in summary.frames.items())
    names = {key: str(Term((), name, own)) for key, (name, own) in summary.glossary.items()}
    for feature, values in summary.features.items():
        if len(values) > _MOST_VALUES:
            yield from _section(feature, [("", _cells(values))])
            names = {
                key: name for key, name in names.items() if ";" not in key or key not in values
            }
        else:
            yield from _section(feature, [(at, names.pop(at, "")) for at in values], _LONGEST_VALUE)
    yield from _section("subject", _alternatives(summary.subject))
    yield from _section("arguments", ((", ".join(at), text) for text, at in by_values.items()))
    yield from _section("on request", _parts(summary.on_request))
    for name, phrase in summary.phrases.items():
        yield from _section(f"phrase {name}", _parts(phrase))
    yield from _section("other tags", names.items())
    yield from _section("frames (verbs)", [("", " | ".join(frames))])
    yield from _section("facts", _alternatives(summary.facts))
    yield from _section("cells", [("", _cells(summary.cells))])
    yield from _section(
        "word classes", ((name, _class(at)) for name, at in summary.classes.items())
    )
    yield from _section("rewrites", [("", ", ".join(summary.rewrites))])
    yield from _section("variants", summary.variants.items())
    if summary.example:
        lemma, clause, features = summary.example
        given = [
            *(word for name in arguments.variant for word in ("--variant", name)),
            *(word for name in arguments.words for word in ("--words", name)),
            *(("--frames", arguments.frames) if arguments.frames else ()),
        ]
        command = ["clausefst", "inflect", arguments.language, lemma, features, *given]
        yield from ("", "example", f"  $ {shlex.join(command)}", f"  {clause}")


def _parts(phrase: PhraseSummary) -> Iterator[tuple[str, str]]:
    return _alternatives(phrase.features | phrase.arguments)


def _cells(cells: list[str]) -> str:
    if len(cells) <= _MOST_CELLS:
        return " | ".join(cells)
    tags = dict.fromkeys(tag for cell in cells for tag in cell.split(";"))
    return f"{len(cells):,} combinations of {', '.join(tags)}"


def _class(summary: ClassSummary) -> str:
    facts = (
        name if values == ["no", "yes"] else f"{name} ({' | '.join(values)})"
        for name, values in summary.facts.items()
    )
    parts = {"cells": _cells(summary.cells), "facts": ", ".join(facts)}
    return ". ".join(
        [
            f"{summary.lemmas:,} lemma(s)",
            *(f"{label.capitalize()}: {at}" for label, at in parts.items() if at),
        ]
    )


def _as_data(value: object) -> object:
    """With an object for each named tuple."""
    if isinstance(value, Summary | ClassSummary | PhraseSummary):
        value = value._asdict()
    return {key: _as_data(at) for key, at in value.items()} if isinstance(value, dict) else value


def _alternatives(values: dict[str, list[str]]) -> Iterator[tuple[str, str]]:
    return ((name, " | ".join(each)) for name, each in values.items())


def _section(
    title: str, entries: Iterable[tuple[str, str]], longest: int = _LONGEST_LABEL
) -> Iterator[str]:
    rows = [entry for entry in entries if any(entry)]
    if not rows:
        return
    yield from ("", title)
    width = max((len(label) for label, _ in rows if len(label) <= longest), default=0)
    indent = " " * (width + 4 if any(label for label, _ in rows) else 2)
    for label, text in rows:
        if len(label) > width:
            yield from _wrapped(label, "  ", "  ")
            label = ""
        yield from _wrapped(text, f"  {label}".ljust(len(indent)), indent) or [f"  {label}"]


def _wrapped(text: str, first: str, later: str) -> list[str]:
    lines = textwrap.wrap(
        text.replace(" | ", "\xa0| "),
        shutil.get_terminal_size((100, 0)).columns,
        initial_indent=first,
        subsequent_indent=later,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [line.replace("\xa0", " ") for line in lines]
