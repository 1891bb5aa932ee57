"""A word's paradigm as a textbook prints it: a verb's tenses, or the cases of any other word."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, product
from typing import NamedTuple

from clausefst.engine.tables.table import Row
from clausefst.errors import BundleError, InputError, NoAnswer, suggest
from clausefst.grammar import Grammar
from clausefst.lexicon.words import Word
from clausefst.model.formula import bits
from clausefst.model.glossary import Term
from clausefst.model.inventory import Kind
from clausefst.model.schema import CASES, MARKED, NUMBERS, PERSONS
from clausefst.model.slots import VERB
from clausefst.model.tags import NON_VERBS, Tags, split_items, split_layer
from clausefst.workbench.word_table import marked_rows, words_named

_MOST_TENSES = 2000
_ON_REQUEST = {*MARKED["POS"], *MARKED["DECL"], "INTR"}
# A word is declined for these only on request.
_SECONDARY = re.compile(r"NEG|Q|INTR?|POT|CMPR|SPRL|PSS[1-4(].*|ARG.+")
_REFLEXIVE = "RFLX"
_GENDERS, _ANIMACY = frozenset({"MASC", "FEM", "NEUT"}), ("ANIM", "INAN")


class Section(NamedTuple):
    """A tense, a column of cases, or a word's remaining forms."""

    word_class: str
    tags: str
    name: str  # in English
    own_name: str  # in the language, if the grammar gives one
    rows: dict[str, list[Row]]  # by person, case or the like
    guess: bool  # the word is not listed


def conjugate(
    grammar: Grammar,
    lemma: str,
    where: str = "",
    word_class: str | None = None,
    every: bool = False,
) -> list[Section]:
    """Affirmative statements in the usual tenses and persons, or in `every` one.

    `where` picks some, or adds negation, objects and the like. A lemma of several classes has the
    sections of each. Raises NoAnswer if there are none.
    """
    items = split_items(grammar.bundles.in_tags(where, as_filter=True))
    sections, failures = list[Section](), []
    for word in words_named(grammar, lemma, [word_class] if word_class else []):
        try:
            if word.word_class == VERB and not grammar.is_of_words:
                sections += _Tenses(grammar, word, items, every).sections()
            else:
                sections += _declension(grammar, word, items, every)
        except NoAnswer as failure:
            failures.append(failure)
    if not sections:
        raise failures[0]
    # A homograph that does not inflect has nothing to show.
    return [at for at in sections if set(at.rows) != {""}] or sections


def _section(grammar: Grammar, word: Word, term: Term, rows: dict[str, list[Row]]) -> Section:
    tags, guess = ";".join(term.tags), not grammar.is_known(word)
    return Section(word.word_class, tags, term.name, term.own, rows, guess)


def _core(person: Iterable[str]) -> Tags:
    return tuple(sorted(tag for tag in person if tag in PERSONS or tag in NUMBERS))


def _label(person: Tags, others: Iterable[Tags] = ()) -> str:
    """Such as `3sg`, or `3sg fem` beside another third person singular."""
    core = _core(person)
    alike = [at for at in others if _core(at) == core]
    more = [tag for tag in person if tag not in core and not all(tag in at for at in alike)]
    return " ".join(["".join(core), *(more if core else person)]).strip().lower()


