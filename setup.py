"""Compiles the engine: every module that has a .pxd file of C types beside it.

Where that fails, as without a C compiler, the install goes on and the same modules run as Python.
"""

import os
import runpy
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

PACKAGE = Path("clausefst")
SHARED = "clausefst._cython"  # Cython's support code, which each module would otherwise repeat
FLAGS = [] if os.name == "nt" else ["-O2", "-g0"]
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # the annotations are for mypy
    "infer_types": True,
    "boundscheck": True,  # these two keep a damaged file from crashing the process
    "nonecheck": True,
    "auto_pickle": False,
}


def extension(path: Path, **options: object) -> Extension:
    name = ".".join(path.with_suffix("").parts)
    return Extension(name, [str(path)], extra_compile_args=FLAGS, **options)  # type: ignore[arg-type]


class Optional(build_ext):
    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or True

    def run(self) -> None:
        self._remove_stamp()
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            self._remove_stamp()  # so that the modules that did compile are not used
            print(f"the engine is not compiled, and will run more slowly: {error}", file=sys.stderr)

    def _remove_stamp(self) -> None:
        for built in Path(self.build_lib).glob("clausefst/_stamp.*.*"):
            built.unlink()


Path("build/clausefst").mkdir(parents=True, exist_ok=True)
native = runpy.run_path(str(PACKAGE / "native.py"))
sources = [Path(os.path.relpath(path)) for path in native["sources"]()]
stamp = extension(
    PACKAGE / "_stamp.pyx",
    define_macros=[("SOURCE_DIGEST", str(native["source_digest"]()))],
)
modules = [
    next(filter(Path.exists, [path.with_suffix(".pyx"), path.with_suffix(".py")]))
    for path in sources
    if path.suffix == ".pxd"
]
setup(
    cmdclass={"build_ext": Optional},
    ext_modules=cythonize(  # type: ignore[no-untyped-call]
        [
            Extension(SHARED, ["build/clausefst/_cython.c"], extra_compile_args=FLAGS),
            *map(extension, modules),
            stamp,
        ],
        build_dir="build",
        shared_utility_qualified_name=SHARED,
        compiler_directives=DIRECTIVES,
    ),
)
