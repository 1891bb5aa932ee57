"""Keeps compiled parts in the user's cache folder. A part that cannot be trusted is rebuilt."""

import os
import pickle
import re
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

from platformdirs import user_cache_path

from clausefst.atomic import replacing
from clausefst.readers.files import digest

T = TypeVar("T")
_PACKAGE = Path(__file__).resolve().parent.parent
_BUILDERS = (".", "features", "machines", "spec", "words", "compiler", "readers", "runtime")
_KEPT_DAYS = 30
_OUR_NAMES = r"[0-9a-f]{32}|\.[0-9a-f]{32}\.[0-9a-f]+\.part"


def cache_folder() -> Path:
    return Path(os.environ.get("CLAUSEFST_CACHE") or user_cache_path("clausefst"))


@cache
def compiler_digest() -> str:
    files = (path for name in _BUILDERS for path in sorted((_PACKAGE / name).iterdir()))
    source = (path.read_bytes() for path in files if path.suffix in (".py", ".lark"))
    return digest(b"".join([sys.version.encode(), *source]))


def cache_path(name: object) -> Path:
    return cache_folder() / digest(ascii((str(_PACKAGE), name)).encode())[:32]


def cached(
    name: object, inputs: object, build: Callable[[], T], fresh: Callable[[T], bool] | None = None
) -> T:
    """The part called `name`, as built from `inputs`. A newer build takes the older one's place."""
    path = cache_path(name)
    stamp = digest(ascii((compiler_digest(), name, inputs)).encode()).encode()
    with suppress(OSError):
        content = memoryview(path.read_bytes())
        payload = content[len(stamp) + 8 :]
        if content[: len(stamp) + 8] == stamp + _checksum(payload):
            part = cast(T, pickle.loads(payload))
            if fresh is None or fresh(part):
                return part
    part = build()
    pickled = pickle.dumps(part, pickle.HIGHEST_PROTOCOL)
    with suppress(OSError):  # without a cache we are only slower
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with replacing(path) as stream:
            stream.writelines([stamp, _checksum(pickled), pickled])
        _clear_disused(path.parent)
    return part


def _clear_disused(folder: Path) -> None:
    """Parts of moved or deleted files, and the drafts of killed runs, would pile up."""
    oldest = time.time() - _KEPT_DAYS * 24 * 3600
    for path in folder.iterdir():
        if re.fullmatch(_OUR_NAMES, path.name):
            with suppress(OSError):
                if max((times := path.stat()).st_atime, times.st_mtime) < oldest:
                    path.unlink()


def _checksum(payload: bytes | memoryview) -> bytes:
    return b"%08x" % zlib.crc32(payload)
