"""The variables that the rules of the clause, or of one kind of phrase, can name.

The clause's begin with those of the pronoun clauses. What a rule asks of a word or a phrase in one
of its places is copied into further variables. For the clause machine all these further ones have
only their first value, so conditions on them are constants.
"""

from dataclasses import dataclass, field
from itertools import pairwise

from clausefst.compiler.arguments import Argument, Arguments
from clausefst.compiler.declarations import MAX_PLACES, Declarations, is_tabled
from clausefst.compiler.terms import Term, Terms
from clausefst.errors import Location, Report, mistake
from clausefst.model.formula import AND, IN, OR
from clausefst.model.inventory import Kind, Variable
from clausefst.model.network import MOST_VALUES
from clausefst.model.slots import VERB
from clausefst.model.tags import Tags
from clausefst.spec import syntax
from clausefst.spec.loader import Spec

AGREEMENT = "agreement"
FILLED: Tags = ("",)  # the value of a place that has words in it, and agrees as no pronoun
Declaration = syntax.Feature | syntax.Subject | syntax.Argument | syntax.Arguments | syntax.Head
_FLAG = (("no",), ("yes",))


@dataclass
class PlaceDraft:
    name: str  # as a bundle writes it
    variable: int
    fillers: tuple[str, ...]
    filler: int
    lemma: int
    on_request: bool
    where: Location
    previous: int = -1
    lemmas: list[str] = field(default_factory=list)
    copies: dict[tuple[str, int], int] = field(default_factory=dict)  # by filler and its variable


class Scopes:
    """`live` is false for the clause machine."""

    def __init__(self, spec: Spec, declared: Declarations, live: bool) -> None:
        self.declared, self.live = declared, live
        self.classes = {VERB: declared} | {
            name: Declarations(section, Report()) for name, section in spec.classes.items()
        }
        self.clause = Scope("clause", spec, self)
        self.phrases = {name: Scope(name, section, self) for name, section in spec.phrases.items()}
        for scope in (self.clause, *self.phrases.values()):
            scope.declare()
        # All that a rule can ask of a word or a phrase.
        self.names = {*spec.classes, *spec.phrases} | ({VERB} if spec.sections else set())
        for name in spec.classes:
            self.names.update(self.classes[name].fact_values)
        for scope in self.phrases.values():
            lets = (let.name for let in scope.spec.all(syntax.Let) if let.section)
            self.names.update(scope.feature_of, scope.written, lets)


