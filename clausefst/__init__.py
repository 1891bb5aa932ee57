"""A finite-state compiler for clause-level morphology.

>>> import clausefst
>>> clausefst.load("eng").inflect("love", "IND;PRS;NOM(2);ACC(1,SG);NEG")
"you don't love me."
"""

from clausefst.errors import BundleError, ClausefstError, GrammarError, InputError, NoAnswer
from clausefst.readers.skips import Skipped
from clausefst.runtime.analyzer import Reading
from clausefst.runtime.downloads import fetch
from clausefst.runtime.grammar import Grammar, load
from clausefst.runtime.languages import languages
from clausefst.runtime.tables import Row, Table

__all__ = [
    "BundleError",
    "ClausefstError",
    "Grammar",
    "GrammarError",
    "InputError",
    "NoAnswer",
    "Reading",
    "Row",
    "Skipped",
    "Table",
    "fetch",
    "languages",
    "load",
]
