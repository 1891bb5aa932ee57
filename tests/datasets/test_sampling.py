import hashlib
import json
from collections import Counter
from itertools import chain, islice
from random import Random

import pytest

import clausefst
from clausefst.datasets import draws
from clausefst.datasets.sampling import sample
from clausefst.datasets.tags import frame_of

VERBS = """
    lexicon
      call, help, kick, pull, push, wash, like: ACC | none
      sleep: none
      dream: ACC; [PRS;3;SG] "dreams" | "dreameth"
"""
FILES = ["toy.dev", "toy.trn", "toy.tst", "toy_covered.dev", "toy_covered.tst"]
SMALL = ("--verbs", "8,2,2", "--rows", "80,10,10")


@pytest.fixture
def path(write_grammar):
    return write_grammar(VERBS, base=True)


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def rows(file):
    return [line.split("\t") for line in file.read_text("utf-8").splitlines()]


def test_layout_sizes_and_covered_files(run, path, tmp_path):
    out = tmp_path / "out"
    assert run("sample", path, "-o", out, *SMALL) == (
        0,
        "",
        f"wrote 300 rows of 8/2/2 verbs to {out}\n",
    )
    for task, width in (("inf", 3), ("reinf", 4), ("analysis", 2)):
        assert sorted(file.name for file in (out / task).iterdir()) == FILES
        for split, size in (("trn", 80), ("dev", 10), ("tst", 10)):
            found = rows(out / task / f"toy.{split}")
            assert len({tuple(row[:-1]) for row in found}) == len(found) == size
            assert {len(row) for row in found} == {width}
            if split != "trn":
                assert rows(out / task / f"toy_covered.{split}") == [row[:-1] for row in found]


def test_rows_are_cells_of_the_splits_own_verbs(path):
    grammar = clausefst.load(path)
    drawn = sample(grammar, verbs=(8, 2, 2), rows=(80, 10, 10))
    assert sorted(chain(*drawn.verbs.values())) == grammar.lemmas()
    for split, verbs in drawn.verbs.items():
        table = set(grammar.table(verbs))
        inflection = drawn.rows["inflection", split]
        assert {(lemma, clause, features) for lemma, features, clause in inflection} <= table
        assert len(set(Counter(row[0] for row in inflection).values())) == 1
        assert {row[1] for row in drawn.rows["analysis", split]} <= {
            f"{row.lemma} {row.features}" for row in table
        }
        for source, clause, target, answer in drawn.rows["reinflection", split]:
            assert source != target
            assert any({(at, clause, source), (at, answer, target)} <= table for at in verbs)


def test_the_seed_fixes_the_bytes(run, path, tmp_path):
    for name, seed in (("a", 1), ("b", 1), ("c", -1)):
        run("sample", path, "-o", tmp_path / name, "--seed", seed, *SMALL)
    first, again, other = (contents(tmp_path / name) for name in "abc")
    assert first == again
    assert all(first[name] != other[name] for name in first)


def test_manifest(run, path, tmp_path):
    files = {
        "words": "jump\tjumpeth\tV;PRS;3;SG\nhop\thop\tV;NFIN\n",
        "frames": "jump\tACC\nhop\tnone\n",
        "lemmas": "love\njump\nhop\nLove\n",
    }
    for role, text in files.items():
        (tmp_path / f"{role}.tsv").write_text(text)
    options = [item for role in files for item in (f"--{role}", tmp_path / f"{role}.tsv")]
    ran = run("sample", path, "-o", tmp_path / "out", "--seed", 7, "--rows", "4,2,2", *options)
    assert ran.err.startswith("there are only 3 verbs, so they are split 1/1/1\n")
    text = (tmp_path / "out/toy.manifest.json").read_text()
    manifest = json.loads(text)
    assert str(tmp_path) not in text
    assert manifest["seed"] == 7
    assert manifest["options"]["rows"] == [4, 2, 2]
    assert manifest["options"]["lemmas"] == ["hop", "jump", "love"]
    assert manifest["grammar"] == {"toy.cfst": hashlib.sha256(path.read_bytes()).hexdigest()}
    assert manifest["inputs"] == [
        {"role": role, "name": f"{role}.tsv", "sha256": hashlib.sha256(text.encode()).hexdigest()}
        for role, text in files.items()
    ]
    assert manifest["files"]["inf/toy.trn"]["rows"] == 4


def test_balance_gives_frames_equal_shares(path):
    def frames(balance):
        grammar, sizes = clausefst.load(path), {"verbs": (1, 0, 0), "rows": (24, 0, 0)}
        drawn = sample(grammar, lemmas=["call"], balance=balance, **sizes).rows
        return [
            Counter(frame_of(row[at]) for row in drawn[task, "trn"])
            for task, at in (("inflection", 1), ("reinflection", 0), ("reinflection", 2))
        ]

    assert frames(True) == [{"ACC": 12, "none": 12}] * 3
    assert all(counts["ACC"] > 12 for counts in frames(False))


