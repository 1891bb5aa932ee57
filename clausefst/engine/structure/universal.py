"""Universal Dependencies' parts of speech and features, from word classes and UniMorph's tags."""

from collections.abc import Iterable

from clausefst.memo import Memo
from clausefst.model.glossary import Glossary, Universal
from clausefst.model.schema import possessor_spellings
from clausefst.model.tags import Tags, split_layer


def _table(text: str) -> dict[str, str]:
    return dict(entry.split() for entry in text.split(","))


# By the name of a word class or of an argument, or by a tag of the word's cell.
PARTS = _table("""
    verb VERB, noun NOUN, name PROPN, adjective ADJ, adverb ADV, determiner DET, article DET,
    numeral NUM, pronoun PRON, adposition ADP, preposition ADP, postposition ADP, modal AUX,
    auxiliary AUX, conjunction CCONJ, interjection INTJ, particle PART,
    V VERB, N NOUN, PROPN PROPN, ADJ ADJ, ADV ADV, DET DET, ART DET, NUM NUM, PRO PRON, ADP ADP,
    AUX AUX, MOD AUX, CONJ CCONJ, INTJ INTJ, CLF NOUN
""")
_FEATURES = _table("""
    IND Mood=Ind, SBJV Mood=Sub, SUBJ Mood=Sub, COND Mood=Cnd, IMP Mood=Imp, OPT Mood=Opt,
    POT Mood=Pot, NEC Mood=Nec, OBLIG Mood=Nec, QUOT Mood=Qot, IRR Mood=Irr, INFR Evident=Nfh,
    PRS Tense=Pres, PST Tense=Past, FUT Tense=Fut, PFV Aspect=Perf, IPFV Aspect=Imp,
    PRF Aspect=Perf, PERF Aspect=Perf, PROG Aspect=Prog, HAB Aspect=Hab, PROSP Aspect=Prosp,
    PRSP Aspect=Prosp, ITER Aspect=Iter, POS Polarity=Pos, NEG Polarity=Neg,
    ACT Voice=Act, PASS Voice=Pass, MID Voice=Mid, CAUS Voice=Cau, RECP Voice=Rcp, RFLX Reflex=Yes,
    FIN VerbForm=Fin, NFIN VerbForm=Inf, V.PTCP VerbForm=Part, V.CVB VerbForm=Conv,
    V.MSDR VerbForm=Vnoun, 1 Person=1, 2 Person=2, 3 Person=3, 4 Person=4, INCL Clusivity=In,
    EXCL Clusivity=Ex, SG Number=Sing, DU Number=Dual, PAUC Number=Pauc, PL Number=Plur,
    MASC Gender=Masc, FEM Gender=Fem, NEUT Gender=Neut, ANIM Animacy=Anim, INAN Animacy=Inan,
    HUM Animacy=Hum, FORM Polite=Form, INFM Polite=Infm, DEF Definite=Def, INDF Definite=Ind,
    PROXM PronType=Dem, MED PronType=Dem, REM PronType=Dem, CMPR Degree=Cmp, SPRL Degree=Sup,
    NOM Case=Nom, ACC Case=Acc, DAT Case=Dat, GEN Case=Gen, ERG Case=Erg, ABS Case=Abs,
    INS Case=Ins, LOC Case=Loc, ESS Case=Ess, ABL Case=Abl, ALL Case=All, COM Case=Com,
    BEN Case=Ben, PRIV Case=Abe, PRT Case=Par, TERM Case=Ter, VOC Case=Voc, PSS Poss=Yes
""")
_LAYERS = _table("PSS psor, ACC obj, PRIM obj, DAT dat, ERG erg, ABS abs")
_OF_PRONOUNS = ("Person", "Number", "Gender", "Polite")


class UniversalTags:
    def __init__(self, glossary: Glossary) -> None:
        self._own = glossary.universal
        rows = [(set(key), row) for key, row in self._own.items() if key[0][0] != '"']
        self._by_tags = sorted(rows, key=lambda row: -len(row[0]))
        self.features: Memo[Tags, dict[str, str]] = Memo(self._find_features)

    def of_text(self, text: str) -> Universal | None:
        """What the grammar says of a lemma or a fixed text."""
        return self._own.get((f'"{text}',))

    def of_names(self, names: Iterable[str]) -> list[Universal]:
        """The same for a word class and the facts of a word."""
        return [self._own[name,] for name in names if (name,) in self._own]

    def dimensions(self, tag: str) -> list[str]:
        return list(self.features[tag,])

    def _find_features(self, tags: Tags) -> dict[str, str]:
        left, found = dict.fromkeys(tags), dict[str, str]()
        for own, row in self._by_tags:
            if left.keys() >= own:
                left = {tag: None for tag in left if tag not in own}
                found |= row.features
        general: dict[str, str] = {}
        for tag in left:
            layered = tag if "(" in tag else next(iter(possessor_spellings(tag)), "")
            name, parts = split_layer(layered) or ("", (tag,))
            for feature, _, value in (_FEATURES.get(at, "").partition("=") for at in parts):
                if name in _LAYERS and feature in _OF_PRONOUNS:
                    general[f"{feature}[{_LAYERS[name]}]"] = value
                elif feature and name in ("", "NOM"):
                    general.setdefault(feature, value)
        return general | found


def column(features: dict[str, str]) -> str:
    """In the order that CoNLL-U demands."""
    return "|".join([f"{name}={features[name]}" for name in sorted(features, key=str.lower)])