def _declension(grammar: Grammar, word: Word, items: list[str], every: bool) -> list[Section]:
    glossary = grammar.compiled.inventory.glossary
    if grammar.is_of_words:
        rows = list(grammar.table(word.lemma, "none", ";".join(items), alternatives=True))
        rows.sort(key=lambda row: grammar.bundles.exact(row.features) or [])
    else:
        rows = [Row(*row) for row, _ in marked_rows(grammar, [word])]
        rows = rows or [Row(word.lemma, word.lemma, "")]  # only sentences inflect it
        for item in items:
            tag, excluded = re.sub(r"(?i)^(!|not\s)\s*", "", item), re.match(r"(?i)!|not\s", item)
            if (tag := tag.upper()) not in glossary.tags:
                raise BundleError(f"unknown tag {tag!r}; {suggest(tag, glossary.tags, 'tags')}")
            rows = [row for row in rows if (tag in row.features.split(";")) != bool(excluded)]
    if not rows:
        raise NoAnswer(f"the {word.word_class} {word.lemma} has no such forms")
    tagged = [(row, row.features.split(";")) for row in rows]
    shared = set(tagged[0][1]).intersection(*(tags for _, tags in tagged))
    found: dict[Tags, dict[str, list[Row]]] = {}
    for row, tags in tagged:
        side = [tag for tag in tags if tag in CASES]
        label = glossary.named(side).name
        tags = [tag for tag in tags if tag not in _ANIMACY or not side]  # they share a case's row
        if not side and PERSONS.intersection(tags):
            side = list(_core(tags))
            label = _label(tuple(side))
        if not side:
            side = [tag for tag in tags if tag not in NON_VERBS and tag != "V"]
            label = glossary.named(side).name
        if not every and len(tags) > 2 and any(map(_SECONDARY.fullmatch, set(tags) - shared)):
            continue
        rest = [tag for tag in tags if tag not in side]
        found.setdefault(tuple(rest), {}).setdefault(label, []).append(row)
    cases = (term for term in glossary.terms if term.own and CASES.issuperset(term.tags))
    sections, order = (
        [],
        {term.name: at for at, term in enumerate(cases)},
    )  # as the grammar has them
    for heading, own in found.items():
        # Where only the singular has genders, it goes without saying.
        plural = ["PL" if tag == "SG" else tag for tag in heading]
        is_plain = _GENDERS.isdisjoint(heading) or tuple(plural) in found
        unsaid = {*NON_VERBS, "V", *["SG"] * (not is_plain)}
        term = glossary.named([tag for tag in heading if tag not in unsaid])
        kind = glossary.named(heading).name if grammar.is_of_words else word.word_class
        term = term._replace(tags=heading, name=term.name or kind.replace("_", " "))
        own = dict(sorted(own.items(), key=lambda row: order.get(row[0], len(order))))
        sections.append(_section(grammar, word, term, own))
    return sections


