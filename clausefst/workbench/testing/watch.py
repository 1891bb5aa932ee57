"""Reruns a grammar's tests whenever one of its files is saved.

Generation is checked first, with only the tested words inflected and an unchanged clause machine
reused. The rules behind its failures come next, since tracing compiles them again. Analysis needs
the whole lexicon, so it follows in a process that the next save stops.
"""

import multiprocessing
import re
import signal
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from clausefst.compiler.build import compile_grammar
from clausefst.compiler.clauses.layer import Reuse
from clausefst.errors import ClausefstError, GrammarError, Location
from clausefst.grammar import Grammar
from clausefst.lexicon.word_maker import WordMaker
from clausefst.loading.languages import SUFFIX
from clausefst.loading.listed_words import list_class, list_words, tabled_entries
from clausefst.loading.sources import SourceGrammar, Sources
from clausefst.model.compiled import Compiled, WordClass
from clausefst.model.slots import VERB
from clausefst.paths import short_path, with_short_paths
from clausefst.text import straighten
from clausefst.workbench.testing import (
    Outcome,
    check_all,
    run_tests,
    tally,
    with_rules,
    with_variants,
)

_POLL_SECONDS = 0.1
_QUOTES = re.compile('["“”]')
Stamps = dict[Path, tuple[int, int]]


class Watcher:
    def __init__(self, entries: Sequence[Path]) -> None:
        self._entries = entries
        self._files = set(entries)
        self._reuse = Reuse()

    def run(self) -> None:
        """Until it is interrupted."""
        while True:
            before = self.stamps()
            failed = self.check_generation()
            before = self.stamps() | before  # with the files that have only now been imported
            analysis = multiprocessing.Process(target=_finish, args=(self._entries, failed))
            if failed is not None:
                analysis.start()
            try:
                while (now := self.stamps()) == before:
                    time.sleep(_POLL_SECONDS)
            finally:
                if analysis.pid:
                    analysis.terminate()
            saved = [path for path in now.keys() | before if now.get(path) != before.get(path)]
            print(f"\n{time.strftime('%H:%M:%S')} {short_path(min(saved))} changed", flush=True)
            time.sleep(_POLL_SECONDS)  # an editor may write in several steps

    def stamps(self) -> Stamps:
        """Of the files in use, and of their neighbours, one of which may mend an import."""
        folders = {path.parent for path in self._files}
        found = {}
        for path in self._files.union(*(folder.glob(f"[!.]*{SUFFIX}") for folder in folders)):
            with suppress(OSError):
                status = path.stat()
                found[path] = status.st_mtime_ns, status.st_size
        return found

    def check_generation(self) -> set[Location] | None:
        """Reports as it goes. Gives the tests that fail, or None if a grammar cannot be used."""
        failed = set()
        try:
            for entry in self._entries:
                for variant, grammar in self._grammars(entry):
                    outcomes = check_all(grammar)
                    failures = _print_failures(outcomes)
                    name = f"{entry.stem}:{variant}" if variant else entry.stem
                    print(f"{name}, generation: {tally(outcomes)}", flush=True)
                    for outcome in with_rules(grammar, failures):
                        failed.add(outcome.example.where)
                        if outcome.rules:
                            print(outcome._replace(problems=[]), flush=True)
        except ClausefstError as error:
            if isinstance(error, GrammarError):
                self._files.update(Path(problem.where.path) for problem in error.problems)
            print(with_short_paths(str(error)), flush=True)
            return None
        return failed

    def _grammars(self, entry: Path) -> Iterator[tuple[str, Grammar]]:
        plain = compile_grammar(entry, (), tabled_entries, self._reuse)
        for variant in ("", *plain.variants):
            variants = (variant,) if variant else ()
            compiled = (
                compile_grammar(entry, variants, tabled_entries, self._reuse) if variant else plain
            )
            self._files.update(map(Path, [*compiled.sources, *compiled.tables]))
            yield variant, _for_generation(Sources(entry, variants, (), None), compiled)


def _for_generation(sources: Sources, compiled: Compiled) -> Grammar:
    """With the tests' forward halves, and only their words."""
    examples = tuple(at._replace(backwards=False) for at in compiled.examples if at.forwards)
    written = (lemma for at in examples for lemma in [at.subject, *_QUOTES.split(at.detail)[1::2]])
    tested = {straighten(lemma, compiled.alphabet).lower() for lemma in written}

    def cut(name: str) -> WordClass:
        maker, own = WordMaker(compiled, name), compiled.word_class(name)
        shown = {lemma: maker.respelt("lemmas", lemma) for lemma in own.rules.entries}
        names = {at for lemma, at in shown.items() if {lemma.lower(), at.lower()} & tested}
        entries = {at: entry for at, entry in own.rules.entries.items() if shown[at] in names}
        return own._replace(rules=own.rules._replace(entries=entries))

    few = compiled._replace(words=cut(VERB).rules, classes={at: cut(at) for at in compiled.classes})
    words = list_words(few, WordMaker(compiled), list(map(Path, compiled.tables)), None)
    words |= {
        name: list_class(few, WordMaker(compiled, name))
        for name in few.classes.keys() - words.keys()
    }
    digests = ("tested words", *compiled.sources.values())
    return Grammar(SourceGrammar(sources, digests, compiled._replace(examples=examples), words))


def _print_failures(outcomes: Iterable[Outcome]) -> list[Outcome]:
    failures = [outcome for outcome in outcomes if outcome.problems]
    for outcome in failures:
        print(outcome)
    return failures


def _finish(entries: Sequence[Path], reported: set[Location]) -> None:
    for stop in (signal.SIGTERM, signal.SIGINT):  # so that no half-written cache file stays
        signal.signal(stop, lambda *_: sys.exit())
    try:
        grammars = (grammar for entry in entries for _, grammar in with_variants(entry))
        outcomes = [outcome for grammar in grammars for outcome in run_tests(grammar)]
    except ClausefstError as error:
        print(with_short_paths(str(error)), flush=True)
        return
    _print_failures(outcome for outcome in outcomes if outcome.example.where not in reported)
    print(tally(outcomes) if outcomes else "there are no tests; add some under `tests`", flush=True)
