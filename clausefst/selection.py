"""The verbs that a tool works on."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from clausefst.errors import NoAnswer
from clausefst.grammar import Grammar
from clausefst.lexicon.words import Word
from clausefst.model.slots import VERB


def known_verbs(grammar: Grammar) -> list[Word]:
    """Those of the tests, which tend to be plain ones, and then the listed ones."""
    vocabulary, verbs = grammar.vocabulary, {}
    for example in grammar.compiled.examples:
        if example.kind in ("clause", "form") and example.word_class == VERB:
            with suppress(NoAnswer):
                verb = vocabulary.word(example.subject)
                verbs[verb.lemma] = verb
    for verb in vocabulary.lexicon:
        verbs.setdefault(verb.lemma, verb)
    return list(verbs.values())


def why_no_verbs(grammars: Sequence[Grammar], named: Iterable[object] | None) -> str:
    """Nothing if some verbs are named, or if one of the grammars lists any."""
    if named is not None or any(grammar.vocabulary.lexicon for grammar in grammars):
        return ""
    lack = "neither grammar lists a verb" if grammars[1:] else "the grammar lists no verbs"
    return f"{lack}, and none is named; add some under `lexicon`, or give a table with --words"
