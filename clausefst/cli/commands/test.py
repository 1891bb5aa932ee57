"""`clausefst test`"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from clausefst.errors import InputError
from clausefst.grammar import Grammar
from clausefst.loading.languages import locate
from clausefst.workbench.coverage import Coverage
from clausefst.workbench.testing import Outcome, run_tests, tally, with_variants


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("languages", metavar="LANG", nargs="+", help="shipped names or paths")
    parser.add_argument("--watch", action="store_true", help="run again whenever a file is saved")
    parser.add_argument(
        "--coverage", action="store_true", help="list the rows that no test uses, with a test each"
    )
    parser.add_argument(
        "--min-coverage", metavar="N", type=_percent, help="fail if tests use under N%% of the rows"
    )


def run(arguments: Namespace) -> int:
    if arguments.watch:
        return _watch(arguments)
    families = {name: [at for _, at in with_variants(name)] for name in arguments.languages}
    outcomes: list[Outcome] = []
    for language, grammars in families.items():
        own = [outcome for grammar in grammars for outcome in run_tests(grammar)]
        if not own:
            raise InputError(f"{language} has no tests; add some under `tests`")
        for outcome in own:
            if outcome.problems:
                print(outcome)
        outcomes += own
    covered = True
    if arguments.coverage or arguments.min_coverage is not None:
        covered = _report_coverage(families, arguments.coverage, arguments.min_coverage or 0)
    print(tally(outcomes))
    return int(not covered or any(outcome.problems for outcome in outcomes))


def _watch(arguments: Namespace) -> int:
    from clausefst.workbench.testing.watch import Watcher

    if arguments.coverage or arguments.min_coverage is not None:
        raise InputError("--watch reports no coverage; run the two apart")
    Watcher(list(map(locate, arguments.languages))).run()
    return 0


def _report_coverage(families: dict[str, list[Grammar]], listing: bool, least: float) -> bool:
    coverage = Coverage(grammar for grammars in families.values() for grammar in grammars)
    for untested in coverage.untested() if listing else ():
        print(untested)
    enough = True
    for language, grammars in families.items():
        used, rows = coverage.share(grammars)
        short = 100 * used < least * rows
        percent = 1000 * used // rows / 10 if rows else 100.0  # never rounded up to the minimum
        verdict = f", under the minimum of {least:g}%" if short else ""
        print(f"{language}: tests use {used} of {rows} rows ({percent}%){verdict}")
        enough &= not short
    return enough


def _percent(text: str) -> float:
    try:
        if 0 <= (number := float(text.removesuffix("%"))) <= 100:
            return number
    except ValueError:
        pass
    raise ArgumentTypeError(f"{text!r} is no percentage from 0 to 100")
