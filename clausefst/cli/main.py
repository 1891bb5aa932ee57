"""Picks the command, and turns errors into messages and exit statuses."""

import argparse
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path

from clausefst import ENGINE
from clausefst.cli.arguments import checked
from clausefst.cli.output import note
from clausefst.cli.overview import COMMANDS, STATUSES, description, overview
from clausefst.cli.process import Stopped, discard, prepare_streams, stop_on_signals, waiting_line
from clausefst.errors import BundleError, ClausefstError, GrammarError, InputError, NoAnswer
from clausefst.loading import cache
from clausefst.loading.compiled_file import damaged, is_compiled_file, needs_sources
from clausefst.loading.languages import languages
from clausefst.loading.libraries import explaining_missing_libraries
from clausefst.paths import short_path

_NEED_SOURCES = ("fetch", "explain", "audit", "draw", "sample", "compile", "export", "test")
_COMPILING = "compiling the grammar, just this once"
_SIGNALLED = 128  # plus the signal's number, as shells have it


def console() -> int:
    """As a process of its own. Our caches hold millions of objects and hardly any garbage."""
    gc.set_threshold(5_000_000)
    # Our matrices are small, and BLAS's idle threads would spin for as long as we work.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    prepare_streams()
    if sys.stderr.isatty():
        cache.while_building = partial(waiting_line, sys.stderr, _COMPILING)
    try:
        stop_on_signals()
        status = main()
        with suppress(OSError):  # reported already, unless another error came first
            sys.stdout.flush()
    except KeyboardInterrupt as stop:
        status = _SIGNALLED + (stop.args[0] if isinstance(stop, Stopped) else signal.SIGINT)
    discard(sys.stdout)  # or else Python would wait for it, or fail at it, once more
    gc.freeze()  # or else Python would sweep them all just before it exits
    return status


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    status = 0
    try:
        try:
            status = _run(list(sys.argv[1:] if argv is None else argv))
        except SystemExit as stop:  # argparse has shown the help, or a mistake
            status = int(stop.code or 0)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader has all that it wants
        return status
    except GrammarError as error:
        _show_mistakes(error)
        return 2
    except ClausefstError as error:
        note(str(error))
        return 1 if isinstance(error, NoAnswer) and not isinstance(error, BundleError) else 2
    except OSError as error:
        note(f"{error.filename or 'cannot write'}: {error.strerror}")
        return 2
    return status


@explaining_missing_libraries()
def _run(argv: list[str]) -> int:
    if not argv or argv[0] not in COMMANDS:
        _overview().parse_args(argv[:1])
    command = import_module(f"clausefst.cli.commands.{argv[0]}")  # the others are not imported
    parser = _parser(f"clausefst {argv[0]}", description(argv[0]))
    command.configure(parser)
    arguments = checked(parser.parse_intermixed_args(argv[1:]))
    files = _compiled_files(arguments)
    if files and argv[0] in _NEED_SOURCES:
        raise needs_sources(files[0], f"`{argv[0]}`")
    try:
        return int(command.run(arguments))
    except BrokenPipeError as error:
        if error.filename and Path(error.filename) == getattr(arguments, "errors", None):
            raise InputError(f"cannot write {error.filename}: {error.strerror}") from None
        raise
    except (ClausefstError, OSError, ImportError):
        raise
    except Exception as error:
        if files:  # see loading/guard.py
            raise damaged(" or ".join(files), error) from error
        raise


def _compiled_files(arguments: argparse.Namespace) -> list[str]:
    names = [getattr(arguments, at, None) for at in ("language", "first", "second")]
    names += getattr(arguments, "languages", ())
    return [at for at in names if at and is_compiled_file(at) and at not in languages()]


def _show_mistakes(error: GrammarError) -> None:
    problems = (
        each._replace(where=each.where._replace(path=short_path(each.where.path)))
        for each in error.problems
    )
    if sys.stderr.isatty():
        from clausefst.cli.terminal import show_error

        show_error(GrammarError(*problems))
    else:
        note(str(GrammarError(*problems)))


def _overview() -> argparse.ArgumentParser:
    from importlib.metadata import version

    parser = _parser("clausefst", overview())
    parser.usage = "clausefst [--version] COMMAND ..."
    parser.add_argument("--version", action="version", version=f"{version('clausefst')} ({ENGINE})")
    parser.add_argument("command", metavar="COMMAND", choices=COMMANDS, help=argparse.SUPPRESS)
    return parser


def _parser(name: str, text: str) -> argparse.ArgumentParser:
    layout = argparse.RawDescriptionHelpFormatter
    return argparse.ArgumentParser(name, description=text, epilog=STATUSES, formatter_class=layout)
