"""Compiles the engine: every module that has a .pxd file of C types beside it.

Where that fails, as without a C compiler, the install goes on and the same modules run as Python.
"""

import os
import runpy
import sys
from pathlib import Path

from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

NATIVE = runpy.run_path("clausefst/native.py")
SHARED = "clausefst._cython"  # Cython's support code, which each module would otherwise repeat
STAMP = "clausefst._stamp"  # the compiled modules are used only if this one matches their source
FLAGS = [] if os.name == "nt" else ["-O3", "-g0"]
JOBS = min(os.cpu_count() or 1, 8)
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # the annotations are for mypy
    "infer_types": True,
    "boundscheck": True,  # these two keep a damaged file from crashing the process
    "nonecheck": True,
    "auto_pickle": False,
}


def extensions() -> list[Extension]:
    found = [Extension(SHARED, [], extra_compile_args=FLAGS)]
    for types in NATIVE["sources"]():
        if types.suffix == ".pxd":
            stem = Path(os.path.relpath(types)).with_suffix("")
            source = next(filter(Path.exists, map(stem.with_suffix, (".pyx", ".py"))))
            found.append(Extension(".".join(stem.parts), [str(source)], extra_compile_args=FLAGS))
    digest = "SOURCE_DIGEST", str(NATIVE["source_digest"]())
    return [*found, Extension(STAMP, ["clausefst/_stamp.pyx"], define_macros=[digest])]


class OptionalBuild(build_ext):
    """Cython runs only here, so that making metadata or an sdist does not wait for it."""

    def run(self) -> None:
        self.parallel = self.parallel or JOBS
        self._remove("_stamp")
        try:
            self._translate()
            super().run()
        except Exception as error:  # of Cython, the C compiler or the linker
            self._remove("*")
            self.extensions = []
            print(f"the engine is not compiled, and will run more slowly: {error}", file=sys.stderr)

    def _translate(self) -> None:
        from Cython.Build import cythonize

        Path("build/clausefst").mkdir(parents=True, exist_ok=True)
        by_name = {each.name: each for each in self.extensions}
        by_name[SHARED].sources = ["build/clausefst/_cython.c"]
        translated = cythonize(  # type: ignore[no-untyped-call]
            self.extensions,
            build_dir="build",
            nthreads=JOBS,
            shared_utility_qualified_name=SHARED,
            compiler_directives=DIRECTIVES,
        )
        for each in translated:
            by_name[each.name].sources = each.sources

    def _remove(self, name: str) -> None:
        for suffix in ("so", "pyd"):
            for built in Path(self.build_lib).glob(f"clausefst/**/{name}.*.{suffix}"):
                built.unlink()


if __name__ == "__main__":
    setup(
        packages=[*find_packages(include=["clausefst", "clausefst.*"]), "clausefst.grammars"],
        ext_modules=extensions(),
        cmdclass={"build_ext": OptionalBuild},
    )
