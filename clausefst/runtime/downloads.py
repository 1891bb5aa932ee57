"""Where a grammar's published word table is, and its copy in the cache."""

import os
from pathlib import Path
from typing import NamedTuple

from clausefst.atomic import replacing
from clausefst.errors import InputError
from clausefst.readers.files import digest, read_text
from clausefst.runtime.cache import cache_folder
from clausefst.runtime.languages import languages, locate

PUBLISHED = "unimorph"  # in place of a table's path
_SOURCES = "unimorph.toml"
_TIMEOUT_SECONDS = 30


class PublishedTable(NamedTuple):
    url: str
    licence: str
    credit: str

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]

    @property
    def path(self) -> Path:
        """Each address has a folder of its own, so a newly pinned commit is fetched anew."""
        return cache_folder() / PUBLISHED / digest(self.url.encode())[:16] / self.name


def published_table(entry: Path) -> PublishedTable | None:
    """The table that the unimorph.toml beside a grammar's entry file names for it."""
    import tomllib

    path = entry.with_name(_SOURCES)
    try:
        stated = tomllib.loads(read_text(path)).get(entry.stem) if path.is_file() else None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: {error}") from None
    if stated is None:
        return None
    values = [stated.get(key) for key in PublishedTable._fields] if type(stated) is dict else [None]
    if not all(isinstance(value, str) for value in values):
        raise InputError(f"{path}: [{entry.stem}] needs {', '.join(PublishedTable._fields)}")
    table = PublishedTable(*map(str, values))
    if not table.url.startswith(("https://", "http://")) or not table.name.strip("."):
        raise InputError(f"{path}: the url must be the web address of a file")
    return table


def required_table(entry: Path) -> PublishedTable:
    if table := published_table(entry):
        return table
    raise InputError(f"no UniMorph table is named for {entry.stem} in {entry.with_name(_SOURCES)}")


def locate_table(entry: Path, table: str | os.PathLike[str]) -> Path:
    """The path as it was typed, for messages to repeat. `unimorph` means the fetched table."""
    if table != PUBLISHED:
        return Path(table)
    path = required_table(entry).path
    if not path.is_file():
        name = entry.stem if entry.stem in languages() and locate(entry.stem) == entry else entry
        raise InputError(f"the UniMorph table is not downloaded yet; run: clausefst fetch {name}")
    return path


def fetch(language: str | os.PathLike[str], again: bool = False, progress: bool = False) -> Path:
    """Download a grammar's UniMorph table into the cache, unless it is there, and give its path."""
    table = required_table(locate(language))
    if again or not table.path.is_file():
        import pooch  # type: ignore[import-untyped]

        download = pooch.HTTPDownloader(
            progressbar=progress,
            timeout=_TIMEOUT_SECONDS,
            chunk_size=1 << 16,
            headers={"Accept-Encoding": "identity"},  # so that the bar knows the size
        )
        try:
            cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
            table.path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(table.path) as stream:
                download(table.url, stream, None)
        except OSError as error:  # those of requests too
            raise InputError(f"cannot download {table.url}: {error}") from None
    return table.path
