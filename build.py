"""Compiles the grammars into the cache, and prints sizes and times.

Usage: python build.py [LANG...]
"""

import sys

from clausefst.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main(["compile", *sys.argv[1:]]))
