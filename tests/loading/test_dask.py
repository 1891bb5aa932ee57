"""The example in docs/usage.md."""

import re
from pathlib import Path

import pytest


def test_a_loaded_grammar_works_in_dask_processes():
    pytest.importorskip("dask.bag")
    page = (Path(__file__).parents[2] / "docs/usage.md").read_text("utf-8")
    names = {}
    exec(re.search(r"```python\n(import dask.*?)```", page, re.S)[1], names)
    assert [readings[0].lemma for readings in names["analyses"]] == ["love", "take"]
