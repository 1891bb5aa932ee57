"""Writing a file so that it is either whole or untouched."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

_OPEN_FILES = ("/dev/stdout", "/dev/stderr", "/dev/fd/")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    if str(path).startswith(_OPEN_FILES) or (path.exists() and not path.is_file()):
        with path.open("ab") as stream:  # a device, a pipe or a redirection cannot be replaced
            yield stream
        return
    target = Path(os.path.realpath(path))
    existed = target.exists()
    if existed and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    draft = target.with_name(f".{target.name[:50]}.{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as stream:
            if existed:
                shutil.copymode(target, draft)
            yield stream
            if existed and not stream.closed:  # some disks only now find that they are full
                stream.flush()
                os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
