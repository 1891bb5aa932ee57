"""Compiles a grammar, layer by layer."""

from collections.abc import Sequence
from pathlib import Path

from pynini import Fst

from clausefst.compiler import fst
from clausefst.compiler.clauses import bundle_rules
from clausefst.compiler.clauses.checks import check_sayable
from clausefst.compiler.clauses.conditions import ClauseConditions
from clausefst.compiler.clauses.fixed_verbs import TableReader, with_fixed_verbs
from clausefst.compiler.clauses.layer import Reuse, clause_layer
from clausefst.compiler.clauses.size_limits import check_clause_size
from clausefst.compiler.clauses.tables import ClauseTerms
from clausefst.compiler.examples import examples
from clausefst.compiler.glossary import glossary
from clausefst.compiler.phrases.network import compile_network, compile_pronoun_network, has_network
from clausefst.compiler.single_words import definitions_of, joined
from clausefst.compiler.size_limits import clause_limits
from clausefst.compiler.sounds.cascade import erasing_marks, with_entries
from clausefst.compiler.sounds.normalization import Normalization, joined_runs
from clausefst.compiler.usage import usage
from clausefst.compiler.words.layer import WordLayer
from clausefst.errors import Report, mistake
from clausefst.model.compiled import Act, Compiled, Sounds, WordClass
from clausefst.model.network import Network
from clausefst.model.usage import Usage
from clausefst.spec import syntax
from clausefst.spec.loader import Spec, load_spec
from clausefst.text import is_stretch_mark

_UNBUILT = fst.flatten(Fst())


def compile_grammar(
    path: Path, variants: Sequence[str], read_tables: TableReader, reuse: Reuse | None = None
) -> Compiled:
    """Raises GrammarError, with all the mistakes of the first stage that has any.

    `reuse` is for compiling after every edit: no machine is built twice, and none for the sake of
    quicker analysis.
    """
    spec = joined(load_spec(path, variants))
    try:
        with clause_limits(spec):
            return _compile(spec, set(variants), read_tables, reuse)
    except RecursionError:
        raise mistake(spec.where, "definitions are nested too deeply", "flatten them") from None


def pronoun_network(compiled: Compiled) -> Network:
    spec = definitions_of(compiled.files)
    layer = WordLayer(spec, Report())
    return compile_pronoun_network(spec, layer.declared, layer.alphabet, compiled.fixed)


