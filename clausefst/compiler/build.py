"""Compiles a grammar, layer by layer."""

import pickle
from collections.abc import Sequence
from pathlib import Path

from clausefst.compiler import bundle_rules
from clausefst.compiler.clause_conditions import ClauseConditions
from clausefst.compiler.clause_layer import Reuse, clause_layer
from clausefst.compiler.clause_terms import ClauseTerms
from clausefst.compiler.compiled import Compiled
from clausefst.compiler.examples import examples
from clausefst.compiler.extent import check_extent
from clausefst.compiler.sounds import erasing_marks, with_entries
from clausefst.compiler.word_layer import WordLayer
from clausefst.errors import Report, mistake
from clausefst.spec.loader import Spec, load_spec


def compile_grammar(
    path: Path, variants: Sequence[str] = (), reuse: Reuse | None = None
) -> Compiled:
    """Raises GrammarError, with all the mistakes of the first stage that has any.

    `reuse` is for compiling after every edit: no machine is built twice, and none for the sake of
    quicker analysis.
    """
    spec = load_spec(path, variants)
    try:
        return _compile(spec, set(variants), reuse)
    except RecursionError:
        raise mistake(spec.where, "definitions are nested too deeply", "flatten them") from None


def _compile(spec: Spec, variants: set[str], reuse: Reuse | None) -> Compiled:
    report = Report()
    layer = WordLayer(spec, report)
    alphabet, declared, rewrites = layer.alphabet, layer.declared, layer.rewrites
    respellings: dict[str, tuple[str, ...]] = {}
    sound_rules: tuple[str, ...] = ()
    with report.catching():
        sound_rules = rewrites.of_clause()
        respellings = rewrites.respellings()
    output_rules = respellings.pop("output", ())
    tests = examples(spec, variants, declared, alphabet, report)
    tested = {(test.detail,) for test in tests if test.kind == "rewrite"}
    words = layer.rules({*respellings.values(), *tested})

    conditions = ClauseConditions(spec, declared)
    required = bundle_rules.requirements(conditions, report)
    orders = bundle_rules.orders(conditions, report)
    ranking = bundle_rules.ranking(conditions, alphabet, report)
    with report.catching():
        body = ClauseTerms(conditions, alphabet, words, report).clause()
    report.raise_any()
    check_extent(spec)

    inventory = declared.inventory._replace(orders=tuple(order for _, order in orders))
    machines = clause_layer(conditions, body, required, [when for when, _ in orders], reuse)
    outline, tokens = machines.wording, machines.tokens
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
        machines.clause,
        machines.loose,
        outline,
        tokens,
        written,
        heard,
        ranking._replace(weights=ranking.weights + machines.deferred),
        tests,
    )
