import pytest

from clausefst import load
from clausefst.workbench.audit import audit
from clausefst.workbench.audit.findings import AuditCheck


@pytest.fixture
def findings(toy):
    """Those of the reference's example after one replacement, or with more text."""

    def find(old="", new="", more=""):
        toy.write_text(toy.read_text().replace(old, new) + more)
        return [(at.check, at.cause, at.example) for at in audit([load(toy)], ambiguity=False)]

    return find


def test_a_sound_grammar_passes(run, toy):
    assert run("audit", toy, "--faults") == (0, "no faults\n", "")


def test_a_fault_exits_1(run, toy):
    toy.write_text(toy.read_text().replace('  else      -> "they"\n', ""))
    assert run("audit", toy, "--faults")[:2] == (
        1,
        "no clause: no row of `table subject_pronoun` fits (toy.cfst:34)\n"
        "    watch PRS;NOM(3,PL);ACC(1,SG)\n1 fault\n",
    )


def test_none_declares_a_gap(findings):
    assert [at[0] for at in findings('"they"', "none")] == [AuditCheck.DECLARED_GAP]


def test_a_gap_with_an_alternative_is_none(findings):
    assert findings('"they"', 'plural | "they"', 'table plural\n  NEG -> "none"\n') == []


def test_a_gap_outside_the_declared_frames_is_none(findings):
    assert findings('  not X   -> ""', "  not X -> lone", 'table lone\n  NEG -> ""\n') == []


def test_a_form_that_no_row_gives(findings):
    assert findings('  PRS                   -> lemma "s"\n  else ', "  NFIN ") == [
        (AuditCheck.GAP, "no row of `form verb` fits", "love PRS;NOM(3,SG,MASC);ACC(1,SG)")
    ]


def test_a_reject_that_leaves_one_verb_no_clause(findings):
    [(check, cause, example)] = findings(more='extend rewrite contraction\n  reject "has her"\n')
    assert (check, cause) == (AuditCheck.GAP, 'toy.cfst:54: rewrite contraction: reject "has her"')
    assert example == "have PRS;NOM(3,SG,MASC);ACC(3,SG,FEM)"


def test_a_reject_that_picks_a_spelling_of_optional_tags_is_no_gap(write_grammar):
    path = write_grammar("""
        subject NOM = 3,MASC?
        optional MASC
        cells PRS
        form verb
          else -> lemma
        lexicon
          aime, voit: none
        clause then elision
          NOM(MASC) -> "le" verb[PRS]
          else      -> "l'" + verb[PRS]
        rewrite elision
          reject "le a" | "l'v"
    """)
    assert audit([load(path)], ambiguity=False) == []


def test_a_rewrite_with_two_results(findings):
    [(check, _, example)] = findings(
        more='extend rewrite contraction\n  "them" -> "em", "th" [ei] "m" -> "um"\n'
    )
    assert check is AuditCheck.SEVERAL
    assert example.startswith('"them" becomes "em" or "um", as in watch ')


@pytest.mark.parametrize(
    ("more", "reason"),
    [
        ('table spare\n  else -> "x"', "no legal bundle comes to `table spare`"),
        ('extend table do\n  FUT -> "x"', "each legal bundle that comes here fails its condition"),
        ('form spare\n  else -> "x"', "nothing uses `form spare`"),
        (
            'extend form verb\n  PRS like ... "sh" -> "x"\n  PRS like ... "ash" -> "y"',
            "earlier rows",
        ),
        ('extend form verb\n  PRS;NFIN -> "x"', "in each cell that uses it"),
        ('rewrite spare\n  "a" -> "b"', "nothing uses `rewrite spare`"),
        ('extend rewrite contraction\n  "will not " -> "x"', "the rules before it leave nothing"),
        ('extend rewrite contraction\n  "does nto" -> "x"', "no clause of a listed or tested verb"),
        ('require idle "never"\n  PRS or FUT', "every bundle meets it"),
    ],
)
def test_rows_that_never_apply(findings, more, reason):
    [(check, cause, example)] = findings(more=more)
    assert check is AuditCheck.DEAD
    assert cause.endswith(more.rpartition("\n  ")[2].strip())
    assert example.startswith(reason)


def test_a_table_that_only_a_variant_uses_is_alive(run, write_grammar):
    write_grammar("variant old\nextend table do\n  NOM(3,SG) and ACC(1) -> doth\n", "old.cfst")
    path = write_grammar('import "old.cfst"\ntable doth\n  else -> "doth"\n', base=True)
    assert run("audit", path, "--faults").out == "no faults\n"


def test_a_row_that_a_variant_overrides_is_no_fault(run, write_grammar):
    write_grammar('variant old\nextend table do\n  NOM(3,SG) -> "doth"\n', "old.cfst")
    path = write_grammar('import "old.cfst"\n', base=True)
    assert run("audit", path, "--variant", "old", "--faults").out == "no faults\n"


def test_ambiguities_are_listed_but_are_no_faults(run, toy):
    text = toy.read_text().replace('"her"', '"him"')
    toy.write_text(text + 'lexicon\n  luv: ACC; [PRS;3;SG] "loves"\n')
    status, out, _ = run("audit", toy)
    assert status == 0
    assert [line for line in out.splitlines() if not line.startswith(" ")] == [
        "ambiguous: ACC: 3,SG,FEM ~ 3,SG,MASC",
        "ambiguous: the verb: 2 verbs share a form with another",
        "no faults",
    ]


OBJECTS = """
feature tense = PRS
subject NOM = 1
argument ACC, DAT = 2 | 3
cells PRS
form verb
  else -> lemma
clause
  else -> "I" verb[PRS] object(DAT) object(ACC)
table object(X)
  not X -> ""
  X(2)  -> "you"
  else  -> "him"
lexicon
  sleep: none
"""


@pytest.mark.parametrize(
    ("more", "ambiguous"),
    [
        ("  see: ACC\n  help: DAT\n", False),
        ('  see: ACC\ntests\n  blorp PRS;NOM(1) -> "I blorp"\n', False),
        ("  see: ACC\n  call: ACC | DAT\n", True),
        ("  see: ACC\nadjuncts DAT\nomissible ACC\n", True),
    ],
)
def test_an_ambiguity_needs_a_verb_with_its_frames(write_grammar, more, ambiguous):
    grammar = load(write_grammar(OBJECTS + more))
    found = [at.example for at in audit([grammar]) if at.check is AuditCheck.AMBIGUITY]
    assert bool(found) == ambiguous
    assert all(len(grammar.analyze(example.strip('"'))) > 1 for example in found)


def test_forms_that_are_alike_count_in_the_verbs_own_frame(write_grammar):
    path = write_grammar("""
        feature tense = PRS | PST
        argument ACC = 3
        cells PRS | PST
        form verb
          PST  -> lemma "ed"
          else -> lemma
        clause
          ACC  -> verb[tense] "it"
          else -> verb[tense]
        lexicon
          walk: none
          put: ACC; [PST] "put"
    """)
    assert [at[1:3] for at in audit([load(path)])] == [("tense: PRS ~ PST", '"put it"')]
