"""Compiles a grammar, layer by layer."""

import pickle
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from clausefst.compiler import bundle_rules
from clausefst.compiler.alphabet import Alphabet
from clausefst.compiler.clause_checks import check_slots
from clausefst.compiler.clause_machine import ClauseMachine
from clausefst.compiler.clause_terms import ClauseTerms
from clausefst.compiler.compiled import Act, Compiled, Token
from clausefst.compiler.conditions import ClauseConditions
from clausefst.compiler.declarations import Declarations
from clausefst.compiler.examples import examples
from clausefst.compiler.extent import check_extent
from clausefst.compiler.forms import Forms
from clausefst.compiler.lexicon import Lexicon
from clausefst.compiler.patterns import Patterns
from clausefst.compiler.rewrites import Rewrites
from clausefst.compiler.sounds import erasing_marks, with_entries, wording
from clausefst.compiler.terms import JOIN, Term, Terms, fingerprint
from clausefst.errors import Location, Report, mistake
from clausefst.features.inventory import Inventory
from clausefst.machines import fst
from clausefst.machines.machine import Machine
from clausefst.spec.loader import Spec, load_spec
from clausefst.words.conjugator import Conjugator
from clausefst.words.rules import WordRules

_MACHINES_KEPT = 16


class WordLayer:
    """Everything below the clause. Its mistakes are left in `report`."""

    def __init__(self, spec: Spec, report: Report) -> None:
        with report.catching():
            self.alphabet = Alphabet(spec, report)
            self.declared = Declarations(spec, report)
        report.raise_any()  # every later name would be wrong
        self.patterns = Patterns(spec, self.alphabet)
        for statement in spec.all("class"):
            with report.catching():
                self.patterns.acceptor(statement.heading[0])
        self.rewrites = Rewrites(spec, self.patterns, report)
        self.forms = Forms(spec, self.declared, self.patterns, self.rewrites, report)
        self.lexicon = Lexicon(spec, self.declared, self.alphabet, report)

    def rules(self, more_cascades: set[tuple[str, ...]]) -> WordRules:
        forms = self.forms
        cascades = more_cascades | {row.then for plan in forms.plans for row in plan.rows}
        names = {name for cascade in cascades for name in cascade}
        stages = {name: [fst.flatten(at) for at in self.rewrites.stages([name])] for name in names}
        return WordRules(
            self.declared.cells,
            tuple(forms.plans),
            tuple(map(fst.flatten, forms.matchers)),
            {each: tuple(stage for name in each for stage in stages[name]) for each in cascades},
            forms.cell_plans,
            forms.fact_plans,
            forms.shape_plan,
            self.declared.inventory.first_listed,
            self.lexicon.entries,
            self.lexicon.kinship,
        )


@contextmanager
def _within_depth(spec: Spec) -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise mistake(spec.where, "definitions are nested too deeply", "flatten them") from None


class _ClauseLayer(NamedTuple):
    clause: Machine
    loose: Machine
    wording: Machine
    tokens: tuple[Token, ...]


class Reuse(dict[object, _ClauseLayer]):
    """The latest clause machines, by what they were built from."""


def compile_grammar(
    path: Path, variants: Sequence[str] = (), reuse: Reuse | None = None
) -> Compiled:
    """Raises GrammarError, with all the mistakes of the first stage that has any.

    `reuse` is for compiling after every edit: no machine is built twice, and none for the sake of
    quicker analysis.
    """
    spec = load_spec(path, variants)
    with _within_depth(spec):
        return _compile(spec, set(variants), reuse)


def _clause_layer(
    builder: ClauseMachine,
    whole: Term,
    legal: Term,
    local: Term,
    inventory: Inventory,
    where: Location,
) -> _ClauseLayer:
    """`local` is the part of `legal` that the machine for analysis checks."""
    acceptor = builder.build(whole, legal)
    clause = loose = fst.flatten(acceptor)
    check_slots(clause, builder.tokens, inventory, where)
    if local is not legal:
        acceptor = builder.build(whole, local)
        loose = fst.flatten(acceptor)
    return _ClauseLayer(clause, loose, wording(acceptor, builder.tokens), tuple(builder.tokens))


def _compile(spec: Spec, variants: set[str], reuse: Reuse | None) -> Compiled:
    report = Report()
    layer = WordLayer(spec, report)
    alphabet, declared, rewrites = layer.alphabet, layer.declared, layer.rewrites
    heading = spec.get("clause")
    respellings: dict[str, tuple[str, ...]] = {}
    sound_rules: tuple[str, ...] = ()
    with report.catching():
        sound_rules = rewrites.names(heading.heading.part("then").items if heading else ())
        respellings = {at.name: rewrites.names(at.heading.items[1:]) for at in spec.all("respell")}
    output_rules = respellings.pop("output", ())
    tests = examples(spec, variants, declared, alphabet, report)
    tested = {(test.detail,) for test in tests if test.kind == "rewrite"}
    words = layer.rules({*respellings.values(), *tested})

    terms = Terms(declared.inventory.variables)
    conditions = ClauseConditions(spec, declared, terms)
    required = bundle_rules.requirements(conditions, report)
    orders = bundle_rules.orders(conditions, report)
    ranking = bundle_rules.ranking(conditions, alphabet, report)
    with report.catching():
        body = ClauseTerms(
            conditions, alphabet, Conjugator(words, alphabet.symbols), report
        ).clause()
    report.raise_any()
    check_extent(spec)

    where = heading.where if heading else spec.where
    inventory = declared.inventory._replace(orders=tuple(order for _, order in orders))
    printing = [
        (when, terms.emit(Token(Act.ORDER, number=at))) for at, (when, _) in enumerate(orders)
    ]
    whole = terms.pair(JOIN, body, terms.cases(printing, where))
    legal = terms.all([conditions.list_is_filled_in_order(), *(term for term, _ in required)])
    local, agreements = bundle_rules.without_agreement(terms, legal, inventory.bundle_size)
    if agreements and reuse is None:
        ranking = ranking._replace(weights=ranking.weights + agreements)
    else:
        local = legal
    rows = [(term, requirement.where) for term, requirement in required]
    builder = ClauseMachine(terms, inventory.bundle_size, where, rows)
    key = inventory.variables, fingerprint(whole, {}), fingerprint(legal, {})
    machines = Reuse() if reuse is None else reuse
    built = machines.pop(key, None) or _clause_layer(builder, whole, legal, local, inventory, where)
    clause, loose, outline, tokens = machines[key] = built
    if len(machines) > _MACHINES_KEPT:
        del machines[next(iter(machines))]

    sounds = erasing_marks(rewrites.composed(layer.patterns.anything, sound_rules), alphabet)
    heard = written = with_entries(sounds, outline, tokens, alphabet)
    if output_rules:
        respelt = erasing_marks(rewrites.composed(sounds, output_rules), alphabet)
        written = with_entries(respelt, outline, tokens, alphabet)

    language = spec.get("language")
    tables = (Path(at.where.path).parent / at.heading[0].text for at in spec.all("words"))
    return Compiled(
        language.heading[0].text if language else spec.path.stem,
        spec.sources,
        pickle.dumps(spec),
        spec.variants,
        tuple(map(str, tables)),
        alphabet.symbols,
        alphabet.marks,
        inventory,
        tuple(requirement for _, requirement in required),
        words,
        respellings,
        clause,
        loose,
        outline,
        tokens,
        written,
        heard,
        ranking,
        tests,
    )
