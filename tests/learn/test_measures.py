from clausefst.learn.dimensions import contrasts
from clausefst.learn.examples import cell_of
from clausefst.learn.rules import induce
from clausefst.learn.splices import spliced
from clausefst.memo import Memo


def test_contrasts_between_cells():
    def between(source, target):
        return sorted(contrasts(cell_of(source), cell_of(target)))

    assert between("N;NOM;PL", "N;ACC;PL") == ["NOM for ACC", "NOM for ACC PL", "swapped case"]
    assert between("N;SG;FEM", "N;SG;PSS1S") == ["added PSS", "dropped"]


def test_an_end_is_spliced_onto_the_stem_of_another_cell():
    rules = Memo(lambda form: induce("alma", form))
    assert "almára" in spliced("alma", [("almara", 1)], [("almát", 1)], rules, lambda _: 0)
