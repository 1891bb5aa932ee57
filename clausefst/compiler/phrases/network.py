"""Builds the sentence network from the clause, its phrases and their requirements."""

from array import array
from collections.abc import Callable, Iterator
from math import inf

from clausefst.compiler.alphabet import Alphabet
from clausefst.compiler.clauses import bundle_rules
from clausefst.compiler.clauses.conditions import ClauseConditions
from clausefst.compiler.clauses.silence import Silence
from clausefst.compiler.declarations import Declarations, is_tabled
from clausefst.compiler.phrases.encoding import Tables, TermEncoder
from clausefst.compiler.phrases.tables import NetworkTerms, PhraseTerms
from clausefst.compiler.scopes import AGREEMENT, FILLED, PlaceDraft, Scope
from clausefst.compiler.terms import Term
from clausefst.errors import Report, mistake, suggest
from clausefst.model.compiled import FixedForms
from clausefst.model.formula import bits
from clausefst.model.inventory import Kind
from clausefst.model.network import MOST_PHRASES, MOST_VALUES, Filler, Network, Phrase, Place
from clausefst.model.tags import Tags
from clausefst.spec import syntax
from clausefst.spec.loader import Spec

TermMaker = Callable[[ClauseConditions, Alphabet, FixedForms, Report], PhraseTerms]
_ANY = (1 << MOST_VALUES) - 1


class _Draft:
    """The terms of one scope."""

    def __init__(self, conditions: ClauseConditions, tables: NetworkTerms, report: Report) -> None:
        scope = self.scope = conditions.scope
        self._conditions = conditions
        self.tables = tables
        self.root = scope.terms.empty
        self.required = [(conditions.arguments.list_is_filled_in_order(), "a list has a gap")]
        self.understood: list[tuple[Term, str]] = []
        with report.catching():
            self.root = self.tables.root()
        for statement in scope.spec.all(syntax.Derive) if scope.scopes.live else ():
            with report.catching():
                self.required += self._derived(statement)
        for row in scope.spec.rows(syntax.Understood) if scope.scopes.live else ():
            with report.catching():
                self.understood.append((conditions.condition(row.guard, {}), self._case(row)))
        for term, requirement in bundle_rules.requirements(conditions, report):
            self.required.append((term, requirement.message))
        self.weights = bundle_rules.weights(conditions, report)
        self.orders = bundle_rules.orders(conditions, report)

    def _derived(self, statement: syntax.Derive) -> Iterator[tuple[Term, str]]:
        scope, terms, name = self.scope, self.scope.terms, statement.name
        variable = scope.agreement if name == AGREEMENT else scope.features.get(name, -1)
        if variable < 0 or (
            scope.is_clause and variable < scope.scopes.declared.inventory.bundle_size
        ):
            hint = suggest(name, [*scope.features, AGREEMENT], "features")
            raise mistake(statement.where, f"{name} is no internal feature", hint)
        known = [set(tags) for tags in scope.variables[variable].values]
        conditions = [self._conditions.condition(row.guard, {}) for row in statement.rows]
        guards = Silence(terms).exclusive(tuple(conditions))
        for guard, row in zip(guards, statement.rows, strict=True):
            wanted = list(map(set, scope.scopes.declared.values(row.values)))
            if any(tags not in known for tags in wanted):
                raise mistake(row.values.where, f"this is no value of {name}")
            mask = sum({1 << known.index(tags) for tags in wanted})
            yield terms.implies(guard, terms.among(variable, mask)), f"its {name} does not fit"

    def _case(self, row: syntax.ValueRow) -> str:
        case, cases = syntax.text_of(row.values), self._conditions.inventory.cases
        if case not in cases or not self.scope.is_clause:
            raise mistake(row.values.where, "this is no case", suggest(case, cases, "cases"))
        return case


def has_network(spec: Spec) -> bool:
    """Whether the grammar says anything that its clause machine leaves out."""
    declarations = spec.all(syntax.Feature, syntax.Argument)
    tables = spec.all(syntax.Clause, syntax.Table)
    calls = {call.name.text for table in tables for call in syntax.calls_in(table)}
    return bool(spec.get(syntax.Clause) and not spec.get(syntax.DropPhrases)) and bool(
        spec.sections
        or not all(is_tabled(statement, spec) for statement in declarations)
        or any(any(table.find(syntax.Scrambled)) for table in tables)
        or calls & {"front", "silent"} - set(spec.names(syntax.Table))
    )


