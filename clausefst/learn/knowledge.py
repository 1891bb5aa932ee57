"""All that is learned from a table, and all that a model file holds."""

from typing import NamedTuple

from clausefst.learn.examples import WordExample
from clausefst.learn.letters import LetterWeights
from clausefst.learn.sounds import Alternations

# Statistics that level off are taken from a sample of this many rows.
SAMPLE_SIZE = 10_000

# By purpose (rank, confidence), by how well the cell is attested, by the name of the evidence.
EvidenceWeights = dict[str, dict[str, dict[str, float]]]
PURPOSES = ("rank", "confidence")
UNSEEN, RARE, COMMON = GROUPS = ("unseen cell", "rare cell", "common cell")


class Knowledge(NamedTuple):
    examples: list[WordExample]
    endings: frozenset[str]
    vowels: frozenset[str]
    alternations: Alternations
    tag_weights: dict[str, float]
    letters: LetterWeights
    evidence_weights: EvidenceWeights
