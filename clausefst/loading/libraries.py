"""Says how to get a library that is missing. A compiled grammar runs without any."""

from collections.abc import Iterator
from contextlib import contextmanager

from clausefst.errors import InputError

_GETTING_PYNINI = (
    "`pip install pynini` gets it on Linux x86-64, and `conda install -c conda-forge pynini` on "
    "other platforms too. Or run `clausefst compile LANG -o LANG.cfsc` on a machine that has it, "
    "and use that file as LANG here"
)
_OTHERS = ("lark", "numpy", "platformdirs", "pooch", "pygments", "rapidfuzz", "rich", "tqdm")


@contextmanager
def explaining_missing_libraries() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        name = (error.name or "").partition(".")[0]
        if name in ("pynini", "pywrapfst"):
            message = f"this needs Pynini, which is not installed: {_GETTING_PYNINI}"
        elif name in _OTHERS:
            message = f"this needs a library that is missing: pip install {name}"
            if not _has_pynini():
                message += f"\ncompiling a grammar needs Pynini too: {_GETTING_PYNINI}"
        else:
            raise
        raise InputError(message) from None


def _has_pynini() -> bool:
    try:
        import pynini  # noqa: F401
    except ImportError:
        return False
    return True
