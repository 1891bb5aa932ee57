"""For rows that no test uses: a test for each, or the reason why it can never apply."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain

import pynini
from pynini import Fst

from clausefst.compiler import fst
from clausefst.compiler.sounds.cascade import erasing_marks
from clausefst.lexicon.words import Word
from clausefst.model.compiled import Branch
from clausefst.model.slots import VERB
from clausefst.spec import syntax
from clausefst.text import STRETCH_END, is_stretch_mark
from clausefst.workbench.reachability.clauses import ClauseReach
from clausefst.workbench.reachability.sentences import possible_rows, sentence_tests
from clausefst.workbench.reachability.suggested_tests import clause_test, rewrite_test
from clausefst.workbench.reachability.words import WordReach, shortest
from clausefst.workbench.tracing.clauses import Tracer

_TABLES = ("clause", "table", "order", "derive", "understood")


class Reach:
    def __init__(self, tracer: Tracer) -> None:
        self._tracer = tracer
        self._rules = tracer.rules
        self.clauses = ClauseReach(tracer)
        self._classes = [
            WordReach(tracer, self.clauses, at) for at in (VERB, *tracer.compiled.classes)
        ]
        index = self._rules.index
        self._over_clauses = {name.split()[0] for name in index.sound_rules + index.output_rules}
        classes = map(tracer.compiled.word_class, (VERB, *tracer.compiled.classes))
        self._over_words = set[str]().union(
            *(at.rewrites for at in self._classes),
            *(names for at in classes for names in at.respellings.values()),
        )

    def dead(self, branches: Collection[Branch]) -> dict[Branch, str]:
        """Those that certainly never apply, each with the reason."""
        entered = self.clauses.entered() if any(at.kind in _TABLES for at in branches) else set()
        doubtful = (at for at in branches if at.kind in (*_TABLES, "require") and at not in entered)
        entered |= possible_rows(self._tracer, set(doubtful))
        entered.update(set(self._rules.index.branches).difference(branches))
        reasons = {branch: self._why_dead(branch, entered) for branch in branches}
        return {branch: reason for branch, reason in reasons.items() if reason}

    def clauses_with(self, branch: Branch, texts: Fst) -> Iterator[tuple[Word, list[int]]]:
        """Clauses that may come to this rewrite rule as one of these texts."""
        index, own = self._rules.index, {branch.name, f"{branch.name} whole"}
        for at, name in enumerate(index.sound_rules):
            if name.startswith(f"{branch.name} ") and name not in own:
                yield from self._in_stretches(branch, texts, index.sound_rules[: at + 1])
        if own.intersection(index.sound_rules):
            texts = self._before(branch, texts, index.sound_rules)
        elif own.intersection(index.output_rules):
            layer = self._rules.sources.layer
            eraser = erasing_marks(layer.patterns.anything, layer.alphabet)
            texts = _inputs(eraser, self._before(branch, texts, index.output_rules))
            texts = self._before(None, texts, index.sound_rules)
        else:
            return
        yield from self._matching(texts)

    def _in_stretches(
        self, branch: Branch, texts: Fst, names: Sequence[str]
    ) -> Iterator[tuple[Word, list[int]]]:
        """The same where the last of these rewrites is confined to a stretch."""
        layer = self._rules.sources.layer
        anything, symbols = layer.patterns.anything, layer.alphabet.symbols
        letters = fst.one_of(at for at in symbols if not is_stretch_mark(at)).closure()
        opening = fst.literal(layer.rewrites.of_stretches[names[-1]])
        stretch = [opening, pynini.compose(letters, texts), fst.literal(STRETCH_END)]
        holding = fst.sorted_arcs(fst.sequence([anything, *stretch, anything]).optimize())
        return self._matching(self._before(branch, holding, names))

    def _matching(self, texts: Fst) -> Iterator[tuple[Word, list[int]]]:
        return iter(()) if fst.is_empty(texts) else self.clauses.matching(fst.flatten(texts))

    def _why_dead(self, branch: Branch, entered: set[Branch]) -> str | None:
        if branch in entered:
            return None
        if branch.kind in _TABLES:
            if all(other.title != branch.title for other in entered):
                return f"no legal bundle comes to `{branch.title}`"
            return "each legal bundle that comes here fails its condition or takes an earlier row"
        if branch.kind == "require":
            refusals = self._rules.sources.refused_by(branch.where, alone=False)
            return "every bundle meets it" if next(refusals, None) is None else None
        if branch.kind != "rewrite":
            reasons = [words.why_dead(branch) for words in self._classes]
            return max(filter(None, reasons), key=len) if all(reasons) else None
        if branch.name not in self._over_words | self._over_clauses:
            return f"nothing uses `{branch.title}`"
        if fst.is_empty(self._before(branch, self._trigger(branch), [branch.name])):
            return "the rules before it leave nothing that it matches"
        if self._tracer.compiled.network:  # nearly anything may stand side by side in a sentence
            return None
        # A rewrite with tests of its own may be there for the words of a table.
        tested = {at.detail for at in self._tracer.compiled.examples if at.kind == "rewrite"}
        if branch.name not in self._over_words | tested and not any(
            self.clauses_with(branch, self._trigger(branch))
        ):
            return "no clause of a listed or tested verb has what it matches"
        return None

    def tests(self, branches: list[Branch]) -> dict[Branch, str]:
        """For each, a row for `tests` that uses it, if one is found."""
        tests = self.clauses.row_tests(self.clauses.entered().intersection(branches))
        for words in self._classes:
            kinds = ("form", "fact", "rewrite")
            tests |= words.tests([at for at in branches if at.kind in kinds and at not in tests])
        for branch in branches:
            if branch.kind == "require":
                tests[branch] = self.clauses.refusal_test(branch) or ""
            elif branch.kind == "rewrite" and branch not in tests:
                tests[branch] = self._rewrite_test(branch)
        return tests | sentence_tests(self._tracer, [at for at in branches if not tests.get(at)])

    def _rewrite_test(self, branch: Branch) -> str:
        trigger = self._trigger(branch)
        in_clauses = (
            test.row
            for verb, values in self.clauses_with(branch, trigger)
            if (test := clause_test(self._tracer, verb, values, branch))
        )
        texts = shortest(self._before(branch, trigger, [branch.name]), 20)
        alone = (rewrite_test(self._tracer, branch, text) for text in texts)
        return next(filter(None, chain(in_clauses, alone)), "")

    def _trigger(self, branch: Branch) -> Fst:
        sources = self._rules.sources
        row = sources.rows[branch]
        assert isinstance(row, syntax.RewriteRow | syntax.Reject)
        return sources.layer.rewrites.trigger(row)

    def _before(self, branch: Branch | None, texts: Fst, names: Collection[str]) -> Fst:
        """The inputs that come to the branch, or to the end of these rewrites, as these texts."""
        rules = self._rules.sources.layer.rewrites.of(names)
        places = {rule.row.where: at for at, rule in enumerate(rules)}
        for rule in reversed(rules[: places[branch.where]] if branch else rules):
            texts = _inputs(rule.whole, texts)
        return texts


def _inputs(rule: Fst, outputs: Fst) -> Fst:
    return fst.sorted_arcs(pynini.compose(rule, outputs).project("input").optimize())
