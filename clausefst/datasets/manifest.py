"""The record from which a data set can be made again. It holds no time and no absolute path."""

import json
import os
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path

from clausefst.grammar import Grammar
from clausefst.readers.files import digest, read_bytes


def tsv(rows: Iterable[Sequence[str]]) -> bytes:
    return "".join(["\t".join(row) + "\n" for row in rows]).encode()


def manifest(files: dict[str, bytes], seed: int, **facts: object) -> bytes:
    outputs = {
        name: {"rows": content.count(b"\n"), "sha256": digest(content)}
        for name, content in files.items()
    }
    record = {"version": version("clausefst"), "seed": seed, **facts, "files": outputs}
    return json.dumps(record, ensure_ascii=False, indent=2).encode() + b"\n"


def hashed(role: str, path: Path, sha256: str | None = None) -> dict[str, str]:
    return {"role": role, "name": path.name, "sha256": sha256 or digest(read_bytes(path))}


def grammar_hashes(grammar: Grammar) -> dict[str, str]:
    """By path from the entry file."""
    sources, folder = grammar.compiled.sources, grammar.sources.path.parent
    return {Path(os.path.relpath(at, folder)).as_posix(): sources[at] for at in sorted(sources)}


def loaded_files(grammar: Grammar) -> list[dict[str, str]]:
    """The word tables and the frames file, as they were when the grammar read them."""
    sources, compiled = grammar.sources, grammar.compiled
    files = [("words", table) for table in [*map(Path, compiled.tables), *sources.tables]]
    files += [("frames", sources.frames)] if sources.frames else []
    known = grammar.digests[: len(files)]
    return [hashed(*file, sha256) for file, sha256 in zip(files, known, strict=True)]