class Scope:
    def __init__(self, name: str, spec: Spec, scopes: Scopes) -> None:
        self.name, self.spec, self.scopes = name, spec, scopes
        declared, self.is_clause = scopes.declared, not spec.section
        inventory = declared.inventory
        if not self.is_clause:
            inventory = inventory._replace(variables=(), arguments={}, places=(), list_name="")
        self.variables = list(inventory.variables)
        self.terms = Terms(self.variables)
        self.arguments = Arguments(inventory, self.terms)
        self.features = dict(declared.features) if self.is_clause else {}
        self.feature_of = dict(declared.feature_of) if self.is_clause else {}
        self.fact_values = declared.fact_values if self.is_clause else {}
        self.written: dict[str, list[int]] = {}  # the variables that a bundle writes, by name
        self.places: dict[int, PlaceDraft] = {}  # by variable
        self.head: Argument | None = None
        self.agreement = self.has_tail = -1
        self.moved: dict[object, int] = {}  # a variable for each part that `front` may move
        if agreement := spec.get(syntax.Derive, AGREEMENT):
            values = (tags for row in agreement.rows for tags in declared.values(row.values))
            distinct = {frozenset(tags): tags for tags in values}
            self.agreement = self.add(AGREEMENT, Kind.FACT, tuple(distinct.values()))

    def declare(self) -> None:
        spec, inventory = self.spec, self.scopes.declared.inventory
        if self.is_clause:
            verb = self.add(VERB, Kind.FACT, (FILLED,))
            self._add_place("", verb, (VERB,), False, spec.where)
            self.has_tail = self.flag("has a tail")
        kinds = syntax.Feature, syntax.Subject, syntax.Argument, syntax.Arguments, syntax.Head
        statements: list[Declaration] = spec.all(*kinds)
        for statement in statements:
            if self.is_clause and is_tabled(statement, spec):
                self._declare_tabled(statement)
            elif isinstance(statement, syntax.Feature):
                self._declare_feature(statement)
            elif isinstance(statement, syntax.Argument):
                for case in statement.cases:
                    self._declare_place(case, statement)
            elif isinstance(statement, syntax.Head) and not self.is_clause:
                self._declare_place(statement.label, statement)
            else:
                owner = "a phrase" if self.is_clause else "the clause"
                raise mistake(statement.where, f"only {owner} can have `{statement.kind}`")
        if self.is_clause and not self.written.keys() & {at.name for at in inventory.variables}:
            self.written |= {at.name: [0] for at in inventory.variables[: inventory.bundle_size]}

    def add(self, name: str, kind: Kind, values: tuple[Tags, ...]) -> int:
        self.variables.append(Variable(name, kind, values))
        open_values = self.scopes.live or not self.is_clause
        self.terms.everything.append(self.variables[-1].everything if open_values else 1)
        return len(self.variables) - 1

    def flag(self, name: str) -> int:
        return self.add(name, Kind.FACT, _FLAG)

    def is_filled_by(self, place: PlaceDraft, filler: str) -> Term:
        return self.terms.among(place.filler, 2 << place.fillers.index(filler))

    def has_lemma(self, place: PlaceDraft, lemma: str) -> Term:
        """The variable of the lemmas has room for as many as a mask can hold."""
        if lemma not in place.lemmas:
            place.lemmas.append(lemma)
        return self.terms.among(place.lemma, 2 << place.lemmas.index(lemma))

    def copy(self, place: PlaceDraft, filler: str, variable: int) -> int:
        """The variable here for one of a phrase's, or for a fact of a word class."""
        if (filler, variable) not in place.copies:
            inner = self.scopes.phrases.get(filler) or self.scopes.classes[filler].inventory
            name, _, values = inner.variables[variable]
            place.copies[filler, variable] = self.add(f"{place.name}.{name}", Kind.FACT, values)
        return place.copies[filler, variable]

    def lifted(self, place: PlaceDraft, filler: str, condition: Term) -> Term:
        """A condition of the phrase in a place, as one of this scope."""
        terms = self.terms
        if condition.kind in (AND, OR):
            parts = [self.lifted(place, filler, part) for part in condition.items]
            return terms.all(parts) if condition.kind == AND else terms.any(parts)
        first = self.copy(place, filler, condition.data[0])
        if condition.kind == IN:
            return terms.among(first, condition.data[1])
        return terms.related(first, self.copy(place, filler, condition.data[1]), condition.data[2])

    def _declare_tabled(self, statement: Declaration) -> None:
        """Its variables exist already."""
        match statement:
            case syntax.Feature(label) | syntax.Subject(label) | syntax.Arguments(list_name=label):
                names = [label.text]
            case syntax.Argument(cases):
                names = [case.text for case in cases]
        inventory, fillers = self.scopes.declared.inventory, self.spec.fillers(statement.values)
        for name in names:
            own = range(inventory.bundle_size)
            self.written[name] = [at for at in own if self.variables[at].name == name]
            places = [
                self._add_place(name, at, fillers, False, statement.where)
                for at in self.written[name]
                if self.variables[at].kind in (Kind.ARGUMENT, Kind.MEMBER)
            ]
            for earlier, later in () if inventory.sorted_list else pairwise(places):
                later.previous = earlier.variable

    def _declare_feature(self, statement: syntax.Feature) -> None:
        values = tuple(self.scopes.declared.values(statement.values))
        index = self.features[statement.name] = self.add(statement.name, Kind.FEATURE, values)
        if not statement.use or statement.use.text != "internal":
            self.written[statement.name] = [index]
        elif self.scopes.live and self.is_clause and (constant := self._constant(statement.name)):
            mask = self.variables[index].mask(lambda tags: set(tags) in constant)
            self.terms.everything[index] = mask or self.terms.everything[index]
        for tag in (tag for value in values for tag in value):
            if (owner := self.feature_of.setdefault(tag, index)) != index:
                message = f"{tag} already belongs to {self.variables[owner].name}"
                raise mistake(statement.where, message, "merge the features")

    def _constant(self, feature: str) -> list[set[str]]:
        """The values of a `derive` that has only `else`. No rule is compiled for the others."""
        derive = self.spec.get(syntax.Derive, feature)
        if derive and derive.rows and isinstance(derive.rows[0].guard, syntax.Else):
            return list(map(set, self.scopes.declared.values(derive.rows[0].values)))
        return []

    def _declare_place(self, name: syntax.Token, statement: syntax.Argument | syntax.Head) -> None:
        count = (
            statement.places.text
            if isinstance(statement, syntax.Argument) and statement.places
            else "1"
        )
        if not count.isdigit() or not 1 <= int(count) <= MAX_PLACES:
            raise mistake(statement.where, f"an argument stands from 1 to {MAX_PLACES} times")
        if name.text in self.written or name.text in self.arguments.list_cases:
            raise mistake(name.where, f"{name.text} is declared twice", "remove one")
        fillers = self.spec.fillers(statement.values)
        pronouns = filter(None, self.scopes.declared.pronouns(statement.values))
        values = ((), *pronouns, *[FILLED] * bool(fillers))
        written = "" if isinstance(statement, syntax.Head) else name.text
        variables = [self.add(name.text, Kind.ARGUMENT, values) for _ in range(int(count))]
        self.written[name.text] = variables
        places = [self._add_place(written, at, fillers, True, statement.where) for at in variables]
        for earlier, later in pairwise(places):
            later.previous = earlier.variable
        self.arguments.add(name.text, variables, values)
        if not written:
            self.head = self.arguments.named[name.text]

    def _add_place(
        self, name: str, variable: int, fillers: tuple[str, ...], on_request: bool, where: Location
    ) -> PlaceDraft:
        filler = self.add(f"{name}.filler", Kind.FACT, ((), *((each,) for each in fillers)))
        lemma = self.add(f"{name}.lemma", Kind.FACT, ((),) * MOST_VALUES)
        place = PlaceDraft(name, variable, fillers, filler, lemma, on_request, where)
        self.places[variable] = place
        return place
