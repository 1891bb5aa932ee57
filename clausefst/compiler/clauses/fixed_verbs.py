"""Conjugates the verbs that the clause names, such as auxiliaries. Their forms become its text."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from clausefst.compiler.alphabet import Alphabet
from clausefst.errors import Report
from clausefst.lexicon.conjugator import Conjugator
from clausefst.model.compiled import Compiled
from clausefst.model.entries import Entry
from clausefst.readers.files import Held, digest, read_bytes
from clausefst.spec import syntax
from clausefst.spec.loader import Spec

# The lexicon's entries with the forms of these word tables. It must need no clause machine.
TableReader = Callable[[Compiled, Sequence[Held]], Mapping[str, Entry]]


def with_fixed_verbs(
    compiled: Compiled, spec: Spec, alphabet: Alphabet, read_tables: TableReader, report: Report
) -> Compiled:
    """The grammar's own word tables count, and so become sources of the compiled grammar."""
    lemmas = set()
    sections = spec, *spec.phrases.values()
    for statement in (at for each in sections for at in each.all(*syntax.WITH_EXPRESSIONS)):
        for node in statement.find(syntax.FixedVerb):
            with report.catching():
                lemmas.add(alphabet.text(node.verb))
    entries: Mapping[str, Entry] = {}
    if lemmas and compiled.tables:
        report.raise_any()  # a table cannot be judged by rules that have mistakes
        tables = [Held(path, read_bytes(path)) for path in map(Path, compiled.tables)]
        entries = read_tables(compiled, tables)
        digests = {str(table.path): digest(table.content) for table in tables}
        compiled = compiled._replace(sources=compiled.sources | digests)
    conjugator = Conjugator(compiled.words, compiled.alphabet)
    return compiled._replace(
        fixed={lemma: conjugator.conjugate(lemma, entries).forms for lemma in sorted(lemmas)}
    )
