"""A finite-state compiler for clause-level morphology.

>>> import clausefst
>>> clausefst.load("eng").inflect("love", "IND;PRS;NOM(2);ACC(1,SG);NEG")
"you don't love me."
"""

# ruff: noqa: E402

from clausefst.native import choose_engine

ENGINE = choose_engine()

from clausefst.engine.analysis.found import Reading
from clausefst.engine.structure.clauses import Clause, Token
from clausefst.engine.tables.table import Row, Table
from clausefst.errors import BundleError, ClausefstError, GrammarError, InputError, NoAnswer
from clausefst.grammar import Grammar, load
from clausefst.loading.downloads import fetch
from clausefst.loading.languages import languages
from clausefst.readers.skips import Skipped

__all__ = [
    "BundleError",
    "Clause",
    "ClausefstError",
    "Grammar",
    "GrammarError",
    "InputError",
    "NoAnswer",
    "Reading",
    "Row",
    "Skipped",
    "Table",
    "Token",
    "fetch",
    "languages",
    "load",
]