def _compile(
    spec: Spec, variants: set[str], read_tables: TableReader, reuse: Reuse | None
) -> Compiled:
    report = Report()
    layer = WordLayer(spec, report)
    alphabet, declared, rewrites = layer.alphabet, layer.declared, layer.rewrites
    respellings: dict[str, tuple[str, ...]] = {}
    with report.catching():
        rewrites.of_clause()
        respellings = rewrites.respellings()
    output_rules = respellings.pop("output", ())
    tests = examples(spec, variants, declared, alphabet, report)
    tested = {(test.detail,) for test in tests if test.kind == "rewrite"}
    cascades = {*respellings.values(), *tested}

    conditions = ClauseConditions.of(spec, declared)
    ClauseTerms(conditions, alphabet, None, report)
    required = bundle_rules.requirements(conditions, report)
    orders = bundle_rules.orders(conditions, report)
    ranking = bundle_rules.ranking(conditions, alphabet, report)
    language = spec.get(syntax.Language)
    tables = (Path(at.where.path).parent / at.path.text for at in spec.all(syntax.Words))
    compiled = Compiled(
        language=language.label.text if language else spec.path.stem,
        sources=spec.sources,
        files=spec.files,
        variants=spec.variants,
        tables=tuple(map(str, tables)),
        alphabet=alphabet.symbols,
        named=alphabet.symbols,
        marks=alphabet.marks,
        inventory=declared.inventory._replace(
            orders=tuple(order for _, order in orders),
            glossary=glossary(spec, declared, alphabet, report),
        ),
        requirements=tuple(requirement for _, requirement in required),
        words=layer.rules(cascades),
        fixed={},
        respellings=respellings,
        clause=_UNBUILT,
        analysis_clause=_UNBUILT,
        wording=_UNBUILT,
        tokens=(),
        slots=declared.slots,
        written=Sounds(_UNBUILT, ()),
        analysis_sounds=Sounds(_UNBUILT, ()),
        ranking=ranking,
        examples=tests,
        classes={},
        network=None,
        sentence_facts=frozenset(),
        usage=Usage(),
    )

    compiled = with_fixed_verbs(compiled, spec, alphabet, read_tables, report)
    tables_of_clause = ClauseTerms(conditions, alphabet, compiled.fixed, report)
    with report.catching():
        body = tables_of_clause.clause()
    classes = _classes(spec, layer, report)
    compiled = compiled._replace(usage=usage(spec, compiled.inventory, classes, alphabet, report))
    if has_network(spec):
        network, facts = compile_network(spec, declared, alphabet, compiled.fixed, report)
        compiled = compiled._replace(network=network, sentence_facts=facts)
    elif not spec.get(syntax.DropPhrases):
        tables_of_clause.check_unused(tables_of_clause.used)
    report.raise_any()
    for section in spec, *(spec.phrases.values() if compiled.network else ()):
        check_clause_size(section)
    machines = clause_layer(conditions, body, required, [when for when, _ in orders], reuse)
    outline, tokens = machines.wording, machines.tokens

    def sounds_of(layer: WordLayer) -> list[Fst]:
        return [erasing_marks(tier, layer.alphabet) for tier in layer.rewrites.clause_tiers()]

    # The rules are compiled again in the rare grammar that needs letters which it does not name.
    named = set(alphabet.symbols).union(*(at.text for at in tokens if at.act is Act.TEXT))
    named |= tables_of_clause.stretches.marks
    named.update(
        filter(is_stretch_mark, "".join(compiled.network.texts if compiled.network else ()))
    )
    if len(named) > len(alphabet.symbols):
        layer = WordLayer(spec, report, named)
    if letters := layer.rewrites.telling_letters() - named:
        layer = WordLayer(spec, report, named | letters)
    tiers = sounds_of(layer)
    if runs := joined_runs(spec, layer, compiled.words, (outline, tokens), tiers[-1]):
        normalization = Normalization(runs)
        layer = WordLayer(spec, report, {*layer.alphabet.symbols, *normalization.letters})
        last = normalization.rule(layer.alphabet.symbols)
        tiers = [fst.compose(tier, last) for tier in sounds_of(layer)]
    report.raise_any()
    produced = tiers[: layer.rewrites.clause_alternatives()]
    understood = fst.tiered(tiers[len(produced) - 1 :], accepts=True)
    analysis_sounds = written = with_entries(understood, outline, tokens, layer.alphabet)
    if output_rules:
        output_rules = layer.rewrites.respellings()["output"]
        respelt = (layer.rewrites.composed(tier, output_rules) for tier in produced)
        produced = [erasing_marks(tier, layer.alphabet) for tier in respelt]
    if output_rules or len(tiers) > 1:
        written = with_entries(fst.tiered(produced), outline, tokens, layer.alphabet)

    compiled = compiled._replace(
        alphabet=layer.alphabet.symbols,
        marks=layer.alphabet.marks,
        named="".join(sorted(named)),
        words=compiled.words if layer.alphabet is alphabet else layer.rules(cascades),
        classes=classes if layer.alphabet is alphabet else _classes(spec, layer, report),
        clause=machines.clause,
        analysis_clause=machines.analysis_clause,
        wording=outline,
        tokens=tokens,
        written=written,
        analysis_sounds=analysis_sounds,
        ranking=ranking._replace(weights=ranking.weights + machines.deferred),
    )
    check_sayable(compiled, (spec.get(syntax.Clause) or spec).where)
    return compiled


def _classes(spec: Spec, verbs: WordLayer, report: Report) -> dict[str, WordClass]:
    found = {}
    for name, section in () if spec.get(syntax.DropPhrases) else spec.classes.items():
        layer, is_open = verbs.of_class(section, report), bool(section.get(syntax.Open, "lemmas"))
        respellings: dict[str, tuple[str, ...]] = {}
        with report.catching():
            respellings = layer.rewrites.respellings(section)
        rules = layer.rules(set(respellings.values()))
        found[name] = WordClass(layer.declared.inventory, rules, is_open, respellings)
    return found
