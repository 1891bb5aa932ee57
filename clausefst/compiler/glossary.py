"""Reads `glossary`, `conjugation` and `citation`, and adds the names of UniMorph's own tags."""

from collections.abc import Iterable

from clausefst.compiler.alphabet import Alphabet
from clausefst.compiler.declarations import Declarations
from clausefst.compiler.universal import universal
from clausefst.errors import Report, mistake, suggest
from clausefst.model.glossary import Glossary, Term, name_key
from clausefst.model.inventory import Kind
from clausefst.model.schema import REDUNDANT
from clausefst.model.tags import PARTS_OF_SPEECH, Tags
from clausefst.spec import syntax
from clausefst.spec.loader import Spec

_DECLARING = (
    *(syntax.Tags, syntax.Feature, syntax.Subject, syntax.Argument, syntax.Arguments, syntax.Head),
    *(syntax.Cells, syntax.Synonyms),
)
# The UniMorph schema, and the tags of sentences. A slash parts further names that may be typed.
_STANDARD = """
    IND indicative, SBJV subjunctive, SUBJ subjunctive, COND conditional, IMP imperative,
    OPT optative, POT potential, NEC necessitative, OBLIG obligative, QUOT quotative,
    INFR inferential, IRR irrealis, REAL realis, PRS present, PST past, FUT future,
    IMMED immediate, RCT recent, RMT remote, PFV perfective, IPFV imperfective, PRF perfect,
    PERF perfect, PROG progressive/continuous, PROSP prospective, PRSP prospective, HAB habitual,
    ITER iterative, POS affirmative/positive, NEG negative, DECL statement/declarative,
    Q question/interrogative, INT interrogative, ACT active, PASS passive, MID middle,
    CAUS causative, RFLX reflexive, RECP reciprocal, TR transitive, FIN finite, NFIN infinitive,
    V.PTCP participle, V.CVB converb, V.MSDR verbal noun,
    1 first person, 2 second person, 3 third person, INCL inclusive, EXCL exclusive, SG singular,
    DU dual, PL plural, MASC masculine, FEM feminine, NEUT neuter, ANIM animate, INAN inanimate,
    HUM human, FORM formal/polite, INFM informal/familiar, DEF definite, INDF indefinite,
    SPEC specific, PROXM proximal, MED medial, REM distal, CMPR comparative, SPRL superlative,
    NOM nominative/subject, ACC accusative/object/direct object, DAT dative/indirect object,
    GEN genitive, ERG ergative, ABS absolutive, INS instrumental, LOC locative, ESS essive,
    ABL ablative, ALL allative, COM comitative, BEN benefactive, PRIV privative, PRT partitive,
    TERM terminative, VOC vocative, PSS possessor, PSS1S my, PSS2S your, PSS3S his or her,
    PSS1P our, PSS2P your (plural), PSS3P their,
    V verb, N noun, PROPN name, ADJ adjective, ADV adverb, PRO pronoun, ART article,
    DET determiner, NUM numeral, ADP adposition/preposition/postposition, CONJ conjunction,
    INTJ interjection, AUX auxiliary, PART particle, AGT agent, APPOS apposition,
    CMPD first noun of a compound, EMPH emphatic, EXIST existential, FOC focus, IMPRS impersonal,
    MOD modal, OBL oblique, PRED predicate, STAT stative, TEXT ready-made text, AND and, OR or
"""


def glossary(spec: Spec, declared: Declarations, alphabet: Alphabet, report: Report) -> Glossary:
    statements = [at for each in (spec, *spec.sections) for at in each.all(*_DECLARING)]
    tags = {*REDUNDANT, *PARTS_OF_SPEECH, *_tags(statements)}
    written = _tags(at for at in statements if not _is_internal(at))
    features = [at for at in declared.inventory.variables if at.kind is Kind.FEATURE]
    values = [set(value) for feature in features for value in feature.values if value]

    def read(node: syntax.Values) -> list[Tags]:
        for tag in () if spec.files.variants else node.find(syntax.Tag):  # they may drop some
            if tag.text not in tags:
                hint = suggest(tag.text, sorted(tags), "tags")
                raise mistake(tag.where, f"the grammar has no tag {tag.text}", hint)
        return declared.values(node)

    rows: dict[Tags, tuple[str, ...]] = {}
    for row in spec.rows(syntax.Glossary):
        with report.catching():
            names = [alphabet.text(at) if at else "" for at in (row.name, row.own, *row.others)]
            rows |= dict.fromkeys(filter(None, read(row.tags)), tuple(names))
    terms = []
    for own, (name, native, *others) in rows.items():
        longer = (at for at in rows if set(at) > set(own))
        added = {tag for at in longer for tag in at if tag in declared.feature_of} - set(own)
        is_tense = any(value.issubset(own) for value in values)
        terms.append((Term(own, name, native, tuple(sorted(added)) * is_tense), others))
    for entry in _STANDARD.split(","):
        tag, _, text = entry.strip().partition(" ")
        name, *others = text.split("/")
        terms += [(Term((tag,), name), others)] * (tag in tags)
    meanings: dict[str, tuple[int, ...]] = {}
    for number, (term, others) in enumerate(terms):
        for key in dict.fromkeys(map(name_key, [term.name, term.own, *others])):
            if key and key.upper() not in written:
                meanings[key] = (*meanings.get(key, ()), number)

    conjugation = []
    for line in spec.rows(syntax.Conjugation):
        with report.catching():
            persons = tuple(read(line.persons)) if line.persons else ()
            conjugation += [(tense, persons) for tense in read(line.tenses)]
    citation = tuple(alphabet.text(at) for each in spec.all(syntax.Citation) for at in each.texts)
    mapping = universal(spec, tags, declared, alphabet, report)
    found = tuple(term for term, _ in terms)
    return Glossary(found, meanings, frozenset(written), tuple(conjugation), citation, mapping)


def _tags(statements: Iterable[syntax.Statement]) -> set[str]:
    return {tag.text for at in statements for tag in at.find(syntax.Tag)}


def _is_internal(statement: syntax.Statement) -> bool:
    use = statement.use if isinstance(statement, syntax.Feature | syntax.Cells) else None
    return use is not None and use.text == "internal"
