"""What writers try that the language does not have, each with what to write instead."""

import re
from typing import NamedTuple


class Limit(NamedTuple):
    rules: str  # of syntax.lark, as a pattern
    text: str  # a pattern for the line, with ‸ where the parser stopped
    message: str
    fix: str


_CONDITIONS = "heading|(?:table|form|fact|lemmas|order|value|weights|require)_row"
_LEFT = r"^(?!.*->.*‸).*"  # of the arrow
_THEN = "`then` and its rewrites end a row or a parenthesis"
_LIMITS = (
    # The rows of a table
    ("table_row", r"‸then\b", _THEN, "write t((clitics then glue))"),
    (
        "table_row",
        r"\blike ‸|‸like\b",
        "only a `form` or a `fact` can look at the lemma's letters",
        "define a `fact` with `like`, and test that",
    ),
    ("table_row", r"\b(?:verb|head) +‸\[", "a space cannot stand before `[`", "write verb[NFIN]"),
    ("table_row", r"\bword‸\[", "a table names a word by its argument", "write N[number]"),
    (
        "table_row",
        r"->.*\w‸\[",
        "a table or a parameter has no cells",
        'write verb[...], N[...], or a fixed verb in quotes: "be"[...]',
    ),
    (
        "table_row",
        r"->.*\[[^\]]*(?:‸[|(]|\b(?:not|or) ‸|‸or\b)",
        "the brackets choose one cell, and take no condition",
        "write a row for each cell",
    ),
    (
        "table_row",
        r"->.*\b[A-Z]\w*\([\w,]*‸,",
        "an argument is passed whole, without tags",
        "write pronoun(ACC), and test X(3,SG) in that table",
    ),
    ("table_row", r"->.*‸\?", "a table has no `?`", 'write both wordings: ("a" | "")'),
    (
        "table_row",
        r"->.*‸(?:\.\.\.|[*\[^$])",
        "a table gives text, and has no patterns",
        "change letters in a `rewrite`, and write (a b then NAME)",
    ),
    (
        "table_row",
        r"->.*‸,",
        "a table's row gives one wording, or several with `|`",
        "write a space between words, or a row for each case",
    ),
    # Conditions
    (
        _CONDITIONS,
        _LEFT + r"‸&",
        "`&` orders the parts of a clause, and joins no conditions",
        "write `and`",
    ),
    (_CONDITIONS, _LEFT + r"‸[!~](?!=)", "a condition is negated with a word", "write `not`"),
    (
        f"(?!heading)(?:{_CONDITIONS})",
        _LEFT + r"‸!?=",
        "a condition has no `=`",
        "write the tag alone, as PST, or same(X, NOM, person, number)",
    ),
    (".*", r"\b[A-Z]\w* +‸\(", "a space cannot stand before an argument's tags", "write ACC(3,SG)"),
    # Forms and rewrites
    ("form_row", r"->.*‸\+", "a form joins its parts without `+`", 'write lemma "s"'),
    (
        "form_row",
        r"->.*\([^)]*‸[a-z]",
        "in a form, parentheses group only parts of the pattern",
        "give this part a `form` of its own, which may have `|` and `then`",
    ),
    (
        "rewrite_row",
        r"/.*‸[,/_]",
        "a rule has one context",
        "write a rule for each, or use `|` on either side of `_`",
    ),
    (
        "rewrite_row",
        r"-> *‸(?:none\b|[0∅]|/|$)",
        "a rule needs text on its right",
        'write "" to delete, or `reject` to forbid',
    ),
    (
        "rewrite_row|heading",
        r"^(?:\s|class .*=).*‸(?!accept)[^\W\dA-Z_]",
        "the letters of a pattern stand in quotes or brackets",
        'write "ch" or [aeiou]; a class is capitalised',
    ),
    # Headings
    (
        "heading",
        r"^(?:extend +)?(?:form|rewrite|fact|clause|phrase) *\w*‸\(",
        "only a `table` and a `let` have parameters",
        "test the tags in its rows, or define one for each use",
    ),
    (
        "heading",
        r'^(?:table|let) .*‸"',
        "a heading names its parameters, and a `let` names a condition",
        'for text, define table t(ending), and use it as t("lo")',
    ),
    (
        "heading",
        r"^(?:table|form|fact|rewrite|feature|tags|let|phrase|word class) +‸[A-Z]",
        "this name must start in lower case",
        "capitals are for tags and classes",
    ),
    (
        "heading",
        r"^class +‸[^\W\dA-Z]",
        "a class of sounds is capitalised",
        "write `class Vowel`; a part of speech is a `word class`",
    ),
    (
        "heading",
        r"^(?:subject|arguments?|head) +‸",
        "an argument needs a name in capitals",
        "write `argument DAT = ...` or `head N = ...`",
    ),
    (
        "heading",
        r"^subject .*‸,.*=",
        "a grammar has one `subject`, in one case",
        "declare the other as an `argument`, or choose the pronoun's case in a table",
    ),
    (
        "heading",
        r"^argument .*‸(?:in|as)\b",
        "only the list of `arguments` has a name and an order",
        "write `arguments A, B = ... as NAME up to 2 in any order`",
    ),
    ("heading", r"^phrase .*‸then\b", "a `phrase` has no rewrites", "put `then` on its table"),
    (
        "heading",
        r"^require \w+[^\"]*‸ *$",
        "a `require` needs the message that explains a refusal",
        'write require NAME "why"',
    ),
)


