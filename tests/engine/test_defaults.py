"""What is known, what is guessed, and what is refused."""

import csv
import io
import json
import pickle

import pytest

import clausefst
from clausefst import NoAnswer
from clausefst.engine.analysis.guesser import Guesser

SHE = "PRS;NOM(3,SG,FEM)"
HER = f"{SHE};ACC(1,SG)"
OBJECTS = """
    argument COM = pronouns
    fact auxiliary = having | being
    lexicon
      sleep: none
      leave: ACC | none with being
      café: ACC
      hum: weight 1
    lemmas
      like [a-z]+ "ix" -> never
      like [a-z]+      -> 0
    table company
      COM  -> "with" object_pronoun(COM)
      else -> ""
    extend table verbs
      FUT and being and not NEG -> "is to" verb[NFIN]
    extend clause
      COM -> (subject_pronoun verbs object_pronoun(ACC) company) + "."
""".replace("a-z", "abcdefghijklmnopqrstuvwxyz")


@pytest.fixture
def path(write_grammar):
    return write_grammar(OBJECTS, base=True)


@pytest.fixture
def load_with(write_grammar):
    return lambda line="": clausefst.load(write_grammar(f"{OBJECTS}    {line}\n", base=True))


@pytest.mark.parametrize(
    ("clause", "lemma", "features"),
    [
        ("she sleeps me.", "sleep", HER),
        ("she loves.", "love", SHE),
        ("she sleeps with me.", "sleep", f"{SHE};COM(1,SG)"),
        ("she blorps me.", "blorp", HER),
    ],
)
def test_an_unlisted_verb_or_frame_is_only_guessed(load_with, clause, lemma, features):
    grammar = load_with()
    assert grammar.analyze(clause) == []
    assert grammar.analyze(clause, guess=True) == [(lemma, features, True)]
    assert list(grammar.analyze_many([clause])) == [[]]
    assert list(grammar.analyze_many([clause], guess=True)) == [[(lemma, features, True)]]
    with pytest.raises(NoAnswer, match="--guess would read it"):
        grammar.reinflect(clause, features)
    assert grammar.reinflect(clause, features, guess=True) == clause
    assert grammar.inflect(lemma, features) == clause
    assert grammar.is_guess(lemma, features)


def test_nothing_is_guessed_beside_a_known_reading(load_with):
    grammar = load_with()
    assert grammar.analyze("she watches me.", guess=True) == [("watch", HER, False)]
    assert not grammar.is_guess("watch", HER)


def test_a_verb_that_lists_no_frames_takes_any(load_with):
    grammar = load_with()
    assert grammar.analyze("she hums.") == [("hum", SHE, False)]
    assert grammar.analyze("she hums me.") == [("hum", HER, False)]


@pytest.mark.parametrize(
    ("statement", "known"),
    [
        ("adjuncts COM", {"she sleeps with me.", "she loves me with them."}),
        ("omissible ACC", {"she loves."}),
        ("open frames", None),
    ],
)
def test_frames_that_follow_from_the_listed_ones(load_with, statement, known):
    grammar = load_with(statement)
    clauses = {"she sleeps with me.", "she loves me with them.", "she loves.", "she sleeps me."}
    clauses.add("she loves with me.")
    readings = {clause: found[0] for clause in clauses if (found := grammar.analyze(clause))}
    assert set(readings) == (known or clauses)
    assert not any(at.guess or grammar.is_guess(*at[:2]) for at in readings.values())


def test_a_frame_with_an_adjunct_keeps_its_facts(load_with):
    grammar, bundle = load_with("adjuncts COM"), "FUT;NOM(3,SG,FEM)"
    assert grammar.inflect("leave", f"{bundle};COM(1,SG)") == "she is to leave with me."
    assert grammar.inflect("leave", f"{bundle};ACC(3,PL);COM(1,SG)").startswith("she will leave")
    assert grammar.analyze("she is to leave with me.")[0].lemma == "leave"
    assert grammar.analyze("she will leave with me.") == []


def test_a_lemma_that_is_never_guessed_still_inflects(load_with):
    grammar = load_with()
    assert grammar.inflect("blix", "FUT;NOM(1,SG)") == "I will blix."
    assert grammar.analyze("I will blix.", guess=True) == []
    assert grammar.analyze("I will blax.", guess=True)[0].lemma == "blax"


