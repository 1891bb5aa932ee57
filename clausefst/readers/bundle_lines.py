"""Reads lemmas and bundles from JSONL, such as `--structure` writes."""

import json
import sys
from collections.abc import Iterator

from clausefst.errors import BundleError, InputError
from clausefst.model.bundle_data import bundle_of
from clausefst.readers.files import Lines, Source, format_suffix, source_name, stream_lines


def is_json_lines(source: Source) -> bool:
    if str(source) != "-":
        return format_suffix(source) == ".jsonl"
    peek = getattr(getattr(sys.stdin, "buffer", None), "peek", None)
    return bool(peek and peek(1).removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{"))


def bundle_rows(source: Source) -> Iterator[Lines]:
    """As lines of a lemma, a tab and a bundle."""
    name = source_name(source)
    for first, lines in stream_lines(source):
        yield first, [_row(line, f"{name}:{at}") for at, line in enumerate(lines, first)]


def _row(line: str, where: str) -> str:
    """A record is a bundle with its lemma, or has one as `bundle`, or `lemma` and `features`."""
    if not line.strip():
        return ""
    try:
        record = json.loads(line)
        if not isinstance(record, dict):
            raise BundleError("expected an object")
        if (record := record.get("bundle", record)) is None:
            return "NA\tNA"  # a row that had no answer has none here either
        bundle, lemma = record.get("features", record), record.get("lemma")
        if not isinstance(lemma, str):
            raise BundleError("the record has no lemma")
        cells = lemma, bundle if isinstance(bundle, str) else bundle_of(bundle)
    except (ValueError, RecursionError, AttributeError, BundleError) as error:
        is_malformed = isinstance(error, json.JSONDecodeError)
        problem = "each line must be one whole JSON object" if is_malformed else error
        raise InputError(f"{where}: cannot read a bundle here: {problem}") from None
    return "\t".join([" ".join(cell.split()) for cell in cells])