_IN_A_CELL = "a table sees only cells; declare `cells STEM internal`, and write verb[STEM]"
# By what is wanted, and what the name stands for.
_MISPLACED = {
    ("table", "form"): _IN_A_CELL,
    ("table", "rewrite"): "it is a `rewrite`; apply it with (a b then NAME)",
    ("table", "let"): "it is a condition, which stands on the left of `->`",
    ("table", "fact"): "it is a fact, which is tested on the left of `->`",
    ("table", "word class"): "a table names a word by its argument, as N or N[number]",
    ("table", "phrase"): "a phrase needs a table of its own name; others name its argument",
    ("form", "table"): "it is a `table`, and a word rule cannot see the clause",
    ("class", "tag"): "a rewrite sees no tags; use `then` in a row that tests it, or write a mark",
    ("condition", "table"): "it is a `table`; test whether it says anything with empty(...)",
    ("condition", "feature"): "it is a feature; test one of its tags",
}
_MISPLACED_WORDS = {
    ("table", "verb"): "the verb needs its cell: verb[NFIN]",
    ("table", "head"): "the verb needs its cell: head[NFIN]",
    ("table", "lemma"): _IN_A_CELL,
    ("table", "if"): "a row's condition stands on the left of `->`",
    ("table", "none"): '`none` is a whole wording, and means no clause; nothing is ""',
    ("table", "each"): "`each` stands first in a table's parentheses: phrase(each phrases)",
    ("table", "then"): f"{_THEN}: (clitics then glue, elision)",
    ("table", "empty"): "`empty(...)` is a condition, which stands on the left of `->`",
}


def misplaced(wanted: str, name: str, kinds: list[str]) -> str:
    """The fix for an undefined name that means something elsewhere, if it does."""
    fixes = (_MISPLACED.get((wanted, kind)) for kind in kinds)
    return _MISPLACED_WORDS.get((wanted, name)) or next(filter(None, fixes), "")


def limit_met(rule: str, before: str, rest: str) -> Limit | None:
    """Strings and comments are no part of what is matched."""
    line = re.sub(r'("(?:[^"\\‸]|\\.)*")|#.*', lambda at: '""' * bool(at[1]), f"{before}‸{rest}")
    limits = (Limit(*each) for each in _LIMITS)
    return next(
        (at for at in limits if re.fullmatch(at.rules, rule) and re.search(at.text, line)), None
    )
