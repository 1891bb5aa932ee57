"""The syntax tree: the rule `table_row` of syntax.lark makes a `TableRow`.

A class's fields are its rule's children, in order, with None for a `[part]` that was left out. A
rule that has no class makes a tuple.
"""

from collections.abc import Iterable, Iterator
from dataclasses import field
from typing import ClassVar, Generic, TypeVar

from clausefst.spec.nodes import Node, Series

N = TypeVar("N", bound=Node)
N_co = TypeVar("N_co", bound=Node, covariant=True)

# Tokens


class Token(Node):
    """Its text is without quotes or brackets. Keywords and numbers have no class of their own."""

    text: str


class Name(Token): ...


class Tag(Token): ...


class String(Token): ...


class Characters(Token): ...


class ClassName(Token): ...


class Lemma(Token): ...


class Dots(Token): ...


class Edge(Token): ...


class Else(Token): ...


class Nothing(Token): ...


TERMINALS: dict[str, type[Token]] = {
    "NAME": Name,
    "NAME_CALL": Name,
    "TAG": Tag,
    "TAG_CALL": Tag,
    "STRING": String,
    "CHARACTERS": Characters,
    "CLASS": ClassName,
    "LEMMA": Lemma,
    "DOTS": Dots,
    "START": Edge,
    "END": Edge,
    "ELSE": Else,
    "NONE": Nothing,
}


def text_of(node: Node) -> str:
    return node.text if isinstance(node, Token) else ""


class Accepted(Node, Generic[N_co]):
    item: N_co


def alternatives(items: Iterable[Accepted[N] | N]) -> list[tuple[N, bool]]:
    """The items of `a | accept b`, each with whether it is only accepted."""
    return [(at.item, True) if isinstance(at, Accepted) else (at, False) for at in items]


# Values


class Union(Series["Values"]): ...


class Combination(Series["Values"]): ...


class PerhapsValues(Node):
    values: "Values"


class Layered(Node):
    case: Tag
    values: "Values"


Values = Tag | Name | Nothing | Union | Combination | PerhapsValues | Layered


class Cases(Series[Tag]): ...


class Selector(Series["Tag | Name | Layer"]): ...


class Layer(Node):
    case: Tag
    selector: Selector


# Conditions


class Or(Series["Condition"]): ...


class And(Series["Condition"]): ...


class Not(Node):
    condition: "Condition"


class Exactly(Node):
    selector: Selector


class Listed(Node):
    selector: Selector


class AmongCells(Node):
    """No grammar writes it: it limits a row to the cells of one word class."""

    keys: frozenset[frozenset[str]]


class Having(Node):
    argument: Tag
    condition: "Condition"


class Call(Node):
    name: Name
    operands: tuple["Expression", ...]


def calls_in(node: Node) -> Iterator[Call]:
    """Also those that are operands of others."""
    for call in node.find(Call):
        yield call
        yield from (inner for operand in call.operands for inner in calls_in(operand))


class Beside(Node):
    side: Token
    anchor: Tag


Group = tuple[Tag | Name, ...]


class Quantified(Node):
    quantifier: Token
    variable: Tag
    scope: Group | Beside
    condition: "Condition"


Test = Tag | Name | String | Exactly | Listed | AmongCells | Having | Call | Quantified
Condition = Test | Or | And | Not
Guard = Condition | Else


class Over(Node):
    variable: Tag
    group: Group


# Expressions: what a clause says


class Choices(Series["Expression | Accepted[Expression]"]): ...


class Spaced(Series["Expression"]): ...


class Joined(Series["Expression"]): ...


class Scrambled(Series["Expression"]): ...


class Inflected(Node):
    argument: Tag
    selector: Selector


class Each(Node):
    name: Name
    group: Group
    operands: tuple["Expression", ...]  # those after the argument


class Rewritten(Node):
    choices: Choices
    then: tuple[Name, ...]


class Slot(Node):
    verb: Token  # `verb` or `head`
    selector: Selector


class FixedVerb(Node):
    verb: String
    selector: Selector


Piece = String | Nothing | Name | Tag | Call | Each | Slot | FixedVerb | Inflected
Expression = Piece | Rewritten | Choices | Scrambled | Spaced | Joined

# Patterns


class Either(Series["Pattern"]): ...


class Sequence(Series["Pattern"]): ...


class Minus(Node):
    left: "Pattern"
    right: "Pattern"


class Star(Node):
    pattern: "Pattern"


class Plus(Node):
    pattern: "Pattern"


class Perhaps(Node):
    pattern: "Pattern"


