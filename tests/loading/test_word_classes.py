"""Word tables and frames files with words of other classes than verbs."""

import json
from pathlib import Path

import pytest

import clausefst

GERMAN = Path(__file__).parents[1] / "engine" / "phrases" / "german.cfst"
NOUNS = """Maus\tMaus\tN;FEM;SG
Maus\tMäuse\tN;FEM;PL
Hund\tHunds\tN;PL
Maus\tMaus\tN;MASC;SG
hoch\thohe\tADJ;E
gern\tgern\tADV
eve\teve\tPROPN
zwei\tzwei\tNUM
Maus\tMaus\tN;VOC
"""


@pytest.fixture
def saved(tmp_path):
    def save(text, name="words.tsv"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return save


def test_a_table_adds_and_overrides_words_of_each_class(saved):
    grammar = clausefst.load(GERMAN, words=saved(NOUNS))
    assert grammar.forms("Maus", "noun")["PL;DAT"] == ["Mäusen"]
    assert grammar.forms("Hund", "noun")["PL"] == ["Hunds"]
    assert grammar.lemmas("noun") == ["Hund", "Maus"]
    assert grammar.lemmas("name") == ["eve"]
    assert grammar.is_listed("Katze", "noun")
    assert grammar.lemmas() == clausefst.load(GERMAN).lemmas()
    [reading] = grammar.analyze("die hohe Maus lacht gern.")
    assert reading.features == 'PRS;NOM("Maus",DEF,ADJ("hoch"));ADV("gern")'
    assert not grammar.analyze("der Maus lacht.")


def test_each_unused_row_is_counted_once(saved):
    skipped = clausefst.load(GERMAN, words=saved(NOUNS)).skipped
    assert [(at.reason, at.rows, at.line) for at in skipped] == [
        ("whose facts contradict an earlier row", 1, 4),
        ("of another part of speech", 1, 8),
        ("whose tags are no cell of the grammar", 1, 9),
    ]


def test_a_compiled_file_holds_a_tables_nouns_and_the_same_machines(saved, tmp_path):
    grammar, plain = clausefst.load(GERMAN, words=saved(NOUNS)), clausefst.load(GERMAN)
    (tmp_path / "german.cfsc").write_bytes(grammar.as_file())
    held = clausefst.load(tmp_path / "german.cfsc")
    assert held.analyze("Mäuse lachen.")[0].features == 'PRS;NOM("Maus",PL)'
    assert held.compiled.network.nodes == plain.compiled.network.nodes


def test_a_table_of_nouns_with_its_columns_exchanged_is_refused(saved):
    with pytest.raises(clausefst.InputError, match="form before the lemma"):
        clausefst.load(GERMAN, words=saved("Hunde\tHund\tN;PL\n"))


@pytest.mark.parametrize(
    "text",
    [
        "Tasse\tnoun\tfeminine\nweinen\tnone\nbald\tadverb\n",
        "Tasse\tNoun feminine\nweinen\tverb\tnone\nbald\tadverb\n",
        "lemma,class,frames,gender\nTasse,noun,,feminine\nweinen,,none,\nbald,adverb,,\n",
        "word class,lemma,facts,frames\nnoun,Tasse,feminine,\nverb,weinen,,none\nadverb,bald,,\n",
    ],
)
def test_a_frames_file_lists_words_with_their_class_and_facts(saved, text):
    grammar = clausefst.load(GERMAN, frames=saved(text, "frames.txt"))
    assert not grammar.skipped
    assert grammar.analyze("die Tasse weint bald.")[0].lemma == "weinen"


def test_a_gloss_in_a_frames_file_names_no_class(saved):
    grammar = clausefst.load(GERMAN, frames=saved("lemma,frames,english\nnennen,ACC,name\n"))
    assert grammar.frames("nennen") == ["ACC"]


def test_a_frames_file_refuses_what_a_class_lacks(saved):
    with pytest.raises(clausefst.InputError, match=r"1: unknown fact 'femenine'.*feminine"):
        clausefst.load(GERMAN, frames=saved("Tasse\tnoun\tfemenine\n"))
    with pytest.raises(clausefst.InputError, match="1: only a verb has frames"):
        clausefst.load(GERMAN, frames=saved("Tasse\tnoun\tACC\n"))


def test_words_prints_what_it_can_read_back(run, saved):
    assert run("words", GERMAN, "Ball").out.splitlines()[2] == "Ball\tBälle\tN;PL"
    classes = [word for name in ("noun", "name", "adverb", "degree") for word in ("--class", name)]
    table = run("words", GERMAN, *classes).out
    assert table.endswith("Tom\tTom\tPROPN\nheute\theute\tADV\noft\toft\tADV\nsehr\tsehr\tDEGREE\n")
    assert run("words", GERMAN, "--check", saved(table)).status == 0
    assert "is a form of Ball" in run("words", GERMAN, "Bälle").err
    assert "did you mean noun" in run("words", GERMAN, "--class", "nuon").err


def test_words_checks_nouns_by_the_gender_that_the_table_gives(run, saved):
    table = saved("Tasse\tTassen\tN;FEM;PL\nHund\tHunds\tN;PL\n")
    ran = run("words", GERMAN, "--check", table)
    assert ran.out == "other form\te>s\tHund\tN;PL\tHunds\tHunde\n"
    assert run("words", GERMAN, "Tasse", "--check", table).status == 0


def test_info_shows_classes_phrases_and_what_is_on_request(run):
    info = json.loads(run("info", GERMAN, "--format", "json").out)
    assert info["classes"]["noun"]["lemmas"] == 3
    assert info["classes"]["noun"]["facts"] == {"gender": ["masculine", "feminine"]}
    assert info["phrases"]["noun_phrase"]["arguments"]["head"] == ["pronoun", "noun", "name"]
    assert info["on_request"]["features"] == {"voice": ["none", "PASS"]}
    assert "PRED   adjective_phrase" in run("info", GERMAN).out


def test_a_class_of_stems_takes_only_the_lemmas_of_a_table(run, saved):
    stems = saved(f'import "{GERMAN}"\nword class numeral\ncells STEM internal\n', "stems.cfst")
    table = saved("zwei\tzweier\tNUM;GEN\n")
    grammar = clausefst.load(stems, words=table)
    assert grammar.forms("zwei", "numeral") == {"STEM": ["zwei"]}
    assert "but for their lemma" in grammar.skipped[0].reason
    assert "is a cell of any word" in run("words", stems, "--check", table).err
    assert "from stems" in run("words", stems, "zwei", "--words", table).err.splitlines()[-1]
