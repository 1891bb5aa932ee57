import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from clausefst.errors import InputError
from clausefst.learn import load_model, save_model
from clausefst.learn.storage import model_bytes


@pytest.mark.parametrize("name", ["model.json", "model.json.gz", "model.JSON.GZ"])
def test_a_saved_model_answers_alike(model, tmp_path, name):
    save_model(model, tmp_path / name)
    loaded = load_model(tmp_path / name)
    assert loaded.knowledge == model.knowledge
    assert loaded.inflect_all("zezep", "N;ABL;PL") == model.inflect_all("zezep", "N;ABL;PL")


def test_a_version_1_file_opens():
    """Never regenerate this file: users keep theirs."""
    model = load_model(Path(__file__).with_name("version1.json"))
    assert model.inflect("cat", "N;PL") == ("cats", 1, False)
    assert model.inflect("lady", "N;PL").form == "ladies"


@pytest.mark.parametrize(
    ("section", "value", "message"),
    [
        ("format", "other", "is not a model"),
        ("version", 2, "version 2.*upgrade"),
        ("examples", [], '"examples" is malformed'),
        ("examples", [["a", "b", "N", 10_000]], "rule 10000 does not turn 'a' into 'b'"),
        ("rules", [["", "", [["", "x", -1]], "", ""]], "impossible gap"),
        ("rules", [[1]], '"rules" is malformed'),
        ("tag weights", {"N": float("nan")}, '"tag weights" is malformed'),
        ("alternations", {"a": {}}, '"alternations" is malformed'),
        ("letter choices", [[""], ["x"], [], [""]], '"letter choices" is malformed'),
        ("letter weights", {"cut": {"": [999, 1]}}, '"letter weights" is malformed'),
        ("letter weights", {"cut": {"": [1]}}, '"letter weights" is malformed'),
        ("evidence weights", {}, "incomplete"),
        ("vowels", None, '"vowels" is missing'),
    ],
)
def test_damage_is_named(model, tmp_path, section, value, message):
    content = json.loads(model_bytes(model)) | {section: value}
    path = tmp_path / "model.json"
    path.write_text(json.dumps({key: item for key, item in content.items() if item is not None}))
    with pytest.raises(InputError, match=message):
        load_model(path)


def test_a_truncated_file(model, tmp_path):
    path = tmp_path / "model.json"
    path.write_bytes(model_bytes(model)[:500])
    with pytest.raises(InputError, match="bad JSON"):
        load_model(path)


def test_the_command_writes_the_same_bytes_in_any_process(model, rows, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "clausefst", "learn", "-", "-o", tmp_path / "model.json"],
        input="".join("\t".join(row) + "\n" for row in rows).encode(),
        env=os.environ | {"PYTHONHASHSEED": "7"},
        check=True,
    )
    assert (tmp_path / "model.json").read_bytes() == model_bytes(model)