Unit = String | Characters | ClassName | Dots | Edge
Pattern = Unit | Either | Sequence | Minus | Star | Plus | Perhaps


class OtherCell(Node):
    verb: Token
    selector: Selector


Reference = Name | OtherCell  # to another form


class Template(Series[Pattern | Reference]): ...


# Lexicon items


class Unset(Node):
    fact: Name


class Settings(Series[Name | Unset]): ...


class Frame(Node):
    cases: Cases | Nothing
    settings: Settings | None


class Frames(Series[Frame]): ...


Doublet = tuple[String | Accepted[String] | Nothing, ...]


class StatedForm(Node):
    form: Name
    doublet: Doublet


class StatedCells(Node):
    selector: Selector
    doublets: tuple[Doublet, ...]


class Model(Node):
    lemma: Lemma | String


class Weight(Node):
    number: Token


Item = Frames | Settings | StatedForm | StatedCells | Model | Weight

# Usage


class Option(Node):
    share: Token | None
    parts: tuple["BundlePart", ...]


class Mixture(Series[Option]): ...


class Filled(Node):
    argument: Tag
    mixture: Mixture


class WithFacts(Node):
    word_class: Name
    facts: tuple[Name, ...]


BundlePart = Tag | Name | String | Nothing | Mixture | Filled | WithFacts

# Tests


class Direction(Node):
    arrow: Token | None = None  # None for `->`


Expected = tuple[String | Nothing, ...]


class ClauseTest(Node):
    lemma: Token
    bundle: Token
    direction: Direction
    expected: Expected


class FormTest(Node):
    lemma: Token
    selector: Selector
    direction: Direction
    expected: Expected


class RewriteTest(Node):
    rewrite: Name
    text: String
    expected: Expected


class NonClauseTest(Node):
    text: String


TestRow = ClauseTest | FormTest | RewriteTest | NonClauseTest

# Rows


class When(Node):
    condition: Guard | None
    like: Pattern | None = None


class GuardedRow(Node):
    guard: Guard | When


class OrderItems(Series[Name | Tag | String]): ...


class OrderRow(GuardedRow):
    guard: Guard
    items: OrderItems


class TableRow(GuardedRow):
    guard: Guard
    choices: Choices | Rewritten


class ValueRow(GuardedRow):
    guard: Guard
    values: Values


class WordRow(GuardedRow):
    guard: When


class FormRow(WordRow):
    columns: tuple[Nothing | tuple[Template | Accepted[Template], ...], ...]
    then: tuple[Name, ...]


class FactRow(WordRow):
    value: Name


class LemmasRow(WordRow):
    cost: Token


class SynonymRow(Node):
    old: Values
    new: Values


class RequireRow(Node):
    condition: Condition
    consequence: Condition | None


class WeightsRow(Node):
    condition: Condition
    number: Token


class Replacement(Series[Pattern]): ...


class Pair(Node):
    pattern: Pattern
    replacements: tuple[Replacement | Accepted[Replacement], ...]


class Context(Node):
    left: Pattern | None
    right: Pattern | None


class RewriteRow(Node):
    pairs: tuple[Pair, ...]
    context: Context | None


class Reject(Node):
    pattern: Pattern


class LexiconRow(Node):
    headwords: tuple[Lemma | String, ...]
    items: tuple[Item, ...]


class GlossaryRow(Node):
    tags: Values
    name: String
    own: String | None
    others: tuple[String, ...]


class UniversalRow(Node):
    keys: tuple[String | Values, ...]
    labels: String
    lemma: String | None


class ConjugationRow(Node):
    tenses: Values
    persons: Values | None


class WordKind(Node):
    label: Name
    headwords: tuple[Lemma | String, ...]


class BundleKind(Node):
    label: Name
    mixture: Mixture


class UsageRow(Node):
    headwords: tuple[Lemma | String, ...]
    mixture: Mixture


# Statements


class Statement(Node):
    rows: tuple[Node, ...] = field(default=(), kw_only=True)
    extends: bool = field(default=False, kw_only=True)
    variant: str = field(default="", kw_only=True)
    section: "Section | None" = field(default=None, kw_only=True)

    @property
    def name(self) -> str:
        """What it defines, or nothing if a grammar has only one of its kind."""
        return ""

    @property
    def title(self) -> str:
        return f"{self.kind} {self.name}".strip()


class Repeatable(Statement):
    """A grammar may have any number of these. Of the others, it has one for each name."""


class Named(Statement):
    label: Token

    @property
    def name(self) -> str:
        return self.label.text


class Block(Statement, Generic[N_co]):
    """A statement with rows. Unless it is repeatable, `extend` adds more."""

    rows: tuple[N_co, ...] = field(default=(), kw_only=True)


