"""Draws an MRL-style data set from a grammar's tables, without expanding them, or by its usage."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from clausefst.datasets import draws, mrl
from clausefst.datasets.answers import ValidAnswers, answer, question
from clausefst.datasets.manifest import grammar_hashes, hashed, loaded_files, manifest, tsv
from clausefst.datasets.natural import NaturalSentences
from clausefst.datasets.verb_tables import DrawnRows, VerbTables
from clausefst.engine.tables.table import Row
from clausefst.errors import InputError
from clausefst.grammar import Grammar

VERBS = (400, 50, 50)
ROWS = (10_000, 1_000, 1_000)
MAX_ROWS = 1_000_000  # of a task; all are held in memory
_SPARE = 2  # draws fetched beyond a verb's share, and a tenth more, in case some repeat a question
_PROBES = 100  # draws, to learn whether a verb's usage has a sentence that is wanted

SampleRows = list[tuple[str, ...]]
Streams = dict[tuple[mrl.MrlTask, str], list[Iterator[DrawnRows]]]  # by task and split


class Sample(NamedTuple):
    verbs: dict[str, list[str]]  # by split
    rows: dict[tuple[str, str], SampleRows]  # by task and split
    files: dict[str, bytes]  # by path within the data set's folder, the manifest among them
    warnings: list[str]


def sample(
    grammar: Grammar,
    seed: int = 0,
    *,
    lemmas: Iterable[str] | None = None,
    frames: Sequence[str] | None = None,
    where: str = "",
    verbs: Sequence[int] | None = None,
    rows: Sequence[int] | None = None,
    balance: bool = False,
    natural: bool = False,
    alternatives: bool | None = None,
    lemma_file: Path | None = None,
) -> Sample:
    """`verbs` and `rows` are the sizes of train, dev and test; `lemmas` is the pool of verbs.

    Sizes that are given are met or refused. The defaults shrink, with a warning, to what there is.
    `natural` draws sentences by the grammar's usage. `alternatives` says whether every valid answer
    is listed; by default those of analysis are. `lemma_file` is where `lemmas` came from, for the
    manifest.
    """
    _check_sizes(verbs, rows)
    if natural and balance:
        raise InputError("--natural draws frames by how common they are, so it takes no --balance")
    warnings: list[str] = []
    pool, count = _pool(grammar, lemmas, frames), sum(verbs or VERBS)
    Random(f"{seed} verbs").shuffle(pool)
    if natural:
        sentences = NaturalSentences(grammar, frames, where)
        warnings += sentences.warnings
        usable = _first_in_use(sentences, pool, count, warnings if lemmas is not None else [])
    else:
        tables = _first_with_rows(grammar, pool, count, frames, where)
        usable = list(tables.spans)
    if pool and not usable:
        raise InputError("no verb has a row that fits --frame and --where")
    dealt = _deal(usable, verbs, [] if natural else warnings)
    sizes = dict(zip(mrl.SPLITS, rows or ROWS, strict=True))
    sizes = {split: size if dealt[split] else 0 for split, size in sizes.items()}
    streams = (
        _natural_streams(sentences, dealt, seed)
        if natural
        else _table_streams(tables, dealt, sizes, seed, balance)
    )
    drawn = _draw(streams, sizes, seed)
    _report_shortfalls(drawn, sizes, rows is not None, warnings)
    valid, found = ValidAnswers(grammar, frames), {}
    for (task, split), cells in drawn.items():
        every = task is mrl.ANALYSIS if alternatives is None else alternatives
        answer_of = valid.joined if every else answer
        found[task.name, split] = [(*question(task, each), answer_of(task, each)) for each in cells]
    name = mrl.data_set_name(grammar)
    files = _files(name, found)
    files[f"{name}.manifest.json"] = manifest(
        files,
        seed,
        language=name,
        options={
            "variants": grammar.sources.variants,
            "frames": frames,
            "where": where,
            "verbs": verbs or VERBS,
            "rows": rows or ROWS,
            "balance": balance,
            "natural": natural,
            "all": alternatives,
            "lemmas": None if lemmas is None else sorted(pool),
        },
        grammar=grammar_hashes(grammar),
        inputs=loaded_files(grammar) + ([hashed("lemmas", lemma_file)] if lemma_file else []),
        verbs=dealt,
    )
    return Sample(dealt, found, files, warnings)


def _check_sizes(verbs: Sequence[int] | None, rows: Sequence[int] | None) -> None:
    for option, sizes in (("--verbs", verbs), ("--rows", rows)):
        if sizes is not None and (len(sizes) != 3 or min(sizes) < 0 or not any(sizes)):
            raise InputError(f"{option} takes three sizes, for train, dev and test, as 400,50,50")
    if rows and sum(rows) > MAX_ROWS:
        raise InputError(f"a task has at most {MAX_ROWS} rows; `table` writes whole tables")
    for split, verb_count, row_count in zip(mrl.SPLITS, verbs or VERBS, rows or (), strict=False):
        if row_count and not verb_count:
            raise InputError(f"{split} cannot have {row_count} rows and no verbs")


def _pool(
    grammar: Grammar, lemmas: Iterable[str] | None, frames: Sequence[str] | None
) -> list[str]:
    """Sorted, and each verb once however it was spelt."""
    find = grammar.vocabulary.word
    if lemmas is not None:
        names = sorted({find(lemma).lemma for lemma in lemmas})
        grammar.table(names, frames)  # refuses named verbs that have no frames
        return names
    framed = bool(frames) or not grammar.compiled.inventory.cases
    return [lemma for lemma in grammar.lemmas() if framed or grammar.frames(lemma)]


def _first_with_rows(
    grammar: Grammar, pool: list[str], count: int, frames: Sequence[str] | None, where: str
) -> VerbTables:
    tables = VerbTables(grammar, pool[:count], frames, where)
    if len(tables.spans) == count or len(pool) <= count:
        return tables
    usable, start = list(tables.spans), count
    while len(usable) < count and start < len(pool):
        usable += VerbTables(grammar, pool[start : start + count], frames, where).spans
        start += count
    return VerbTables(grammar, usable[:count], frames, where)


def _first_in_use(
    sentences: NaturalSentences, pool: list[str], count: int, warnings: list[str]
) -> list[str]:
    if unused := sorted(set(pool) - set(sentences.lemmas)):
        problem = f"the grammar's `usage` has no row for {', '.join(unused[:10])}"
        if len(unused) == len(pool):
            raise InputError(f"{problem}; leave out --natural, or name other verbs")
        warnings.append(f"{problem}; {len(unused)} verb(s) are left out")
    used = (lemma for lemma in pool if lemma in sentences.draws.uses)
    return list(islice((at for at in used if any(sentences.rows(0, [at], _PROBES))), count))


def _deal(
    lemmas: list[str], sizes: Sequence[int] | None, warnings: list[str]
) -> dict[str, list[str]]:
    if len(lemmas) < (needed := sum(sizes) if sizes else len(mrl.SPLITS)):
        raise InputError(
            f"only {len(lemmas)} verb(s) have frames and rows, and {needed} are needed; "
            "lower --verbs, or give more with --lemmas, --words or --frames"
        )
    if sizes is None:
        held_out = [max(1, len(lemmas) * size // sum(VERBS)) for size in VERBS[1:]]
        sizes = [len(lemmas) - sum(held_out), *held_out]
        if len(lemmas) < sum(VERBS):
            warnings.append(
                f"there are only {len(lemmas)} verbs, so they are split {'/'.join(map(str, sizes))}"
            )
    rest = iter(lemmas)
    return {at: sorted(islice(rest, size)) for at, size in zip(mrl.SPLITS, sizes, strict=True)}


def _natural_streams(
    sentences: NaturalSentences, dealt: dict[str, list[str]], seed: int
) -> Streams:
    """One for all the verbs of a split, which come as often as their usage says."""

    def stream(task: mrl.MrlTask, lemmas: list[str]) -> Iterator[DrawnRows]:
        waiting: dict[str, Row] = {}
        for row in sentences.rows(f"{seed} {task.name}", lemmas):
            if task is not mrl.REINFLECTION:
                yield (row,)
            elif row.lemma in waiting:
                yield waiting.pop(row.lemma), row
            else:
                waiting[row.lemma] = row

    tasks = mrl.TASKS.values()
    return {(task, split): [stream(task, dealt[split])] for task in tasks for split in dealt}


def _table_streams(
    tables: VerbTables, dealt: dict[str, list[str]], sizes: dict[str, int], seed: int, balance: bool
) -> Streams:
    """One for each verb."""
    streams: Streams = {}
    likely: list[draws.Draw] = []
    for task in mrl.TASKS.values():
        draw = draws.pairs if task is mrl.REINFLECTION else draws.singles
        for split, lemmas in dealt.items():
            streams[task, split] = []
            share = sizes[split] // max(len(lemmas), 1)
            for lemma in lemmas:
                spans = tables.spans[lemma] if balance else [tables.span(lemma)]
                rest = draw(spans, Random(f"{seed} {task.name} {lemma}"))
                likely += (first := list(islice(rest, share + share // 10 + _SPARE)))
                streams[task, split].append(tables.cells(lemma, first, rest))
    tables.fetch(likely)
    return streams


def _draw(
    streams: Streams, sizes: dict[str, int], seed: int
) -> dict[tuple[mrl.MrlTask, str], list[DrawnRows]]:
    """A split's streams take turns, so a small table leaves its share to the others."""
    asked: dict[mrl.MrlTask, set[tuple[str, ...]]] = {task: set() for task in mrl.TASKS.values()}
    drawn = {}
    for (task, split), each in streams.items():
        Random(f"{seed} {task.name} turns").shuffle(each)
        turns = draws.in_turn(_new_questions(task, stream, asked[task]) for stream in each)
        drawn[task, split] = sorted(islice(turns, sizes[split]), key=lambda cells: cells[0].lemma)
    return drawn


def _new_questions(
    task: mrl.MrlTask, stream: Iterator[DrawnRows], asked: set[tuple[str, ...]]
) -> Iterator[DrawnRows]:
    for cells in stream:
        if (inputs := question(task, cells)) not in asked:
            asked.add(inputs)
            yield cells


def _report_shortfalls(
    drawn: dict[tuple[mrl.MrlTask, str], list[DrawnRows]],
    sizes: dict[str, int],
    strict: bool,
    warnings: list[str],
) -> None:
    for (task, split), cells in drawn.items():
        if len(cells) < sizes[split]:
            shortfall = (
                f"the verbs of {split} have only {len(cells)} distinct rows of {task.name}, "
                f"not {sizes[split]}"
            )
            if strict:
                raise InputError(f"{shortfall}; lower --rows, or raise --verbs")
            warnings.append(shortfall)


def _files(name: str, found: dict[tuple[str, str], SampleRows]) -> dict[str, bytes]:
    files = {}
    for (task, split), rows in found.items():
        folder = mrl.TASKS[task].folder
        files[f"{folder}/{name}.{split}"] = tsv(rows)
        if split != mrl.SPLITS[0]:
            files[f"{folder}/{name}_covered.{split}"] = tsv(row[:-1] for row in rows)
    return files
