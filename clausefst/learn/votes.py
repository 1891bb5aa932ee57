"""Rules voted for by the examples that end as a word does."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from operator import itemgetter

from clausefst.learn.rules import EditRule

Shares = dict[str, float]  # forms with their shares of a vote

_LONGEST_ENDING = 7
_RULES_KEPT, _RULES_COUNTED = 24, 6


def best(shares: Shares, limit: int) -> list[tuple[str, float]]:
    return sorted(shares.items(), key=itemgetter(1), reverse=True)[:limit]


def normalized(shares: Shares, doubt: float) -> Shares:
    """Shares that sum to less than one: `doubt` is the weight of a vote for none of them."""
    total = sum(shares.values()) + doubt
    return {form: share / total for form, share in shares.items()}


def _endings(word: str) -> list[str]:
    """Longest first, down to the empty one."""
    tail = f"^{word}"[-_LONGEST_ENDING:]
    return [tail[at:] for at in range(len(tail) + 1)]


class Votes:
    def __init__(self, examples: Iterable[tuple[str, EditRule]]) -> None:
        rules: defaultdict[str, list[EditRule]] = defaultdict(list)
        for word, rule in examples:
            for ending in _endings(word):
                rules[ending].append(rule)
        self._counts = {
            ending: Counter(found).most_common(_RULES_KEPT) if found[1:] else [(found[0], 1)]
            for ending, found in rules.items()
        }

    def forms(self, word: str) -> Shares:
        """Longer endings vote first, and leave more to shorter ones the less they agree."""
        shares: Shares = {}
        left = 1.0
        for counts in filter(None, map(self._counts.get, _endings(word))):
            fitting = []
            total = 0.0
            for rule, count in counts:
                if form := rule.apply(word):
                    weight = 0.5 if count == 1 and rule.changes else count
                    fitting.append((form, weight))
                    total += weight
                    if len(fitting) == _RULES_COUNTED:
                        break
            unit = left / (total + 0.7 * len(fitting) + 0.3)
            for form, weight in fitting:
                shares[form] = shares.get(form, 0) + unit * weight
            left -= unit * total
            if left < 0.02:
                break
        return shares
