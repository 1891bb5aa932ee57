"""A clause as data, and in CoNLL-U."""

from typing import Any, NamedTuple

from clausefst.model.bundle_data import Bundle

PUNCTUATION, VERB_ROLE = "PUNCT", "V"
_HEADS = ("NOUN", "PROPN", "ADJ", "PRON", "NUM", "ADV", "VERB")


class Token(NamedTuple):
    """One word. Those that are fused into one, as in *zum*, share its span."""

    text: str
    start: int
    end: int
    lemma: str
    role: str  # the arguments that it stands in, from the clause inwards: NOM.ADJ
    features: str  # its own, in the grammar's tags
    upos: str
    feats: str  # as Universal Dependencies has them


class Clause(NamedTuple):
    text: str
    lemma: str
    features: str
    bundle: Bundle
    words: list[Token]
    guess: bool = False

    def data(self) -> dict[str, Any]:
        """The fields that `--structure` adds to JSONL."""
        return {"bundle": self.bundle, "words": [word._asdict() for word in self.words]}

    def conllu(self, sent_id: object = 1) -> str:
        """With the blank line after it. No heads or relations are given."""
        return conllu(self.text, self.words, sent_id, "guess" * self.guess, self)


def conllu(
    text: str, words: list[Token], sent_id: object, status: str, clause: Clause | None = None
) -> str:
    lines = [f"# sent_id = {sent_id}", f"# text = {' '.join(text.split())}"]
    lines += [f"# status = {status}"] * bool(status)
    predicate, at = _predicate(clause) if clause and words else -1, 0
    while at < len(words):
        end = at + 1
        while end < len(words) and _is_attached(text, words[end - 1], words[end]):
            end += 1
        after = words[end - 1].end
        spacing = ["SpaceAfter=No"] * bool(text[after : after + 1].strip())
        if end > at + 1:
            whole = text[words[at].start : after]
            lines.append(_line(f"{at + 1}-{end}", whole, *[""] * 7, "|".join(spacing)))
        for number in range(at, end):
            word = words[number]
            notes = [f"Role={word.role}"] * bool(word.role) + spacing * (end == at + 1)
            if clause and number == predicate:
                bundle = f"Bundle={_escaped(clause.features)}"
                notes = [bundle, f"BundleLemma={_escaped(clause.lemma)}", *notes]
            own = word.text, word.lemma, word.upos, word.features, word.feats
            lines.append(_line(str(number + 1), *own, "", "", "", "|".join(notes)))
        at = end
    return "\n".join(lines) + "\n\n"


def _line(*fields: str) -> str:
    return "\t".join([" ".join(field.split()) or "_" for field in fields])


def _escaped(value: str) -> str:
    """As URLs have them, for the signs that part the last column."""
    return value.replace("%", "%25").replace("|", "%7C").replace("=", "%3D")


def _is_attached(text: str, one: Token, other: Token) -> bool:
    """Whether two words are written as one, with not even an apostrophe or a hyphen between."""
    if other.start < one.end:
        return True
    joint = text[one.end - 1 : other.start + 1]
    is_plain = len(joint) == 2 and not set(joint) & set("'’-") and " " in text.strip()
    return is_plain and PUNCTUATION not in (one.upos, other.upos)


def _predicate(clause: Clause) -> int:
    """The verb; or if that is not said, the word that is predicated."""

    def rank(word: Token) -> tuple[bool, ...]:
        is_verb = word.role == VERB_ROLE and word.lemma == clause.lemma
        is_predicate = word.role in ("PRED", "PRED.ADJ") and word.upos in _HEADS
        is_head = is_predicate and word.role == "PRED"
        return is_verb and word.upos != "AUX", is_verb, is_head, is_predicate, bool(word.role)

    return clause.words.index(max(clause.words, key=rank))