class _Tenses:
    """Each row is inflected by itself, so that an object may say more than its clause shows."""

    def __init__(self, grammar: Grammar, verb: Word, items: list[str], every: bool) -> None:
        self._grammar, self._verb, self._bundles = grammar, verb, grammar.bundles
        inventory = self._inventory = grammar.compiled.inventory
        self._listed = () if every else inventory.glossary.conjugation
        self._is_whole, self._failure = not items, NoAnswer("no clause fits that filter")
        self._subject = (
            None if inventory.subject is None else inventory.variables[inventory.subject]
        )
        self._parts, chosen = [], []
        for item in items:
            case = self._bundles.case(item.partition("(")[0].strip().upper())
            if re.match(r"(?i)!|not\s", item):
                chosen += [item] * (not grammar.generator.has_phrases(item.lstrip("!")))
            elif (
                self._subject
                and case == self._subject.name
                and not grammar.generator.has_phrases(item)
            ):
                chosen.append(item)
            elif self._bundles.is_case(case) or grammar.generator.has_phrases(item):
                self._parts.append(item)
                if self._subject and case == self._subject.name:
                    self._subject = None
            else:
                chosen.append(item)
        self._masks = self._bundles.masks((), ";".join(chosen))

    def sections(self) -> list[Section]:
        """A verb that needs an object has a reflexive if it can, as a pronominal one does."""
        frames = sorted(self._verb.frames, key=len)
        cases = dict.fromkeys(chain(*frames, self._inventory.arguments))
        named = {self._bundles.case(at.partition("(")[0].strip().upper()) for at in self._parts}
        reflexives = ([f"{case}({_REFLEXIVE})"] for case in cases if case not in named)
        others = ([case for case in frame if case not in named] for frame in frames)
        first = None
        for more in [], *reflexives, *others:
            if found := list(self._sections([*self._parts, *more])):
                return found + self._nonfinite()
            first = first or self._failure
        raise first or self._failure

    def _sections(self, parts: list[str]) -> Iterator[Section]:
        for tense, usual in self._tenses():
            persons = self._fitting(usual)
            rows = {_label(at, persons): self._rows(tense, at, parts) for at in persons}
            if rows := {label: own for label, own in rows.items() if own}:
                term = self._inventory.glossary.named(tense)
                yield _section(self._grammar, self._verb, term, rows)

    def _tenses(self) -> list[tuple[Tags, Sequence[Tags]]]:
        """The grammar's own if the filter leaves any, and else all that it does leave."""
        choices, plain = [], []
        listed = {tag for tense, persons in self._listed if persons for tag in tense}
        for variable, mask in zip(self._bundles.variables, self._masks, strict=True):
            if variable.kind is Kind.FEATURE:
                values = [variable.values[at] for at in bits(mask)]
                unmarked = [value for value in values if _ON_REQUEST.isdisjoint(value)]
                is_tense = not self._listed or variable.mask(listed.intersection)
                choices.append((unmarked or values)[: None if is_tense else 1])
                plain += [tag for value in choices[-1] for tag in value] * (not is_tense)
        tenses = [sum(each, ()) for each in islice(product(*choices), _MOST_TENSES + 1)]
        if len(tenses) > _MOST_TENSES:
            raise InputError(f"there are over {_MOST_TENSES} tenses; choose some with --where")
        by_tags = {frozenset(tense): tense for tense in tenses}
        usual = [(by_tags.get(frozenset([*at, *plain])), own) for at, own in self._listed if own]
        persons = usual[0][1] if usual else self._persons()
        return [(at, own) for at, own in usual if at is not None] or [
            (at, persons) for at in tenses
        ]

    def _persons(self) -> list[Tags]:
        """Singulars first."""
        values = self._subject.values if self._subject else ((),)
        optional, declared = self._inventory.optional, set(map(frozenset, values))
        plain = [
            at
            for at in values
            if not any(frozenset(at) - {tag} in declared for tag in optional.intersection(at))
        ]
        return sorted(plain, key=lambda at: [tag in at for tag in (*NUMBERS[:0:-1], "3", "2")])

    def _subjects(self) -> list[Tags]:
        if self._subject is None or self._inventory.subject is None:
            return [()]
        return [self._subject.values[at] for at in bits(self._masks[self._inventory.subject])]

    def _fitting(self, persons: Sequence[Tags]) -> Sequence[Tags]:
        """Where the filter rules one out, another of that person and number takes its place."""
        subjects = self._subjects()
        fitting = [at for at in persons if any(map(set(at).issubset, subjects))]
        cores = set(map(_core, fitting))
        found = (
            at if at in fitting else _core(at)
            for at in persons
            if at in fitting or _core(at) not in cores
        )
        return [
            at for at in dict.fromkeys(found) if any(map(set(at).issubset, subjects))
        ] or subjects

    def _rows(self, tense: Tags, person: Tags, parts: list[str]) -> list[Row]:
        """The person's one clause, or else one for each of its genders and the like."""
        fuller = sorted((at for at in self._subjects() if set(person) <= set(at)), key=len)
        found: dict[str, Row] = {}
        for subject in fuller if person or not self._subject else [()]:
            if found and "NEUT" in subject and "3" not in subject:  # no speaker is an it
                continue
            if row := self._row(tense, subject, parts):
                found.setdefault(row.clause, row)
                if len(subject) == len(person):
                    break
        return list(found.values())

    def _row(self, tense: Tags, subject: Tags, parts: list[str]) -> Row | None:
        own = [f"{self._subject.name}({','.join(subject)})"] if self._subject and subject else []
        for objects in islice(product(*(self._meant(at, subject) for at in parts)), _MOST_TENSES):
            features = ";".join([*tense, *own, *objects])
            try:
                clause = self._grammar.generator.preferred(self._verb, features)
                return Row(self._verb.lemma, clause, features)
            except NoAnswer as failure:
                self._failure = failure
        return None

    def _meant(self, item: str, subject: Tags) -> Iterable[str]:
        """What an object may stand for: a reflexive agrees, and any other is a third person."""
        if self._grammar.generator.has_phrases(item):
            return [item]
        case, tags = split_layer(self._bundles.items(item)[0]) or (item.upper(), ())
        values = self._bundles.variables[self._bundles.any_holder(self._bundles.case(case))].values
        if tags == (_REFLEXIVE,):
            alike = [at for at in values if at and set(at) - {_REFLEXIVE} <= set(subject)]
            marked = [at for at in alike if _REFLEXIVE in at]
            meant = sorted(marked, key=len, reverse=True) or [subject] * ("3" not in subject)
        else:
            fuller = [at for at in values if set(tags) < set(at) and _REFLEXIVE not in at]
            meant = [tags] * bool(tags) + sorted(fuller, key=lambda at: "3" not in at)
        return [f"{case}({','.join(at)})" for at in meant]

    def _nonfinite(self) -> list[Section]:
        cells, glossary = self._grammar.compiled.words.cells, self._inventory.glossary
        shown = [cells.exactly(tags) for tags, persons in self._listed if not persons]
        if not self._listed:
            usual = (cell for cell in cells.public if cell not in cells.on_request)
            shown = [cell for cell in usual if cells.keys[cell].intersection(MARKED["FIN"])]
        forms, rows = self._grammar.word_forms, {}
        verb = forms.whole(self._verb)
        for cell, own in forms.of(verb, (at for at in shown if at is not None)).items():
            name, tags = glossary.named(cells.tags[cell]).name, cells.table_name(cell)
            rows[name] = [Row(verb.lemma, form, tags) for form in own]
        section = _section(self._grammar, verb, Term((), "non-finite forms"), rows)
        return [section] if rows and self._is_whole else []