@pytest.mark.parametrize("clause", ["canto", "canto.", "Canto!", "non canto"])
def test_a_clause_of_one_word_is_guessed_like_any_other(write_grammar, clause):
    path = write_grammar("""
        language "Pro-drop"
        feature tense = PRS
        feature polarity = none | NEG
        cells PRS
        form verb
          like ... "are" -> ... "o"
        lemmas
          like [acmnot]+ "are" -> 0
        clause
          NEG  -> "non" verb[PRS] + "."
          else -> verb[PRS] + "."
    """)
    grammar = clausefst.load(path)
    assert grammar.analyze(clause) == []
    assert [at.lemma for at in grammar.analyze(clause, guess=True)] == ["cantare"]


@pytest.mark.parametrize(
    ("clause", "cause", "message"),
    [
        ("she blorps me", "unknown word", "know 'blorps'.*--guess would read it with blorp$"),
        ("she loves Tom.", "unknown word", "know 'Tom', in 'she loves Tom'$"),
        ("She sleeps me!", "unlisted frame", r"sleep does not take ACC.*frames are none\)"),
        ("she loves.", "unlisted frame", "love needs an object"),
        ("she loves he.", "no clause", "stops fitting at 'he', word 3$"),
        ("she love me.", "no clause", "stops fitting at 'love', word 2$"),
        ("she will", "no clause", "ends too early"),
        ("SHE WILL.", "no clause", "ends too early"),
        ("she lоves me.", "unknown character", r"U\+043E"),
        ("?!", "no words", "has no words"),
    ],
)
def test_a_refusal_names_its_cause(load_with, clause, cause, message):
    with pytest.raises(NoAnswer, match=message) as refusal:
        load_with().readings(clause)
    copy = pickle.loads(pickle.dumps(refusal.value))
    assert (refusal.value.cause, copy.cause, str(copy)) == (cause, cause, str(refusal.value))


@pytest.mark.parametrize(
    ("lemma", "message"),
    [("has", "a form of have"), ("Watches", "a form of watch"), ("cafe", "did you mean café")],
)
def test_a_form_or_a_misspelling_is_no_lemma(load_with, lemma, message):
    with pytest.raises(NoAnswer, match=message):
        load_with().inflect(lemma, HER)
    grammar = load_with("open lemmas")
    assert grammar.inflect(lemma.lower(), "FUT;NOM(1,SG)") == f"I will {lemma.lower()}."
    assert not grammar.is_listed(lemma.lower())


def test_a_frames_file_makes_a_form_a_lemma(path, tmp_path):
    frames = tmp_path / "frames.tsv"
    frames.write_text("has\tACC\n", "utf-8")
    assert clausefst.load(path, frames=frames).inflect("has", HER) == "she hases me."


def test_read_replaces_characters_in_clauses_and_lemmas(load_with):
    grammar = load_with(r'read [\u0300] as ""')
    assert grammar.analyze("she lòves me") == [("love", HER, False)]
    assert grammar.inflect("lòve", HER) == "she loves me."
    assert load_with().analyze("she lòves me") == []


QUERIES = {
    "inflect": [("love", HER), ("sleep", HER), ("blorp", HER)],
    "analyze": [("she loves me",), ("she sleeps me",), ("she blorps me",)],
    "reinflect": [(f"she {verb}s me", HER) for verb in ("love", "sleep", "blorp")],
}


def statuses(out, form):
    rows = csv.DictReader(io.StringIO(out)) if form == "csv" else map(json.loads, out.splitlines())
    return [row["status"] for row in rows]


@pytest.mark.parametrize("every", [[], ["--all"]])
@pytest.mark.parametrize("form", ["jsonl", "csv"])
@pytest.mark.parametrize("command", QUERIES)
def test_guesses_are_marked_in_every_mode(run, path, tmp_path, command, form, every):
    options = [*every, "--format", form, *["--guess"] * (command != "inflect")]
    expected, log = ["ok", "guess", "guess"], tmp_path / "errors.txt"
    for query, status in zip(QUERIES[command], expected, strict=True):
        ran = run(command, path, *query, *options)
        assert (statuses(ran.out, form), "guess" in ran.err) == ([status], status == "guess")
    source = f"{HER}\t" * (command == "reinflect")
    rows = "".join(source + "\t".join(query) + "\n" for query in QUERIES[command])
    ran = run(command, path, "-i", "-", "--errors", log, *options, stdin=rows)
    assert (ran.status, statuses(ran.out, form)) == (0, expected)
    assert ran.err.startswith("2 answer(s) rest on a guess")
    entries = [line.split(": ")[:2] for line in log.read_text("utf-8").splitlines()]
    assert entries == [["<stdin>:2", "a guess"], ["<stdin>:3", "a guess"]]


