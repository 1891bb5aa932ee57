"""Finds a clause for a row of the clause layer, or shows that there is none."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from clausefst.errors import BundleError
from clausefst.lexicon.words import Word
from clausefst.memo import Memo
from clausefst.model.compiled import Branch
from clausefst.model.machine import Machine
from clausefst.model.rewriter import Rewriter
from clausefst.model.tokens import Act
from clausefst.selection import known_verbs
from clausefst.workbench.reachability.intersection import Intersection
from clausefst.workbench.reachability.suggested_tests import ClauseTest, clause_test
from clausefst.workbench.reachability.traversal import Traversal
from clausefst.workbench.reachability.verbs import VerbsByKind, short_frames
from clausefst.workbench.tracing.clauses import Tracer


class ClauseReach:
    def __init__(self, tracer: Tracer) -> None:
        self._tracer = tracer
        self._compiled = tracer.compiled
        self._bundles = tracer.grammar.bundles
        self.verbs = known_verbs(tracer.grammar)
        self.declared = VerbsByKind(self.verbs)
        self.traversals: Memo[VerbsByKind, Traversal] = Memo(
            lambda by_kind: Traversal(
                self._compiled.clause,
                self._compiled.tokens,
                self._bundles,
                by_kind.kinds,
                [Act.GAP],
            )
        )

    def entered(self) -> set[Branch]:
        """The table rows that some legal bundle reaches, whatever the frame and the facts."""
        machine, tokens = self._tracer.rules.machine
        used = (tokens[label] for label in set(machine.inputs))
        return {self._tracer.rules.index.branches[at.number] for at in used if at.act is Act.ENTER}

    def row_tests(self, wanted: Iterable[Branch]) -> dict[Branch, str]:
        """Prefers a clause that is produced, in a frame that its verb lists."""
        branches, missing = self._tracer.rules.index.branches, set(wanted)
        found: dict[Branch, str] = {}
        for wide, barred in ((False, (Act.GAP, Act.ACCEPT)), (False, ()), (True, ())):
            if not missing:
                break
            by_kind = self._undeclared if wide else self.declared
            traversal = Traversal(*self._tracer.rules.machine, self._bundles, by_kind.kinds, barred)
            numbers = {number for number, branch in enumerate(branches) if branch in missing}
            for number, arrivals in traversal.beyond(Act.ENTER, numbers).items():
                tests = (
                    clause_test(self._tracer, verb, values, branches[number])
                    for values, _, kind in traversal.examples(arrivals)
                    for verb in islice(by_kind.verbs(kind), 3)
                )
                if test := _best(tests):
                    found[branches[number]] = test
                    missing.remove(branches[number])
        return found

    def fact_test(self, verb: Word, variable: int, branch: Branch) -> str | None:
        """A clause of this verb that depends on the fact."""
        bundles = self._fact_bundles.get(variable, ())
        return _best(clause_test(self._tracer, verb, values, branch) for values in bundles)

    def refusal_test(self, branch: Branch) -> str | None:
        inventory = self._compiled.inventory
        fullest: dict[bytes, Word] = {}
        for verb in sorted(self.verbs, key=lambda verb: -len(verb.forms)):
            fullest.setdefault(verb.fact_values, verb)
        verbs = fullest.values()
        for alone in (True, False):
            for solution in islice(self._tracer.rules.sources.refused_by(branch.where, alone), 300):
                values = [solution.get(at, 0) for at in range(inventory.bundle_size)]
                try:
                    inventory.frame(inventory.frame_of(values))
                except BundleError:
                    continue
                tests = (clause_test(self._tracer, verb, values, branch) for verb in verbs)
                if test := next(filter(None, tests), None):
                    return test.row
        return None

    def matching(self, acceptor: Machine) -> Iterator[tuple[Word, list[int]]]:
        """Clauses whose text, before the rewrites, this acceptor may accept.

        Nothing at all means that no known verb has such a clause.
        """
        machine = Rewriter(acceptor, self._compiled.alphabet, range(acceptor.size))
        for wide in (False, True):
            verbs = self._undeclared if wide else self.declared
            both = Intersection(self.traversals[verbs], verbs, self._tracer.slots, machine, True)
            yield from both.examples([end for end, accepts in both.ends() if accepts])

    @cached_property
    def _undeclared(self) -> VerbsByKind:
        """`inflect` takes any frame, so a rule may serve one that no verb lists."""
        return VerbsByKind(self.verbs, short_frames(self._compiled.inventory))

    @cached_property
    def _fact_bundles(self) -> dict[int, list[list[int]]]:
        traversal, inventory = self.traversals[self.declared], self._compiled.inventory
        facts = set(range(inventory.bundle_size, inventory.first_listed))
        return {
            fact: [values for values, _, _ in traversal.examples(arrivals)]
            for fact, arrivals in traversal.beyond(Act.VALUE, facts).items()
        }


def _best(tests: Iterable[ClauseTest | None]) -> str | None:
    """The first that has a clause, or else the first."""
    fallback = None
    for test in filter(None, tests):
        if test.has_clause:
            return test.row
        fallback = fallback or test.row
    return fallback
