"""One step of a walk through the sentence network, and what the walk knew when it got there."""

from array import array

from clausefst.engine.phrases.filled import Instance
from clausefst.engine.phrases.guards import Guards


class Rows:
    """The arrays of `Guards`, as compiled code reads them."""

    def __init__(self, guards: Guards) -> None:
        self.guards = guards
        self.owners, self.named, self.tested = guards.owners, guards.named, guards.tested


class Phrase:
    """The clause, or a phrase where it stands in a wording."""

    def __init__(self, instance: Instance, rows: Rows, caller: "Step | None", place: int) -> None:
        self.instance, self.rows, self.registers = instance, rows, instance.registers
        self.caller, self.place = caller, place  # the step that entered it, and its place there
        self.path = 0  # a number for the places that lead to it
        # Its shown masks: as they were handed to it, until a wording is remembered; and at its end.
        self.given: array[int] | None = None
        self.shown: array[int]


class Step:
    phrase: Phrase
    rest: "Step | None"  # the one that goes on when this node has been said
    row: "Step | None"  # the one that took the innermost row around it

    def __init__(self, number: int) -> None:
        self.number = number
        self.action = self.node = self.kind = 0
        self.tried = self.taken = 0  # how many ways; and the row, the part or the doublet
        self.text = ""  # what it said, before the sound rules
        self.note: object = None  # for a subclass of the walk; dropped when it takes another way
        self.mark = 0  # of the registers
        self.left = self.part = 0  # a bit for each part of a scramble to come, and for the next
        self.space = False  # one is due before the next text
        self.count = 0  # the texts before it
        self.said = self.named = self.tested = 0  # as in `Guards`
        self.owner = -1  # the place whose pronoun it is part of
        self.low = self.high = 0  # of the `Matcher`
        self.cost = self.roles = self.last = 0  # of the `Style`
