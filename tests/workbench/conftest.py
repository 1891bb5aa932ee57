import pytest


@pytest.fixture(autouse=True)
def in_tmp_path(tmp_path, monkeypatch):
    """So that reports cite `toy.cfst`, with no folder."""
    monkeypatch.chdir(tmp_path)
