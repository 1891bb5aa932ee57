"""A grammar as one portable file, which answers queries without its sources or any library."""

import os
import shlex
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from clausefst.errors import InputError
from clausefst.lexicon.form_index import PackedForms
from clausefst.lexicon.spellings import PackedSpellings, Speller, surface_speller
from clausefst.lexicon.vocabulary import ListedWords
from clausefst.lexicon.word_maker import WordMaker
from clausefst.loading.cache import cache_folder
from clausefst.loading.downloads import PUBLISHED
from clausefst.loading.languages import languages
from clausefst.loading.sources import SourceGrammar, Sources
from clausefst.model import file_format
from clausefst.model.codec import Encoder
from clausefst.model.compiled import Compiled
from clausefst.model.network import Network
from clausefst.model.reversal import Reversal
from clausefst.model.surface import Surface
from clausefst.readers.files import Held

SUFFIX = ".cfsc"
_LONGEST_COMMAND = 1000


class Contents(NamedTuple):
    variants: tuple[str, ...]  # those in force
    rewrites: tuple[str, ...]
    compiled: Compiled
    listed: ListedWords
    surface: Surface
    spellings: PackedSpellings
    reversals: dict[str, Reversal]  # by word class
    classes: dict[str, ListedWords]
    terminals: PackedSpellings | None
    pronoun_network: Network
    forms: PackedForms


LAZY = (Contents, *file_format.LAZY)
# Only the compiler and the workbench read these. Reading one from a file raises `needs_sources`.
OMITTED = [
    (Compiled, name)
    for name in ("sources", "files", "tables", "fixed", "analysis_clause", "wording", "examples")
]


def is_compiled_file(path: str | Path) -> bool:
    """By its name or its first bytes. A pipe is judged by name alone, as a look would drain it."""
    if str(path).lower().endswith(SUFFIX):
        return True
    with suppress(OSError, ValueError):
        if Path(path).is_file():
            with Path(path).open("rb") as stream:
                return stream.read(len(file_format.MAGIC)) == file_format.MAGIC
    return False


def needs_sources(path: str | Path, what: str = "this") -> InputError:
    return InputError(f"{what} needs a grammar's source files, and {path} is a compiled grammar")


def damaged(path: str | Path, cause: Exception) -> InputError:
    reason = f"{type(cause).__name__}: {cause}"[:100].encode("unicode_escape").decode()
    return InputError(f"{path} holds no valid grammar ({reason}); compile it again")


def pack_grammar(grammar: SourceGrammar) -> bytes:
    """The same bytes for the same sources, wherever they are."""
    if grammar.models:
        raise InputError(
            f"{grammar.models[0]} is a learned model, which a compiled file cannot hold; "
            "give the table that it was learned from"
        )
    compiled, surface = grammar.compiled, grammar.surface()
    contents = Contents(
        variants=grammar.sources.variants,
        rewrites=grammar.rewrites(),
        compiled=compiled,
        listed=grammar.listed._replace(skipped=()),
        surface=surface,
        spellings=grammar.spellings(lambda: surface_speller(compiled, surface)),
        reversals=grammar.reversals(),
        classes=grammar.classes(),
        terminals=None if compiled.network is None else grammar.terminals(),
        pronoun_network=grammar.pronoun_network(),
        forms=grammar.forms(),
    )
    encoder = Encoder(LAZY, OMITTED, {path: Path(path).name for path in compiled.sources})
    payload = file_format.encode(Contents, contents, encoder)
    return file_format.seal(_arguments(grammar.sources), payload)


def _arguments(sources: Sources) -> str:
    """For `clausefst compile`, with each file by its name alone."""
    entry = sources.path
    words = [entry.stem if entry in languages().values() else entry.name]
    for variant in sources.variants:
        words += ["--variant", variant]
    for table in sources.tables:
        fetched = table.is_relative_to(cache_folder() / PUBLISHED)
        words += ["--words", PUBLISHED if fetched else table.name]
    return shlex.join([*words, "--frames", sources.frames.name] if sources.frames else words)


class FileGrammar:
    """Has the methods of a `SourceGrammar`. Each part is decoded on first use."""

    def __init__(self, file: Held) -> None:
        self._file = file
        payload = _payload(file)
        self._contents: Contents = file_format.decode(Contents, payload, LAZY, self._refusal)
        self.compiled, self.listed = self._contents.compiled, self._contents.listed
        self.sources = Sources(file.path, self._contents.variants, (), None)
        inventory = self.compiled.inventory  # the engine allocates by these numbers
        if not 0 <= inventory.bundle_size <= inventory.first_listed <= len(inventory.variables):
            raise self._refusal(ValueError("the variables are miscounted"))

    def __reduce__(self) -> tuple[type["FileGrammar"], tuple[Held]]:
        return FileGrammar, (self._file,)

    def word_maker(self) -> WordMaker:
        return WordMaker(self.compiled)

    def surface(self) -> Surface:
        return self._contents.surface

    def reversal(self, word_class: str) -> Reversal:
        return self._contents.reversals[word_class]

    def rewrites(self) -> tuple[str, ...]:
        return self._contents.rewrites

    def spellings(self, speller: Callable[[], Speller]) -> PackedSpellings:
        return self._contents.spellings

    def classes(self) -> dict[str, ListedWords]:
        return self._contents.classes

    def terminals(self) -> PackedSpellings:
        assert self._contents.terminals is not None
        return self._contents.terminals

    def forms(self) -> PackedForms:
        return self._contents.forms

    def pronoun_network(self) -> Network:
        return self._contents.pronoun_network

    def _refusal(self, cause: Exception | None) -> InputError:
        return needs_sources(self._file.path) if cause is None else damaged(self._file.path, cause)


def _payload(file: Held) -> memoryview:
    if not file.content.startswith(file_format.MAGIC):
        raise InputError(f"{file} is not a compiled grammar; `clausefst compile -o` writes one")
    if (envelope := file_format.unseal(file.content)) is None:
        command = _command(["LANG"], file)  # its own label cannot be trusted
        raise InputError(
            f"{file} is damaged or cut short; copy it again, or rebuild it with: {command}"
        )
    if envelope.version != file_format.VERSION:
        arguments = "".join(filter(str.isprintable, envelope.label[:_LONGEST_COMMAND]))
        try:  # quoted anew, as the user may paste it
            words = shlex.split(arguments)
        except ValueError:
            words = ["LANG"]
        raise InputError(
            f"{file} has format version {envelope.version}, and this clausefst reads version "
            f"{file_format.VERSION}; rebuild it with: {_command(words, file)}"
        )
    return envelope.payload


def _command(arguments: list[str], file: Held) -> str:
    return shlex.join(["clausefst", "compile", *arguments, "-o", os.fspath(file.path)])
