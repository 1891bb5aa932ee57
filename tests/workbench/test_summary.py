import json

EXTRA = """
    arguments COM, BEN = 1,SG | 3,PL as phrases up to 1 in this order
    glossary
      FUT "future" "will"
      COM "with"
    fact stative
    lexicon
      walk: none | COM
    import "old.cfst"
"""


def test_the_languages(run):
    lines = run("info").out.splitlines()
    assert {"eng\tEnglish", "heb_unvoc\tHebrew (unvocalized)"} <= set(lines)
    assert json.loads(run("info", "--format", "json").out)["fra"] == "French"


def test_one_grammar(run, write_grammar, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    write_grammar('variant old "as it once was"', "old.cfst")
    write_grammar(EXTRA, base=True)
    assert run("info", "toy.cfst").out.split("\n\n")[1:] == [
        "tense\n  PRS  present\n  FUT  future (will)",
        "polarity\n  none\n  NEG   negative",
        "subject\n  NOM  1,SG | 3,SG,MASC | 3,SG,FEM | 3,PL",
        "arguments\n  ACC       1,SG | 3,SG,MASC | 3,SG,FEM | 3,PL\n  COM, BEN  1,SG | 3,PL",
        "other tags\n  NOM   nominative\n  ACC   accusative\n  COM   with\n  BEN   benefactive\n"
        "  1     first person\n  SG    singular\n  3     third person\n  MASC  masculine\n"
        "  FEM   feminine\n  PL    plural\n  NFIN  infinitive",
        "frames (verbs)\n  ACC (3) | none (1) | COM (1)",
        "facts\n  stative  no | yes",
        "cells\n  NFIN | PRS;3;SG",
        "rewrites\n  contraction",
        "variants\n  old  as it once was",
        "example\n  $ clausefst inflect toy.cfst love 'PRS;NOM(1,SG);ACC(1,SG)'\n  I love me.\n",
    ]
    data = json.loads(run("info", "toy.cfst", "--format", "json").out)
    assert (data["verbs"], data["frames"]) == (4, {"ACC": 3, "none": 1, "COM": 1})
    assert data["glossary"]["FUT"] == ["future", "will"]


def test_options_need_a_language(run):
    assert run("info", "--variant", "x") == (2, "", "--variant, --words and --frames need a LANG\n")


def test_a_grammar_of_words_has_only_the_sections_that_apply(run, write_grammar):
    path = write_grammar("cells SG | PL\nform verb\n  else -> lemma")
    assert run("info", path).out.split("\n\n")[1:] == [
        "cell\n  SG  singular\n  PL  plural",
        "cells\n  SG | PL\n",
    ]
