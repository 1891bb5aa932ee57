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
from clausefst.paths import short_path
from clausefst.text import printable
from clausefst.workbench.summary import Summary, language_names, summarize

_LONGEST_LABEL = 16


def configure(parser: ArgumentParser) -> None:
    options.add_grammar(parser, optional=True)
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(arguments: Namespace) -> int:
    data: object
    if arguments.language is not None:
        summary = summarize(options.load_grammar(arguments))
        data, lines = summary._asdict(), list(map(printable, _described(summary, arguments)))
    elif arguments.variant or arguments.words or arguments.frames:
        raise InputError("--variant, --words and --frames need a LANG")
    else:
        data = names = language_names()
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
    yield from _section("features", _alternatives(summary.features))
    yield from _section("subject", _alternatives(summary.subject))
    yield from _section("arguments", ((", ".join(at), text) for text, at in by_values.items()))
    yield from _section("frames (verbs)", [("", " | ".join(frames))])
    yield from _section("facts", _alternatives(summary.facts))
    yield from _section("cells", [("", " | ".join(summary.cells))])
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


def _alternatives(values: dict[str, list[str]]) -> Iterator[tuple[str, str]]:
    return ((name, " | ".join(each)) for name, each in values.items())


def _section(title: str, entries: Iterable[tuple[str, str]]) -> Iterator[str]:
    rows = [entry for entry in entries if any(entry)]
    if not rows:
        return
    yield from ("", title)
    width = max((len(label) for label, _ in rows if len(label) <= _LONGEST_LABEL), default=0)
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
