"""Analysis: reads a clause word by word, trying the verb wherever a word can hold one."""

import marshal
from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import NamedTuple

from clausefst.engine.parses import ACCEPTED_COST, ROUNDER, Parses
from clausefst.engine.recognizer import END, Node, Piece, Recognizer, Step, advance, read_out
from clausefst.lexicon.spellings import Jump, Listing, SpellingIndex, grouped
from clausefst.lexicon.verbs import Verb
from clausefst.lexicon.vocabulary import Vocabulary
from clausefst.memo import Memo
from clausefst.model.compiled import Compiled, Surface
from clausefst.text import TAIL


class Reading(NamedTuple):
    lemma: str
    features: str
    guess: bool = False  # the verb, its frame or its form is not listed


Candidate = tuple[Verb, float, int]  # with a cost, and a rank that breaks ties
Group = tuple[Jump, str, tuple[Candidate, ...]]  # verbs that share a jump and a tail
# Cost, the verb's rank, the bundle's, lemma, features, and whether it is a guess.
Scored = tuple[float, int, int, str, str, bool]


class Site(NamedTuple):
    """One way to see a verb in a word."""

    pieces: tuple[Piece, ...]  # what stands before it in the word, its jump, what stands after
    tail: str
    verbs: tuple[Candidate, ...]


class _Word(NamedTuple):
    plain: bool  # the grammar has this word outside its slots
    sites: tuple[Site, ...]
    opens: bool  # a form of several words may begin here


def split_words(text: str) -> list[str]:
    """Each word with the space after it, and then END."""
    return (text.replace(" ", " \0") + "\0").split("\0")


