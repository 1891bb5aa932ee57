"""`reinflect --keep`."""

import pytest

import clausefst
from clausefst import BundleError, NoAnswer

CHANGES = [
    ("eng", "The dog chased a cat.", "NEG", "The dog didn't chase a cat.", "POS"),
    ("eng", "The dog chased a cat.", "Q", "Did the dog chase a cat?", "DECL"),
    ("eng", "The dog chased a cat.", "present", "The dog chases a cat.", "PST"),
    ("eng", "The dog chased a cat.", "PASS", "A cat was chased by the dog.", "ACT"),
    ("eng", "The dog chased a cat.", "ACC(PL)", "The dog chased cats.", "ACC(SG)"),
    ("eng", "The dog ate cats.", 'ACC("bone",INDF)', "The dog ate a bone.", 'ACC("cat",PL)'),
    ("eng", "We saw the old cats.", 'ACC("dog")', "We saw the old dogs.", 'ACC("cat")'),
    ("eng", "We saw a cat.", 'ACC(ADJ("old"))', "We saw an old cat.", "ACC(not ADJ)"),
    ("eng", "She's reading.", "not PROG", "She reads.", "PROG"),
    ("eng", "He hurt himself.", "NOM(FEM)", "She hurt herself.", "NOM(MASC)"),
    ("eng", "The boy hurts himself.", "PL", "The boys hurt themselves.", "SG"),
    ("eng", "I am a doctor.", "NOM(PL)", "We are doctors.", "NOM(SG)"),
    ("eng", "I will go home.", "NEG", "I will not go home.", "POS"),
    ("eng", "I'll go home.", "NEG", "I won't go home.", "POS"),
    ("eng", "Yesterday, I dreamt.", "NOM(PL)", "Yesterday, we dreamt.", "NOM(SG)"),
    ("eng", "I gave Tom a book.", "FUT", "I'll give Tom a book.", "PST"),
    ("eng", "Tom picked the book up.", "NEG", "Tom didn't pick the book up.", "POS"),
    ("eng", "“Tom isn’t here!”", "PST", "“Tom wasn’t here!”", "PRS"),
    ("eng", "THE DOG BARKS", "NOM(PL)", "THE DOGS BARK", "NOM(SG)"),
    ("eng", "the dog barks", "PST", "the dog barked", "PRS"),
    ("eng", "You love me?", "PST", "You loved me?", "PRS"),
    ("deu", "Den Hund sieht der Mann.", "IND;PST", "Den Hund hat der Mann gesehen.", "PRS"),
    ("deu", "Heute freue ich mich.", "NOM(3,SG,MASC)", "Heute freut er sich.", "NOM(1,SG)"),
    ("deu", "Wir kaufen das Haus.", "Q", "Kaufen wir das Haus?", "DECL"),
    ("deu", "Ich weiss es.", "NEG", "Ich weiss es nicht.", "POS"),
    ("tur", "İyi uyudum.", "NEG", "İyi uyumadım.", "POS"),
    ("tur", "Kitabı ben okudum.", "NOM(PL)", "Kitabı biz okuduk.", "NOM(SG)"),
    ("tur", "O geldi.", "NOM(PL)", "Onlar geldiler.", "NOM(SG)"),
    ("spa", "Te veo.", "Q", "¿Te veo?", "DECL"),
    ("spa", "Yo te veo.", "NEG", "Yo no te veo.", "POS"),
    ("fra", "Il est parti.", "NOM(FEM)", "Elle est partie.", "NOM(MASC)"),
    ("rus", "Книгу читает мальчик.", "NOM(PL)", "Книгу читают мальчики.", "NOM(SG)"),
    ("swa", "Ninasoma kitabu.", "NEG", "Sisomi kitabu.", "POS"),
    ("heb_unvoc", "הילדים לבשו כובעים.", "PASS", "כובעים נלבשו על ידי הילדים.", "ACT"),
    ("spa", "Ana compró libros.", "PASS", "Fueron comprados libros por Ana.", "ACT"),
    ("heb_unvoc", "הוא כתב.", "NOM(FEM)", "היא כתבה.", "NOM(MASC)"),
]


@pytest.mark.parametrize(("name", "text", "change", "changed", "inverse"), CHANGES)
def test_a_change_and_its_inverse(name, text, change, changed, inverse):
    grammar = clausefst.load(name)
    assert grammar.reinflect(text, change, keep=True) == changed
    assert grammar.reinflect(changed, inverse, keep=True) == text


