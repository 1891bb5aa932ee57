"""`--structure` and `--format conllu`: answers with their words."""

import json
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from clausefst.cli.output import FORMATS, chosen_format, note, opened
from clausefst.cli.queries import GUESS, OK
from clausefst.engine.structure.clauses import Clause, Token, conllu
from clausefst.errors import InputError
from clausefst.text import printable

CONLLU = "conllu"
WITH_CONLLU = (*FORMATS, CONLLU)

Described = list[tuple[str, Clause]]  # each answer as text, and as data


def add_structure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--structure", action="store_true", help="JSONL with the bundle as data, and each word"
    )


def structured_format(arguments: Namespace) -> str | None:
    """`jsonl` or `conllu`, if the words are asked for."""
    form = chosen_format(arguments)
    if form == CONLLU or not arguments.structure:
        return form if form == CONLLU else None
    if form != "jsonl" and (arguments.format or form == "csv"):
        raise InputError(f"--structure needs the format jsonl or conllu, not {form}")
    return "jsonl"


def described(
    form: str, fields: Sequence[str], record: Sequence[str], clause: Clause | None, number: object
) -> str:
    """One answer. A failure, whose record ends in its cause, has no clause."""
    if form == CONLLU:
        return clause.conllu(number) if clause else _unread(record[0], number, record[-1])
    data = clause.data() if clause else {"bundle": None, "words": []}
    return json.dumps(dict(zip(fields, record, strict=True)) | data, ensure_ascii=False) + "\n"


def _unread(text: str, number: object, cause: str) -> str:
    """It keeps its place, with what stands between its spaces as words."""
    text = printable(text).strip() or "_"
    words = [Token(at[0], *at.span(), "", "", "", "", "") for at in re.finditer(r"\S+", text)]
    return conllu(text, words, number, cause)


def write_clauses(
    arguments: Namespace,
    form: str,
    fields: Sequence[str],
    answers: Sequence[tuple[Sequence[str], Clause]],
) -> int:
    """The answers to one query, each with its record but for the status."""
    found = [([*record, GUESS if at.guess else OK], at) for record, at in answers]
    lines = (described(form, fields, *answer, at) for at, answer in enumerate(found, 1))
    with opened(arguments.output) as stream:
        stream.write("".join(lines).encode())
    if guessed := sum(clause.guess for _, clause in found):
        note(f"{guessed} guess(es): an unlisted verb or frame, or a learned form")
    return 0
