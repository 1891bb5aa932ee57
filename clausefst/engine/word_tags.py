"""Reads the tags of a word, such as `V;IND;PRS;1;SG`, as the bundle of a clause.

A cell's tags need not be those of its tense: a grammar may keep the plain past for a compound
form. So the tense is the plainest one whose clause has the verb in that cell.
"""

from collections.abc import Callable, Sequence
from itertools import islice, product

from clausefst.errors import NoAnswer
from clausefst.lexicon.valency import Valency
from clausefst.lexicon.words import Word
from clausefst.memo import Memo
from clausefst.model.bundles import TOO_LITTLE, UNSAYABLE, BundleReader
from clausefst.model.compiled import Compiled
from clausefst.model.inventory import Kind
from clausefst.model.schema import MARKED
from clausefst.model.tags import Tags, respell, split_items

_MOST_BUNDLES = 20_000
_NONFINITE = set(MARKED["FIN"])

Use = tuple[Tags, Tags]  # the tags of a clause's features, and of its subject


class WordTags:
    def __init__(
        self,
        compiled: Compiled,
        bundles: BundleReader,
        say: Callable[[Word, Sequence[int]], list[str]],
    ) -> None:
        assert compiled.inventory.subject is not None
        self._cells, self._bundles, self._say = compiled.words.cells, bundles, say
        self._subject = bundles.variables[compiled.inventory.subject]
        self._optional = compiled.inventory.optional
        self._personal = self._optional.union(*self._subject.values) - bundles.feature_of.keys()
        # The tags that only cells have.
        known = {"V", *self._personal, *bundles.feature_of}
        only = (tag for tag in self._cells.known - known if "(" not in tag)
        self._wordlike = {tag for tag in only if respell([tag], bundles.synonyms) == [tag]}
        self._uses: dict[tuple[bytes, tuple[int, ...]], list[Use]] = {}  # by facts and cells
        self._items: Memo[str, tuple[list[str], list[str], int | None]] = Memo(self._read)

    def bundle(self, verb: Word, text: str) -> str:
        """The text itself if it has no such tags."""
        tags, others, cell = self._items[text]
        if cell is not None and self._is_no_clause(verb, cell, self._wordlike.intersection(tags)):
            raise NoAnswer(f"{';'.join(tags)} is no clause; `words` gives that form", UNSAYABLE)
        own = [tag for tag in tags if tag in self._personal]
        if not own and (cell is None or "V" not in tags or not self._subject.values[0]):
            return text
        features = [tag for tag in tags if tag not in own and tag != "V"]
        subjects = [at for at in self._subject.values if set(own) <= set(at)]
        if cell is not None and (uses := self._closest(verb, cell, set(features))):
            more = (tag for tag in features if tag not in self._cells.keys[cell])
            tense = list(dict.fromkeys([*uses[0][0], *more]))
            if self._bundles.can_combine(set(tense)):
                features, said = tense, [subject for _, subject in uses]
                nested = (at for at in said if set(own) <= set(at) or set(at) <= set(own))
                subjects = list(nested) or said
        # The generator settles the optional tags.
        plain = (
            tuple(tag for tag in at if tag not in self._optional) for at in subjects or [(*own,)]
        )
        optional = [tag for tag in own if tag in self._optional]
        exact = set(own) in map(set, subjects)
        choices = [
            ";".join([*features, f"{self._subject.name}({','.join(at)})", *others])
            for at in ([own] if exact else [[*at, *optional] for at in dict.fromkeys(plain)])
        ]
        if len(choices) > 1:
            raise NoAnswer(f"{TOO_LITTLE}; choose one of {' | '.join(choices)}", TOO_LITTLE)
        return choices[0]

    def _is_no_clause(self, verb: Word, cell: int, own_tags: set[str]) -> bool:
        """A participle stands in clauses, but makes none."""
        if not own_tags:
            return False
        return bool(own_tags & _NONFINITE) or not self._closest(verb, cell, set())

    def _read(self, text: str) -> tuple[list[str], list[str], int | None]:
        """The plain tags, the arguments, and the cell that the tags name or include."""
        items, subject = split_items(text), self._subject.name
        arguments = [item for item in items if "(" in item]
        if subject in (
            self._bundles.case(at.partition("(")[0].strip().upper()) for at in arguments
        ):
            return [], [], None
        tags = ["".join(item.split()).upper() for item in items if "(" not in item]
        cell = self._cells.of_table(";".join(tags), subject)
        cell = self._cells.within(self._cells.key(tags)) if cell is None else cell
        return tags, arguments, cell

    def _closest(self, verb: Word, cell: int, features: set[str]) -> list[Use]:
        """The uses of a cell, or else of its form, in the tense that is most like these tags."""
        if cell not in verb.forms:
            return []
        form = f" {verb.forms[cell][0]}"  # a table may give it with a particle
        alike = (at for at, forms in verb.forms.items() if form.endswith(f" {forms[0]}"))
        # A verb that needs an object has no clause here, so one with no facts stands in.
        plain = Word("", Valency(verb.valency.rules, bytes(len(verb.fact_values))), verb.forms)
        uses = self._uses_of(verb, (cell,)) or self._uses_of(plain, (cell,))
        uses = uses or self._uses_of(verb, tuple(alike))
        tenses = (tense for tense, _ in uses)
        best = min(tenses, key=lambda at: (-len(features.intersection(at)), len(at)), default=None)
        return [use for use in uses if use[0] == best]

    def _uses_of(self, verb: Word, cells: tuple[int, ...]) -> list[Use]:
        if (key := (verb.facts_in(()), cells)) in self._uses:
            return self._uses[key]
        variables, found = self._bundles.variables, []
        features = [at for at, each in enumerate(variables) if each.kind is Kind.FEATURE]
        subject = variables.index(self._subject)
        sizes = (len(each.values) for each in variables)
        ranges = [range(size if at in (*features, subject) else 1) for at, size in enumerate(sizes)]
        defective = verb.with_forms({cell: verb.forms[cell] for cell in cells})
        for values in islice(product(*ranges), _MOST_BUNDLES):
            if self._say(defective, values):
                tense = (tag for at in features for tag in variables[at].values[values[at]])
                found.append((tuple(tense), self._subject.values[values[subject]]))
        return self._uses.setdefault(key, found)