def test_the_command_line_guesses_only_when_asked(run, path):
    rows = "she sleeps me\nshe blorps me\n"
    for options in [[], ["--no-guess"], ["--guess", "--no-guess"]]:
        ran = run("analyze", path, "-i", "-", "--format", "jsonl", *options, stdin=rows)
        assert (ran.status, statuses(ran.out, "jsonl")) == (1, ["unlisted frame", "unknown word"])


@pytest.mark.parametrize("command", [("words",), ("table", "--frame", "ACC")])
def test_the_rows_of_an_unlisted_lemma_are_guesses(run, path, command):
    def written(form, *lemmas):
        return run(command[0], path, *lemmas, *command[1:], "--format", form)

    rows = map(json.loads, written("jsonl", "love", "blorp").out.splitlines())
    assert {(row["lemma"], row["status"]) for row in rows} == {("love", "ok"), ("blorp", "guess")}
    assert set(statuses(written("csv", "blorp").out, "csv")) == {"guess"}
    assert "guess" in written("table", "blorp").out
    plain = written("tsv", "love", "blorp")
    assert "guess" not in plain.out
    assert "1 unlisted lemma(s) are guesses: blorp\n" in plain.err
    listed = written("jsonl", "love")
    assert "status" not in listed.out and "guess" not in listed.err


def test_a_gold_file_may_have_unlisted_verbs_and_frames(run, path, tmp_path):
    gold = tmp_path / "gold.tsv"
    for row in ["she {0}s me.\t{0} {1}\n", "{1}\tshe {0}s me.\t{1}\tshe {0}s me.\n"]:
        gold.write_text("".join(row.format(verb, HER) for verb in ("sleep", "blorp")), "utf-8")
        ran = run("audit", path, "--gold", gold)
        assert ran.status == 0, ran.out + ran.err


@pytest.mark.parametrize(
    ("method", "arguments", "message"),
    [
        ("analyze_many", ["he went"], "a list of clauses, not one str"),
        ("analyze_many", [None], "a list of clauses, not one NoneType"),
        ("analyze_many", [[1]], "clause must be a string, not int"),
        ("analyze", [b"he went"], "clause must be a string, not bytes"),
        ("analyze", [["he went"]], "clause must be a string, not list"),
        ("inflect", [None, SHE], "lemma must be a string"),
        ("inflect_all", ["love", ["PRS"]], "features must be a string"),
        ("inflect_many", ["love"], "a list of pairs"),
        ("inflect_many", [("love", SHE)], "a pair of lemma and features, not 'love'"),
        ("reinflect", ["she loves me", None], "features must be a string"),
        ("reinflect", ["she loves me", HER, 1], "source must be a string"),
        ("table", [[1]], "lemmas takes a string or several, not int"),
        ("forms", [1], "lemma must be a string"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(toy, method, arguments, message):
    with pytest.raises(TypeError, match=message) as failure:
        list(getattr(clausefst.load(toy), method)(*arguments))
    assert isinstance(failure.value, clausefst.InputError)


@pytest.mark.parametrize("name", ["language", "variant", "words", "frames"])
def test_load_names_an_argument_of_the_wrong_type(toy, name):
    with pytest.raises(TypeError, match=f"{name} .* not int"):
        clausefst.load(**{"language": toy, name: 1})


def test_an_accepted_spelling_of_a_lemma_names_that_verb():
    hebrew = clausefst.load("heb_unvoc")
    assert hebrew.inflect("צילצל", "IND;PST;NOM(1,SG)") == "צלצלתי."
    assert hebrew.is_listed("שיחרר")
    assert {each.lemma for each in hebrew.analyze("הוא ישחרר אותה")} == {"שחרר"}


def test_a_hint_that_is_too_hard_to_find_loses_no_row(run, monkeypatch):
    def give_up(*_):
        raise NoAnswer("too hard", "too complex")

    monkeypatch.setattr(Guesser, "readings", give_up)
    ran = run("analyze", "eng", "-i", "-", stdin="she zorbled us.\nI love you.\n")
    assert ran.out == "she zorbled us.\t\nI love you.\tlove IND;PRS;NOM(1,SG);ACC(2)\n"
    assert "does not know 'zorbled'" in ran.err
    assert "--guess" not in ran.err
