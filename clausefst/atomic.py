"""Writing a file so that it is either whole or untouched."""

import errno
import io
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

_STANDARD = {"/dev/stdout": 1, "/dev/stderr": 2}


class _Output(io.FileIO):
    """Its errors carry its name, as several files may be open at once."""

    def write(self, content: Any) -> int:
        try:
            return super().write(content)
        except OSError as error:
            error.filename = self.name
            raise


def _descriptor(path: Path) -> int | None:
    numbered = re.fullmatch(r"/(?:dev|proc/self)/fd/(\d{1,9})", str(path))
    return int(numbered[1]) if numbered else _STANDARD.get(str(path))


def is_stream(path: Path) -> bool:
    """A device, a pipe or a redirection, which cannot be replaced."""
    return _descriptor(path) is not None or (path.exists() and not path.is_file())


@contextmanager
def replacing(path: Path, mode: int | None = None) -> Iterator[BinaryIO]:
    """The file keeps its permissions, unless `mode` gives others."""
    if is_stream(path):
        # Opened anew, a redirection would have two positions, and each would overwrite the other.
        number = _descriptor(path)
        shared = None if number is None else lambda *_: os.dup(number)
        with io.BufferedWriter(_Output(str(path), "w" if shared else "a", opener=shared)) as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))
    existed = target.exists()
    if existed and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    draft = target.with_name(f".{target.name[:50]}.{os.urandom(6).hex()}.part")

    def create(name: str, flags: int) -> int:
        return os.open(name, flags, mode or 0o666)

    try:
        with io.BufferedWriter(_Output(str(draft), "x", opener=create)) as stream:
            if existed and not mode:
                shutil.copymode(target, draft)
            yield stream
            if existed and not stream.closed:  # some disks only now find that they are full
                stream.flush()
                os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        if str(error.filename) == str(draft):
            error.filename = str(path)
        raise
    finally:
        if os.path.lexists(draft):
            draft.unlink()
