"""The clause machine, the sound rules and the verbs' forms, laid out as NumPy arrays."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from clausefst.engine.bulk.automaton import Automaton, automaton
from clausefst.engine.bulk.kernels import Array
from clausefst.engine.bulk.texts import Texts, text_table, texts
from clausefst.lexicon.verbs import Verb
from clausefst.model.compiled import Act, Compiled
from clausefst.model.inventory import ABSENT, Inventory, Kind

TAG, ARGUMENT, MEMBER, IGNORED = range(4)  # the kinds of item in a bundle
WRITE, FILL, TEST, GO_ON, STOP = range(5)  # what an arc of the clause machine does
_ACTS = {
    Act.TEXT: WRITE,
    Act.SLOT: FILL,
    Act.TEST: TEST,
    Act.VALUE: TEST,
    Act.ORDER: GO_ON,
    Act.CHOICE: GO_ON,
}
_MOST_TAGS = 62


class Generation(NamedTuple):
    items: Array  # a text table, as bundles print them
    meanings: Array  # kind, variable (or case), and the tag's bit or the argument's value
    feature_tags: Array  # by variable and value: the bits of its tags, or -1
    required: int  # a bit for the subject, unless it can be absent
    places: Array
    lemmas: Array  # a text table
    verbs: Array  # by lemma
    columns: Array  # by cell
    forms: Array  # by verb and column: the number of the preferred form, or -1
    form_texts: Texts
    start: int
    offsets: Array
    arcs: Array  # label and target, with the preferred choice first
    acts: Array  # by label: what it does, and its number
    allowed: Array  # by label and value
    words: Texts  # by label
    sounds: Automaton


def lay_out_generation(
    compiled: Compiled, numbers: Mapping[str, int], verbs: Sequence[Verb]
) -> Generation | None:
    inventory, machine, tokens = compiled.inventory, compiled.clause, compiled.tokens
    widest = max(len(variable.values) for variable in inventory.variables)
    feature_tags = np.full((inventory.bundle_size, widest), -1, np.int64)
    items = _argument_items(inventory)
    for index, variable in enumerate(inventory.variables):
        if variable.kind is Kind.FEATURE:
            tags = list(dict.fromkeys(tag for value in variable.values for tag in value))
            if len(tags) > _MOST_TAGS:
                return None
            items |= {tag: (TAG, index, 1 << bit) for bit, tag in enumerate(tags)}
            feature_tags[index, : len(variable.values)] = [
                sum(1 << tags.index(tag) for tag in value) for value in variable.values
            ]
    cells = sorted({cell for verb in verbs for cell in verb.forms})
    columns = np.full(len(compiled.words.cells), len(cells), np.int32)
    columns[cells] = range(len(cells))
    forms = np.full((len(verbs), len(cells) + 1), -1, np.int32)
    preferred: list[str] = []
    for row, verb in zip(forms, verbs, strict=True):
        row[columns[list(verb.forms)]] = range(len(preferred), len(preferred) + len(verb.forms))
        preferred += [doublets[0] for doublets in verb.forms.values()]

    acts = np.array([(_ACTS.get(token.act, STOP), token.number) for token in tokens], np.int32)
    offsets, labels = np.array(machine.offsets, np.int64), np.array(machine.inputs)
    sources = np.repeat(np.arange(machine.size), np.diff(offsets))
    order = np.lexsort((acts[labels, 1], acts[labels, 0], sources))
    subject = inventory.subject
    return Generation(
        text_table(items),
        np.array(list(items.values()), np.int64),
        feature_tags,
        1 << subject if subject is not None and inventory.variables[subject].values[ABSENT] else 0,
        np.array(inventory.places, np.int32),
        text_table(numbers),
        np.array(list(numbers.values()), np.int32),
        columns,
        forms,
        texts(preferred, wide=True),
        machine.start,
        offsets,
        np.stack([labels, machine.targets], axis=1).astype(np.int32)[order],
        acts,
        np.array([[token.mask >> at & 1 for at in range(widest)] for token in tokens], np.bool_),
        texts([token.text for token in tokens], wide=True),
        automaton(compiled.written.machine),
    )


def _argument_items(inventory: Inventory) -> dict[str, tuple[int, int, int]]:
    literals = (at for order in inventory.orders for at in order.items if isinstance(at, str))
    items = dict.fromkeys(["", *(literal[1:] for literal in literals)], (IGNORED, 0, 0))
    for place in inventory.places[:1]:
        cases, members = inventory.variables[place : place + 2]
        for case in range(1, len(cases.values)):
            for value in range(1, len(members.values)):
                items[(cases.printed(case) + members.printed(value))[1:]] = MEMBER, case, value
    for index, variable in enumerate(inventory.variables):
        if variable.kind is Kind.ARGUMENT:
            items = {
                text: at for text, at in items.items() if not text.startswith(variable.name + "(")
            }
            values = (value for value, tags in enumerate(variable.values) if tags)
            items |= {variable.printed(value)[1:]: (ARGUMENT, index, value) for value in values}
    return items
