"""Features as data, words with their spans, and CoNLL-U."""

import json
import unicodedata
from urllib.parse import unquote

import conllu
import pytest

import clausefst
from clausefst import BundleError, GrammarError


def shown(clause, *fields):
    return " ".join("/".join(getattr(word, at) for at in fields) for word in clause.words)


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (
            "eng",
            "My sister's dog hasn't seen it.",
            "My/my/PRON/NOM.PSS.PSS sister/sister/NOUN/NOM.PSS 's/'s/PART/NOM dog/dog/NOUN/NOM "
            "has/have/AUX/V n't/not/PART/V seen/see/VERB/V it/it/PRON/ACC ././PUNCT/",
        ),
        (
            "eng",
            "“I'll give up”",
            "“/“/PUNCT/ I/I/PRON/NOM 'll/will/AUX/V give/give up/VERB/V up/up/ADP/V ”/”/PUNCT/",
        ),
        (
            "deu",
            "Sie ist im Haus",
            "Sie/sie/PRON/NOM ist/sein/AUX/V in/in/ADP/IN+ESS dem/der/DET/IN+ESS "
            "Haus/Haus/NOUN/IN+ESS",
        ),
        ("fra", "Je l'aime", "Je/je/PRON/NOM l'/le/PRON/ACC aime/aimer/VERB/V"),
        ("spa", "Dámelo", "Dá/dar/VERB/V me/me/PRON/DAT lo/lo/PRON/ACC"),
        ("tur", "Kitabımı okudu", "Kitabımı/kitap/NOUN/ACC okudu/okumak/VERB/V"),
        ("swa", "Ninakupenda", "Ninakupenda/penda/VERB/V"),
    ],
)
def test_each_word_has_its_lemma_and_role(name, text, expected):
    assert shown(clausefst.load(name).parse(text), "text", "lemma", "upos", "role") == expected


@pytest.mark.parametrize(
    ("name", "text", "word", "feats"),
    [
        ("deu", "Ich helfe den alten Frauen.", 2, "Case=Dat|Definite=Def|Gender=Fem|Number=Plur"),
        ("deu", "Ich helfe den alten Frauen.", 3, "Case=Dat|Gender=Fem|Number=Plur"),
        ("tur", "Gelmedik.", 0, "Mood=Ind|Number=Plur|Person=1|Polarity=Neg|Tense=Past"),
        ("tur", "Evim yandı.", 0, "Case=Nom|Number=Sing|Number[psor]=Sing|Person[psor]=1"),
    ],
)
def test_a_word_has_the_features_of_its_cell_its_affixes_and_its_phrase(name, text, word, feats):
    assert clausefst.load(name).parse(text).words[word].feats.startswith(feats)


def test_spans_are_in_the_text_as_it_was_given():
    text = unicodedata.normalize("NFD", "  Die  Bären\u00a0hören  zu !")
    words = clausefst.load("deu").parse(text).words
    assert [text[word.start : word.end] for word in words] == text.split()


def test_every_language_gives_the_words_of_its_own_examples(language):
    grammar = clausefst.load(language)
    examples = [at for at in grammar.compiled.examples if at.kind == "clause" and at.expected]
    for example in [at for at in examples if at.forwards and at.backwards][::7]:
        generated = grammar.generate(example.subject, example.detail)
        assert grammar.inflect(generated.lemma, generated.bundle) == generated.text
        for clause in (generated, grammar.parse(generated.text, guess=True)):
            spans = dict.fromkeys((word.start, word.end) for word in clause.words)
            assert "".join(clause.text[a:b] for a, b in spans) == "".join(clause.text.split())
            [sentence] = conllu.parse(clause.conllu())
            notes = [token["misc"] or {} for token in sentence]
            assert [unquote(at["Bundle"]) for at in notes if "Bundle" in at] == [clause.features]


def test_conllu_has_multiword_tokens_and_keeps_the_place_of_a_failure(run):
    ran = run("analyze", "deu", "-i", "-", "--format", "conllu", stdin="Er ist im Haus.\n\nxx yy\n")
    read, unread = conllu.parse(ran.out)
    assert [token["form"] for token in read] == ["Er", "ist", "im", "in", "dem", "Haus", "."]
    assert (read[2]["id"], read[5]["misc"]["SpaceAfter"]) == ((3, "-", 4), "No")
    assert (read[5]["upos"], read[5]["feats"]["Case"]) == ("NOUN", "Dat")
    assert unread.metadata == {"sent_id": "3", "text": "xx yy", "status": "unknown word"}
    assert ran.status == 1


def test_a_silent_copula_leaves_the_bundle_on_the_predicate():
    [sentence] = conllu.parse(clausefst.load("rus").parse("Мой брат врач.").conllu())
    assert sentence[2]["misc"]["BundleLemma"] == "быть"


def test_users_text_cannot_break_a_column(english):
    clause = english.generate("see", 'IND;PST;NOM(1,SG);ACC(TEXT("a|b=c"))')
    [sentence] = conllu.parse(clause.conllu())
    assert unquote(sentence[1]["misc"]["Bundle"]) == clause.features


def test_jsonl_goes_from_analyze_to_inflect(run, tmp_path):
    path = tmp_path / "read.jsonl"
    run("analyze", "eng", "-i", "-", "--structure", "-o", path, stdin="Tom sang.\nxyz\n")
    read, unread = map(json.loads, path.read_text().splitlines())
    assert (read["words"][1]["start"], unread["bundle"], unread["words"]) == (4, None, [])
    assert run("inflect", "eng", "-i", path).out.startswith('sing\tIND;PST;NOM("Tom")\tTom sang.\n')
    said = run("inflect", "eng", "-i", path, "--structure").out.splitlines()
    assert json.loads(said[0])["words"] == read["words"]


def test_all_gives_each_reading_a_line(run):
    ran = run("analyze", "eng", "-i", "-", "--structure", "--all", stdin="They cut it.\n")
    assert [json.loads(at)["bundle"]["tags"][1] for at in ran.out.splitlines()] == ["PRS", "PST"]


@pytest.mark.parametrize(
    "data",
    [
        {"tag": ["IND"]},
        {"tags": "IND"},
        {"tags": ["IND;PST"]},
        {"arguments": [{"lemma": "Tom"}]},
        {"arguments": [{"role": "NOM", "lemma": 3}]},
        {"arguments": ["NOM"]},
        '{"tags": [',
    ],
)
def test_bad_data_is_a_bundle_error(english, data):
    with pytest.raises(BundleError):
        english.inflect("sing", data)


def test_a_grammar_overrides_the_mapping_in_its_compiled_file_too(write_grammar, tmp_path):
    rows = 'universal\n  "does" "AUX Person=3" "do"\n  NFIN "VerbForm=Sup"\n  verb "X"\n'
    grammar = clausefst.load(write_grammar(rows, base=True))
    (path := tmp_path / "toy.cfsc").write_bytes(grammar.as_file())
    for each in (grammar, clausefst.load(path)):
        assert shown(each.parse("he does not love me"), "lemma", "upos", "role").startswith(
            "he/PRON/NOM do/AUX/V not/PART/V love/X/V me/PRON/ACC"
        )
        assert each.parse("they love me").words[1].feats == "VerbForm=Sup"


@pytest.mark.parametrize("row", ['"do" "HELPER"', 'nouns "NOUN"', 'PAST "Tense=Past"'])
def test_a_mistake_in_the_mapping_is_reported(write_grammar, row):
    with pytest.raises(GrammarError, match=r"cannot read|none of the grammar's"):
        clausefst.load(write_grammar(f"universal\n  {row}\n", base=True))
