"""What a kernel makes of many lines: most of the answers, and the lines that it left open."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

NO_ECHO = -1
IN_DOUBT, NO_READING = -1, -2  # why a line is left open

Gap = Sequence[int]  # a line's number, its place in the text, and why it is open


class Draft(NamedTuple):
    text: bytes  # a line for each line that has an answer
    gaps: Sequence[Gap]

    def filled(self, lines: Iterable[bytes]) -> bytes:
        """The text with one of `lines` in each gap."""
        text, start = memoryview(self.text), 0
        pieces: list[bytes | memoryview] = []
        for (_, place, _), line in zip(self.gaps, lines, strict=True):
            pieces += text[start:place], line
            start = place
        return b"".join([*pieces, text[start:]])

    def amended(self, numbers: Sequence[int], second: "Draft") -> "Draft":
        """With the outcome of a second try at the open lines of these numbers."""
        causes = {numbers[at]: why for at, _, why in second.gaps}
        answered = (number for number in numbers if number not in causes)
        answers = dict(zip(answered, second.text.split(b"\n"), strict=False))
        lines, gaps, added = [], [], 0
        for number, place, why in self.gaps:
            lines.append(answers[number] + b"\n" if number in answers else b"")
            added += len(lines[-1])
            if not lines[-1]:
                gaps.append((number, place + added, causes.get(number, why)))
        return Draft(self.filled(lines), gaps)

    def answers(self) -> list[str]:
        """By line; empty for a gap."""
        return self.filled([b"\n"] * len(self.gaps)).decode().split("\n")[:-1]


def shifted(echo: int) -> int:
    """The first column to echo, once another has been put before the line."""
    return echo if echo == NO_ECHO else echo + 1


def are_rows(lines: Sequence[str], columns: int) -> bool:
    """Whether no cell has a tab or a line break of its own."""
    joined = "".join(lines)
    return "\n" not in joined and joined.count("\t") == (columns - 1) * len(lines)


def untouched(lines: Sequence[str]) -> Draft:
    return Draft(b"", [(number, 0, IN_DOUBT) for number in range(len(lines))])
