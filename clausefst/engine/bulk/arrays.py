"""All that the analysis kernel needs of a grammar."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

from clausefst.engine.bulk.automaton import Automaton, automaton
from clausefst.engine.bulk.bundles import Bundles, label_for, lay_out_bundles
from clausefst.engine.bulk.lexicon import Lexicon, lay_out_lexicon
from clausefst.lexicon.spellings import SpellingIndex
from clausefst.lexicon.verbs import Verb
from clausefst.model.compiled import Compiled, Surface

_MOST_CASES, _MOST_VALUES = 62, 10_000


class Arrays(NamedTuple):
    automaton: Automaton
    lexicon: Lexicon
    bundles: Bundles


def lay_out(
    compiled: Compiled, surface: Surface, index: SpellingIndex, verbs: Sequence[Verb]
) -> Arrays | None:
    """None for a grammar too wide for the kernel's numbers, or with learned forms to mark."""
    variables = compiled.inventory.variables
    widest = max(len(variables), *(len(each.values) for each in variables))
    too_wide = len(compiled.inventory.cases) > _MOST_CASES or widest > _MOST_VALUES
    if too_wide or any(verb.guessed for verb in verbs):
        return None
    lexicon, jumps = lay_out_lexicon(compiled, index, verbs)
    labels = [label_for(token, compiled.inventory) for token in compiled.tokens]
    machine = surface.machine._replace(
        outputs=array("i", map(labels.__getitem__, surface.machine.outputs))
    )
    return Arrays(automaton(machine, surface.suffixes, jumps), lexicon, lay_out_bundles(compiled))
