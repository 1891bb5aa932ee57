"""`clausefst diff`"""

import os
import sys
from argparse import ArgumentParser, Namespace
from itertools import chain, islice

from clausefst.cli.options import add_selection, add_sentence_sample, selected_lemmas
from clausefst.cli.output import note, write_records
from clausefst.errors import InputError, NoAnswer
from clausefst.grammar import Grammar, load
from clausefst.readers import skips
from clausefst.workbench.diff import MAX_CHANGES, Diff, DiffSummary
from clausefst.workbench.sampling import SAMPLE

_FIELDS = ("lemma", "features_a", "clause_a", "features_b", "clause_b", "cause")
_GROUPS_SHOWN = 30


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("first", metavar="A", help="LANG, or LANG:VARIANT")
    parser.add_argument("second", metavar="B", help="the same")
    add_selection(parser, "each verb's own")
    parser.add_argument("--where", metavar="TAGS", default="", help="only bundles with these tags")
    parser.add_argument(
        "--words", metavar="FILE", action="append", default=[], help="a UniMorph table for both"
    )
    parser.add_argument("--frames", metavar="FILE", help="a file of frames and facts for both")
    add_sentence_sample(parser, SAMPLE)
    parser.add_argument("--rows", action="store_true", help="write each differing row, as TSV")
    parser.add_argument("--all", action="store_true", help="compare to the end; list every cause")


def run(arguments: Namespace) -> int:
    first, second = (_load(name, arguments) for name in (arguments.first, arguments.second))
    if skipped := dict.fromkeys(first.skipped + second.skipped):
        note(skips.summary(skipped))
    selection = selected_lemmas(arguments), arguments.frame, arguments.where
    diff = Diff(first, second, *selection, arguments.sample, arguments.seed)
    try:
        return _write_rows(diff) if arguments.rows else _summarize(diff, arguments.all)
    except NoAnswer as failure:  # such as a lemma that is no verb; 1 would mean a difference
        raise InputError(str(failure)) from None


def _summarize(diff: Diff, everything: bool) -> int:
    summary = diff.summary(None if everything else MAX_CHANGES)
    _report(summary, len(summary.groups) if everything else _GROUPS_SHOWN)
    return int(bool(summary.groups))


def _write_rows(diff: Diff) -> int:
    records = (
        (lemma, features[0], clauses[0], features[1], clauses[1], cause)
        for (lemma, features, clauses), cause in diff.rows()
    )
    opening = list(islice(records, 1))
    write_records(sys.stdout.buffer, "tsv", _FIELDS, chain(opening, records))
    return len(opening)


def _load(name: str, arguments: Namespace) -> Grammar:
    language, colon, variant = name.rpartition(":")
    if not colon or os.path.exists(name):  # noqa: PTH110
        language, variant = name, ""
    return load(language, variant or None, arguments.words, arguments.frames)


def _report(summary: DiffSummary, shown: int) -> None:
    for cause, rows, verbs, (lemma, features, clauses), unit in summary.groups[:shown]:
        kind = ("word" if unit == "form" else "verb") + "s" * (verbs != 1)
        print(f"{rows:,} {unit}{'s' * (rows != 1)} of {verbs:,} {kind}: {cause}")
        for name, bundle, clause in zip("AB", features, clauses, strict=True):
            if clause:
                print(f"    {name}: {lemma} {bundle}  {clause}")
    if summary.groups[shown:]:
        print(f"and {len(summary.groups) - shown} more causes; --all lists them")
    total = sum(group.rows for group in summary.groups)
    if summary.unfinished:
        frames = " ".join(summary.unfinished[:6]) + " ..." * bool(summary.unfinished[6:])
        print(f"at least {total:,} rows differ; it stopped early in the frames {frames}")
        print("name verbs or frames, or go on to the end with --all")
    else:
        print(f"{total:,} rows differ" if total > 1 else f"{total or 'no'} row differs")
