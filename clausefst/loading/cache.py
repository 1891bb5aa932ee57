"""Keeps compiled parts in the user's cache folder. A part that cannot be trusted is rebuilt."""

import os
import re
import sys
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

from clausefst.atomic import replacing
from clausefst.errors import InputError
from clausefst.loading.libraries import explaining_missing_libraries
from clausefst.model import file_format
from clausefst.model.codec import Encoder
from clausefst.readers.files import digest

T = TypeVar("T")
_PACKAGE = Path(__file__).resolve().parent.parent
_BUILDERS = ("model", "spec", "lexicon", "compiler", "readers", "engine", "loading")
_LIBRARIES = ("lark", "numpy", "pynini", "rapidfuzz")
_KEPT_DAYS = 30
_KEPT_BYTES = 2 * 10**9
FILE_MODE = 0o644  # whatever the umask, no other user may write
_OUR_NAMES = r"[0-9a-f]{32}|\.[0-9a-f]{32}\.[0-9a-f]+\.part"
while_building: Callable[[], AbstractContextManager[object]] = nullcontext  # for a command to set


def cache_folder() -> Path:
    if chosen := os.environ.get("CLAUSEFST_CACHE"):
        return Path(chosen)
    with explaining_missing_libraries():
        from platformdirs import user_cache_path

    return user_cache_path("clausefst")


def is_trusted(found: os.stat_result) -> bool:
    """Whether only this user, and root, can have written a file or a folder."""
    if not hasattr(os, "geteuid"):  # Windows has no such owners and modes
        return True
    return found.st_uid in (os.geteuid(), 0) and not found.st_mode & 0o022


def distrust(folder: Path) -> str:
    """Why a cache folder is not to be used, if it is not."""
    with suppress(OSError):
        if folder.is_dir() and not is_trusted(folder.stat()):
            return (
                f"the cache {folder} is not used, as other users can write to it; "
                "run chmod go-w on it, or set CLAUSEFST_CACHE to a folder of your own"
            )
    return ""


@cache
def _warn_once(message: str) -> None:
    import logging

    logging.getLogger("clausefst").warning(message)


def _library_versions() -> list[str]:
    """From the names of their metadata, as importlib.metadata would slow every start."""
    found = filter(None, map(find_spec, _LIBRARIES))
    sites = {Path(spec.origin).parent.parent for spec in found if spec.origin}
    prefixes = tuple(f"{name}-" for name in _LIBRARIES)
    names = (name for site in sites if site.is_dir() for name in os.listdir(site))  # noqa: PTH208
    return sorted(name for name in names if name.lower().startswith(prefixes))


@cache
def compiler_digest() -> str:
    paths = [path for path in _PACKAGE.iterdir() if path.suffix == ".py"]
    for name in _BUILDERS:
        for folder, _, files in os.walk(_PACKAGE / name):  # quicker than a glob, at every start
            paths += [Path(folder, at) for at in files if at.endswith((".py", ".lark"))]
    source = map(Path.read_bytes, sorted(paths, key=str))
    return digest(b"".join([ascii((sys.version, _library_versions())).encode(), *source]))


def cache_path(name: object) -> Path:
    return cache_folder() / digest(ascii((str(_PACKAGE), name)).encode())[:32]


def cached(
    name: object, inputs: object, build: Callable[[], T], fresh: Callable[[T], bool] | None = None
) -> T:
    """The part called `name`, as built from `inputs`. A newer build takes the older one's place."""
    path, build = cache_path(name), partial(_built, build)
    if reason := distrust(path.parent):
        _warn_once(reason)
        return build()
    stamp = digest(ascii((compiler_digest(), name, inputs)).encode())

    def refusal(cause: Exception | None) -> InputError:
        return InputError(f"{path} cannot be read ({cause!r}); delete it")

    with suppress(OSError, InputError):  # whatever keeps a part from loading, it can be built again
        envelope = file_format.unseal(_trusted_bytes(path))
        if envelope and envelope.label == stamp:
            part: T = file_format.decode(Any, envelope.payload, file_format.LAZY, refusal)
            if fresh is None or fresh(part):
                with suppress(OSError):
                    os.utime(path)  # many disks keep no time of last use
                return part
    part = build()
    with suppress(OSError, RecursionError):  # without a cache we are only slower
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if path.is_symlink() or (path.exists() and not is_trusted(path.stat())):
            path.unlink()
        payload = file_format.encode(Any, part, Encoder(file_format.LAZY))
        with replacing(path, FILE_MODE) as stream:
            stream.write(file_format.seal(stamp, payload))
        _trim(path.parent)
    return part


def _built(build: Callable[[], T]) -> T:
    """One part may be built from others, but the user waits once."""
    global while_building
    waiting, while_building = while_building, nullcontext
    try:
        with explaining_missing_libraries(), waiting():
            return build()
    finally:
        while_building = waiting


def _trusted_bytes(path: Path) -> bytes:
    """Judged once it is open, so that nobody can put another in its place."""
    with path.open("rb") as stream:
        return stream.read() if is_trusted(os.fstat(stream.fileno())) else b""


def _trim(folder: Path) -> None:
    """Keeps the parts last used, and no disused one. The drafts of killed runs count too."""
    files = []
    for path in folder.iterdir():
        if re.fullmatch(_OUR_NAMES, path.name):
            with suppress(OSError):
                files.append(((found := path.stat()).st_mtime, found.st_size, path))
    oldest, room = time.time() - _KEPT_DAYS * 24 * 3600, _KEPT_BYTES
    for used, size, path in sorted(files, reverse=True):
        room -= size
        if used < oldest or room < 0:
            with suppress(OSError):
                path.unlink()