def compile_network(
    spec: Spec,
    declared: Declarations,
    alphabet: Alphabet,
    fixed: FixedForms,
    report: Report,
    terms: TermMaker = PhraseTerms,
) -> tuple[Network, frozenset[int]]:
    """Also the verb's facts that it tests."""
    outermost = ClauseConditions.of(spec, declared, live=True)
    conditions = [outermost, *map(outermost.of_phrase, spec.phrases)]
    pairs = [(each, terms(each, alphabet, fixed, report)) for each in conditions]
    drafts = [_Draft(*pair, report) for pair in pairs]
    _check_stretches([tables for _, tables in pairs[1:]], drafts[1:])
    every = [draft.scope for draft in drafts]
    used = {where for draft in drafts for where in draft.tables.used}
    for draft in drafts:
        draft.tables.check_unused(used)
    report.raise_any()
    if len(every) > MOST_PHRASES:
        message = f"a grammar has at most {MOST_PHRASES - 1} kinds of phrase"
        raise mistake(every[-1].spec.heading, message)
    for scope in every:
        _check_sizes(scope)
    return _network(drafts, declared, fixed)


def compile_pronoun_network(
    spec: Spec, declared: Declarations, alphabet: Alphabet, fixed: FixedForms
) -> Network:
    """The pronoun clauses as a network, since their machine has forgotten what its texts are."""
    conditions, report = ClauseConditions.of(spec, declared), Report()
    draft = _Draft(conditions, NetworkTerms(conditions, alphabet, fixed, report), report)
    verb, *others = draft.scope.places.values()
    draft.scope.terms.everything[verb.filler] = _ANY
    for place in others:
        place.fillers = ()
    return _network([draft], declared, fixed)[0]


def _network(
    drafts: list[_Draft], declared: Declarations, fixed: FixedForms
) -> tuple[Network, frozenset[int]]:
    tables, every = Tables(), [draft.scope for draft in drafts]
    names = [scope.name for scope in every]
    encoders = [TermEncoder(scope, tables, names) for scope in every]
    phrases = [_phrase(*pair, every) for pair in zip(drafts, encoders, strict=True)]
    understood = tuple((encoders[0].condition(when), case) for when, case in drafts[0].understood)
    inventory, clause = declared.inventory, phrases[0]
    size, verb = inventory.bundle_size, clause.places[0]
    facts = [at for at in bits(encoders[0].tested) if size <= at < len(inventory.variables)]
    filler = verb.fillers[0]._replace(links=tuple((at, at - size) for at in facts))
    phrases[0] = clause._replace(places=(verb._replace(fillers=(filler,)), *clause.places[1:]))
    roots = [phrase.root for phrase in phrases]
    firsts = tables.edges(roots, last=False)
    network = Network(
        phrases=tuple(phrases),
        **tables.arrays(firsts, tables.needs(firsts), tables.follows(firsts, roots)),
        corners=array("q", tables.edges(roots, last=False, phrases=True)),
        terminals=tuple(tables.terminals),
        texts=tuple(tables.texts),
        has_tail=every[0].has_tail,
        understood=understood,
        openers=tables.openers(firsts, roots, every[0].spec.heading),
        auxiliaries=tuple(fixed),
        wide=encoders[0].wide,
    )
    for scope in every:
        for place in scope.places.values():
            facts += [at for filler, at in place.copies if filler == verb.fillers[0].name]
    return network, frozenset(facts)


def _check_stretches(terms: list[PhraseTerms], drafts: list[_Draft]) -> None:
    """A phrase may stand in itself, so no order of the rewrites would put inner ones first."""
    marked = {draft.scope.name for draft in drafts if draft.tables.stretches.marks}
    for draft in drafts * len(drafts):
        if any(marked.intersection(place.fillers) for place in draft.scope.places.values()):
            marked.add(draft.scope.name)
    for phrase, where in (at for tables in terms for at in tables.rewritten_phrases.items()):
        if phrase in marked:
            message = f"in a phrase, `then` cannot rewrite a {phrase}, which may have a `then` too"
            raise mistake(where, message, "leave it outside this part, or rewrite in the clause")


