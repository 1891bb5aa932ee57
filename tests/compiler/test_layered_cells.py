from clausefst import load


def test_an_objects_tags_are_not_taken_for_the_flat_subjects(write_grammar):
    path = write_grammar("""
        feature tense = PRS
        subject NOM = (1 | 2),SG
        argument ACC = (1 | 2),SG
        cells PRS;(1 | 2);SG;ACC(2,SG)?
        lexicon
          a: ACC; [PRS;1;SG] "x"; [PRS;2;SG] "y"; [PRS;1;SG;ACC(2,SG)] "z"
        clause
          else -> verb[tense;NOM;ACC]
    """)
    assert load(path).inflect("a", "PRS;NOM(1,SG);ACC(2,SG)") == "z"
    assert load(path).inflect("a", "PRS;NOM(2,SG);ACC(1,SG)") == "y"
