"""`clausefst audit`"""

from argparse import ArgumentParser, Namespace
from collections import Counter

from clausefst.cli.options import add_grammar, add_sentence_sample, load_grammar
from clausefst.errors import InputError
from clausefst.grammar import Grammar, load
from clausefst.selection import known_verbs, why_no_verbs
from clausefst.workbench.sampling import SAMPLE

_AMBIGUITIES_SHOWN = 3  # for each feature
_GROUPS_SHOWN = 15


def configure(parser: ArgumentParser) -> None:
    add_grammar(parser)
    parser.add_argument(
        "--with",
        dest="others",
        metavar="LANG",
        action="append",
        default=[],
        help="audit this grammar too; a row in a shared file need apply in only one",
    )
    parser.add_argument(
        "--gold", metavar="FILE", help="instead, compare with an MRL file or a MightyMorph table"
    )
    parser.add_argument("--faults", action="store_true", help="leave out what is no fault; quicker")
    add_sentence_sample(parser, SAMPLE)
    parser.add_argument("--all", action="store_true", help="shorten no list")


def run(arguments: Namespace) -> int:
    if arguments.gold and (arguments.others or arguments.faults):
        raise InputError("--with and --faults do not apply to --gold; run the two audits apart")
    grammar = load_grammar(arguments)
    return _against_gold(grammar, arguments) if arguments.gold else _whole(grammar, arguments)


def _whole(grammar: Grammar, arguments: Namespace) -> int:
    from clausefst.workbench.audit import audit
    from clausefst.workbench.testing import with_variants

    if lack := why_no_verbs([grammar], known_verbs(grammar) or None):
        raise InputError(f"there is no verb to audit: {lack}")
    grammars = [grammar]
    for variant in () if arguments.variant else grammar.variants:
        grammars.append(load(arguments.language, variant, arguments.words, arguments.frames))
    grammars += [other for name in arguments.others for _, other in with_variants(name)]
    findings = audit(grammars, not arguments.faults, arguments.sample, arguments.seed)
    shown: Counter[str] = Counter()
    for finding in findings:
        if finding.feature and not arguments.all:
            shown[finding.feature] += 1
            if shown[finding.feature] > _AMBIGUITIES_SHOWN:
                continue
        if finding.check.is_fault or not arguments.faults:
            print(finding)
    if hidden := sum(max(count - _AMBIGUITIES_SHOWN, 0) for count in shown.values()):
        print(f"and {hidden} more kinds of ambiguity; --all lists them")
    faults = sum(finding.check.is_fault for finding in findings)
    print(f"{faults or 'no'} fault{'s' * (faults != 1)}")
    return int(faults > 0)


def _against_gold(grammar: Grammar, arguments: Namespace) -> int:
    from clausefst.workbench.gold import compare_gold

    report = compare_gold(grammar, arguments.gold)
    for heading, groups in (("by rule", report.by_rule), ("by feature", report.by_feature)):
        if groups:
            print(f"{heading}:")
        for group in groups if arguments.all else groups[:_GROUPS_SHOWN]:
            print(group)
        if groups[_GROUPS_SHOWN:] and not arguments.all:
            print(f"  and {len(groups) - _GROUPS_SHOWN} more; --all lists them")
    print(f"{report.mismatches} of {report.rows} rows differ")
    return int(report.mismatches > 0)
