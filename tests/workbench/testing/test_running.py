"""`clausefst test`: failures, coverage and the pytest plugin."""

import subprocess
import sys

import pytest

from clausefst import load
from clausefst.workbench.coverage import Coverage

EVERY_KIND_OF_ROW = """
    language "Rows"
    feature tense = PRS | PST
    feature polarity = none | NEG
    subject NOM = 1 | 2
    require past "the past is never negative"
      PST -> not NEG
    cells PRS | PST
    fact polite
      like "b" ... -> yes
    form verb then spelling
      PST like ... "y" -> ... "ied"
      PST like ... "z" -> ... "zed"
      PST              -> lemma "ed"
      else             -> lemma
    rewrite spelling
      "eed" -> "ed"
    lexicon
      walk, beg, cry, love: none
    clause then contraction
      polite -> ("please" who no verb[tense]) + "."
      else   -> (who no verb[tense]) + "."
    table who
      NOM(1) -> "I" | accept me
      else   -> "you"
    table me
      else -> "me"
    table no
      NEG  -> "do not"
      else -> ""
    rewrite contraction
      "do not" -> "don't"
    tests
      walk PRS;NOM(1) <-> "I walk."
"""


def test_a_failure_shows_its_place_both_differences_and_its_rules(run, write_grammar):
    path = write_grammar('tests\n  watch PRS;NOM(3,SG,FEM) -> "she watchs."\n', base=True)
    status, out, _ = run("test", path)
    lines = out.splitlines()
    assert status == 1
    assert lines[:3] == [
        'toy.cfst:54: watch PRS;NOM(3,SG,FEM) -> "she watchs."',
        "    missing:    she watchs.",
        "    unexpected: she watches.",
    ]
    assert '      toy.cfst:11: form verb: PRS like ... Sibilant -> ... Sibilant "es"' in lines
    assert lines[-1] == "2 passed, 1 failed"


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ('love [PRS;3;SG] -> "lovs"', "unexpected: loves"),
        ('rewrite contraction "will not" -> "willn\'t"', "unexpected: won't"),
        ('not "I love her."', "unexpected reading: love PRS;NOM(1,SG);ACC(3,SG,FEM)"),
        ("love PRS;NOM(1,SG) -> none", "unexpected: I love."),
        (
            'love FUT;NOM(1,SG) <- "I love."',
            "missing reading of 'I love.'; found: love PRS;NOM(1,SG)",
        ),
    ],
)
def test_each_kind_of_test_can_fail(run, write_grammar, row, problem):
    status, out, _ = run("test", write_grammar(f"tests\n  {row}\n", base=True))
    assert status == 1
    assert f"    {problem}" in out.splitlines()
    assert "    rules:" in out.splitlines()


def test_every_variant_of_every_grammar_is_tested(run, write_grammar):
    write_grammar(
        """
        variant formal
        rewrite contraction
          "will not" -> "shall not"
        tests
          love FUT;NEG;NOM(1,SG) -> "I will not love."
        """,
        "formal.cfst",
    )
    first = write_grammar('import "formal.cfst"\n', base=True)
    status, out, _ = run("test", first, write_grammar(name="other.cfst", base=True))
    assert status == 1
    assert out.splitlines()[0].endswith("(variant formal)")
    assert out.endswith("4 passed, 1 failed\n")


def test_running_no_test_is_an_error(run, write_grammar):
    status, _, err = run("test", write_grammar(EVERY_KIND_OF_ROW.partition("    tests")[0]))
    assert status == 2
    assert "has no tests" in err


def test_the_suggested_tests_pass_and_cover_everything(run, write_grammar):
    untested = Coverage([load(write_grammar(EVERY_KIND_OF_ROW))]).untested()
    tests = {each.branch.where.line: each.test for each in untested}
    assert tests[7] == "walk PST;NEG;NOM(1) -> none"
    assert tests[12] == 'cry [PST] -> "cried"'
    assert tests[17] == 'love [PST] -> "loved"'
    assert tests[27] == 'walk PRS;NOM(1) <- "me walk."'
    assert "don't" in tests[32]
    path = write_grammar(EVERY_KIND_OF_ROW + "".join(f"      {at}\n" for at in tests.values()))
    status, out, _ = run("test", path, "--coverage", "--min-coverage", "100")
    assert out.endswith("tests use 15 of 15 rows (100.0%)\n12 passed, 0 failed\n")
    assert status == 0


def test_a_missed_minimum_exits_1(run, toy):
    assert run("test", toy, "--min-coverage", "40").status == 0
    status, out, _ = run("test", toy, "--min-coverage", "95%")
    assert status == 1
    assert "tests use 10 of 21 rows (47.6%), under the minimum of 95%" in out


@pytest.mark.parametrize("number", ["101", "-1", "nan", "most"])
def test_a_minimum_is_a_percentage(run, toy, number):
    status, _, err = run("test", toy, f"--min-coverage={number}")
    assert status == 2
    assert "no percentage" in err


def test_pytest_collects_a_case_per_test_from_entry_files(write_grammar):
    write_grammar('tests\n  love [NFIN] -> "luv"\n', "more.cfst")
    write_grammar('import "more.cfst"\n', base=True)
    plugin = ["-p", "no:clausefst", "-p", "clausefst.workbench.pytest_plugin"]
    ran = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", *plugin], capture_output=True, text=True, check=False
    )
    assert "1 failed, 2 passed" in ran.stdout
    assert "FAILED toy.cfst::more:2" in ran.stdout
    assert "unexpected: love" in ran.stdout


def test_every_run_suggests_the_same_tests(write_grammar, monkeypatch):
    path = write_grammar(
        """
        language "Stems"
        feature tense = PRS | PST | FUT
        cells PRS | PST | FUT
        form verb
          PST like ... "k" -> ... "ce"
          FUT like ... "k" -> ... "ci"
          else             -> lemma
        lexicon
          beg, walk: none
        clause
          else -> verb[tense]
        """
    )
    code = (
        "import sys, clausefst; from clausefst.workbench.coverage import Coverage;"
        "print(*Coverage([clausefst.load(sys.argv[1])]).untested())"
    )
    outputs = set()
    for seed in "1234":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        outputs.add(subprocess.check_output([sys.executable, "-c", code, path], text=True))
    assert len(outputs) == 1
    assert 'beg [PRS] -> "beg"' in outputs.pop()
