"""The rows here are our own, in the Lefff's formats."""

import pytest

import clausefst
from clausefst.readers.lefff import read_mlex
from clausefst.readers.skips import Skips

MLEX = """\
zouke\tv\tzouker\tPS13s
zouquis\tv\tzouker\tKm
zouker\tv\tzouker\tW
"\tponctw\t"\t
zouk\tnc\tzouk\tms
&gt;\tv\tsuivre\tPS3
_error\tv\t_error\tW
voici\tv\tvoici\t
"""
ILEX = """\
# verbs
zouker___1\tv-er:std\t100;Lemma;v;<Suj:cln|sn,Obj:sn|cla,Loc:(y|loc-sn)>;cat=v;%actif\t#danse
zouker___2\tv-er:std\t100;Lemma;v;<Suj:cln|sn,Obl:(avec-sn)>;@être,cat=v;%actif
dévaler\tv-er:std\t100;Lemma;v;<Suj:cln|sn>;@être_possible,cat=v;%actif
blorper\tv-er:std\t100;se Lemma;v;<Suj:cln|sn,Objde:de-sn|en>;@pron,@être,cat=v;%actif
prêter\tv-er:std\t100;Lemma;v;<Suj:cln|sn,Obj:cla|sn,Objà:(cld|à-sn)>;cat=v;%actif
sembler\tv-er:std\t100;Lemma;v;<Suj:cln|sn,Att:sa|sinf>;cat=v;%actif
"""


def test_codes_stand_for_cells(tmp_path):
    path, skips = tmp_path / "a.mlex", Skips()
    path.write_text(MLEX, encoding="utf-8")
    assert [(forms[0], tags) for _, _, forms, tags in read_mlex(path, skips)] == [
        ("zouke", "V;IND;PRS;1;SG"),
        ("zouke", "V;IND;PRS;3;SG"),
        ("zouke", "V;SBJV;PRS;1;SG"),
        ("zouke", "V;SBJV;PRS;3;SG"),
        ("zouquis", "V.PTCP;PST;MASC;SG"),
        ("zouquis", "V.PTCP;PST;MASC;PL"),
        ("zouker", "V;NFIN"),
    ]
    assert [(each.reason, each.rows) for each in skips.all()] == [
        ("of another part of speech", 2),
        ("with a symbol in place of a form", 2),
        ("with no known code", 1),
    ]


def test_forms_frames_and_auxiliaries_reach_french_clauses(tmp_path):
    (tmp_path / "a.mlex").write_text(MLEX, encoding="utf-8")
    (tmp_path / "v.ilex").write_text(ILEX, encoding="utf-8")
    french = clausefst.load("fra", words=tmp_path / "a.mlex", frames=tmp_path / "v.ilex")
    assert french.frames("zouker") == ["ACC,LOC", "ACC", "COM", "none"]
    assert french.frames("prêter") == ["ACC,DAT", "ACC"]
    assert french.frames("blorper") == ["ACC,GEN"]
    past = "IND;PST;NOM(3,SG,MASC)"
    assert french.inflect("zouker", past) == "il est zouquis."
    assert french.inflect("zouker", past + ";ACC(3,SG,MASC)") == "il l'a zouquis."
    assert french.inflect("dévaler", past) == "il a dévalé."
    assert french.analyze("il est dévalé.")[0].lemma == "dévaler"
    assert (
        french.inflect("blorper", past + ";ACC(3,SG,RFLX);GEN(3,SG,NEUT)") == "il s'en est blorpé."
    )
    assert french.skipped[-1][1:] == ("with an argument that no pronoun can fill", 1, 7, "sembler")


def test_a_malformed_entry_is_located(tmp_path, toy):
    (tmp_path / "v.ilex").write_text("\nlove\tv-er\tnonsense\n", encoding="utf-8")
    with pytest.raises(clausefst.InputError, match=r"v\.ilex:2: expected weight;predicate"):
        clausefst.load(toy, frames=tmp_path / "v.ilex")


def test_an_mlex_file_serves_wherever_a_word_table_does(run, tmp_path):
    table = tmp_path / "verbs.mlex"
    table.write_text("aime\tv\taimer\tP13s\naimons\tv\taimer\tP1p\n")
    assert "from 3 form(s) of 1 lemma(s)" in run("learn", table, "-o", tmp_path / "m.json").err
    assert run("new", tmp_path / "french", "--words", table).status == 0
    assert run("inflect", tmp_path / "french", "aimer", "IND;PRS;NOM(1,PL)").out == "aimons.\n"
