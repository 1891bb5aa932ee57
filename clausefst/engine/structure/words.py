"""Joins the pieces of a wording into words, and gives a clause as data."""

from collections.abc import Callable
from dataclasses import replace
from difflib import SequenceMatcher

from clausefst.engine.analysis.found import Reading
from clausefst.engine.phrases.rewording import Rewording, Untraced
from clausefst.engine.phrases.steps import Step
from clausefst.engine.structure.clauses import PUNCTUATION, VERB_ROLE, Clause, Token
from clausefst.engine.structure.pieces import Piece, Pieces
from clausefst.engine.structure.spans import NO_WORD, spans
from clausefst.engine.structure.universal import UniversalTags, column
from clausefst.lexicon.word_classes import WordClasses
from clausefst.lexicon.words import Word
from clausefst.memo import Memo
from clausefst.model.bundle_data import data_of
from clausefst.model.compiled import Compiled
from clausefst.model.glossary import Universal
from clausefst.text import nfc, without_marks

_FINITE = {"Mood", "Tense", "Person"}


class Structure:
    def __init__(
        self,
        compiled: Compiled,
        classes: WordClasses,
        rewording: Rewording,
        instead: "Callable[[bool], Structure] | None",
    ) -> None:
        self._instead = instead
        self._rewording, self._tags = rewording, UniversalTags(compiled.inventory.glossary)
        self._alone: Memo[str, str] = Memo(self._spell, 10_000)
        self._inflects_last = compiled.words.kinship.multiword == "last"
        self._pieces = Pieces(compiled, rewording.network, classes, self._tags)

    def of_reading(self, verb: Word, text: str, reading: Reading) -> Clause:
        try:
            words = self._rewording.read(verb, reading.features, text, self._words)[0]
        except Untraced:
            return self._other(text, reading.features).of_reading(verb, text, reading)
        data, tokens = data_of(reading.lemma, reading.features), self._tokens(words, text)
        return Clause(text, reading.lemma, reading.features, data, tokens, reading.guess)

    def of_generated(self, verb: Word, text: str, features: str, guess: bool) -> Clause:
        """Its features are as analysis would print them."""

        def describe(steps: list[Step]) -> tuple[list[Piece], str]:
            is_wide = self._rewording.network.wide
            return self._words(steps), features if is_wide else steps[0].phrase.instance.text()

        if (found := self._rewording.traced(verb, features, text, describe, False)) is None:
            return self._other(text, features).of_generated(verb, text, features, guess)
        data = data_of(verb.lemma, found[1])
        return Clause(text, verb.lemma, found[1], data, self._tokens(found[0], text), guess)

    def _other(self, text: str, features: str) -> "Structure":
        if self._instead is None:
            raise Untraced(text)
        return self._instead('"' in features)

    def _words(self, steps: list[Step]) -> list[Piece]:
        runs: list[list[Piece]] = []  # with no space inside
        for piece in self._pieces.of(steps, self._rewording.wording.walk.tail):
            for part in self._parts(piece):
                if part.space or not runs:
                    runs.append([])
                runs[-1].append(part)
        words = [word for run in runs for word in self._joined(run)]
        adpositions = {word.role for word in words if word.upos == "ADP"}
        for word in words:  # then the argument's name is not the pronoun's case
            if word.owner >= 0 and word.role in adpositions and word.role in word.tags:
                word.tags.remove(word.role)
        return words

    def _parts(self, piece: Piece) -> list[Piece]:
        """One for each word of a text. Of a form's words, the one that inflects has the lemma."""
        if " " not in piece.text:
            return [piece]
        parts = [
            replace(piece, marked=marked, text=without_marks(marked), space=piece.space or at > 0)
            for at, marked in enumerate(piece.marked.split(" "))
        ]
        lemmas, is_verb = piece.lemma.split(" "), piece.upos == "VERB"
        if len(lemmas) == len(parts) and not is_verb:  # as in a name, or "in front of"
            return [replace(part, lemma=lemma) for part, lemma in zip(parts, lemmas, strict=True)]
        if not piece.is_host:
            return [replace(part, tags=part.tags.copy()) for part in parts]
        if len(lemmas) == len(parts):
            head = parts[-1 if self._inflects_last else 0]
        else:
            head = max(parts, key=lambda at: SequenceMatcher(None, at.text, piece.lemma).ratio())
        for part in parts:
            if part is not head:
                is_light = is_verb and self._inflects_last
                other = self._pieces.particle(part.text) if is_verb else "ADV"
                part.upos = self._pieces.listed_part(part.text) or "NOUN" if is_light else other
                part.lemma, part.tags, part.features = part.text, [], {}
        return parts

    def _joined(self, run: list[Piece]) -> list[Piece]:
        """A fixed text is an affix of the word beside it, if the same phrase has both."""
        groups: list[list[Piece]] = []
        for at, piece in enumerate(run):
            if groups and self._belongs(piece, groups[-1], run[at + 1 :]):
                groups[-1].append(piece)
            else:
                groups.append([piece])
        return [self._word(group) for group in groups]

    def _belongs(self, piece: Piece, group: list[Piece], later: list[Piece]) -> bool:
        text, has_host = "".join([each.text for each in group]), any(at.is_host for at in group)
        if not piece.text or not text or (not has_host and text.endswith("-")):
            return not _is_mark(piece.text) or not text
        if _is_mark(piece.text) or _is_mark(text) or piece.text.startswith("-"):
            return piece.text == "'" and not _is_mark(text)
        if piece.phrase is not group[-1].phrase or (has_host and piece.is_host):
            return False
        if has_host:
            is_last = not any(at.is_host for at in later)
            is_object = piece.phrase.caller is None and piece.owner not in (-1, self._subject)
            return not (is_object and is_last) and not self._stands_alone(piece)
        if piece.is_host:
            return not self._stands_alone(group[0])
        hosted = any(at.is_host for at in later)
        return hosted or piece.owner in (-1, self._subject) or group[-1].owner in (-1, piece.owner)

    @property
    def _subject(self) -> int:
        return self._rewording.subject

    def _stands_alone(self, piece: Piece) -> bool:
        return bool(self._tags.of_text(piece.marked))

    def _word(self, group: list[Piece]) -> Piece:
        def rank(piece: Piece) -> tuple[bool, bool, bool]:
            is_subject = piece.phrase.caller is None and piece.owner == self._subject
            has_letters = bool(piece.text) and not _is_mark(piece.text)
            return piece.is_host, has_letters and piece.owner >= 0 and not is_subject, has_letters

        main = max(group, key=rank)
        marked, text = (
            "".join(each) for each in zip(*[(at.marked, at.text) for at in group], strict=True)
        )
        word = replace(main, marked=marked, text=text, space=group[0].space)
        if main.is_host or main.upos in ("AUX", "PART") or (main.lemma and len(group) > 1):
            is_after, is_copula = False, bool(main.lemma) and not main.is_host
            for piece in group:
                if (piece.text or is_after) and (piece is not main or is_copula):
                    word.tags = list(dict.fromkeys([*word.tags, *self._news(word, piece.shown)]))
                is_after |= piece is main
        if main.is_host:
            return word
        listed = "" if word.owner >= 0 or word.lemma else self._pieces.listed_part(text)
        if row := self._tags.of_text(text) or self._tags.of_text(main.marked):
            _correct(word, row)
        elif (listed in ("ADP", "CCONJ") and word.upos in ("ADP", "AUX", "DET")) or not word.upos:
            word.upos, word.tags = listed or "X", []
        if not word.role and word.upos in ("AUX", "PART"):
            word.role = VERB_ROLE
        return word

    def _news(self, word: Piece, tags: list[str]) -> list[str]:
        """Those of an affix that the word's cell has no rival of."""
        had = {name for tag in word.tags for name in self._tags.dimensions(tag)}
        return [tag for tag in tags if had.isdisjoint(self._tags.dimensions(tag))]

    def _spell(self, marked: str) -> str:
        """A word by itself."""
        return nfc(self._rewording.wording.sounds.first(marked) or without_marks(marked))

    def _tokens(self, words: list[Piece], text: str) -> list[Token]:
        model = [(word.text, word.space, not word.text or _is_mark(word.text)) for word in words]
        tokens = []
        for start, end, number, is_fused in spans(model, text, self._rewording.letters):
            if number == NO_WORD:
                tokens.append(
                    Token(text[start:end], start, end, text[start:end], "", "", PUNCTUATION, "")
                )
                continue
            word = words[number]
            alone = self._alone[word.marked] if is_fused or not word.lemma else ""
            own = alone if is_fused else text[start:end]
            if not word.lemma:  # the marks in a text may have become letters
                spelt = own.lower().replace("’", "'") if len(own) > len(word.text) else alone
                word.lemma = spelt.strip("-") or own
                if spelt != word.text and (row := self._tags.of_text(word.lemma)):
                    _correct(word, row)
            features = self._tags.features[tuple(word.tags)] | word.features
            if word.upos in ("VERB", "AUX") and not _FINITE.isdisjoint(features):
                features = {"VerbForm": "Fin"} | features
            if word.upos == "DET" and "Definite" in features:
                features = {"PronType": "Art"} | features
            labels = nfc(word.lemma), word.role, ";".join(word.tags), word.upos, column(features)
            tokens.append(Token(own, start, end, *labels))
        return tokens


def _correct(word: Piece, row: Universal) -> None:
    if row.upos and row.upos != word.upos and word.owner < 0:
        word.tags = []
    word.upos, word.lemma = row.upos or word.upos, row.lemma or word.lemma
    word.features = word.features | row.features


def _is_mark(text: str) -> bool:
    return bool(text) and not any(map(str.isalnum, text))