def test_defaults_shrink_to_the_whole_table(path):
    grammar = clausefst.load(path)
    drawn = sample(grammar, lemmas=["sleep"], verbs=(1, 0, 0))
    assert sorted(drawn.rows["inflection", "trn"]) == sorted(
        (lemma, features, clause) for lemma, clause, features in grammar.table("sleep")
    )
    assert len(drawn.rows["reinflection", "trn"]) == 16 * 15
    assert (
        drawn.warnings[0] == "the verbs of trn have only 16 distinct rows of inflection, not 10000"
    )


def test_a_small_table_leaves_its_share_to_the_others(path):
    grammar = clausefst.load(path)
    drawn = sample(grammar, lemmas=["sleep", "call"], verbs=(2, 0, 0), rows=(90, 0, 0))
    assert Counter(row[0] for row in drawn.rows["inflection", "trn"]) == {"sleep": 16, "call": 74}


def test_verbs_with_no_rows_are_passed_over(path):
    for seed in range(6):
        drawn = sample(
            clausefst.load(path), seed, where="ACC(3,PL)", verbs=(9, 1, 1), rows=(9, 1, 1)
        )
        assert not any("sleep" in verbs for verbs in drawn.verbs.values())


def test_all_answers(write_grammar):
    twins = """
        lexicon
          sleep: none; [PRS;3;SG] "dreams"
          muse: ACC; [PRS;3;SG] "dreams"
    """
    grammar = clausefst.load(write_grammar(VERBS + twins.replace("\n    ", "\n"), base=True))
    options = {"lemmas": ["dream"], "verbs": (1, 0, 0), "where": "PRS;NOM(MASC);ACC(1)"}
    plain = sample(grammar, alternatives=False, **options).rows
    every = sample(grammar, alternatives=True, **options).rows
    yes, no = "PRS;NOM(3,SG,MASC);ACC(1,SG)", "PRS;NEG;NOM(3,SG,MASC);ACC(1,SG)"
    assert ("dream", yes, "he dreams me.||he dreameth me.") in every["inflection", "trn"]
    assert ("he dreams me.", f"dream {yes}||muse {yes}") in every["analysis", "trn"]
    answers = "he does not dream me.||he does not muse me."
    assert (yes, "he dreams me.", no, answers) in every["reinflection", "trn"]
    assert plain == {
        key: [(*row[:-1], row[-1].split("||")[0]) for row in found] for key, found in every.items()
    }


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--verbs", "20,1,1"], "only 12 verb(s) have frames and rows, and 22 are needed"),
        (["--verbs", "20"], "--verbs takes three sizes"),
        (["--verbs", "many"], "'many' is not whole numbers"),
        (["--frame", "none", "--where", "ACC(1)"], "no verb has a row that fits"),
        (["-o", "-"], "'-' is no folder"),
        (["-o", __file__], "is no folder"),
        (["--rows", "9000,1,1"], "distinct rows of inflection, not 9000; lower --rows"),
        (["--rows", "9000000,1,1"], "a task has at most 1000000 rows"),
        (["--verbs", "3,0,1", "--rows", "3,3,3"], "dev cannot have 3 rows and no verbs"),
        (["love", "call", "hop"], "no frames are known for hop"),
    ],
)
def test_refusals_write_nothing(run, path, tmp_path, options, message):
    ran = run("sample", path, "-o", tmp_path / "out", *options)
    assert ran.status == 2
    assert message in ran.err
    assert not (tmp_path / "out").exists()


def test_draws_are_uniform_and_never_repeat():
    assert sorted(draws.shuffled(50, Random(0))) == list(range(50))
    assert len(set(islice(draws.shuffled(10**30, Random(0)), 99))) == 99
    orders = Counter(tuple(draws.shuffled(3, Random(seed))) for seed in range(6000))
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())


def test_a_learned_model_is_an_input_like_a_table(run, path, tmp_path):
    table, model = tmp_path / "verbs.tsv", tmp_path / "model.json"
    table.write_text("jump\tjumps\tV;PRS;3;SG\njump\tjump\tV;NFIN\n")
    assert run("learn", table, "-o", model).status == 0
    drawn = sample(clausefst.load(path, words=model), lemmas=["love", "call", "kick"])
    inputs = json.loads(drawn.files["toy.manifest.json"])["inputs"]
    assert [each["sha256"] for each in inputs] == [hashlib.sha256(model.read_bytes()).hexdigest()]
