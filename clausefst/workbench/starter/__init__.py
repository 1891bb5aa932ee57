"""Starts a new grammar."""

import re
from importlib.resources import files
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from clausefst.atomic import replacing
from clausefst.errors import InputError
from clausefst.grammar import AnyPath, Grammar, load
from clausefst.loading.languages import SUFFIX
from clausefst.readers.files import COMPRESSORS, Held, format_suffix, read_bytes
from clausefst.readers.unimorph import read_table
from clausefst.text import FORBIDDEN
from clausefst.workbench.notation import literal, tested_lemma
from clausefst.workbench.starter.from_table import Draft, draft_for

MAX_TAG_SETS = 10_000
_TESTS_OF_A_KIND = 4
_PLAIN_NAME = re.compile(r"[\w .+-]+")


def new_grammar(folder: AnyPath, words: AnyPath | None = None) -> Path:
    """Writes a working, tested grammar and returns its path. It never overwrites a file.

    With `words`, a UniMorph table, the grammar declares that table's cells and takes its forms from
    a copy in the folder. Comments at its top say what the table's tags left open.
    """
    return start_grammar(folder, words)[0]


def start_grammar(folder: AnyPath, words: AnyPath | None) -> tuple[Path, list[str]]:
    """As `new_grammar`, with what the table's tags left open."""
    folder = Path(folder)
    name = folder.resolve().name
    entry = folder / f"{name}{SUFFIX}"
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file; name a folder for the new grammar")
    if FORBIDDEN.search(name):
        raise InputError(f"{name!r} is not plain UTF-8 text; name another folder")
    language = re.sub(r'["\\\s]+', " ", name[:1].upper() + name[1:]).strip()
    _refuse_existing(entry)
    doubts: list[str] = []
    if words is None:
        template = Template(files(__package__).joinpath("starter.cfst").read_text("utf-8"))
        contents = {entry: template.substitute(name=language).encode()}
    else:
        table = Held(Path(words), read_bytes(Path(words)))
        copy = folder / _name_of_copy(table, folder)
        contents = {} if copy.resolve() == table.path.resolve() else {copy: table.content}
        _refuse_existing(*contents)
        text, doubts = _from_table(language, table, copy.name)
        contents[entry] = text.encode()
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in contents.items():
        with replacing(path) as stream:
            stream.write(content)
    return entry, doubts


def _refuse_existing(*paths: Path) -> None:
    for path in paths:
        if path.exists() or path.is_symlink():
            raise InputError(f"{path} exists already; name another folder")


def _name_of_copy(table: Held, folder: Path) -> str:
    """The table's own name if it is in the folder already."""
    path = table.path
    if path.resolve().parent == folder.resolve() and _PLAIN_NAME.fullmatch(path.resolve().name):
        return path.resolve().name
    packing = path.suffix.lower() if path.suffix.lower() in COMPRESSORS else ""
    suffix = format_suffix(table)
    return f"words{suffix if suffix in ('.csv', '.mlex') else '.tsv'}{packing}"


def _from_table(language: str, table: Held, name: str) -> Draft:
    tag_sets: dict[str, list[str]] = {}
    for lemma, _, tags in read_table(table):
        tag_sets.setdefault(tags, []).append(lemma)
        if len(tag_sets) > MAX_TAG_SETS:
            raise InputError(
                f"{table} has over {MAX_TAG_SETS:,} different tag sets; use a part of it"
            )
    rules = draft_for(tag_sets)
    if rules is None:
        raise InputError(f"{table} has no rows of lemma, form and UniMorph tags such as V;PRS;1;SG")
    text = f'language "{language}"\nwords "{name}"\n\n{rules.text}\n'
    with TemporaryDirectory() as draft:  # nothing is left in the user's folder if this fails
        Path(draft, name).write_bytes(table.content)
        Path(draft, f"draft{SUFFIX}").write_text(text, "utf-8")
        try:
            tests = _tests(load(draft))
        except InputError as error:
            raise InputError(str(error).replace(str(Path(draft, name)), str(table))) from None
    heading = "# These record what the table gives today. Add one for each rule that you write."
    return Draft("\n  ".join([f"{text}\n{heading}\ntests", *tests]) + "\n", rules.doubts)


def _tests(grammar: Grammar) -> list[str]:
    """Some forms and clauses of the verb with the fullest paradigm."""
    # Where verbs have objects, only those with a finite form have a frame, and so clauses.
    lemmas = list(grammar.compiled.words.entries) or grammar.lemmas()
    lemma = max(lemmas, key=lambda at: len(grammar.vocabulary.word(at).forms))
    word = tested_lemma(lemma)
    forms = grammar.forms(lemma)
    tests = [f"{word} [{cell}] <-> {_choices(forms[cell])}" for cell in _spread(list(forms))]
    for bundle in _spread([row.features for row in grammar.table(lemma)]):
        tests.append(f"{word} {bundle} <-> {_choices(grammar.inflect_all(lemma, bundle))}")
    return tests


def _spread(items: list[str]) -> list[str]:
    steps = range(_TESTS_OF_A_KIND if items else 0)
    chosen = (items[at * (len(items) - 1) // (_TESTS_OF_A_KIND - 1)] for at in steps)
    return list(dict.fromkeys(chosen))


def _choices(texts: list[str]) -> str:
    return " | ".join(map(literal, texts))
