"""Options that several commands share."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from clausefst.cli.arguments import written_files
from clausefst.cli.output import FORMATS, can_draw_on, note, refuse_overwriting
from clausefst.errors import InputError
from clausefst.grammar import Grammar, load
from clausefst.lexicon.words import Word
from clausefst.readers.rows import read_lemmas
from clausefst.readers.skips import summary

_NAMED = 20


def add_grammar(parser: ArgumentParser, or_model: bool = False, optional: bool = False) -> None:
    path = "the path of a grammar or a learned model" if or_model else "a grammar's path"
    parser.add_argument(
        "language",
        metavar="LANG",
        nargs="?" if optional else None,
        help=f"a shipped language, or {path}",
    )
    add_grammar_options(parser)


def add_grammar_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--variant", metavar="NAME", action="append", default=[], help="a variant; repeatable"
    )
    parser.add_argument(
        "--words",
        metavar="FILE",
        action="append",
        default=[],
        help="a table that overrides the rules and adds lemmas; `unimorph` is the fetched one; "
        "a learned model also guesses what no rule gives",
    )
    parser.add_argument("--frames", metavar="FILE", help="a file of words with frames and facts")


def add_lemmas(parser: ArgumentParser) -> None:
    parser.add_argument("lemma", metavar="LEMMA", nargs="*", help="default: every verb")
    parser.add_argument("--lemmas", metavar="FILE", help="a file with a lemma on each line")


def add_selection(parser: ArgumentParser, default_frames: str) -> None:
    add_lemmas(parser)
    parser.add_argument(
        "--frame",
        metavar="ACC,DAT",
        action="append",
        help=f"the cases besides the subject, or none; repeatable (default: {default_frames})",
    )


def selected_lemmas(arguments: Namespace) -> list[str] | None:
    if not arguments.lemmas:
        return arguments.lemma or None
    listed = list(read_lemmas(arguments.lemmas))
    if not listed:
        raise InputError(f"{arguments.lemmas} lists no lemmas")
    return [*arguments.lemma, *listed]


def add_output(
    parser: ArgumentParser,
    formats: tuple[str, ...] = FORMATS,
    default: str = "table in a terminal, else tsv",
) -> None:
    parser.add_argument("--format", choices=formats, help=f"default: {default}")
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, help="write to this file")
    parser.set_defaults(formats=formats)


def add_queries(parser: ArgumentParser, columns: str, formats: tuple[str, ...] = FORMATS) -> None:
    parser.add_argument("--all", action="store_true", help="every answer, not only the best")
    parser.add_argument(
        "-i", "--input", metavar="FILE", help=f"answer rows of {columns}; - is standard input"
    )
    parser.add_argument("--columns", metavar="N,N", help="the input's columns, counted from 1")
    parser.add_argument(
        "--errors", metavar="FILE", type=Path, help="list every failed or guessed row here"
    )
    add_output(parser, formats)


def add_guessing(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--guess",
        action=BooleanOptionalAction,
        default=False,
        help="where nothing known fits, try unlisted frames and verbs",
    )


def add_sentence_sample(parser: ArgumentParser, size: int) -> None:
    parser.add_argument(
        "--sample",
        metavar="N",
        type=_count,
        default=size,
        help=f"how many sentences with phrases to draw (default: {size})",
    )
    parser.add_argument("--seed", metavar="N", type=int, default=0, help="for those (default: 0)")


def _count(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"{text!r} is no count")
    return int(text)


def load_grammar(arguments: Namespace) -> Grammar:
    variants = ",".join(arguments.variant) or None
    with _spinner() if can_draw_on(sys.stderr) else nullcontext():
        grammar = load(arguments.language, variants, arguments.words, arguments.frames)
    if not grammar.is_from_file:
        read = [*grammar.compiled.sources, *grammar.compiled.tables]
        refuse_overwriting(written_files(arguments), map(Path, read))
    if skipped := grammar.skipped:
        note(summary(skipped))
    return grammar


def note_guesses(grammar: Grammar, lemmas: list[str] | None) -> None:
    """For the commands that write all of their verbs' forms or clauses."""
    verbs = lemmas or (grammar.lemmas() if grammar.learns else ())
    note_guessed_words(grammar, list(map(grammar.word, dict.fromkeys(verbs))))


def note_guessed_words(grammar: Grammar, words: Sequence[Word]) -> None:
    if unlisted := [word.lemma for word in words if not grammar.is_known(word)]:
        note(f"the forms of {len(unlisted)} unlisted lemma(s) are guesses: {abridged(unlisted)}")
    if grammar.learns and any(guessed := [len(word.guessed) for word in words]):
        note(f"{sum(guessed)} form(s) of {sum(map(bool, guessed))} verb(s) are learned guesses")


def marks_guesses(grammar: Grammar, lemmas: list[str] | None, form: str) -> bool:
    """Whether rows get a `status`: some may be guesses, and the format names its fields."""
    return form != "tsv" and bool(grammar.learns or _unlisted(grammar, lemmas))


def abridged(lemmas: Sequence[str]) -> str:
    more = f" and {len(lemmas) - _NAMED} more" if len(lemmas) > _NAMED else ""
    return ", ".join(lemmas[:_NAMED]) + more


def _unlisted(grammar: Grammar, lemmas: list[str] | None) -> list[str]:
    return [lemma for lemma in dict.fromkeys(lemmas or ()) if not grammar.is_listed(lemma)]


def _spinner() -> AbstractContextManager[object]:
    from rich.console import Console

    return Console(stderr=True).status("loading the grammar")
