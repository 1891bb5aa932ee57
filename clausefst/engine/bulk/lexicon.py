"""The spelling index and the verbs' frames and facts, as arrays."""

import marshal
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from clausefst.engine.bulk.kernels import Array, kernel
from clausefst.engine.bulk.texts import Texts, offsets_of, sieve, text_table, texts
from clausefst.lexicon.spellings import Jump, SpellingIndex, grouped
from clausefst.lexicon.verbs import Profile, Verb
from clausefst.memo import Memo
from clausefst.model.compiled import Compiled
from clausefst.model.inventory import Frame

# A spelling's listings come in groups that share a jump and a tail.
JUMP, TAIL_NUMBER, GROUP_END, LAST, VERB, ONLY_ACCEPTED = range(6)


class Lexicon(NamedTuple):
    spellings: Array  # a text table of their first listings
    sieve: Array
    listings: Array
    longest: int
    most_spaces: int
    tails: Texts
    lemmas: Texts
    use_offsets: Array  # a verb's last use is for the frames that it does not list
    use_frames: Array  # a bit for each case
    use_costs: Array  # with the verb's own
    use_profiles: Array
    profiles: Array


def lay_out_lexicon(
    compiled: Compiled, index: SpellingIndex, verbs: Sequence[Verb]
) -> tuple[Lexicon, list[Jump]]:
    """Also the jumps, in the order of their numbers."""
    tails, firsts = {"": 0}, {}
    listings: list[tuple[int, ...]] = []
    jumps: Memo[frozenset[int], int] = Memo(lambda _: len(jumps), 1 << 30)
    for shard in index.shards.values():
        for spelling, found in marshal.loads(shard).items():
            firsts[spelling] = len(listings)
            groups = grouped((jump, tail, (verb, only)) for jump, verb, only, tail in found)
            for count, (numbers, tail, members) in enumerate(groups, 1):
                end = len(listings) + len(members)
                shared = (
                    jumps[numbers],
                    tails.setdefault(tail, len(tails)),
                    end,
                    count == len(groups),
                )
                listings += [shared + member for member in members]
    spellings = text_table(firsts, list(firsts.values()))
    cases = compiled.inventory.cases
    profiles: dict[Profile, int] = {}

    def use(frame: Frame | None, cost: float, profile: Profile) -> tuple[int, float, int]:
        bits = -1 if frame is None else sum(1 << cases.index(case) for case in frame)
        return bits, cost, profiles.setdefault(profile, len(profiles))

    uses = [
        use(frame, verb.weight + cost, profile)
        for verb in verbs
        for frame, (cost, profile) in [
            *verb.uses.items(),
            (None, (compiled.ranking.frame_weight, verb.profile)),
        ]
    ]
    width = len(compiled.inventory.variables) - compiled.inventory.bundle_size
    lexicon = Lexicon(
        spellings,
        sieve(spellings),
        _table(listings, 6),
        max(map(len, firsts), default=0),
        index.most_spaces,
        texts(tails, wide=True),
        texts(verb.lemma for verb in verbs),
        offsets_of(len(verb.uses) + 1 for verb in verbs),
        np.array([each[0] for each in uses], np.int64),
        np.array([each[1] for each in uses], np.float64),
        np.array([each[2] for each in uses], np.int32),
        _table([list(profile) for profile in profiles], width),
    )
    return lexicon, [frozenset().union(*(index.jumps[at] for at in numbers)) for numbers in jumps]


def _table(rows: Sequence[Sequence[int]], width: int) -> Array:
    return np.array(rows, np.int32).reshape(len(rows), width)


@kernel
def find_use(lexicon: Lexicon, verb: int, frame: int) -> int:
    use = lexicon.use_offsets[verb]
    while lexicon.use_frames[use] != frame and lexicon.use_frames[use] >= 0:
        use += 1
    return int(use)
