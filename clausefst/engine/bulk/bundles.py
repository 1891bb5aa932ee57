"""What the labels of a path mean, and how its bundle is printed, as arrays."""

from typing import NamedTuple

import numpy as np

from clausefst.engine.bulk.costs import Costs, lay_out_costs
from clausefst.engine.bulk.kernels import Array, kernel
from clausefst.engine.bulk.texts import Texts, offsets_of, texts
from clausefst.model.compiled import Act, Compiled, Token
from clausefst.model.inventory import Inventory

# A label is a place among the values, shifted by PLACE, and an amount to add there. The variables
# come first. A fact that was tested gets its value plus one in a place of its own, from TESTED on.
PLACE, AMOUNT = 16, 0xFFFF
ORDER, ACCEPTED, TESTED = range(3)  # counted from the end of the variables


class Bundles(NamedTuple):
    size: int
    case_bits: Array  # by variable and value
    places: Array  # those of the list, if it must be sorted
    first_text: Array  # by variable; the literals of `order` count as one more variable
    texts: Texts
    orders: Array  # rows of variables; a literal is its negated number; 0 is the first variable
    order_sizes: Array
    costs: Costs


def lay_out_bundles(compiled: Compiled) -> Bundles:
    inventory = compiled.inventory
    variables, size = inventory.variables, inventory.bundle_size
    case_bits = np.zeros((size, max(len(each.values) for each in variables[:size])), np.int64)
    for rank, variable in enumerate(inventory.arguments.values()):
        case_bits[variable, 1:] = 1 << rank
    for place in inventory.places:
        ranks = np.arange(len(inventory.arguments), len(inventory.cases))
        case_bits[place, 1 : len(ranks) + 1] = 1 << ranks

    printed = [[each.printed(at) for at in range(len(each.values))] for each in variables[:size]]
    literals = sorted(
        {at for order in inventory.orders for at in order.items if isinstance(at, str)}
    )
    orders = np.zeros(
        (len(inventory.orders), max(len(at.items) for at in inventory.orders)), np.int32
    )
    for row, order in zip(orders, inventory.orders, strict=True):
        row[: len(order.items)] = [
            ~literals.index(at) if isinstance(at, str) else at for at in order.items
        ]

    return Bundles(
        size,
        case_bits,
        np.array(inventory.places if inventory.sorted_list else (), np.int32),
        offsets_of(map(len, printed)),
        texts([*(text for each in printed for text in each), *literals]),
        orders,
        np.array([len(order.items) for order in inventory.orders], np.int32),
        lay_out_costs(inventory, compiled.ranking.weights),
    )


def label_for(token: Token, inventory: Inventory) -> int:
    value, more = token.mask.bit_length() - 1, len(inventory.variables)
    if token.act is Act.ORDER:
        return more + ORDER << PLACE | token.number
    if token.act is not Act.VALUE:
        return more + ACCEPTED << PLACE | 1 if token.act is Act.ACCEPT else 0
    if token.number < inventory.bundle_size:
        return token.number << PLACE | value
    return more + TESTED + token.number - inventory.bundle_size << PLACE | value + 1


@kernel
def frame_bits(bundles: Bundles, values: Array) -> int:
    """A bit for each case, or -1 if one stands twice or out of order."""
    frame = 0
    for variable in range(bundles.size):
        case = bundles.case_bits[variable, values[variable]]
        if frame & case:
            return -1
        frame |= case
    for at in range(1, len(bundles.places)):
        if 0 < values[bundles.places[at]] < values[bundles.places[at - 1]]:
            return -1
    return frame
