"""All that the analysis kernel needs of a grammar."""

from collections.abc import Sequence
from typing import NamedTuple

from clausefst.compiler.compiled import Compiled, Surface
from clausefst.runtime.bulk.automaton import Automaton, automaton
from clausefst.runtime.bulk.bundles import Bundles, lay_out_bundles
from clausefst.runtime.bulk.lexicon import Lexicon, lay_out_lexicon
from clausefst.runtime.spellings import SpellingIndex
from clausefst.runtime.verbs import Verb

_MOST_CASES = 62


class Arrays(NamedTuple):
    automaton: Automaton
    lexicon: Lexicon
    bundles: Bundles


def lay_out(
    compiled: Compiled, surface: Surface, index: SpellingIndex, verbs: Sequence[Verb]
) -> Arrays | None:
    """None for a grammar with more cases than a word has bits, or with learned forms to mark."""
    if len(compiled.inventory.cases) > _MOST_CASES or any(verb.guessed for verb in verbs):
        return None
    lexicon, jumps = lay_out_lexicon(compiled, index, verbs)
    return Arrays(
        automaton(surface.machine, surface.suffixes, jumps), lexicon, lay_out_bundles(compiled)
    )
