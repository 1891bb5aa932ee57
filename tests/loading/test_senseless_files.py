"""Files with a valid checksum and nonsense inside. They may answer wrongly, but never crash."""

import random
import zlib
from array import array
from contextlib import suppress
from enum import Enum
from pathlib import Path

import pytest

import clausefst
from clausefst.loading.compiled_file import LAZY, OMITTED, Contents
from clausefst.model import file_format
from clausefst.model.blocks import BlockWriter
from clausefst.model.codec import Encoder

SHE = "PRS;NOM(3,SG,FEM)"


def nonsense(value, rng):
    """The value with one change somewhere inside, which keeps to its type."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return rng.choice(
            [0, 1, -1, value + 1, value - 1, rng.randrange(50), value ^ 1 << rng.randrange(31)]
        )
    if isinstance(value, float):
        return rng.choice([float("nan"), float("-inf"), -1e300])
    if isinstance(value, Enum):
        return rng.choice(list(type(value)))
    if isinstance(value, str):
        return rng.choice(["", value * 2, value[1:], "\n", "\t", "\ud800", "\0", " "])
    if isinstance(value, bytes):
        return rng.choice([value[:-1], rng.randbytes(len(value)), bytes(len(value))])
    if isinstance(value, array):
        changed = value[: rng.choice([None] * 9 + [len(value) // 2])]
        for _ in range(rng.choice([1, 1, 5, len(changed)]) if changed else 0):
            place = rng.randrange(len(changed))
            changed[place] = rng.choice([rng.choice(value), nonsense(changed[place] // 1, rng)])
        return changed
    if not value:
        return value
    if isinstance(value, dict):
        return dict(nonsense(list(value.items()), rng))
    if hasattr(value, "_fields"):
        kind = getattr(value, "_record", type(value))
        items = {at: None if (kind, at) in OMITTED else getattr(value, at) for at in kind._fields}
        name = rng.choice([at for at, item in items.items() if item is not None] or kind._fields)
        return kind(**items | {name: nonsense(items[name], rng)})
    if isinstance(value, tuple | list | frozenset):
        items = sorted(value, key=repr) if isinstance(value, frozenset) else list(value)
        place = rng.randrange(len(items))
        items[place] = nonsense(items[place], rng)
        return type(value)(items[: rng.choice([None] * 9 + [place])])
    return value


def opened(content):
    return file_format.decode(Contents, file_format.unseal(content).payload, LAZY, ValueError)


def sealed(contents):
    return file_format.seal("", file_format.encode(Contents, contents, Encoder(LAZY, OMITTED)))


def senseless_file(content, seed):
    contents, rng = opened(content), random.Random(seed)
    while True:
        with suppress(TypeError, ValueError, OverflowError):  # the change broke a type after all
            return sealed(nonsense(contents, rng))


def use(path, lemma="love", features=SHE, clause="I love him.", unlisted=("blorf", "she blorfs.")):
    """Gives the number of queries that were refused."""
    refused = 0
    for query in (
        lambda grammar: grammar.inflect_all(lemma, features),
        lambda grammar: grammar.inflect(unlisted[0], features),
        lambda grammar: grammar.reinflect(clause, features),
        lambda grammar: grammar.readings(unlisted[1], guess=True),
        lambda grammar: grammar.why_unread(clause[::-1]),
        lambda grammar: next(iter(grammar.table(lemma, alternatives=True).shard(1, 1)), None),
        lambda grammar: grammar.table(lemma).count(),
        lambda grammar: (grammar.lemmas(), grammar.forms(lemma), grammar.declared_frames()),
    ):
        try:
            query(clausefst.load(path))
        except clausefst.ClausefstError:
            refused += 1
    return refused


def test_senseless_values_raise_only_our_errors(toy, tmp_path):
    content, path = clausefst.load(toy).as_file(), tmp_path / "toy.cfsc"
    path.write_bytes(content)
    assert use(path) == 0
    refused = 0
    for seed in range(60):
        path.write_bytes(senseless_file(content, seed))
        refused += bool(use(path))
    assert refused > 5


def senseless_network(content, seed):
    contents, rng = opened(content), random.Random(seed)
    while True:
        with suppress(TypeError, ValueError, OverflowError):
            if seed % 4:
                contents.compiled.network = nonsense(contents.compiled.network, rng)
            else:
                contents.terminals = nonsense(contents.terminals, rng)
            return sealed(contents)


def test_a_senseless_sentence_network_raises_only_our_errors(tmp_path):
    german = clausefst.load(Path(__file__).parents[1] / "engine/phrases/german.cfst")
    content, path = german.as_file(), tmp_path / "german.cfsc"
    features = 'PRS;NOM("Zoe",AND("Tom"));ACC("Ball",DEF,ADJ("rot"));ADV("oft")'
    query = "anlachen", features, german.inflect("anlachen", features), ("kauen", "Tom kaut Zoe.")
    path.write_bytes(content)
    refusals = [use(path, *query)]
    for seed in range(40):
        path.write_bytes(senseless_network(content, seed))
        refusals.append(use(path, *query))
    assert sum(count > refusals[0] for count in refusals) > 3


def test_a_clause_machine_with_a_cycle_is_refused(toy, tmp_path):
    contents = opened(clausefst.load(toy).as_file())
    machine = contents.compiled.clause
    machine.targets[:] = array(machine.targets.typecode, [machine.start] * len(machine.targets))
    (path := tmp_path / "toy.cfsc").write_bytes(sealed(contents))
    with pytest.raises(clausefst.InputError, match="has a cycle"):
        clausefst.load(path).inflect("love", SHE)


def test_a_huge_bundle_is_refused_before_memory_is_taken_for_it(toy, tmp_path):
    contents = opened(clausefst.load(toy).as_file())
    contents.compiled.inventory = contents.compiled.inventory._replace(bundle_size=2**30)
    (path := tmp_path / "toy.cfsc").write_bytes(sealed(contents))
    with pytest.raises(clausefst.InputError, match="miscounted"):
        clausefst.load(path)


def test_commands_end_with_a_message(run, toy, tmp_path):
    content, path = clausefst.load(toy).as_file(), tmp_path / "toy.cfsc"
    errors = ""
    for seed in range(40):
        path.write_bytes(senseless_file(content, seed))
        errors += run("analyze", path, "--guess", "-i", "-", stdin="she blorfs.\nI love.\n").err
        errors += run("table", path).err
    assert "holds no valid grammar" in errors


@pytest.mark.parametrize(
    "root",
    [
        b"",
        b"null",
        b"[[1, 2]]",
        b"[[" + b",".join([b"[0, 1]"] * len(Contents._fields)) + b"]]",
        b"[" * 100_000,
        b"\xff\xfe",
    ],
    ids=range(6),
)
def test_a_senseless_structure_is_refused(tmp_path, root):
    blocks = BlockWriter()
    reference = b"".join(number.to_bytes(4, "little") for number in blocks.add(root))
    (path := tmp_path / "x.cfsc").write_bytes(file_format.seal("", reference + blocks.body))
    with pytest.raises(clausefst.InputError, match="holds no valid grammar"):
        clausefst.load(path)


def test_a_file_that_unpacks_too_far_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("clausefst.model.blocks.MOST_BYTES", 1000)
    block = zlib.compress(b" " * 2000, wbits=-15)
    payload = bytes(4) + len(block).to_bytes(4, "little") + block
    (path := tmp_path / "x.cfsc").write_bytes(file_format.seal("", payload))
    with pytest.raises(clausefst.InputError, match="too large"):
        clausefst.load(path)


def test_a_wrong_call_is_not_blamed_on_the_file(toy, tmp_path):
    (path := tmp_path / "toy.cfsc").write_bytes(clausefst.load(toy).as_file())
    with pytest.raises(TypeError, match="features"):
        clausefst.load(path).inflect("love")
