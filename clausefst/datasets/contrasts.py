"""The phenomena of minimal pairs. Each finds a word of a sentence, and a wrong form to put there.

No wrong form is made up. It is what a neighbouring bundle, the *donor*, has in the same role.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from math import inf
from random import Random
from typing import NamedTuple, TypeVar

from clausefst.datasets.natural import NaturalSentences
from clausefst.datasets.usage_draws import Draft
from clausefst.engine.structure.clauses import PUNCTUATION, VERB_ROLE, Clause, Token
from clausefst.errors import NoAnswer
from clausefst.grammar import Grammar
from clausefst.model.trees import Tree

T = TypeVar("T")
_DONORS = 3  # of one kind, for one sentence
_CORE_CASES = 2  # besides the subject; the later ones are seldom wrong beyond doubt
_REMEMBERED = 100
_MODIFIERS, _NOUNS, _ADPOSITION = ("DET", "ADJ", "NUM", "PRON"), ("NOUN", "PROPN"), "ADP"


class Written(NamedTuple):
    """What stands between spaces and punctuation. It has no role if it joins two arguments."""

    clause: Clause
    text: str
    start: int
    role: str
    main: Token
    shape: tuple[bool, ...]  # for each word that is written in it, whether it is an adposition

    @property
    def argument(self) -> str:
        return self.role.partition(".")[0]


class Contrast(NamedTuple):
    word: Written
    wrong: Written  # the donor's
    cue: Written | None  # the word that makes it wrong


class Worded(NamedTuple):
    clause: Clause
    words: list[Written]

    def head(self, role: str) -> Written | None:
        """The noun or the verb that has just this role, or else its last word."""
        own = [at for at in self.words if at.role == role]
        heads = (at for at in own if at.main.upos in (*_NOUNS, "VERB"))
        return next(heads, own[-1] if own else None)


Pairing = tuple[Written, Written]  # a word, and the donor's


class Contrasts:
    """Each phenomenon yields nothing for a draft that does not show it."""

    def __init__(self, grammar: Grammar, sentences: NaturalSentences, random: Random) -> None:
        self._grammar, self._sentences, self._random = grammar, sentences, random
        self._subject, self._cases = sentences.subject, grammar.compiled.inventory.cases
        first = islice(sentences.drafts(random), _REMEMBERED)
        self._others = deque(filter(sentences.row, first), _REMEMBERED)
        self.worded = 0  # the drafts that took work

    def subject_agreement(self, draft: Draft) -> Iterator[Contrast]:
        if not (subject := self._subject_of(draft)) or not (good := self._good(draft)):
            return
        if not good.head(self._subject):  # a dropped pronoun is said, so that the verb has a cue
            wordings = map(
                _worded, self._grammar.generated(draft.lemma, good.clause.features, True)
            )
            good = next((at for at in wordings if at.head(self._subject)), good)
        for other in self._other_subjects(subject) if good.head(self._subject) else ():
            # Some languages may say "the students go" of us or of you.
            if other.lemmas or not subject.lemmas or not _is_plural(subject):
                yield from self._agreeing(good, _with(draft, self._subject, other), _agrees)

    def attractor_agreement(self, draft: Draft) -> Iterator[Contrast]:
        subject = self._subject_of(draft)
        if not subject or not subject.lemmas:
            return
        other_number = not _is_plural(subject)
        if other_number not in _numbers(draft.tree) or not (good := self._good(draft)):
            return
        head = good.head(self._subject)
        nouns = (at for at in good.words if head and at.start > head.start)
        first = next((at.start for at in nouns if _is_noun_of(at, other_number)), inf)

        def is_target(word: Written) -> bool:
            return word.start > first and _agrees(word)

        if any(map(is_target, good.words)):
            donor = _with(draft, self._subject, _renumbered(subject))
            yield from self._agreeing(good, donor, is_target)

    def phrase_agreement(self, draft: Draft) -> Iterator[Contrast]:
        phrases = [each for each in _single(draft.tree) if each[1].lemmas and _has_more(each[1])]
        if not phrases or not (good := self._good(draft)):
            return
        for name, phrase in self._shuffled(phrases):
            if not (head := good.head(name)) or head.main.upos != "NOUN":
                continue
            nouns = [
                phrase._replace(lemmas=inner.lemmas)
                for other in self._others
                for case, inner in other.tree.arguments
                if case == name and inner.lemmas
            ]
            for other in self._shuffled([_renumbered(phrase), *self._some(nouns)]):
                donor = self._say(_with(draft, name, other))
                if not donor or any(at.text == head.text for at in donor.words):
                    continue  # the noun's form does not show what is wrong
                for word, wrong in self._differences(good.words, donor.words):
                    is_own = word.argument == name and word.role.count(".") < 2
                    is_inflected = _tags(word) != _tags(wrong)  # not so "a" and "an"
                    if is_own and is_inflected and word.main.upos in _MODIFIERS:
                        yield Contrast(word, wrong, head)

    def case(self, draft: Draft) -> Iterator[Contrast]:
        if not (good := self._good(draft)) or not (verb := good.head(VERB_ROLE)):
            return
        given = dict(_single(draft.tree))
        adjuncts = self._grammar.compiled.ranking.adjuncts
        possible = adjuncts.union(*self._grammar.word(draft.lemma).frames) - given.keys()
        names = self._shuffled([at for at in given if at in self._cases])
        for name in (*names, *given.keys() & {self._subject}):
            governor, own = _governed(good, name)
            if name in adjuncts and not governor:
                continue
            core = self._subject, *self._cases[: 1 if governor else _CORE_CASES]
            for case in self._shuffled([at for at in core if at not in {name, *possible}]):
                if not (donor := self._say(self._moved(draft, name, case))):
                    continue
                others = _governed(donor, case)[1]
                changed = [at for at in zip(own, others, strict=False) if at[0].text != at[1].text]
                if len(own) == len(others) and len(changed) == 1 and _is_other_form(*changed[0]):
                    word, wrong = changed[0]
                    yield Contrast(word, wrong, governor or verb)

    def reflexive(self, draft: Draft) -> Iterator[Contrast]:
        marks = {self._subject, "RFLX"}
        names = [name for name, inner in _single(draft.tree) if marks.intersection(inner.tags)]
        if not names or not (subject := self._subject_of(draft)) or not (good := self._good(draft)):
            return
        repeated = _with(draft, names[0], Tree([], sorted(marks), []))
        for other in self._other_subjects(subject):
            donor = _with(repeated, self._subject, other)
            yield from self._agreeing(good, donor, lambda word: word.role == names[0])

    def auxiliary(self, draft: Draft) -> Iterator[Contrast]:
        good = self._good(draft)
        if not good or not (own := _auxiliaries(good)):
            return
        kept = [at for at in draft.tree.arguments if at[0] not in self._cases]
        for other in self._some(self._others, 3 * _DONORS):
            donor = self._say(Draft(other.lemma, draft.tree._replace(arguments=kept)))
            for word, wrong in self._differences(own, _auxiliaries(donor) if donor else []):
                if word.main.lemma != wrong.main.lemma:
                    yield Contrast(word, wrong, good.head(VERB_ROLE))

    def _good(self, draft: Draft) -> Worded | None:
        if not self._sentences.row(draft):
            return None
        self.worded += 1
        self._others.append(draft)
        return self._say(draft)

    def _say(self, draft: Draft) -> Worded | None:
        try:
            clause = self._grammar.generate(draft.lemma, self._sentences.bundle(draft.tree))
        except NoAnswer:
            return None
        return _worded(clause)

    def _subject_of(self, draft: Draft) -> Tree | None:
        return dict(draft.tree.arguments).get(self._subject)

    def _other_subjects(self, subject: Tree) -> list[Tree]:
        others = self._some(filter(None, map(self._subject_of, self._others)))
        return self._shuffled([_renumbered(subject), *others])

    def _agreeing(
        self, good: Worded, draft: Draft, is_target: Callable[[Written], bool]
    ) -> Iterator[Contrast]:
        """None before a particle that would change with it, as by vowel harmony."""
        donor = self._say(draft)
        changed = self._differences(good.words, donor.words if donor else [])
        particles = [at.start for at, _ in changed if at.main.upos in ("PART", "AUX")]
        for word, wrong in changed:
            if is_target(word) and word.start >= max(particles, default=0):
                yield Contrast(word, wrong, good.head(self._subject))

    def _moved(self, draft: Draft, name: str, case: str) -> Draft:
        """The argument in another case, and what had that case in its place."""
        swapped = {name: case, case: name}
        arguments = [(swapped.get(own, own), inner) for own, inner in draft.tree.arguments]
        if self._subject not in dict(arguments):
            subject = self._subject_of(self._random.choice(self._others))
            arguments += [(self._subject, subject)] if subject else []
        return Draft(draft.lemma, draft.tree._replace(arguments=arguments))

    def _differences(self, words: list[Written], donor: list[Written]) -> list[Pairing]:
        """The words that have the same role and part of speech, in another form."""
        ours, theirs = _by_role(words), _by_role(donor)
        matched = (at for at in ours if at[0] and len(ours[at]) == len(theirs.get(at, ())))
        pairs = (pair for at in matched for pair in zip(ours[at], theirs[at], strict=True))
        return self._shuffled([pair for pair in pairs if _is_other_form(*pair)])

    def _some(self, items: Iterable[T], count: int = _DONORS) -> list[T]:
        found = list(items)
        return self._random.sample(found, min(count, len(found)))

    def _shuffled(self, items: list[T]) -> list[T]:
        return self._some(items, len(items))


def _worded(clause: Clause) -> Worded:
    runs: list[list[Token]] = []
    for token in (at for at in clause.words if at.upos != PUNCTUATION and at.end > at.start):
        if not runs or " " in clause.text[runs[-1][-1].end : token.start]:
            runs.append([])
        runs[-1].append(token)
    words = []
    for run in runs:
        main = min(run, key=lambda at: (at.upos == _ADPOSITION, at.upos in ("DET", "PART")))
        role = main.role * (len({at.role.partition(".")[0] for at in run}) == 1)
        text = clause.text[run[0].start : max(at.end for at in run)]
        shape = tuple(at.upos == _ADPOSITION for at in run)
        words.append(Written(clause, text, run[0].start, role, main, shape))
    return Worded(clause, words)


def _by_role(words: list[Written]) -> dict[tuple[str, str], list[Written]]:
    found: dict[tuple[str, str], list[Written]] = {}
    for word in words:
        found.setdefault((word.role, word.main.upos), []).append(word)
    return found


def _is_other_form(word: Written, other: Written) -> bool:
    return word.text != other.text and word.shape == other.shape


def _tags(word: Written) -> tuple[str, ...]:
    return word.main.lemma, word.main.features, word.main.feats


def _agrees(word: Written) -> bool:
    """A verb, or an adjective that is the predicate."""
    if word.argument == "PRED":
        return word.main.upos == "ADJ" and word.role.count(".") < 2
    return word.main.upos in ("VERB", "AUX")


def _is_noun_of(word: Written, plural: bool) -> bool:
    return word.main.upos in _NOUNS and ("Number=Plur" in word.main.feats) == plural


def _auxiliaries(worded: Worded) -> list[Written]:
    words = (at for at in worded.words if at.role == VERB_ROLE and at.main.upos == "AUX")
    return [at for at in words if at.main.lemma != worded.clause.lemma]


def _governed(worded: Worded, name: str) -> tuple[Written | None, list[Written]]:
    """An argument's adposition, if that is a word by itself, and its other words."""
    own = [at for at in worded.words if at.argument == name]
    governor = next((at for at in own if at.main.upos == _ADPOSITION and at.role == name), None)
    return governor, [at for at in own if at is not governor]


def _single(tree: Tree) -> list[tuple[str, Tree]]:
    """The arguments that stand once, so that a role names them."""
    names = [name for name, _ in tree.arguments]
    return [each for each in tree.arguments if names.count(each[0]) == 1]


def _with(draft: Draft, name: str, filler: Tree) -> Draft:
    arguments = [(own, filler if own == name else inner) for own, inner in draft.tree.arguments]
    return Draft(draft.lemma, draft.tree._replace(arguments=arguments))


def _has_more(phrase: Tree) -> bool:
    """Than a noun and its number."""
    return bool(phrase.arguments or set(phrase.tags) - {"SG", "PL"})


def _is_plural(phrase: Tree) -> bool:
    return "PL" in phrase.tags


def _renumbered(phrase: Tree) -> Tree:
    tags = [tag for tag in phrase.tags if tag not in ("SG", "PL")]
    return phrase._replace(tags=[*tags, "SG" if _is_plural(phrase) else "PL"])


def _numbers(tree: Tree) -> Iterator[bool]:
    """For each phrase with a word of its own, whether it is plural."""
    for _, inner in tree.arguments:
        yield from (_is_plural(inner) for _ in inner.lemmas)
        yield from _numbers(inner)
