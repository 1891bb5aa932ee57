"""Small grammars for constructs that users' languages need, each checked by its whole output."""

import pytest

import clausefst


def clauses(grammar, *lemmas, **options):
    return {row.features: row.clause for row in grammar.table(lemmas, **options)}


def test_cells_chosen_by_two_arguments_from_a_table_alone(write_grammar):
    write_grammar(
        "xedav\tgxedav\tV;ARGNO1S+ARGAC2S\nxedav\tmxedav\tV;ACC(1,SG);NOM(2,SG)\n", "t.tsv"
    )
    grammar = clausefst.load(
        write_grammar("""
            words "t.tsv"
            feature tense = PRS
            subject NOM = (1 | 2),SG
            argument ACC = (1 | 2),SG
            cells NOM((1 | 2),SG);ACC((1 | 2),SG)
            cell synonyms
              ARGNO1S -> NOM(1,SG)
              ARGAC2S -> ACC(2,SG)
            clause
              else -> verb[NOM;ACC] + "."
        """)
    )
    assert clauses(grammar, "xedav", frames="ACC") == {
        "PRS;NOM(1,SG);ACC(2,SG)": "gxedav.",
        "PRS;NOM(2,SG);ACC(1,SG)": "mxedav.",
    }


def test_case_that_depends_on_tense_and_verb_class(write_grammar):
    grammar = clausefst.load(
        write_grammar("""
            feature tense = PRS | PST
            subject NOM = 3
            cells PRS | PST
            fact active
            form verb
              PST  -> lemma "a"
              else -> lemma "s"
            lexicon
              cer: none; active
              kvd: none
            clause
              PST and active -> "man" verb[tense]
              else           -> "is" verb[tense]
        """)
    )
    assert [row.clause for row in grammar.table()] == ["is cers", "man cera", "is kvds", "is kvda"]
    assert grammar.analyze("man kvda") == []


def test_a_free_list_keeps_its_order_and_has_no_case_twice(write_grammar):
    grammar = clausefst.load(
        write_grammar("""
            feature tense = PRS
            arguments ACC, DAT = 1 | 2 as objects up to 2 in any order
            cells PRS
            form verb
              else -> lemma
            lexicon
              da: ACC,DAT
            clause
              else -> verb[PRS] object(each objects)
            table object(X)
              X(1) -> "m" + ending(X)
              else -> "t" + ending(X)
            table ending(X)
              X(ACC) -> "e"
              else   -> "i"
        """)
    )
    assert grammar.inflect("da", "PRS;DAT(1);ACC(2)") == "da mi te"
    assert grammar.inflect("da", "PRS;ACC(2);DAT(1)") == "da te mi"
    assert grammar.analyze("da mi te") == [("da", "PRS;DAT(1);ACC(2)", False)]
    assert grammar.analyze("da mi ti") == []


def test_templates_repeat_and_reorder_roots_in_both_directions(write_grammar):
    grammar = clausefst.load(
        write_grammar("""
            class C = [ktbsdr]
            cells V;PST | V;INTENS | V;REFL
            form verb
              INTENS like C1 "a" C2 "a" C3 -> C1 "i" C2 C2 "e" C3
              REFL like "s" "a" C2 "a" C3  -> "hista" C2 "e" C3
              PST                          -> lemma
        """)
    )
    assert grammar.forms("sadar") == {
        "V;PST": ["sadar"],
        "V;INTENS": ["sidder"],
        "V;REFL": ["histader"],
    }
    assert ("katab", "V;INTENS", True) in grammar.analyze("kitteb", guess=True)


def test_earlier_parts_of_a_pattern_take_as_much_as_they_can(write_grammar):
    text = 'cells PST\nclass L = [bcd]\nform verb\n  like ... "a" ... -> ... "o" ...\n'
    assert clausefst.load(write_grammar(text)).inflect("bacad", "PST") == "bacod"


def test_a_rejected_first_choice_gives_way_to_the_next(write_grammar):
    grammar = clausefst.load(
        write_grammar("""
            feature tense = PRS
            marks long short
            cells PRS
            form verb
              else -> lemma
            lexicon
              ir, ver: none
            clause then check
              else -> ("je{long} " | "j'{short}") + verb[PRS]
            rewrite check
              reject "{long} i"
              reject "{short}v"
        """)
    )
    assert [row.clause for row in grammar.table()] == ["j'ir", "je ver"]
    assert [grammar.inflect(lemma, "PRS") for lemma in ("ir", "ver")] == ["j'ir", "je ver"]
    assert grammar.analyze("je ir") == []


def test_a_variant_overrides_extends_and_respells(write_grammar):
    write_grammar(
        """
        variant old "older spelling"
        extend table subject_pronoun
          NOM(3,PL) -> "thei" | accept "they"
        order
          else -> "V" NOM ACC tense polarity
        rewrite u
          "v" -> "u"
        respell lemmas with u
        """,
        "old.cfst",
    )
    path = write_grammar('import "old.cfst"\n', base=True)
    plain, old = clausefst.load(path), clausefst.load(path, variant="old")
    assert plain.inflect("love", "PRS;NOM(3,PL)") == "they love."
    assert old.inflect_all("loue", "V;NOM(3,PL);PRS") == ["thei love."]
    assert old.analyze("they love them") == [("loue", "V;NOM(3,PL);ACC(3,PL);PRS", False)]


def test_weights_rank_readings_and_may_test_facts(write_grammar):
    text = """
        feature tense = PRS | PST
        cells NFIN
        fact old
        form verb
          else -> lemma
        lexicon
          put: none
          cut: none; old
        clause
          else -> verb[NFIN]
        weights tenses
          PST         -> 1
          PRS and old -> 2
    """
    grammar = clausefst.load(write_grammar(text))
    assert [reading.features for reading in grammar.analyze("put")] == ["PRS", "PST"]
    assert [reading.features for reading in grammar.analyze("cut")] == ["PST", "PRS"]


@pytest.mark.parametrize(
    "rules", ["", 'form verb\n  else -> lemma "t"\n'], ids=["lexicon", "rules"]
)
def test_a_fact_may_draw_on_a_cell(write_grammar, rules):
    path = write_grammar(
        f'feature tense = PST\ncells PST\n{rules}lexicon\n  go: [PST] "went"\n  see: [PST] "saw"\n'
        'fact dental from verb[PST]\n  like ... "t" -> yes\n'
        'clause\n  dental -> verb[PST] + "!"\n  else -> verb[PST]\n'
    )
    grammar = clausefst.load(path)
    assert [grammar.inflect(lemma, "PST") for lemma in ("go", "see")] == ["went!", "saw"]
