"""Every shipped grammar is laid out alike, so that knowing one is knowing all."""

import re
from itertools import takewhile

import pytest

import clausefst
from clausefst.errors import Report
from clausefst.spec.parser import parse
from clausefst.spec.syntax import Section

ENTRIES = clausefst.languages()
FOLDERS = sorted({path.parent for path in ENTRIES.values()})
PARTS = [
    path
    for folder in FOLDERS
    for path in sorted(folder.rglob("*.cfst"))
    if path not in ENTRIES.values()
]

# Each role, in the order of import, with the headings that languages share, in their order.
ROLES = {
    "features": ["Tense and mood", "Arguments", "Reflexives", "Gender", "Writing a bundle"],
    "words": ["Cells", "The paradigm", "Lemmas", "Word tables", "Unlisted verbs"],
    "irregular": [],
    "lexicon": [],
    "pronouns": ["Subjects", "Objects", "Reflexives", "Prepositions"],
    "phrases": [],
    "clause": ["Sentence types", "Tenses", "Commands", "Complements"],
    "sounds": ["Letters"],
    "ranking": [],
    "glossary": [],
    "usage": [],
    "variants": [],
}
# The statements that belong to one role. A variant may restate them.
HOMES = {
    "features": {"feature", "subject", "argument", "arguments", "optional", "order", "synonyms"},
    "words": {"lemmas", "multiword", "clitic", "cell_synonyms"},
    "clause": {"clause"},
    "ranking": {"weights", "punctuation", "typed", "read_as"},
    "glossary": {"glossary", "conjugation", "citation"},
    "usage": {"kinds", "usage"},
}


def short(path):
    return "/".join(path.parts[-3 if path.parent.name == "variants" else -2 :])


def role(path):
    return "variants" if path.parent.name == "variants" else path.stem.split("_")[0]


def statements(path):
    return parse(path.read_text("utf-8"), str(path), Report())


def imports(entry):
    return [entry.parent / at.path.text for at in statements(entry) if at.kind == "import"]


@pytest.mark.parametrize("name", ENTRIES)
def test_an_entry_file_describes_the_language_and_imports_by_role(name):
    entry = ENTRIES[name]
    language, *others = statements(entry)
    assert language.kind == "language"
    assert {at.kind for at in others} == {"import"}
    assert entry.read_text("utf-8").startswith(f"# {language.label.text}: ")
    parts = imports(entry)
    assert parts == sorted(parts, key=lambda at: (list(ROLES).index(role(at)), at.stem))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda at: at.name)
def test_a_folder_has_every_role_and_no_unused_file(folder):
    used = {at for entry in ENTRIES.values() if entry.parent == folder for at in imports(entry)}
    assert used == {at for at in PARTS if folder in at.parents}
    wanted = ROLES.keys() - {"variants", "phrases", "usage"}
    if not any(at.kind == "clause" for part in used for at in statements(part)):
        wanted -= {"pronouns", "clause", "ranking"}
    assert wanted <= {at.stem for at in used}


@pytest.mark.parametrize("path", PARTS, ids=short)
def test_a_file_keeps_to_its_role(path):
    assert role(path) in ROLES
    found, text = statements(path), path.read_text("utf-8")
    kinds = {at.kind for at in found}
    assert "import" not in kinds
    if role(path) == "variants":
        assert found[0].kind == "variant"
        assert found[0].name == path.stem.split("_")[0]
        return
    assert text.startswith("# ")
    # A section has statements of its own, of any kind.
    kinds = {at.kind for at in takewhile(lambda at: not isinstance(at, Section), found)}
    assert not kinds & {kind for home in HOMES if home != role(path) for kind in HOMES[home]}
    shared = ROLES[role(path)]
    headings = [at for at in re.findall(r"^# (.+)$", text, re.M) if at in shared]
    assert headings == [at for at in shared if at in headings]
