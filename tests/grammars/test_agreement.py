"""Each grammar's own words against a whole word table."""

import re

import pytest

import clausefst
from clausefst.readers.unimorph import read_table
from clausefst.workbench.word_table import DisagreementKind, compare

# The tables, the per cent of cells that must agree, and the most rows whose tags may be no cell.
TABLES = {
    "eng": (["eng.tsv"], 97, 0),
    "fra": (["fra.tsv.xz"], 97, 0),
    "deu": (["deu.tsv", "deu_extra.tsv.xz"], 97, 0),
    "spa": (["spa.tsv.xz"], 97, 0),
    "rus": (["rus.tsv.xz"], 97, 0),
    "tur": (["tur.tsv.xz"], 97, 0),
    "swa": (["swa.tsv"], 95, 3766),
    "heb": (["heb.tsv"], 93, 0),
    "heb_unvoc": (["heb_unvoc.tsv"], 97, 0),
}


def turkish_error(lemma, form, tags):
    """-mAlI spelt meli after a back vowel, or -AcAk after a vowel with no y."""
    unharmonised = "OBLIG" in tags and re.search(r"[aıou][^aeıioöuü ]*meli", form)
    return unharmonised or re.search(r"[aeıioöuü](acak|ecek)", form)


def swahili_error(lemma, form, tags):
    """A subject m- with no glide before a vowel, or a monosyllable with no ku-."""
    no_glide = "2;PL" in tags and re.match(r"m[aeiou]", form)
    return no_glide or (re.fullmatch(r"[^aeiou]+[aeiou]", lemma) and form.endswith("na" + lemma))


# The rules by which a table's own errors are left out. Any other error counts against the grammar.
TABLE_ERRORS = {"tur": turkish_error, "swa": swahili_error}


@pytest.mark.parametrize("language", TABLES)
def test_rules_agree_with_the_table(shared, tmp_path, language):
    names, target, most_unread = TABLES[language]
    is_error = TABLE_ERRORS.get(language)
    rows = [row for name in names for row in read_table(shared / "unimorph" / name)]
    kept = [row for row in rows if not (is_error and is_error(*row))]
    table = tmp_path / "table.tsv"
    table.write_text("".join("\t".join(row) + "\n" for row in kept), "utf-8")

    cells, disagreements, skipped = compare(clausefst.load(language), table)

    misses = sum(each.kind is not DisagreementKind.EXTRA_DOUBLET for each in disagreements)
    agreement = 100 * (1 - misses / cells)
    unread = sum(each.rows for each in skipped)
    print(
        f"{language}: {agreement:.2f}% of {cells} cells agree; of {len(rows)} rows, "
        f"{len(rows) - len(kept)} are the table's errors and {unread} are no cell"
    )
    assert agreement >= target
    assert unread <= most_unread