@pytest.mark.parametrize(
    ("text", "change", "changed"),
    [
        ("He loves me.", "NOM(1,SG)", "I love myself."),
        ("The girls slept.", "NOM(3)", "They slept."),
        ("The door was opened.", "ACT;NOM(1,PL)", "We opened the door."),
        ("You love me?", "DECL", "You love me."),
        ("I often sing here.", 'not ADV("often")', "I sing here."),
        ("I sing.", {"tags": ["NEG"]}, "I don't sing."),
    ],
)
def test_a_change_with_no_inverse(english, text, change, changed):
    assert english.reinflect(text, change, keep=True) == changed


@pytest.mark.parametrize(
    ("name", "text", "change", "reason"),
    [
        ("eng", "The door was opened.", "ACT", "no agent"),
        ("eng", "Tom slept.", "PASS", "needs an object"),
        ("eng", "He hurt himself.", "PASS", "reflexive"),
        ("eng", "Two dogs barked.", "NOM(SG)", "make it PL"),
        ("eng", "Tom slept.", "ACC(PL)", "has no ACC"),
        ("eng", "Zorblax slept.", "NOM(PL)", "unlisted name"),
        ("eng", "Tom sleeped.", "NEG", "does not know"),
        ("deu", "Tom schläft.", "NOM(PL)", ""),
    ],
)
def test_what_cannot_be_changed_is_refused(name, text, change, reason):
    with pytest.raises(NoAnswer, match=reason or None):
        clausefst.load(name).reinflect(text, change, keep=True)


@pytest.mark.parametrize(
    "change", ["", "NEGG", "NEG;POS", "NEG;not NEG", "PRS;PST", "XYZ(PL)", "NOM(XYZ)", '"dog"']
)
def test_a_bad_change_is_a_bundle_error(english, change):
    with pytest.raises(BundleError):
        english.reinflect("I sing.", change, keep=True)


def test_all_gives_the_other_readings_and_a_source_picks_one(english):
    assert english.reinflect_all("They cut it.", "NEG", keep=True) == [
        "They don't cut it.",
        "They didn't cut it.",
    ]
    source = "IND;PST;NOM(3,PL);ACC(3,SG,NEUT)"
    assert english.reinflect("They cut it.", "NEG", source, keep=True) == "They didn't cut it."


def test_a_grammar_without_phrases_and_its_compiled_file(toy, tmp_path):
    grammar = clausefst.load(toy)
    (path := tmp_path / "toy.cfsc").write_bytes(grammar.as_file())
    for each in (grammar, clausefst.load(path)):
        assert each.reinflect("She will love them!", "NEG", keep=True) == "She won't love them!"
        assert each.reinflect("She watches me.", "NOM(PL)", keep=True) == "They watch me."


def test_a_variant_that_drops_phrases():
    grammar = clausefst.load("eng", "mrl2022")
    assert grammar.reinflect("He gives it up.", "PST", keep=True) == "He gave it up."
    with pytest.raises(NoAnswer):
        grammar.reinflect("He takes it.", "PASS", keep=True)


def test_a_feature_with_more_values_than_a_mask_holds(write_grammar):
    tenses = [f"T{number}" for number in range(130)]
    rows = "".join(f'  {tense} -> "t{"a" * at}" | accept "x"\n' for at, tense in enumerate(tenses))
    text = f"""feature tense = {" | ".join(tenses)}
feature polarity = none | NEG
cells NFIN
form verb
  else -> lemma
lexicon
  go
clause
  NEG  -> "no" particle verb[NFIN]
  else -> particle verb[NFIN]
table particle
{rows}"""
    grammar = clausefst.load(write_grammar(text))
    for number in (0, 1, 61, 62, 63, 122, 123, 129):
        said = f"t{'a' * number} go"
        assert grammar.reinflect("taa go", f"T{number}", keep=True) == said
        assert grammar.reinflect(said, "NEG", keep=True) == f"no {said}"
        assert grammar.parse(said).bundle["tags"] == [f"T{number}"]


def test_a_file_takes_one_change_or_one_for_each_row(run):
    ran = run("reinflect", "eng", "-i", "-", "NEG", "--keep", stdin="I sing.\nxyz\nGo!\n")
    assert (ran.status, ran.out) == (1, "I sing.\tI don't sing.\nxyz\t\nGo!\tDon't go!\n")
    ran = run("reinflect", "eng", "-i", "-", "--keep", stdin="I sing.\tQ\nI sing.\tIND;PST\n")
    assert ran.out == "I sing.\tQ\tDo I sing?\nI sing.\tIND;PST\tI sang.\n"
    ran = run("reinflect", "eng", "-i", "-", "NEGG", "--keep", stdin="I sing.\n")
    assert (ran.status, ran.out) == (2, "")
