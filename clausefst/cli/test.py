"""`clausefst test`"""

from argparse import ArgumentParser, Namespace

from clausefst.errors import InputError
from clausefst.workbench.testing import run_tests, with_variants


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("languages", metavar="LANG", nargs="+", help="shipped names or paths")


def run(arguments: Namespace) -> int:
    passed = failed = 0
    for language in arguments.languages:
        outcomes = [at for _, grammar in with_variants(language) for at in run_tests(grammar)]
        if not outcomes:
            raise InputError(f"{language} has no tests; add some under `tests`")
        for outcome in outcomes:
            if outcome.problems:
                print(outcome)
            passed, failed = passed + (not outcome.problems), failed + bool(outcome.problems)
    print(f"{passed} passed, {failed} failed")
    return int(failed > 0)