Row_co = TypeVar("Row_co", bound=GuardedRow, covariant=True)


class FirstFit(Block[Row_co]):
    """The first row that fits wins, so `extend` puts its rows first."""


class Language(Statement):
    label: String
    others: tuple[String, ...]


class Import(Statement):
    path: String
    without_tests: Token | None


class Words(Repeatable):
    path: String


class Variant(Named):
    description: String | None


class Drop(Statement):
    keyword: Token
    label: Name

    @property
    def name(self) -> str:
        return self.label.text


class DropPhrases(Statement): ...


class Section(Statement):
    """The statements from here to the next section, or to the end of the file, belong to it."""

    names: tuple[Name, ...]


class WordClass(Section): ...


class Phrase(Section): ...


class Tags(Named):
    values: Values


class Feature(Named):
    values: Values
    use: Token | None  # `internal` or `request`


class Subject(Statement):
    case: Tag
    values: Values


class Argument(Statement):
    cases: Cases
    values: Values
    places: Token | None
    on_request: Token | None

    @property
    def name(self) -> str:
        return self.cases.items[0].text


class Arguments(Statement):
    cases: Cases
    values: Values
    list_name: Name
    places: Token
    order: Token  # `this` or `any`


class Head(Statement):
    label: Tag
    values: Values


class Derive(FirstFit[ValueRow], Named): ...


class Understood(FirstFit[ValueRow]): ...


class Optional(Repeatable):
    values: Values


class Order(FirstFit[OrderRow]): ...


class Synonyms(Block[SynonymRow], Repeatable): ...


class CellSynonyms(Block[SynonymRow], Repeatable): ...


class Let(Named):
    parameters: tuple[Tag | Name, ...]
    condition: Condition


class Require(Block[RequireRow], Named):
    over: Over | None
    message: String


class Clause(FirstFit[TableRow]):
    then: tuple[Name, ...]


class Table(FirstFit[TableRow], Named):
    parameters: tuple[Tag | Name, ...]
    then: tuple[Name, ...]


class Marks(Repeatable):
    marks: tuple[Token, ...]


class Decomposed(Statement): ...


class Class(Named):
    label: ClassName
    pattern: Pattern


class Rewrite(Block[RewriteRow | Reject], Named): ...


class Respell(Named):
    rewrites: tuple[Name, ...]


class Cells(Repeatable):
    values: Values
    use: Token | None  # `internal` or `request`


class Form(FirstFit[FormRow], Named):
    source: Reference | None
    then: tuple[Name, ...]


class FactValues(Series[Name]): ...


class Fact(FirstFit[FactRow], Named):
    details: tuple[FactValues | Reference, ...]  # in either order

    @property
    def values(self) -> tuple[Name, ...]:
        return next((at.items for at in self.details if isinstance(at, FactValues)), ())

    @property
    def source(self) -> Reference | None:
        return next((at for at in self.details if not isinstance(at, FactValues)), None)


class Lemmas(FirstFit[LemmasRow]):
    source: ClassVar[None] = None


WordStatement = Form | Fact | Lemmas


class Lexicon(Block[LexiconRow], Repeatable): ...


class Multiword(Statement):
    head: Token  # `first` or `last`


class Clitic(Repeatable):
    side: Token  # `prefix` or `suffix`
    texts: tuple[String, ...]
    settings: Settings | None


class Adjuncts(Statement):
    cases: Cases


class Omissible(Statement):
    cases: Cases


class Open(Named): ...


class Enclosure(Node):
    opening: String | None
    clause: Dots
    closing: String


class Punctuation(Statement):
    enclosures: tuple[Enclosure, ...]


class Typed(Repeatable):
    plain: String
    proper: String | Characters


class ReadAs(Repeatable):
    characters: Characters
    text: String


class FrameWeight(Statement):
    number: Token


class Weights(Block[WeightsRow], Named):
    over: Over | None


class Glossary(Block[GlossaryRow], Repeatable): ...


class Universal(Block[UniversalRow], Repeatable): ...


class Conjugation(Block[ConjugationRow]): ...


class Citation(Statement):
    texts: tuple[String, ...]


class Kinds(Block[WordKind | BundleKind], Repeatable): ...


class Usage(Block[UsageRow], Repeatable):
    share: Token | None


class Tests(Block[TestRow], Repeatable): ...


# The statements that may hold what a table's row gives, if only in `empty(...)`.
WITH_EXPRESSIONS = (Clause, Table, Let, Require, Weights, Order, Derive, Understood)
