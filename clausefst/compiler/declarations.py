"""Reads the declarations of features, arguments, cells and facts."""

from collections.abc import Sequence
from itertools import product
from math import prod

from clausefst.compiler.cycles import Cycles
from clausefst.errors import Location, Report, mistake
from clausefst.model.cells import Cells
from clausefst.model.inventory import Inventory, Kind, Variable
from clausefst.model.slots import verb_slots
from clausefst.model.tags import Synonyms, Tags
from clausefst.spec import syntax
from clausefst.spec.loader import Spec

MAX_VALUES = 5000
MAX_PLACES = 6
MAX_VARIABLES = 60
CELL_FEATURE = "cell"
_FLAG_VALUES = (("no",), ("yes",))


def is_tabled(statement: syntax.Statement, spec: Spec) -> bool:
    """Whether a feature or an argument of the clause belongs to the pronoun clauses."""
    if isinstance(statement, syntax.Argument):
        values = statement.values
        count = len(values.items) if isinstance(values, syntax.Union) else 1
        return (
            not statement.places and not statement.on_request and count > len(spec.fillers(values))
        )
    return not (
        statement.use
        if isinstance(statement, syntax.Feature)
        else isinstance(statement, syntax.Head)
    )


class Declarations:
    def __init__(self, spec: Spec, report: Report) -> None:
        self._spec = spec
        self._report = report
        self._cycles = Cycles("list its values")
        self._named_values: dict[str, list[Tags]] = {}
        self._variables: list[Variable] = []
        self.feature_of: dict[str, int] = {}  # by tag
        self.features: dict[str, int] = {}  # by name
        self.fact_values: dict[str, tuple[int, int]] = {}  # by the word that tests it
        self.facts: dict[str, int] = {}
        for statement in spec.all(syntax.Tags):
            self._values_or_none(statement.values)
        declared = [
            (tags, each.use and each.use.text)
            for each in spec.all(syntax.Cells)
            for tags in self._values_or_none(each.values)
        ]
        self.cells = Cells(
            (tags for tags, _ in declared),
            self._synonyms(syntax.CellSynonyms),
            (tags for tags, use in declared if use == "internal"),
            (tags for tags, use in declared if use == "request"),
        )
        self.slots = verb_slots(len(self.cells))
        self.inventory = self._inventory()

    def values(self, node: syntax.Values) -> list[Tags]:
        match node:
            case syntax.Tag(tag):
                return [(tag,)]
            case syntax.Nothing():
                return [()]
            case syntax.Name(name):
                if name not in self._named_values:
                    self._named_values[name] = self._named(node)
                return self._named_values[name]
            case syntax.PerhapsValues(values):
                return list(dict.fromkeys([(), *self.values(values)]))
            case syntax.Layered(case, values):
                return [(f"{case.text}({','.join(tags)})",) for tags in self.values(values)]
        parts = [self.values(item) for item in node]
        if (sum if isinstance(node, syntax.Union) else prod)(map(len, parts)) > MAX_VALUES:
            raise mistake(node.where, f"this lists over {MAX_VALUES} values", "split the feature")
        if isinstance(node, syntax.Union):
            found = [tags for part in parts for tags in part]
        else:
            found = [tuple(dict.fromkeys(sum(choice, ()))) for choice in product(*parts)]
        return list({frozenset(tags): tags for tags in found}.values())

    def pronouns(self, node: syntax.Values) -> list[Tags]:
        """The values of an argument, but for its word classes and phrases."""
        fillers = self._spec.fillers(node)
        items = node.items if isinstance(node, syntax.Union) else (node,)
        others = tuple(item for item in items if syntax.text_of(item) not in fillers)
        return self.values(syntax.Union(others, where=node.where))

    def _named(self, node: syntax.Name) -> list[Tags]:
        spec = self._spec
        statement = (
            spec.get(syntax.Tags, node.text)
            or spec.get(syntax.Feature, node.text)
            or spec.find(syntax.Tags, node)
        )
        with self._cycles.within(node.text, node.where):
            return self.values(statement.values)

    def _values_or_none(self, node: syntax.Values) -> list[Tags]:
        with self._report.catching():
            return self.values(node)
        return []

    def _synonyms(self, kind: type[syntax.Block[syntax.SynonymRow]]) -> Synonyms:
        return tuple(
            (old, new)
            for row in self._spec.rows(kind)
            for old in self._values_or_none(row.old)
            for new in self._values_or_none(row.new)[:1]
        )

    def _add(self, name: str, kind: Kind, values: Sequence[Tags]) -> int:
        self._variables.append(Variable(name, kind, tuple(values)))
        return len(self._variables) - 1

    def _add_feature(self, name: str, values: Sequence[Tags], where: Location) -> None:
        index = self.features[name] = self._add(name, Kind.FEATURE, values)
        for tag in (tag for value in values for tag in value):
            owner = self.feature_of.setdefault(tag, index)
            if owner != index:
                other = self._variables[owner].name
                self._report.add(where, f"{tag} already belongs to {other}", "merge the features")

    def _argument_values(self, node: syntax.Values, may_be_absent: bool) -> list[Tags]:
        values: list[Tags] = []
        with self._report.catching():
            values = self.pronouns(node)
        return [()] * (may_be_absent or () in values) + [tags for tags in values if tags]

    def _inventory(self) -> Inventory:
        spec = self._spec
        subject, arguments, places, list_name, sorted_list = None, {}, [], "", False
        if not spec.all(syntax.Feature, syntax.Clause):
            self._add_feature(CELL_FEATURE, self.cells.tags, spec.where)
        for statement in spec.all(
            syntax.Feature, syntax.Subject, syntax.Argument, syntax.Arguments
        ):
            if not is_tabled(statement, spec):
                continue
            match statement:
                case syntax.Feature(label, values):
                    self._add_feature(label.text, self._values_or_none(values), statement.where)
                case syntax.Subject(case, values):
                    choices = self._argument_values(values, False)
                    subject = self._add(case.text, Kind.ARGUMENT, choices)
                case syntax.Argument(names, values):
                    for case in names:
                        choices = self._argument_values(values, True)
                        arguments[case.text] = self._add(case.text, Kind.ARGUMENT, choices)
                case syntax.Arguments(names, values, name, count, order):
                    if not count.text.isdigit() or not 1 <= int(count.text) <= MAX_PLACES:
                        raise mistake(count.where, f"a list has from 1 to {MAX_PLACES} places")
                    list_name, sorted_list = name.text, order.text == "this"
                    cases: list[Tags] = [(), *((case.text,) for case in names)]
                    for _ in range(int(count.text)):
                        places.append(self._add(list_name, Kind.CASE, cases))
                        self._add(list_name, Kind.MEMBER, self._argument_values(values, True))
            if len(self._variables) > MAX_VARIABLES:
                raise mistake(
                    statement.where, f"there are over {MAX_VARIABLES} features and arguments"
                )
        self._check_cases()
        bundle_size = len(self._variables)
        self._add_facts()
        first_listed = len(self._variables)
        self._add_listed_tests()
        optional = (self._values_or_none(each.values) for each in spec.all(syntax.Optional))
        return Inventory(
            tuple(self._variables),
            bundle_size,
            first_listed,
            subject,
            arguments,
            tuple(places),
            list_name,
            sorted_list,
            frozenset(tag for values in optional for tags in values for tag in tags),
            self._synonyms(syntax.Synonyms),
            self.fact_values,
        )

    def _check_cases(self) -> None:
        seen = set()
        statements: list[syntax.Argument | syntax.Arguments] = self._spec.all(
            syntax.Argument, syntax.Arguments
        )
        for case in (case for statement in statements for case in statement.cases):
            if case.text in seen:
                self._report.add(case.where, f"{case.text} is declared twice", "remove one")
            seen.add(case.text)

    def _add_facts(self) -> None:
        for statement in self._spec.all(syntax.Fact):
            words = statement.values
            values = [(word.text,) for word in words] or _FLAG_VALUES
            index = self.facts[statement.name] = self._add(statement.name, Kind.FACT, values)
            for value, word in enumerate(words) if words else [(1, statement.label)]:
                if self.fact_values.setdefault(word.text, (index, value)) != (index, value):
                    self._report.add(word.where, f"{word.text} already names a fact", "rename one")
                elif let := self._spec.get(syntax.Let, word.text):
                    self._report.add(let.where, f"{word.text} already names a fact", "rename one")

    def _add_listed_tests(self) -> None:
        """One for each cell, if any rule asks `listed[...]`."""
        if any(any(at.find(syntax.Listed)) for at in self._spec.definitions.values()):
            for cell in range(len(self.cells)):
                self._add(f"listed[{self.cells.name(cell)}]", Kind.FACT, _FLAG_VALUES)