def _check_sizes(scope: Scope) -> None:
    if len(scope.places) > MOST_VALUES:
        message = f"the {scope.name} has over {MOST_VALUES - 1} places for arguments"
        raise mistake(scope.spec.heading, message, "let fewer of them repeat")
    for place in scope.places.values():
        if len(place.lemmas) >= MOST_VALUES:
            message = f"the rules name over {MOST_VALUES - 1} lemmas of {place.name}"
            raise mistake(place.where, message, "give those words a fact")
    for variable in scope.variables:
        if len(variable.values) > MOST_VALUES:
            message = f"{variable.name} has over {MOST_VALUES} values, too many beside phrases"
            raise mistake(scope.spec.heading, message, "split it into several features")


def _phrase(draft: _Draft, encoder: TermEncoder, every: list[Scope]) -> Phrase:
    scope, condition = draft.scope, encoder.condition
    start = [
        1 if at in scope.moved.values() else _ANY if at in encoder.wide.values() else mask & _ANY
        for at, mask in enumerate(scope.terms.everything)
    ]
    places = (place for other in every for place in other.places.values())
    shown = {at for place in places for filler, at in place.copies if filler == scope.name}
    written = (at for variables in scope.written.values() for at in variables)
    forbidden = [term for term, cost in draft.weights if cost == inf]
    return Phrase(
        name=scope.name,
        variables=tuple(scope.variables),
        start=array("q", start),
        signs=array("q", encoder.signs),
        root=encoder.node(draft.root),
        features=tuple(
            at for at in written if scope.variables[at].kind in (Kind.FEATURE, Kind.CASE)
        ),
        places=tuple(_place(scope, place, every) for place in scope.places.values()),
        agreement=scope.agreement,
        shown=tuple(sorted((shown | {scope.agreement}) - {-1})),
        requirements=tuple((condition(term), message) for term, message in draft.required),
        weights=tuple((condition(term), cost) for term, cost in draft.weights),
        readable=condition(scope.terms.negated(scope.terms.any(forbidden))),
        orders=tuple((condition(term), order.items) for term, order in draft.orders),
    )


def _place(scope: Scope, place: PlaceDraft, every: list[Scope]) -> Place:
    variable, names = scope.variables[place.variable], [each.name for each in every]
    filled = variable.mask(lambda tags: tags == FILLED)
    pronouns = variable.mask(lambda tags: tags and tags != FILLED)
    fillers = []
    for name in place.fillers:
        inner = scope.scopes.phrases.get(name)
        first_fact = 0 if inner else scope.scopes.classes[name].inventory.bundle_size
        copies = place.copies.items()
        links = tuple((own, at - first_fact) for (filler, at), own in copies if filler == name)
        values: tuple[int, ...] = (filled or pronouns,)
        if inner and inner.agreement >= 0 and pronouns:
            agreements = inner.variables[inner.agreement].values
            values = tuple(_agreeing(variable.values, set(tags)) or filled for tags in agreements)
            if not any(values):
                fix = f"give it the values that `derive agreement` gives a {name}"
                raise mistake(place.where, f"a {name} agrees as no value of {place.name}", fix)
        fillers.append(Filler(name, names.index(name) if inner else -1, links, values))
    return Place(
        name=place.name,
        variable=place.variable,
        pronouns=variable.everything & ~filled & _ANY,
        filler=place.filler,
        fillers=tuple(fillers),
        lemma=place.lemma,
        lemmas=tuple(place.lemmas),
        previous=place.previous,
        on_request=place.on_request,
    )


def _agreeing(values: tuple[Tags, ...], tags: set[str]) -> int:
    """The mask of the largest values that have no other tags."""
    fitting = {at: len(value) for at, value in enumerate(values) if value and tags >= set(value)}
    return sum(1 << at for at, size in fitting.items() if size == max(fitting.values()))
