"""Says how to get a library that is missing. A compiled grammar runs without any."""

from collections.abc import Iterator
from contextlib import contextmanager

from clausefst.errors import InputError

_NO_PYNINI = (
    "this needs Pynini, which is not installed: `pip install pynini` gets it on Linux x86-64, and "
    "`conda install -c conda-forge pynini` on other platforms too. Or run `clausefst compile LANG "
    "-o LANG.cfsc` on a machine that has it, and use that file as LANG here"
)
_OTHERS = ("lark", "numpy", "platformdirs", "pooch", "pygments", "rapidfuzz", "rich", "tqdm")


@contextmanager
def explaining_missing_libraries() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        name = (error.name or "").partition(".")[0]
        if name in ("pynini", "pywrapfst"):
            raise InputError(_NO_PYNINI) from None
        if name in _OTHERS:
            raise InputError(f"this needs a library that is missing: pip install {name}") from None
        raise
