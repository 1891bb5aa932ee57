"""Shipped grammars are covered by their own tests, and pass the audit."""

import pytest

import clausefst

# Grammars in one folder share files, and a row of those need serve only one of them.
FOLDERS = {}
for name, path in clausefst.languages().items():
    FOLDERS.setdefault(path.parent.name, []).append(name)


@pytest.mark.parametrize("folder", FOLDERS)
def test_coverage(run, folder):
    ran = run("test", *FOLDERS[folder], "--min-coverage", "95")
    assert ran.status == 0, ran.out + ran.err


@pytest.mark.parametrize("folder", FOLDERS)
def test_audit(run, folder):
    first, *others = FOLDERS[folder]
    ran = run("audit", first, "--faults", *(word for name in others for word in ("--with", name)))
    assert ran.status == 0, ran.out + ran.err
