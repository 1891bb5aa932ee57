import subprocess
import sys
from pkgutil import resolve_name

import pytest

DOCUMENTED = {
    "workbench.testing": "run_tests with_variants",
    "workbench.coverage": "Coverage.share Coverage.untested",
    "workbench.explain": "explain explain_clause",
    "workbench.audit": "audit",
    "workbench.gold": "compare_gold",
    "workbench.diff": "Diff.summary Diff.rows",
    "workbench.sampling": "Sampler.sentences",
    "workbench.summary": "summarize",
    "workbench.paradigm": "paradigms",
    "workbench.paradigm_page": "paradigm_page conjugation_page",
    "workbench.conjugation": "conjugate",
    "workbench.drawing": "draw_rule draw_paradigm Drawing.dot Drawing.svg",
    "workbench.starter": "new_grammar",
    "workbench.word_table": "word_rows compare",
    "workbench.highlighting": "GrammarLexer",
    "export.tags": "Tags.labels Tags.reading",
    "datasets.evaluation": "evaluate",
    "datasets.sampling": "sample",
    "datasets.pairs": "pairs",
    "datasets.natural": "NaturalSentences.rows",
    "datasets.scoring": "score",
    "datasets.splitting": "split",
    "datasets.folders": "score_folders",
}


@pytest.mark.parametrize("module", DOCUMENTED)
def test_the_names_in_the_manual_can_be_imported(module):
    for name in DOCUMENTED[module].split():
        assert callable(resolve_name(f"clausefst.{module}:{name}"))


def test_inflect_imports_nothing_of_the_workbench(toy):
    code = (
        "import sys; from clausefst.cli.main import main; main(sys.argv[1:]);"
        "print([name for name in sys.modules if 'workbench' in name])"
    )
    command = [sys.executable, "-c", code, "inflect", toy, "love", "PRS;NOM(1,SG);ACC(3,PL)"]
    assert subprocess.check_output(command, text=True) == "I love them.\n[]\n"
