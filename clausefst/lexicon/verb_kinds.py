"""The kinds of verb that the clause machine tells apart. A set of them has a bit for each."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from clausefst.lexicon.valency import FactValues
from clausefst.model.bundles import BundleReader
from clausefst.model.inventory import Frame
from clausefst.model.tokens import Act, Token

EVERY_KIND = -1


class VerbKind(NamedTuple):
    """All that the clause machine sees of a verb in use."""

    frame: Frame
    fact_values: FactValues


def kinds_by_label(
    tokens: Sequence[Token],
    bundles: BundleReader,
    kinds: Sequence[VerbKind],
    barred: Container[Act],
    where: str = "",
) -> list[int]:
    """For each label, the kinds that may take it in a bundle that fits the filter."""
    size = bundles.inventory.bundle_size
    by_frame: dict[Frame, int] = {}
    by_profile: dict[bytes, int] = {}
    for kind, (frame, fact_values) in enumerate(kinds):
        by_frame[frame] = by_frame.get(frame, 0) | 1 << kind
        by_profile[fact_values] = by_profile.get(fact_values, 0) | 1 << kind
    framed = [(bundles.masks(frame, where), some) for frame, some in by_frame.items()]

    def fitting(token: Token) -> int:
        if token.act not in (Act.TEST, Act.VALUE):
            return 0 if token.act in barred else EVERY_KIND
        if token.number < size:
            return sum(some for masks, some in framed if masks[token.number] & token.mask)
        fact = token.number - size
        return sum(
            some for fact_values, some in by_profile.items() if token.mask >> fact_values[fact] & 1
        )

    return list(map(fitting, tokens))
