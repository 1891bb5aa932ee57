"""The last sound rule, which puts a clause into NFC where its pieces join.

A *combining* character is one that NFC may merge with the character before it, or move: an accent,
a vowel point, a Hangul vowel or final. Only a grammar that can join one to other text has the rule.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, permutations, zip_longest

import pynini
from pynini import Fst

from clausefst.compiler import fst
from clausefst.compiler.alphabet import Alphabet
from clausefst.compiler.sounds.decomposition import composites
from clausefst.compiler.words.layer import WordLayer
from clausefst.errors import Location, mistake
from clausefst.lexicon.conjugator import Conjugator
from clausefst.memo import Memo
from clausefst.model.compiled import Act, Token
from clausefst.model.machine import EPSILON, Machine
from clausefst.model.word_rules import WordRules
from clausefst.spec import syntax
from clausefst.spec.loader import Spec
from clausefst.text import OTHER, TAIL, nfc

MAX_RUN = 4  # combining characters in a row, at one join
_ACCENTS = range(0x300, 0x370)  # those that all scripts share
_SCRIPT_BLOCK = 0x80
_SAMPLE = 20
_NONE = chr(EPSILON)


@cache
def _composites() -> tuple[frozenset[str], frozenset[str]]:
    """The characters that can begin a composition or result from one, and those that end one."""
    letters = composites()
    bases = frozenset(letters).union(parts[0] for parts in letters.values())
    return bases, frozenset("".join(parts[1:] for parts in letters.values()))


@cache
def _combines(character: str) -> bool:
    if unicodedata.combining(character):
        return True
    may = unicodedata.category(character)[0] == "M" or "\u1160" <= character <= "\u11ff"
    return may and character in _composites()[1]


def joined_runs(
    spec: Spec,
    layer: WordLayer,
    words: WordRules,
    clause: tuple[Machine, Iterable[Token]],
    sounds: Fst,
) -> set[str]:
    """The runs of combining characters that may leave a clause out of NFC, after `sounds`."""
    if not any(map(_combines, layer.alphabet.symbols)):
        return set()
    wording, tokens = clause
    form = _any_form(spec, layer, words)
    pieces = (
        pynini.cross(
            fst.literal(chr(label)), form if token.act is Act.SLOT else fst.literal(token.text)
        )
        for label, token in enumerate(tokens)
        if label and token.act in (Act.TEXT, Act.SLOT)
    )
    spelt = fst.compose(fst.union(pieces).closure(), fst.sorted_arcs(sounds.copy()))
    texts = fst.compose(fst.unflatten(wording), fst.sorted_arcs(spelt), tight=True).project(
        "output"
    )
    found = set(_clusters(fst.flatten(texts.rmepsilon()), (spec.get(syntax.Clause) or spec).where))
    after_any = {run for base, run in found if base == OTHER}
    return after_any | {
        run for base, run in found if nfc(base + run) != base + run and run[1:] not in after_any
    }


def _any_form(spec: Spec, layer: WordLayer, words: WordRules) -> Fst:
    """Forms are in NFC, but an affix may stand first in one, or after a mark of the grammar."""
    alphabet = layer.alphabet
    marks, combining = set(alphabet.marks.values()), set(filter(_combines, alphabet.symbols))
    letters = set(alphabet.symbols) - marks - combining - {TAIL}
    opening = re.compile(f"(?:^|(?<=[{OTHER}{''.join(marks)}]))[{''.join(combining)}]+")
    used = {name for names in words.cascades for name in names}
    rewrites = [
        at for at in spec.all(syntax.Rewrite) if at.name in used and not alphabet.decomposed
    ]
    written = {
        alphabet.text(node)
        for statement in (*spec.all(syntax.Form, syntax.Lexicon), *rewrites)
        for part in statement.find(syntax.Template, syntax.Replacement, syntax.LexiconRow)
        for node in part.find(syntax.String)
    }
    runs = {run for text in written for run in opening.findall(text)}
    affixes = fst.union(fst.literal(nfc(run)) for run in runs)
    marked = fst.of_pairs(
        [(letter, letter), (mark, mark)]
        for letter in letters - {OTHER}
        for mark in combining
        if nfc(letter + mark) == letter + mark
        and not (alphabet.decomposed and mark.isalpha())  # jamo, which are named only as parts
    )
    kept = _kept(alphabet, words)
    affixed = fst.sequence([fst.one_of(letters), fst.one_of(kept).closure(1), affixes])
    # The marks of other word classes, and of the clause, are in no form of a verb.
    own = kept if alphabet.decomposed else marks.intersection("".join(written))
    single = fst.one_of(letters | own)
    rest = fst.union([single, marked, affixed]).closure()
    return fst.optimized(fst.sequence([fst.union([affixes, fst.literal("")]), rest]))


def _kept(alphabet: Alphabet, words: WordRules) -> set[str]:
    """The marks that forms may hold. In a large lexicon, a sample shows which of them do."""
    marks, lemmas = set(alphabet.marks.values()), list(words.entries)
    # Where rules see parts, any mark in a form could bare any part, which would be far too many.
    if not marks or len(lemmas) < (1 if alphabet.decomposed else _SAMPLE):
        return marks
    conjugator = Conjugator(words, alphabet.symbols)
    sample = (conjugator.conjugate(at, {}).forms for at in lemmas[:: len(lemmas) // _SAMPLE or 1])
    paradigms = chain(sample, (entry.cells for entry in words.entries.values()))
    texts = (text for cells in paradigms for forms in cells.values() for text, _ in forms)
    return marks.intersection("".join(texts))


def _clusters(texts: Machine, where: Location) -> Iterator[tuple[str, str]]:
    """Each character of these texts that has a run of combining ones after it, with the run."""

    @cache
    def runs(state: int, room: int) -> set[str]:
        found = {""} if state in texts.finals else set()
        for label, _, target in texts.arcs(state):
            if not _combines(chr(label)):
                found.add("")
            elif room:
                found.update(chr(label) + rest for rest in runs(target, room - 1))
            if len(found) > fst.MAX_DRAFT_STATES:
                raise fst.TooLarge(f"{fst.MAX_DRAFT_STATES} states")
        return found

    for label, target in set(zip(texts.inputs, texts.targets, strict=True)):
        for run in () if _combines(chr(label)) else runs(target, MAX_RUN) - {""}:
            if chr(label) == TAIL:
                message = "a `tail` is never rewritten, so it cannot take a combining character"
                raise mistake(where, message, "add the character in a `form`")
            yield chr(label), run


class Normalization:
    """The rule for some runs. It needs an alphabet that has its `letters`.

    It guesses at each letter which run will follow, and writes the result at once. So a composed
    letter belongs to the spelling of the form that held its base, as with any other sound rule.
    """

    def __init__(self, runs: set[str]) -> None:
        own = _last_marks(set("".join(runs)))
        self._endings = {marks + run: (marks, run) for marks in reversed(own) for run in runs}
        bases = [
            base
            for base in _composites()[0]
            if any(nfc(base + run) != base + nfc(run) for run in runs)
        ]
        if len(bases) * len(self._endings) > fst.MAX_ARCS:
            raise fst.TooLarge(f"{fst.MAX_ARCS} arcs")
        self._results = {base: [nfc(base + at) for at in self._endings] for base in bases}
        self.letters = {*bases, *"".join(self._endings)}.union(
            *map("".join, self._results.values())
        )

    def rule(self, alphabet: str) -> Fst:
        combining = set(filter(_combines, alphabet))
        plain = [nfc(ending) for ending in self._endings]
        arcs: list[tuple[int, int, int, int]] = []
        states: Memo[object, int] = Memo(lambda _: len(states), fst.MAX_ARCS)
        start, between = states["start"], states["between"]
        others = self._other_endings(combining)

        def add_path(state: int, read: str, written: str, run: str) -> None:
            """All is written before the run is read. Paths that end alike share their states."""
            pairs = (*zip_longest(read, written, fillvalue=_NONE), *((at, _NONE) for at in run))
            for at, (old, new) in enumerate(pairs, 1):
                known = at == len(pairs) or pairs[at:] in states
                target = states[pairs[at:]] if pairs[at:] else between
                arcs.append((state, ord(old), ord(new), target))
                if known:
                    break
                state = target

        for base in sorted(set(alphabet) - combining):
            add_path(between, base, base, "")
            arcs.append((between, ord(base), ord(base), states["other", others.start]))
            later: dict[str, list[tuple[str, str, str]]] = {}
            results = self._results.get(base) or [base + ending for ending in plain]
            for (marks, run), result in zip(self._endings.values(), results, strict=True):
                if marks:
                    later.setdefault(result[0], []).append((marks, result[1:], run))
                else:
                    add_path(between, base, result, run)
            for letter, paths in later.items():
                known = frozenset(paths) in states
                arcs.append((between, ord(base), ord(letter), state := states[frozenset(paths)]))
                for path in () if known else paths:
                    add_path(state, *path)

        for state in range(others.size):
            for mark, _, target in others.arcs(state):
                ends = [states["other", target]] + [between] * (target in others.finals)
                arcs += [(states["other", state], mark, mark, end) for end in ends]
        arcs += [(start, ord(mark), ord(mark), start) for mark in sorted(combining)]
        arcs.append((start, EPSILON, EPSILON, between))
        return fst.sorted_arcs(fst.build(arcs, len(states), [between]))

    def _other_endings(self, combining: set[str]) -> Machine:
        """Those that no join makes, which are copied."""
        known = fst.of_pairs(zip(ending, ending, strict=True) for ending in self._endings)
        others = pynini.difference(fst.one_of(combining).closure(1), known.optimize())
        return fst.flatten(fst.optimized(others))


def _last_marks(added: set[str]) -> list[str]:
    """What a form may end in after its last letter, named or not, that NFC may put after these.

    That is one accent, or up to two marks of those that are added or that share a script with them.
    """
    movable = {ord(mark) for mark in added if unicodedata.combining(mark)}
    blocks = {at - at % _SCRIPT_BLOCK for at in movable if at not in _ACCENTS}
    points = movable.union(*(range(at, at + _SCRIPT_BLOCK) for at in blocks))
    accents = _ACCENTS if movable.intersection(_ACCENTS) else ()
    paired = [mark for mark in map(chr, points) if unicodedata.combining(mark)]
    single = [mark for mark in map(chr, accents) if unicodedata.combining(mark)]
    found = {"", *single, *paired, *map("".join, permutations(paired, 2))}
    return sorted((marks for marks in found if nfc(marks) == marks), key=lambda at: (len(at), at))
