"""Each grammar's own words against a whole word table.

`agreement_<name>.py` names the tables, and states the rule by which their own errors are left out.
"""

from pathlib import Path
from runpy import run_path

import pytest

import clausefst
from clausefst.readers.unimorph import read_table
from clausefst.workbench.word_table import Kind, compare

TARGETS = dict.fromkeys(["eng", "fra", "deu", "spa", "rus", "tur", "heb_unvoc"], 97)
TARGETS |= {"heb": 93, "swa": 95}
# Rows whose tags are no cell of the grammar cannot be compared. Their number must not grow.
OUTSIDE = {"swa": 3766}


@pytest.mark.parametrize("language", TARGETS)
def test_rules_agree_with_the_table(shared, tmp_path, language):
    stated = run_path(str(Path(__file__).with_name(f"agreement_{language}.py")))
    rows = [row for name in stated["TABLES"] for row in read_table(shared / "unimorph" / name)]
    kept = [row for row in rows if not stated["is_table_error"](*row)]
    table = tmp_path / "table.tsv"
    table.write_text("".join("\t".join(row) + "\n" for row in kept), "utf-8")

    cells, disagreements, skipped = compare(clausefst.load(language), table)

    misses = sum(each.kind is not Kind.EXTRA_DOUBLET for each in disagreements)
    agreement = 100 * (1 - misses / cells)
    unread = sum(each.rows for each in skipped)
    print(
        f"{language}: {agreement:.2f}% of {cells} cells agree; of {len(rows)} rows, "
        f"{len(rows) - len(kept)} are the table's errors and {unread} are no cell"
    )
    assert agreement >= TARGETS[language]
    assert unread <= OUTSIDE.get(language, 0)
