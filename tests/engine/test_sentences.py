"""Sentences as people type them."""

from functools import cache

import pytest

import clausefst

load = cache(clausefst.load)


@pytest.mark.parametrize(
    "shape",
    [
        *("{}", "{}!", "{}!!!", "{}...", "{}…", "{} .", "{},", "{};", "{}:", "{}。"),
        *(
            '"{}."',
            "“{}”.",
            "„{}!“",
            "« {} »",
            "'{}.'",
            "‘{}’",
            "({}.)",
            "[{}]",
            "- {}.",
            "-{}",
            "— {} —",
        ),
    ],
)
def test_marks_around_a_sentence_change_nothing(english, shape):
    for clause in ["She loves me", "I'll take him", "Take it"]:
        assert english.analyze(shape.format(clause))[0] == english.analyze(clause)[0]


@pytest.mark.parametrize("marks", ["?", "??", "?!", "!?", " ?", "...?", '?"', "？"])
def test_a_statement_with_a_question_mark_is_a_question(english, marks):
    question = [("love", "IND;PRS;NOM(3,SG,FEM);Q;ACC(1,SG)", False)]
    assert english.analyze(f"She loves me{marks}") == question
    assert english.analyze(f"Does she love me{marks}") == question


def test_a_question_needs_no_question_mark(english):
    assert english.analyze("Does she love me.") == english.analyze("does she love me?") != []


def test_two_marks_that_the_grammar_writes_together_outrank_either(write_grammar):
    path = write_grammar("""
        language "Marks"
        feature mood = IND | INT | IMP | MIR
        cells NFIN
        form verb
          else -> lemma
        lexicon
          go: none
        punctuation ... "." | ... "?" | ... "!" | ... "?!"
        clause
          IND -> verb[NFIN] + "."
          INT -> verb[NFIN] + "?"
          IMP -> verb[NFIN] + "!"
          MIR -> verb[NFIN] + "?!"
    """)
    grammar = clausefst.load(path)
    best = [grammar.analyze(text)[0].features for text in ["go", "go?", "go!!", "Go?!", '"go?!"']]
    assert best == ["IND", "INT", "IMP", "MIR", "MIR"]


@pytest.mark.parametrize(
    ("name", "typed", "tidy"),
    [
        ("fra", "Ouvre.", "ouvre!"),
        ("fra", "Vous avez gagné !", "vous avez gagné."),
        ("fra", "Ecoute-moi", "écoute-moi!"),
        ("fra", "ECOUTE-MOI !", "écoute-moi!"),
        ("fra", "a\u2011t\u2011il mangé ?", "a-t-il mangé?"),
        ("fra", "donne\u2010le\u2010moi !", "donne-le-moi!"),
        ("deu", "Ich komme!", "ich komme."),
        ("deu", "Du liebst mich?", "liebst du mich?"),
        ("deu", "ich weiss es", "ich weiß es."),
        ("deu", "ICH WEISS ES", "ich weiß es."),
        ("spa", "¡Lo siento!", "lo siento."),
        ("spa", "Abrelo!", "¡ábrelo!"),
        ("spa", "—¿Me quieres?", "¿me quieres?"),
        ("rus", "Позвоните ему.", "позвоните ему!"),
        ("rus", "я люблю\u0301 тебя\u0301", "я люблю тебя."),
        ("tur", "-Biliyorum.", "biliyorum."),
        ("heb", "הוּא אָמַ\u0591ר", "הוּא אָמַר."),
        ("heb", "הֵם שָׁ\u05bdמְרוּ", "הֵם שָׁמְרוּ."),
    ],
)
def test_a_typed_sentence_reads_as_the_tidy_one(name, typed, tidy):
    assert load(name).analyze(typed)[0] == load(name).analyze(tidy)[0]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("eng", "Incredible!"),
        ("eng", "I sleep him."),
        ("deu", "ich helfe ihn."),
        ("deu", "er verdirbst sie."),
        ("spa", "¡Hola!"),
        ("tur", "Kadın çayın getirdin."),
    ],
)
def test_what_is_no_clause_of_the_grammar_has_no_reading(name, text):
    assert load(name).analyze(text) == []


def test_a_capital_is_no_foreign_character():
    with pytest.raises(clausefst.NoAnswer, match="does not know 'Tom'"):
        clausefst.load("spa", "mrl2022").readings("Veo a Tom.")


def test_a_listed_lemma_is_no_unknown_word():
    with pytest.raises(clausefst.NoAnswer, match="stops fitting at 'comí'"):
        load("spa").readings("Recordar comí.")


def test_a_guessed_lemma_does_not_keep_the_capital_of_its_sentence():
    lemmas = [at.lemma for at in load("tur").analyze("Zorbladım.", guess=True)]
    assert "zorblamak" in lemmas
    assert all(map(str.islower, lemmas))


def test_a_verb_with_its_clitic_is_no_form_of_another():
    assert load("spa").analyze("yo verse", guess=True)[0].lemma == "versar"
    assert load("spa").forms("verse") == load("spa").forms("ver")


def test_a_lemma_may_have_stress_marks_but_may_not_lack_accents():
    assert load("rus").inflect("писа\u0301ть", "IND;PRS;NOM(1,SG)") == "я пишу."
    with pytest.raises(clausefst.NoAnswer, match="did you mean oír"):
        load("spa").inflect("oir", "IND;PRS;NOM(1,SG)")


def test_a_name_may_be_made_of_listed_pieces(english):
    assert english.analyze("I saw Benher.")[0].features == 'IND;PST;NOM(1,SG);ACC("Benher")'


@pytest.mark.parametrize(("name", "text"), [("deu", "Hallo!"), ("deu", "Tisch."), ("eng", "Sofa!")])
def test_a_listed_word_by_itself_is_no_guessed_verb(name, text):
    assert load(name).analyze(text, guess=True) == []


def test_pieces_that_cannot_follow_each_other_do_not_hide_a_name():
    assert 'NOM("Kamali")' in load("swa").analyze("Kamali anasoma kitabu.")[0].features


def test_the_phrases_of_a_list_are_read_in_the_order_of_the_text():
    readings = load("deu").analyze("Wir backen für Anna mit Tom.")
    listed = {each.features.partition(")")[2] for each in readings if "COM(" in each.features}
    assert listed == {';BEN("Anna");COM("Tom")'}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("rus", "Какой тихий вечер!"),
        ("rus", "Мы купили черный хлеб."),
        ("spa", "Abre la ventana."),
        ("deu", "Kommt der Zug."),
        ("eng", "The baby is asleep?"),
    ],
)
def test_a_batch_gives_the_first_of_all_readings(run, name, text):
    lemma, features, _ = load(name).analyze(text)[0]
    assert run("analyze", name, "-i", "-", stdin=text).out == f"{text}\t{lemma} {features}\n"
