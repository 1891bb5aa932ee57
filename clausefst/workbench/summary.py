"""What a grammar offers: its features and their names, frames and variants."""

import re
from collections import Counter
from typing import NamedTuple

from clausefst.grammar import Grammar
from clausefst.model.glossary import Glossary
from clausefst.model.inventory import Inventory, Kind, frame_name
from clausefst.model.network import Phrase, Place
from clausefst.workbench.notation import value_names


class ClassSummary(NamedTuple):
    lemmas: int
    cells: list[str]
    facts: dict[str, list[str]]


class PhraseSummary(NamedTuple):
    """Also of what the clause has on request."""

    features: dict[str, list[str]]
    arguments: dict[str, list[str]]  # what fills each; `head` is the one with no name


class Summary(NamedTuple):
    language: str
    path: str
    verbs: int
    example: tuple[str, str, str] | None  # a lemma, its clause and its features
    features: dict[str, list[str]]
    subject: dict[str, list[str]]
    arguments: dict[str, list[str]]  # the values of each case
    frames: dict[str, int]  # the number of verbs that list each, commonest first
    facts: dict[str, list[str]]
    cells: list[str]
    rewrites: list[str]
    variants: dict[str, str]
    classes: dict[str, ClassSummary]  # all but the verbs
    phrases: dict[str, PhraseSummary]
    on_request: PhraseSummary
    glossary: dict[str, list[str]]  # the English name and the own one, of tags and of tenses


def summarize(grammar: Grammar) -> Summary:
    compiled = grammar.compiled
    inventory, cells = compiled.inventory, compiled.words.cells
    variables = inventory.variables
    verbs = list(grammar.vocabulary.lexicon)
    frames = Counter(frame for verb in verbs for frame in verb.frames)
    members = {case: place + 1 for place in inventory.places[:1] for case in inventory.list_cases}
    holders = inventory.arguments | members
    subject = [] if inventory.subject is None else [variables[inventory.subject]]
    phrases = compiled.network.phrases if compiled.network else ()
    fillers: dict[int | None, list[str]] = {
        at.variable: _fillers(at) for clause in phrases[:1] for at in clause.places
    }
    first = (row for verb in verbs[:5] for row in grammar.table(verb.lemma, _shortest(verb.frames)))
    summary = Summary(
        compiled.language,
        str(grammar.sources.path),
        len(verbs),
        next(first, None),
        {each.name: value_names(each, "none") for each in variables if each.kind is Kind.FEATURE},
        {
            each.name: value_names(each, "none") + fillers.get(inventory.subject, [])
            for each in subject
        },
        {
            case: value_names(variables[at], "none")[1:] + fillers.get(at, [])
            for case, at in holders.items()
        },
        {frame_name(frame): count for frame, count in frames.most_common()},
        _facts(inventory),
        list(map(cells.name, cells.public)),
        list(grammar.rewrites),
        grammar.variants,
        {name: _class(grammar, name) for name in compiled.classes},
        {phrase.name: _phrase(phrase, 0) for phrase in phrases[1:]},
        _phrase(phrases[0], inventory.bundle_size) if phrases else PhraseSummary({}, {}),
        {},
    )
    return summary._replace(glossary=_glossary(summary, inventory.glossary))


def _glossary(summary: Summary, glossary: Glossary) -> dict[str, list[str]]:
    """Each value of a feature, and then each tag of a bundle or a cell. Some may have no name."""
    features = summary.features | summary.on_request.features
    values = [at for own in features.values() for at in own if at != "none"]
    parts = [summary.on_request, *summary.phrases.values()]
    texts = [*values, *summary.subject, *summary.arguments]
    for named in summary.subject, summary.arguments, *(at for part in parts for at in part):
        texts += [text for name, own in named.items() for text in (name, *own)]
    texts += [*summary.cells, *(cell for own in summary.classes.values() for cell in own.cells)]
    tags = [tag for tag in re.split("[;,()]", ";".join(texts)) if tag in glossary.tags]
    terms = {key: glossary.named(key.split(";")) for key in dict.fromkeys([*values, *tags])}
    return {
        key: [term.name, term.own]
        for key, term in terms.items()
        if term.name != ", ".join(term.tags)
    }


def _facts(inventory: Inventory) -> dict[str, list[str]]:
    facts = inventory.variables[inventory.bundle_size : inventory.first_listed]
    return {fact.name: value_names(fact, "none") for fact in facts}


def _class(grammar: Grammar, name: str) -> ClassSummary:
    inventory, rules, _, _ = grammar.compiled.classes[name]
    cells = filter(None, map(rules.cells.name, rules.cells.public))
    return ClassSummary(len(grammar.classes.lexicons[name]), list(cells), _facts(inventory))


def _phrase(phrase: Phrase, first: int) -> PhraseSummary:
    """Its features from the `first` variable on, and its arguments on request."""
    features = (phrase.variables[at] for at in phrase.features if at >= first)
    arguments = {
        place.name or "head": ["pronoun"] * (place.pronouns > 1) + _fillers(place)
        for place in phrase.places
        if place.on_request
    }
    return PhraseSummary({at.name: value_names(at, "none") for at in features}, arguments)


def _fillers(place: Place) -> list[str]:
    return [filler.name for filler in place.fillers]


def _shortest(frames: tuple[tuple[str, ...], ...]) -> str:
    return frame_name(min(frames, key=len, default=()))