class Analyzer:
    def __init__(
        self, compiled: Compiled, surface: Surface, index: SpellingIndex, vocabulary: Vocabulary
    ) -> None:
        self.surface = surface
        self.recognizer = Recognizer(surface.machine, surface.codes.__getitem__)
        self.parses = Parses(compiled)
        self._index = index
        self._vocabulary = vocabulary
        self._frame_weight = compiled.ranking.frame_weight
        self._longest_prefix = max(map(len, surface.prefixes), default=0)
        self._longest_suffix = max(map(len, surface.suffixes), default=0)
        self._shards: Memo[str, dict[str, list[Listing]]] = Memo(
            lambda start: marshal.loads(index.shards[start]) if start in index.shards else {}
        )
        self._words: Memo[str, _Word] = Memo(self._word)
        self._groups: Memo[str, list[Group]] = Memo(self._listed)
        self._unions: Memo[frozenset[Jump], Jump] = Memo(lambda jumps: frozenset().union(*jumps))

    def collect(self, text: str, cost: float, found: list[Scored]) -> None:
        """Add the readings of exactly this text that have a listed verb."""
        words = split_words(text)
        for node, steps, site, end in self._sites(words):
            if site:
                self.try_site(node, steps, site, words[end:], cost, found)

    def knows(self, word: str) -> bool:
        """Whether some clause has this word."""
        if word in self._index.parts or word in self.surface.words:
            return True
        return any(
            self._words[each].plain or self._words[each].sites for each in (word, word + " ")
        )

    def words_fitting(self, text: str) -> int:
        """How many words begin some clause; one more than there are if they make a whole one."""
        words, most = split_words(text), 0
        for node, _, site, end in self._sites(words):
            if site is None:
                most = max(most, end)
                continue
            rest = words[end:]
            for way in [[*site.pieces, *rest], *_with_tail(site.pieces, site.tail or "\0", rest)]:
                path: list[Step] = []
                advance(node, way, path)
                left = len(way) - len(path)
                if left <= len(rest):
                    most = max(most, len(words) - max(left, bool(site.tail)))
        return most

    def _sites(self, words: list[str]) -> Iterator[tuple[Node, list[Step], Site | None, int]]:
        """Each place for a verb, with the way to it and the next word; None marks progress."""
        node = self.recognizer.start()
        steps: list[Step] = []
        for at, word in enumerate(words):
            plain, sites, opens = self._words[word]
            yield node, steps, None, at
            for site in sites:
                yield node, steps, site, at + 1
            if opens:
                for end in range(at + 2, min(at + 2 + self._index.most_spaces, len(words))):
                    for site in self._words["".join(words[at:end])].sites:
                        yield node, steps, site, end
            step = node[word] if plain else None
            if step is None:
                return
            steps.append(step)
            node = step.target

    def try_site(
        self,
        node: Node,
        steps: list[Step],
        site: Site,
        rest: list[str],
        cost: float,
        found: list[Scored],
    ) -> None:
        pieces, tail, verbs = site
        if node[pieces[0]] is None:
            return
        for way in _with_tail(pieces, tail, rest) if tail else ((*pieces, *rest),):
            path = steps.copy()
            if advance(node, way, path) is None:
                continue
            for _, code in read_out(path):
                parse = self.parses.by_code[code]
                if parse is None:
                    continue
                features, parse_cost, order, frame, facts = parse
                for verb, verb_cost, rank in verbs:
                    use = verb.uses.get(frame)
                    frame_cost, profile = use or (self._frame_weight, verb.profile_for(frame))
                    total = cost + parse_cost + verb_cost + frame_cost
                    if facts is None or (total := total + facts[profile]) < inf:
                        guess = not (verb.listed and (use or verb.takes(frame)))
                        total = total + ROUNDER - ROUNDER
                        found.append((total, rank, order, verb.lemma, features, guess))

    def spans(self, word: str) -> Iterator[tuple[str, str, str]]:
        """Each way to cut a word into a possible prefix, a spelling and a possible suffix."""
        prefixes, suffixes = self.surface.prefixes, self.surface.suffixes
        size = len(word)
        ends = [
            at
            for at in range(max(size - self._longest_suffix, 0), size + 1)
            if word[at:] in suffixes
        ]
        for start in range(min(size, self._longest_prefix) + 1 if ends else 0):
            if word[:start] in prefixes:
                yield from (
                    (word[:start], word[start:end], word[end:]) for end in ends if end >= start
                )

    def listings(self, spelling: str) -> Sequence[Listing]:
        return self._shards[spelling[:2]].get(spelling, ())

    def grouped(self, uses: Iterable[tuple[Jump, str, Candidate]]) -> list[Group]:
        verbs: dict[tuple[float, int], Candidate] = {}  # a verb cannot be hashed
        keyed = []
        for jump, tail, candidate in uses:
            verbs[candidate[1:]] = candidate
            keyed.append((jump, tail, candidate[1:]))
        return [
            (self._unions[jumps], tail, tuple(map(verbs.__getitem__, keys)))
            for jumps, tail, keys in grouped(keyed)
        ]

    def _listed(self, spelling: str) -> list[Group]:
        return self.grouped(
            (self._index.jumps[jump], tail, (verb, verb.weight + only * ACCEPTED_COST, number))
            for jump, number, only, tail in self.listings(spelling)
            for verb in [self._vocabulary.listed[number]]
        )

    def _word(self, word: str) -> _Word:
        sites = [
            make_site(prefix, jump, suffix, tail, verbs)
            for prefix, spelling, suffix in self.spans(word)
            if spelling in self._shards[spelling[:2]]
            for jump, tail, verbs in self._groups[spelling]
        ]
        opens = self._index.most_spaces > 0 and any(
            word[at:] in self._index.openers and word[:at] in self.surface.prefixes
            for at in range(min(len(word), self._longest_prefix + 1))
        )
        return _Word(word != END and word in self.surface.words, tuple(sites), opens)


def make_site(
    prefix: str, jump: Jump, suffix: str, tail: str, verbs: tuple[Candidate, ...]
) -> Site:
    return Site(tuple(filter(None, (prefix, jump, suffix))), tail, verbs)


def _with_tail(pieces: tuple[Piece, ...], tail: str, rest: list[str]) -> Iterator[list[Piece]]:
    """The rest of the clause, with the tail symbol at each place where the tail's text stands."""
    *lead, suffix = pieces if isinstance(pieces[-1], str) else (*pieces, "")
    text = f"{suffix}{''.join(rest)}"
    at = text.find(tail)
    while at >= 0:
        yield [*lead, *split_words(text[:at] + TAIL + text[at + len(tail) :])]
        at = text.find(tail, at + 1)


def ranked(found: list[Scored]) -> list[Reading]:
    found.sort()
    return [Reading(*each) for each in dict.fromkeys([scored[3:] for scored in found])]
