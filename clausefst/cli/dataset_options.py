"""Options that the commands for data sets share."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from clausefst.cli import options
from clausefst.cli.output import RESULT_FORMATS


def sizes(text: str) -> list[int]:
    try:
        return [int(size) for size in text.replace("/", ",").split(",")]
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not whole numbers with commas between") from None


def _folder(text: str) -> Path:
    if text in ("", "-") or Path(text).is_file():
        raise ArgumentTypeError(f"{text!r} is no folder, and several files are written")
    return Path(text)


def add_destination(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", metavar="N", type=int, default=0, help="default: 0")
    parser.add_argument(
        "-o", "--output", metavar="DIR", type=_folder, required=True, help="the folder to write to"
    )


def add_scoring(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--official", action="store_true", help="count exactly as the shared task's script does"
    )
    options.add_output(parser, RESULT_FORMATS)
