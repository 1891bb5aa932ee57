"""The names of a grammar's tags, and the tenses and persons that a conjugation shows."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, product
from typing import NamedTuple

from clausefst.errors import BundleError
from clausefst.model.tags import Tags
from clausefst.model.trees import Tree, quoted
from clausefst.text import without_accents

_QUOTED = r'"(?:[^"\\]|\\.)*"|“[^”]*”'
_TAGS_ALONE = re.compile(r'(?:[A-Z0-9_.+;,() ]|(?<=[(,])"[^"\\]*")*+')
_PIECE = re.compile(rf'{_QUOTED}|!|\s+|(?i:not\s+)|[^;,()"“]+|.', re.S)
_SIGNS = re.compile(r'[\s"“”_-]')
_MOST_MEANINGS = 64


class Term(NamedTuple):
    tags: Tags
    name: str  # in English
    own: str = ""  # in the language itself
    without: Tags = ()  # the tags that would make it another tense

    def __str__(self) -> str:
        return f"{self.name} ({self.own})" if self.own else self.name


class Universal(NamedTuple):
    """What a grammar says of some words or tags, in the terms of Universal Dependencies."""

    upos: str
    features: dict[str, str]
    lemma: str


class Glossary(NamedTuple):
    terms: tuple[Term, ...] = ()  # the grammar's, and then the schema's
    meanings: dict[str, tuple[int, ...]] = {}  # noqa: RUF012 (the terms for each `name_key`)
    tags: frozenset[str] = frozenset()  # those that a bundle can have
    # Each tense with its persons, or a cell with none.
    conjugation: tuple[tuple[Tags, tuple[Tags, ...]], ...] = ()
    citation: tuple[str, ...] = ()  # what may be typed before a verb's lemma
    # By tags, by the name of a word class or a fact, or by a quotation mark and a text.
    universal: dict[Tags, Universal] = {}  # noqa: RUF012

    def cover(self, tags: Iterable[str]) -> list[Term]:
        """The fewest terms that have these tags, in their order. A nameless tag is its own name."""
        given = list(dict.fromkeys(tags))
        left, found = set(given), []
        for term in sorted(self.terms, key=lambda at: -len(at.tags)):
            if left.issuperset(term.tags):
                left.difference_update(term.tags)
                found.append(term)
        found += [Term((tag,), tag) for tag in left]
        return sorted(found, key=lambda term: min(map(given.index, term.tags)))

    def named(self, tags: Iterable[str]) -> Term:
        """As one term. Its name in the language is that of its parts, if the first has one."""
        terms = self.cover(tags)
        own = [term.own for term in terms if term.own and terms[0].own]
        tags = tuple(tag for term in terms for tag in term.tags)
        return Term(tags, ", ".join(term.name for term in terms), ", ".join(own))

    def described(self, bundle: Tree, subject: str = "") -> str:
        """In words: `present (présent); subject: first person, singular`."""
        parts = [*map(quoted, bundle.lemmas), *map(str, self.cover(bundle.tags))]
        parts = [", ".join(parts)] * bool(parts)
        for case, inner in bundle.arguments:
            name = "subject" if case == subject else self.named([case]).name
            text = self.described(inner)
            parts.append(f"{name}: [{text}]" if inner.arguments else f"{name}: {text}")
        return "; ".join(parts)

    def in_tags(self, text: str, fits: Callable[[set[str]], bool], as_filter: bool) -> str:
        """A bundle with tags for its names. Of a name's meanings, the first that `fits` counts."""
        if _TAGS_ALONE.fullmatch(text):
            return text
        pieces = list(self._pieces(text))
        choices = list(islice(product(*(terms for _, terms in pieces)), _MOST_MEANINGS))

        def outer(choice: tuple[Term, ...]) -> list[Term]:
            return [term for (depth, _), term in zip(pieces, choice, strict=True) if not depth]

        def tags(choice: tuple[Term, ...]) -> set[str]:
            return {tag.strip().upper() for term in outer(choice) for tag in term.tags}

        chosen = next((at for at in choices if fits(tags(at))), choices[0])
        parts = [";,"[bool(at[0])].join(term.tags) for at, term in zip(pieces, chosen, strict=True)]
        if as_filter:  # the present perfect is no part of the tense that is called the present
            others = {tag for term in outer(chosen) for tag in term.without} - tags(chosen)
            parts += [f";!{tag}" for tag in sorted(others)]
        return "".join(parts)

    def _pieces(self, text: str) -> Iterator[tuple[int, list[Term]]]:
        """Each with its depth in parentheses, and what it may mean; at least itself."""
        depth, excluded = 0, False
        for piece in _PIECE.findall(text):
            depth += (piece == "(") - (piece == ")")
            is_lemma = depth > 0 and piece[0] in '"“'
            key = "" if is_lemma else name_key(piece)
            terms = [self.terms[at] for at in self.meanings.get(key, ())]
            if terms and excluded:
                terms = [Term(at.tags, at.name) for at in terms if len(at.tags) == 1]
                if not terms:
                    raise BundleError(f"cannot exclude {piece.strip()}; exclude one of its tags")
            if not terms and len(key) > 4 and key.upper() not in self.tags:
                self._refuse_misspelt(piece.strip(), key)
            excluded = key in ("!", "not") or (excluded and piece.isspace())
            yield depth, terms or [Term((piece,), "")]

    def _refuse_misspelt(self, typed: str, key: str) -> None:
        from difflib import get_close_matches

        for close in get_close_matches(key, self.meanings, 1, 0.8):
            term = self.terms[self.meanings[close][0]]
            name = term.own if name_key(term.own) == close else term.name
            raise BundleError(f"unknown name {typed}; did you mean {name} ({';'.join(term.tags)})?")


def name_key(name: str) -> str:
    """Case, accents, spaces and hyphens do not count."""
    return _SIGNS.sub("", without_accents(name))
