"""Reads the Lefff: word forms from its .mlex files, and frames and auxiliaries from its .ilex."""

import html
import re
from collections.abc import Iterator
from functools import cache
from itertools import product

from clausefst.errors import InputError
from clausefst.readers.files import Source, source_name, stream_lines
from clausefst.readers.rows import Listing, cleaned
from clausefst.readers.skips import Skips

_VERB_CATEGORIES = ("v", "auxAvoir", "auxEtre")
_NO_WORD = re.compile(r"_.*|[\W\d]*")
_CODE = re.compile(r"([PIJFCSTYGKW]+)([123]*)([mf]*)([sp]*)")
_FINITE = {
    "P": "IND;PRS",
    "I": "IND;PST;IPFV",
    "J": "IND;PST;PFV",
    "F": "IND;FUT",
    "C": "COND",
    "S": "SBJV;PRS",
    "T": "SBJV;PST",
    "Y": "POS;IMP",
}
_INVARIABLE = {"W": "V;NFIN", "G": "V.PTCP;PRS"}
_AGREEMENT = {"m": "MASC", "f": "FEM", "s": "SG", "p": "PL"}

_MOST_ARGUMENTS = 6  # each optional one doubles the frames
_ENTRY = re.compile(
    r"[^;]*;(?P<predicate>[^;]*);(?P<category>[^;]*);(<(?P<frame>[^>]*)>)?(?P<rest>.*)"
)
_PRONOUN_CASES = {
    "cla": "ACC",
    "cld": "DAT",
    "y": "LOC",
    "en": "GEN",
    "avec-sn": "COM",
    "sur-sn": "ON",
    "sous-sn": "SUB",
    "dans-sn": "IN",
    "vers-sn": "VERS",
    "contre-sn": "CONTR",
    "par-sn": "PROL",
    "pour-sn": "BEN",
}


def read_mlex(source: Source, skips: Skips) -> Iterator[Listing]:
    """Each verb form, once for every cell that its code stands for."""
    name = source_name(source)
    for number, (form, category, lemma, code) in _rows(source, "form, category, lemma, code"):
        if category not in _VERB_CATEGORIES:
            skips.add(name, "of another part of speech", number, f"{form} {category}")
        elif not form.isalpha() and _NO_WORD.fullmatch(html.unescape(form)):
            skips.add(name, "with a symbol in place of a form", number, f"{form} {lemma}")
        elif not _tags(code):
            skips.add(name, "with no known code", number, f"{form} {code}".strip())
        else:
            for tags in _tags(code):
                yield number, _without_sense(lemma), (form,), tags


@cache
def _tags(code: str) -> tuple[str, ...]:
    """`PS13s` is four cells, and a value that is left out means any."""
    if not (found := _CODE.fullmatch(code)):
        return ()
    tenses, persons, genders, numbers = ("".join(dict.fromkeys(at)) for at in found.groups())
    cells = []
    for tense, number in product(tenses, numbers or "sp"):
        if tense in _FINITE:
            cells += [f"V;{_FINITE[tense]};{at};{_AGREEMENT[number]}" for at in persons or "123"]
        elif tense in _INVARIABLE:
            cells.append(_INVARIABLE[tense])
        else:
            cells += [f"V.PTCP;PST;{_AGREEMENT[at]};{_AGREEMENT[number]}" for at in genders or "mf"]
    return tuple(dict.fromkeys(cells))


def read_ilex(source: Source, skips: Skips) -> Iterator[tuple[int, str, list[str]]]:
    """Each verb entry as a row of a frames file: its line, its lemma and its items."""
    name = source_name(source)
    rows = []
    auxiliaries: dict[str, set[str]] = {}
    for number, (lemma, _, entry) in _rows(source, "lemma, class, entry"):
        lemma, found = _without_sense(lemma), _ENTRY.fullmatch(entry)
        if not found:
            raise InputError(f"{name}:{number}: expected weight;predicate;category;<frame>;macros")
        if found["category"] not in _VERB_CATEGORIES:
            skips.add(name, "of another part of speech", number, lemma)
            continue
        macros = re.findall(r"@(\w+)", found["rest"])
        pronominal = "pron" in macros or found["predicate"].startswith(("se ", "s'"))
        frames = _frames(found["frame"] or "", pronominal)
        if not frames:
            skips.add(name, "with an argument that no pronoun can fill", number, lemma)
            continue
        facts = "pronominal"
        if not pronominal:
            auxiliary = "être" if "être" in macros else "avoir"
            auxiliaries.setdefault(lemma, set()).add(auxiliary)
            facts = auxiliary + " either_auxiliary" * ("être_possible" in macros)
        rows.append((number, lemma, [f"{frame} with {facts}" for frame in frames]))
    for number, lemma, items in rows:
        # For the frames that the verb does not list.
        used = list(auxiliaries.get(lemma, ()))
        yield number, lemma, items + (["alternating"] if len(used) > 1 else used)


def _frames(functions: str, pronominal: bool) -> list[str]:
    """The frames with and without each optional argument, fullest first."""
    choices = []
    for function in filter(None, functions.replace(" ", "").split(",")):
        role, _, realisations = function.partition(":")
        if role != "Suj":
            ways = realisations.strip("()").split("|")
            cases = [case for way, case in _PRONOUN_CASES.items() if way in ways]
            if role == "Obj" and "sn" in ways:
                cases = ["ACC"]
            # An attribute's "le" is no object, and a clitic makes "sur cela" a second choice.
            fillers = [] if role == "Att" else cases[:1]
            choices.append([*fillers, ""] if realisations.startswith("(") else fillers)
    frames = []
    for choice in product(*choices[:_MOST_ARGUMENTS]):
        cases = [case for case in choice if case]
        if pronominal:
            cases.insert(0, "DAT" if "ACC" in cases else "ACC")
        if len(set(cases)) == len(cases):
            frames.append(",".join(cases) or "none")
    return frames


def _without_sense(lemma: str) -> str:
    return lemma.partition("__")[0]


def _rows(source: Source, columns: str) -> Iterator[tuple[int, list[str]]]:
    """Quotation marks and commas are words of the Lefff, so its rows are no spreadsheet's."""
    name, width = source_name(source), columns.count(",") + 1
    for first, lines in stream_lines(source):
        for number, line in enumerate(lines, first):
            fields = line.split("\t")[:width]
            if not line.strip() or line.startswith("#"):
                continue
            if len(fields) < 3:
                raise InputError(f"{name}:{number}: expected {columns}, separated by tabs")
            yield number, [*cleaned(fields, name, number), ""][:width]
