"""Where a grammar's published word table is, and its copy in the cache."""

import io
import os
from pathlib import Path
from typing import Any, NamedTuple

from clausefst.atomic import replacing
from clausefst.errors import InputError
from clausefst.loading.cache import FILE_MODE, cache_folder, distrust, is_trusted
from clausefst.loading.languages import languages, locate
from clausefst.readers.files import COMPRESSORS, Held, digest, read_text
from clausefst.readers.skips import Skips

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
    if not _is_fetched(path):
        name = entry.stem if entry.stem in languages() and locate(entry.stem) == entry else entry
        raise InputError(f"the UniMorph table is not downloaded yet; run: clausefst fetch {name}")
    return path


def fetch(language: str | os.PathLike[str], again: bool = False, progress: bool = False) -> Path:
    """Download a grammar's UniMorph table into the cache, unless it is there, and give its path."""
    table = required_table(locate(language))
    if not _is_fetched(table.path) or again:
        try:
            content = _download(table, progress)
            for folder in (cache_folder(), table.path.parent.parent, table.path.parent):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with replacing(table.path, FILE_MODE) as stream:
                stream.write(content)
        except (OSError, InputError) as error:  # those of requests too
            raise InputError(f"cannot download {table.url}: {error}") from None
    return table.path


def _is_fetched(path: Path) -> bool:
    if reason := distrust(cache_folder()):
        raise InputError(reason)
    return path.is_file() and is_trusted(found := path.stat()) and found.st_size > 0


def _download(table: PublishedTable, progress: bool) -> bytes:
    import pooch  # type: ignore[import-untyped]

    body, responses = io.BytesIO(), list[Any]()
    pooch.HTTPDownloader(
        progressbar=progress,
        timeout=_TIMEOUT_SECONDS,
        chunk_size=1 << 16,
        headers={"Accept-Encoding": "identity"},  # so that the bar knows the size
        hooks={"response": lambda response, **_: responses.append(response)},
    )(table.url, body, None)
    if (status := responses[-1].status_code) != 200:
        raise InputError(f"the server answered with status {status}")
    sized = any(name in responses[-1].headers for name in ("Content-Length", "Transfer-Encoding"))
    _check_table(Held(Path(table.name), body.getvalue()), sized)
    return body.getvalue()


def _check_table(table: Held, sized: bool) -> None:
    """Proxies and login pages answer with status 200 too. `sized` if a lost end would be seen."""
    from clausefst.readers.unimorph import read_listings  # not on the path of every command

    start = table.content.removeprefix(b"\xef\xbb\xbf").lstrip()[:1]
    if start in (b"", b"<", b"{", b"["):
        kind = {b"": "an empty file", b"<": "a web page"}.get(start, "JSON")
        raise InputError(f"the server sent {kind}, not a table")
    try:
        tags = [row[-1] for row in read_listings(table, Skips(), lambda _: 1)]
    except InputError as error:
        raise InputError(f"the server sent no whole table: {error}") from None
    if not any(";" in each or each.isupper() for each in tags):
        raise InputError("the server sent no rows of lemma, form and tags")
    if not table.content.endswith((b"\n", b"\r")) and table.path.suffix not in COMPRESSORS:
        last = tags.pop()
        if not sized or (last not in tags and any(each.startswith(last) for each in tags)):
            raise InputError("the table ends in the middle of a row")
