"""The sound rules as a sequential machine, which holds text back until it is certain."""

from os.path import commonprefix

from clausefst.engine.tables.row_graph import Symbols
from clausefst.memo import Memo
from clausefst.model.compiled import Compiled
from clausefst.model.rewriter import Rewriter

# How the sound rules pass through one form: from an entry state, by which spelling, to which state.
Passage = frozenset[tuple[int, int, int]]
Threads = frozenset[tuple[int, str]]  # states of the sound rules, with text that may yet be wrong


class HeldText:
    """Each move gives the text that has become certain, and the threads after it."""

    def __init__(self, compiled: Compiled, symbols: Symbols) -> None:
        self._sounds = Rewriter(compiled.written.machine, compiled.alphabet)
        self._fields = symbols.fields
        self._known: Memo[Threads, Threads] = Memo(
            lambda at: at
        )  # the same object compares at once
        self.start: Threads = frozenset(
            (state, text) for text, state in self._sounds.closures[compiled.written.machine.start]
        )
        self.steps: Memo[tuple[Threads, str], tuple[str, Threads]] = Memo(self._step)
        self.jumps: Memo[tuple[Threads, int, int, Passage], tuple[str, Threads]] = Memo(self._jump)

    def ending(self, threads: Threads) -> str | None:
        finals = self._sounds.machine.finals
        return min((text for state, text in threads if state in finals), default=None)

    def _step(self, key: tuple[Threads, str]) -> tuple[str, Threads]:
        threads, moves = set(key[0]), self._sounds.moves
        for character in key[1]:
            threads = {
                (end, text + more) for at, text in threads for more, end in moves[at, character]
            }
        return self._settled(threads)

    def _jump(self, key: tuple[Threads, int, int, Passage]) -> tuple[str, Threads]:
        threads, slot, doublet, passage = key
        return self._settled(
            {
                (end, text + self._fields[slot, doublet, spelling])
                for state, text in threads
                for entry, spelling, end in passage
                if entry == state
            }
        )

    def _settled(self, threads: set[tuple[int, str]]) -> tuple[str, Threads]:
        certain = commonprefix([text for _, text in threads])
        return certain, self._known[frozenset((at, text[len(certain) :]) for at, text in threads)]
