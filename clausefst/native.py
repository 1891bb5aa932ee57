"""Chooses between the compiled engine and its Python source, which give the same answers."""

import os
import sys
import zlib
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import FileFinder, ModuleSpec, SourceFileLoader
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_DEEPEST_PARSE = 10_000  # calls; the parser has a limit of its own, which is then met first


def sources() -> list[Path]:
    """The files that the compiled modules are made from."""
    types = sorted([*_PACKAGE.glob("*/*.pxd"), *_PACKAGE.glob("engine/*/*.pxd")])
    kin = (path.with_suffix(suffix) for path in types for suffix in (".pxd", ".py", ".pyx"))
    return list(filter(Path.exists, kin))


def source_digest() -> int:
    return zlib.crc32(b"".join(map(Path.read_bytes, sources())))


def _why_uncompiled() -> str:
    if os.environ.get("CLAUSEFST_UNCOMPILED"):
        return "CLAUSEFST_UNCOMPILED is set"
    try:
        built = import_module("clausefst._stamp").digest
    except ImportError:
        return "it could not be compiled when it was installed; that takes a C compiler"
    return "" if built == source_digest() else "its source has changed; install it again"


class _SourceFinder:
    """Python would prefer a stale extension to the source beside it."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, _: object = None) -> ModuleSpec | None:
        if not path or not name.startswith("clausefst."):
            return None
        return FileFinder(path[0], (SourceFileLoader, [".py"])).find_spec(name)


def choose_engine() -> str:
    """Which engine runs, and why. It must be called before any module of the engine is imported."""
    if reason := _why_uncompiled():
        sys.meta_path.insert(0, _SourceFinder())
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _DEEPEST_PARSE))
        return f"Python engine, as {reason}"
    return "compiled engine"
