"""The differences that no table of pronoun clauses shows: in word forms, and in drawn sentences."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import zip_longest

from clausefst.errors import NoAnswer
from clausefst.grammar import Grammar
from clausefst.model.slots import VERB
from clausefst.text import without_marks
from clausefst.workbench.diff.changes import ChangedRow
from clausefst.workbench.sampling import Sampler
from clausefst.workbench.tracing.clauses import Tracer
from clausefst.workbench.tracing.traces import TracedForm

_Cells = dict[str, tuple[TracedForm, tuple[str, ...]]]  # by name


def changed_forms(
    tracers: tuple[Tracer, Tracer], lemmas: Collection[str] | None
) -> Iterator[tuple[ChangedRow, tuple[TracedForm | None, TracedForm | None]]]:
    """Of the listed words of the other classes, and of verbs where only a sentence has the cell."""
    classes = dict.fromkeys(name for at in tracers for name in (VERB, *at.compiled.classes))
    for name in classes:
        ours, theirs = (_paradigms(tracer, name, lemmas) for tracer in tracers)
        for lemma in ours | theirs:
            own = ours.get(lemma, {}), theirs.get(lemma, {})
            for cell in own[0] | own[1] if name != VERB else sorted(own[0].keys() & own[1].keys()):
                (first, one), (second, other) = (each.get(cell, (None, ())) for each in own)
                if one != other:
                    features = f"[{cell or name}]"
                    texts = "||".join(one), "||".join(other)
                    yield ChangedRow(lemma, (features, features), texts), (first, second)


def _paradigms(tracer: Tracer, name: str, lemmas: Collection[str] | None) -> dict[str, _Cells]:
    network = tracer.compiled.network
    if network is None or name not in tracer.grammar.classes.lexicons:
        return {}
    cells = tracer.compiled.word_class(name).rules.cells
    numbers = set(range(len(cells)))
    if name == VERB:
        numbers = {slot.cell for slot in network.terminals if slot.word_class == VERB}
        numbers -= {slot.cell for slot in tracer.slots.values()}
    names = {cell: cells.name(cell) for cell in sorted(numbers)}
    return {
        word.lemma: {
            own: (
                TracedForm(word.lemma, cell, name),
                tuple(map(without_marks, word.forms.get(cell, ()))),
            )
            for cell, own in names.items()
        }
        for word in tracer.grammar.classes.lexicons[name]
        if lemmas is None or word.lemma in lemmas
    }


def changed_sentences(
    grammars: tuple[Grammar, Grammar], count: int, seed: int
) -> Iterator[ChangedRow]:
    """Half of the bundles are drawn from each grammar. The shortest come first."""
    samples = (
        Sampler(grammar, seed + side).sentences((count + side) // 2)
        for side, grammar in enumerate(grammars)
        if grammar.compiled.network
    )
    drawn = dict.fromkeys(each for sample in samples for each in sample)
    for lemma, features in sorted(drawn, key=lambda each: len(each[1])):
        ours, theirs = (_wordings(grammar, lemma, features) for grammar in grammars)
        for one, other in zip_longest(ours, theirs, fillvalue=""):
            if one != other:
                yield ChangedRow(lemma, (features, features), (one, other))
                break


def _wordings(grammar: Grammar, lemma: str, features: str) -> list[str]:
    with suppress(NoAnswer):
        return grammar.inflect_all(lemma, features)
    return []
