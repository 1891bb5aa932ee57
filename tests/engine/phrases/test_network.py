"""Sentences with phrases, on a little German that has one of each construct."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import clausefst
from clausefst import NoAnswer

GERMAN = Path(__file__).with_name("german.cfst")
GIFT = 'PRS;NOM("Tom");MOD("wollen");DAT("Hund",DEF);ACC("Ball",DEF,ADJ("rot"))'


@pytest.fixture(scope="module")
def german():
    return clausefst.load(GERMAN)


def test_the_grammar_passes_its_own_tests(run):
    ran = run("test", GERMAN)
    assert ran.status == 0, ran.out + ran.err


def test_every_order_is_one_bundle(german):
    orders = [
        "Tom will dem Hund den roten Ball schenken.",
        "Tom will den roten Ball dem Hund schenken.",
        "Den roten Ball will Tom dem Hund schenken.",
        "dem Hund will Tom den roten Ball schenken",
    ]
    assert {tuple(german.analyze(text)) for text in orders} == {(("schenken", GIFT, False),)}


def test_all_wordings_have_the_neutral_one_first_and_no_scrambled_one(german):
    assert german.inflect_all("schenken", GIFT) == [
        "Tom will dem Hund den roten Ball schenken.",
        "den roten Ball will Tom dem Hund schenken.",
        "dem Hund will Tom den roten Ball schenken.",
    ]


def test_a_fronted_object_ranks_after_a_subject(german):
    assert [each.features for each in german.analyze("Die Katze liebt Tom.")] == [
        'PRS;NOM("Katze",DEF);ACC("Tom")',
        'PRS;NOM("Tom");ACC("Katze",DEF)',
    ]


def test_a_bundle_may_be_typed_loosely(german):
    typed = "acc( “Hund” , def, sg, 3 ); nom(1,sg); prs;"
    assert german.inflect("lieben", typed) == "ich liebe den Hund."


def test_a_statement_with_a_question_mark_is_a_question(german):
    assert german.analyze("Tom lacht?")[0].features == 'PRS;Q;NOM("Tom")'


def test_an_unlisted_name_is_known_but_a_listed_word_is_no_name(german):
    assert german.analyze("Tom liebt Zoe.") == [
        ("lieben", 'PRS;NOM("Tom");ACC("Zoe")', False),
        ("lieben", 'PRS;NOM("Zoe");ACC("Tom")', False),
    ]
    assert not german.is_guess("lachen", 'PRS;NOM("Zoe")')
    assert german.analyze("Heute lacht.") == german.analyze("Tom liebt Hund.") == []


def test_a_frame_that_the_verb_lacks_is_only_guessed(german):
    assert "lachen does not take ACC" in str(german.why_unread("Tom lacht den Hund."))
    assert german.analyze("Tom lacht den Hund.", guess=True)[0].guess
    assert german.is_guess("lachen", 'PRS;PASS;NOM("Tom")')


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Tom liebt den hnud.", "does not know 'hnud'"),
        ("Tom liebt den Hund lacht.", "stops fitting at 'lacht', word 5"),
        ("Tom liebt den.", "ends too early"),
        ("der Hund liebt der Hund.", "stops fitting at 'Hund', word 5"),
    ],
)
def test_a_refusal_names_its_cause(german, text, reason):
    assert reason in str(german.why_unread(text))


@pytest.mark.parametrize(
    ("subject", "reason"),
    [
        ('NOM("Hunde",PL)', "'Hunde' is a form of Hund"),
        ('NOM("Hund")', "a singular noun has an article"),
        ('NOM("Hund",DFE)', "did you mean DEF"),
        ('NOM("Hund",SG,PL)', "choose one of SG | PL"),
        ('NOM("Hund","Ball")', "one word of its own"),
        ('NOM("Tom",PSS("Tom",PSS("Tom",PSS("Tom"))))', "phrases nest 2 deep"),
        ('NOM("Tom");ADV("nie")', "the listed ones are heute, oft"),
        ('NOM("Tom");ADV("oft");ADV("oft");ADV("oft")', "at most 2 times"),
        ('NOM("Tom");AVD("oft")', "did you mean ADV"),
        ('NOM("Tom",ADV("oft"))', "ADV cannot stand inside"),
        ('NOM("Tom");"oft"', "stands in no argument"),
        ('NOM("Tom)', "unclosed quotation"),
        ('NOM("Tom"', "closing parenthesis"),
        ('NOM("")', "is empty"),
        ('NOM("Tom");MOD("lieben")', "only a modal"),
        ('ADV("oft")', "no subject"),
    ],
)
def test_a_bad_bundle_is_refused_with_the_cause(german, subject, reason):
    with pytest.raises(NoAnswer, match=reason.replace("|", r"\|")):
        german.inflect("lachen", f"PRS;{subject}")


def test_a_word_that_no_rule_says_is_not_lost(write_grammar):
    path = write_grammar("argument ADV = adverb\nword class adverb\nlexicon\n  now", base=True)
    with pytest.raises(NoAnswer, match="no rule says ADV"):
        clausefst.load(path).inflect("love", 'PRS;NOM(1,SG);ACC(3,PL);ADV("now")')


def test_a_grammar_of_pronouns_refuses_words(toy):
    with pytest.raises(NoAnswer, match="only pronouns"):
        clausefst.load(toy).inflect("love", 'PRS;NOM("Tom")')


def test_tables_hold_only_pronoun_clauses(german):
    rows = list(german.table("lieben", alternatives=True))
    assert len(rows) == 6 * 6 * 2 * 2
    assert not [row for row in rows if '"' in row.features or "PASS" in row.features]


def test_reinflection_takes_a_source_with_phrases(german):
    source, target = 'NOM("Tom");ACC("Katze",DEF);PRS', 'PRS;NEG;NOM("Katze",PL);ACC("Tom")'
    assert german.reinflect("Die Katze liebt Tom", target, source) == "Katzen lieben Tom nicht."
    with pytest.raises(NoAnswer, match="it reads as"):
        german.reinflect("Tom lacht", target, source)


def test_a_compiled_file_and_a_pickle_answer_alike(german, tmp_path):
    (tmp_path / "g.cfsc").write_bytes(german.as_file())
    text = german.inflect("schenken", GIFT).replace("Tom", "Zoe")
    for other in (clausefst.load(tmp_path / "g.cfsc"), pickle.loads(pickle.dumps(german))):
        assert other.analyze(text) == german.analyze(text) != []
        assert other.inflect_all("schenken", GIFT) == german.inflect_all("schenken", GIFT)


def test_threads_share_a_grammar(german):
    bundles = [f'PRS;NOM("K{vowel}{end}");ACC("Hund",DEF)' for vowel in "aeiou" for end in "bdfgm"]

    def there_and_back(bundle):
        return german.analyze(german.inflect("lieben", bundle))[0].features

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(there_and_back, bundles * 8)) == bundles * 8


def test_an_unlikely_pronoun_clause_is_read_with_phrases_too(write_grammar):
    text = """
        argument ADV = adverb
        extend table verbs
          ADV and PRS and not NEG -> verb[NFIN] ADV
        weights objects
          ACC(MASC) -> 10
        lexicon
          love: none
        word class adverb
        lexicon
          him, them
        """
    grammar = clausefst.load(write_grammar(text, base=True))
    assert [each.features for each in grammar.analyze("I love them")] == ["PRS;NOM(1,SG);ACC(3,PL)"]
    assert [each.features for each in grammar.analyze("I love him")] == [
        'PRS;NOM(1,SG);ADV("him")',
        "PRS;NOM(1,SG);ACC(3,SG,MASC)",
    ]


def test_an_internal_feature_can_allow_a_bundle_of_pronouns(write_grammar):
    text = """
        feature oath = none | OATH internal
        require oath "only I swear"
          FUT and NEG -> OATH and NOM(1)
        """
    grammar = clausefst.load(write_grammar(text, base=True))
    assert grammar.inflect("love", "FUT;NEG;NOM(1,SG);ACC(3,PL)") == "I won't love them."
    with pytest.raises(NoAnswer, match="only I swear"):
        grammar.inflect("love", "FUT;NEG;NOM(3,PL);ACC(3,PL)")


def test_a_feature_that_is_derived_alike_everywhere_marks_sentences(write_grammar):
    text = """
        feature emphasis = none | EMPH on request
        feature wording = none | SENTENCE internal
        derive wording
          else -> SENTENCE
        extend table verbs
          SENTENCE -> "really do" verb[NFIN]
        """
    grammar = clausefst.load(write_grammar(text, base=True))
    assert grammar.inflect_all("love", "PRS;NOM(1,SG);ACC(3,PL)") == ["I love them."]
    assert grammar.inflect_all("love", "PRS;EMPH;NOM(1,SG);ACC(3,PL)") == ["I really do love them."]


def test_a_named_word_is_said_only_by_a_row_that_demands_it(write_grammar):
    text = """
        argument ADV = adverb
        extend table verbs
          ADV("soon") and FUT and not NEG -> "will shortly" verb[NFIN]
        word class adverb
        lexicon
          soon
        """
    grammar, rest = (
        clausefst.load(write_grammar(text, base=True)),
        'NOM(1,SG);ACC(3,PL);ADV("soon")',
    )
    assert grammar.inflect("love", f"FUT;{rest}") == "I will shortly love them."
    assert grammar.analyze("I will shortly love them.")[0].features == f"FUT;{rest}"
    with pytest.raises(NoAnswer, match="no rule says ADV"):
        grammar.inflect("love", f"PRS;{rest}")


def test_a_pronoun_that_no_rule_says_is_not_lost(write_grammar):
    path = write_grammar("argument AGT = pronouns on request", base=True)
    with pytest.raises(NoAnswer, match="no rule says AGT"):
        clausefst.load(path).inflect("love", "PRS;NOM(1,SG);ACC(3,PL);AGT(3,PL)")


def test_a_phrase_must_agree_as_some_value_of_its_argument(write_grammar):
    text = GERMAN.read_text("utf-8").replace("DAT, ACC = pronouns |", "DAT, ACC = 2,SG |")
    with pytest.raises(clausefst.GrammarError, match="agrees as no value of DAT"):
        clausefst.load(write_grammar(text))


def test_the_verb_agrees_with_what_an_inner_phrase_settles(write_grammar):
    grammar = """
        subject NOM = SG | PL | noun_phrase
        cells SG | PL
        form verb
          SG   -> lemma "s"
          else -> lemma
        lexicon
          sing
        clause
          NOM(noun_phrase) -> NOM[OUTER] verb[NOM]
          else             -> verb[NOM]

        phrase noun_phrase
        head N = noun
        argument AND = noun_phrase
        feature role = OUTER | INNER internal
        feature weight = LIGHT | HEAVY internal
        feature style = PLAIN | FORMAL internal
        derive weight
          INNER -> HEAVY
          else  -> LIGHT
        derive agreement
          AND(HEAVY) and PLAIN  -> PL
          AND(HEAVY) and FORMAL -> PL
          else                  -> SG
        table noun_phrase
          AND  -> N "and" AND[INNER]
          else -> N

        word class noun
        lexicon
          Ann, Tom
    """
    loaded = clausefst.load(write_grammar(grammar))
    assert loaded.inflect_all("sing", 'NOM("Ann",AND("Tom"))') == ["Ann and Tom sing"]


def test_a_pronoun_that_only_a_phrase_has_is_no_pronoun_clause(write_grammar):
    path = write_grammar("""
        language "Polite"
        subject NOM = 2,(SG | PL) | noun_phrase
        cells SG | PL
        form verb
          PL   -> lemma "z"
          else -> lemma "s"
        lexicon
          parle: none
        clause
          NOM(noun_phrase) -> NOM verb[NOM]
          NOM(SG)          -> "tu" verb[NOM]
          else             -> "ils" verb[NOM]
        phrase noun_phrase
        head N = 2,SG,FORM
        derive agreement
          else -> 2,PL
        table noun_phrase
          N(FORM) -> "vous"
    """)
    grammar = clausefst.load(path)
    assert grammar.inflect("parle", "NOM(2,SG,FORM)") == "vous parlez"
    assert grammar.analyze("vous parlez") == [("parle", "NOM(2,SG,FORM)", False)]
    assert len(list(grammar.table(["parle"]))) == 2
    with pytest.raises(NoAnswer, match="NOM"):
        grammar.inflect("parle", "NOM(2,PL,FORM)")


def test_a_member_of_the_list_hands_its_case_to_its_phrase(write_grammar):
    grammar = clausefst.load(
        write_grammar("""
        arguments COM, BEN = 1,SG | noun_phrase as objects up to 2 in any order
        cells NFIN
        form verb
          else -> lemma
        lexicon
          sing
        clause
          else -> verb[NFIN] object(each objects)
        table object(X)
          else -> X[objects]

        phrase noun_phrase
        head N = name
        feature relation = COM | BEN internal
        table noun_phrase
          COM  -> "with" N
          else -> "for" N

        word class name
        lexicon
          Tom, Kim
        """)
    )
    assert grammar.inflect("sing", 'BEN("Tom");COM("Kim")') == "sing for Tom with Kim"
    assert grammar.analyze("sing for Tom with Kim") == [("sing", 'BEN("Tom");COM("Kim")', False)]
