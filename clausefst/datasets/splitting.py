"""Splits a word or clause table as SIGMORPHON-UniMorph 2022 did, by overlap of feature sets."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clausefst.datasets.manifest import hashed, manifest, tsv
from clausefst.datasets.overlap import OVERLAPS, Training
from clausefst.datasets.tags import feature_set
from clausefst.datasets.texts import comparable
from clausefst.errors import InputError
from clausefst.grammar import AnyPath
from clausefst.readers.unimorph import WordRow, lacks_form, written_rows

_Integers = NDArray[np.int64]
MAX_LINES = 50_000_000  # each takes about 100 bytes of memory
_ENDINGS = {"large": "_large.train", "small": "_small.train", "dev": ".dev", "test": ".test"}


class Sizes(NamedTuple):
    large: int = 7000
    small: int = 700
    dev: int = 1000
    test: int = 2000

    @property
    def total(self) -> int:
        return self.large + self.dev + self.test


class Split(NamedTuple):
    rows: dict[str, list[WordRow]]  # large, small, dev and test
    overlaps: dict[str, dict[str, dict[str, int]]]  # by training set, held-out set and kind
    files: dict[str, bytes]  # by name, the manifest among them
    warnings: list[str]


def split(table: AnyPath, seed: int = 0, sizes: Sequence[int] | None = None) -> Split:
    """Sizes that are given are met or refused. The defaults shrink to fit, with a warning."""
    path, warnings = Path(table), list[str]()
    if str(path) == "-" or (path.exists() and not path.is_file()):
        raise InputError(f"{path} is no regular file, and a table is read twice")
    lines, features = _read_pairs(path, warnings)
    fitted = _fitted(sizes, len(lines), warnings)
    chosen = _choose(features, fitted, Random(str(seed)))
    wanted = {int(lines[pair]) for pairs in chosen.values() for pair in pairs}
    found = {row[0]: WordRow(*row[1:]) for row in written_rows(path) if row[0] in wanted}
    rows = {part: [found[int(lines[at])] for at in pairs] for part, pairs in chosen.items()}
    overlaps = {
        size: {part: _overlaps(rows[size], rows[part]) for part in ("dev", "test")}
        for size in ("large", "small")
    }
    seen = {part: at["both"] + at["features"] for part, at in overlaps["large"].items()}
    if seen != {"dev": fitted.dev // 2, "test": fitted.test // 2}:
        warnings.append(
            f"the table is too small, or has too few feature sets, for even halves: {seen['dev']} "
            f"of {fitted.dev} dev and {seen['test']} of {fitted.test} test rows have a seen one"
        )
    name = path.name.lstrip(".").split(".")[0]
    files = {name + _ENDINGS[part]: tsv(each) for part, each in rows.items()}
    files[f"{name}.covered"] = tsv((row.lemma, row.tags) for row in rows["test"])
    files[f"{name}.split.json"] = manifest(
        files, seed, options=fitted._asdict(), inputs=[hashed("table", path)], overlaps=overlaps
    )
    return Split(rows, overlaps, files, warnings)


def _read_pairs(path: Path, warnings: list[str]) -> tuple[_Integers, _Integers]:
    """For each lemma and feature set, its first line and the number of its feature set."""
    lemmas: dict[str, int] = {}
    spellings: dict[str, int] = {}
    lines, lemma_of, spelling_of = array("q"), array("i"), array("i")
    formless = 0
    for line, lemma, form, tags in written_rows(path):
        if line > MAX_LINES:
            raise InputError(
                f"{path} has more than {MAX_LINES} lines; write a table of fewer verbs or frames"
            )
        if lacks_form(lemma, form):
            formless += 1
        else:
            lines.append(line)
            lemma_of.append(lemmas.setdefault(lemma, len(lemmas)))
            spelling_of.append(spellings.setdefault(tags, len(spellings)))
    features = _numbered(map(feature_set, spellings))[spelling_of]
    pairs = _numbered(map(comparable, lemmas))[lemma_of] * len(spellings) + features
    firsts = np.unique(pairs, return_index=True)[1]
    if formless:
        warnings.append(f"left out {formless} row(s) with a marker in place of a form")
    if repeats := len(pairs) - len(firsts):
        warnings.append(f"left out {repeats} row(s) that repeat an earlier lemma and feature set")
    return np.asarray(lines)[firsts], features[firsts]


def _numbered(names: Iterable[str]) -> _Integers:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int64)


def _fitted(given: Sequence[int] | None, available: int, warnings: list[str]) -> Sizes:
    if given is not None and (len(given) != 4 or min(given) < 0 or not given[0] >= given[1] > 0):
        raise InputError(
            "--sizes takes large, small, dev and test, as 7000,700,1000,2000; "
            "small is from 1 up to large"
        )
    sizes = Sizes(*given or ())
    if available >= sizes.total:
        return sizes
    shortfall = (
        f"the table is too small: it has {available} distinct pairs of lemma and features, "
        f"and the split needs {sizes.total}"
    )
    dev, test = (size * available // sizes.total for size in (sizes.dev, sizes.test))
    if given is not None or not dev:
        raise InputError(f"{shortfall}; lower --sizes")
    large = available - dev - test
    sizes = Sizes(large, min(sizes.small, large), dev, test)
    warnings.append(
        f"{shortfall}; large, small, dev and test have {', '.join(map(str, sizes))} rows"
    )
    return sizes


def _choose(features: _Integers, sizes: Sizes, random: Random) -> dict[str, list[int]]:
    """The pairs of each set, in random order."""
    set_sizes = np.bincount(features)
    order = np.array(random.sample(range(len(set_sizes)), len(set_sizes)))
    overlappable = order[: _overlappable_count(np.cumsum(set_sizes[order]), sizes)]
    large = _drawn(np.isin(features, overlappable), sizes.large, random)
    rest = np.ones(len(features), bool)
    rest[large] = False
    known = np.isin(features, features[large])
    held_out = sizes.dev + sizes.test
    seen, unseen = (_drawn(pool, held_out, random) for pool in (rest & known, ~known))
    halves = sizes.dev // 2 + sizes.test // 2
    seen = seen[: max(halves, held_out - len(unseen))]
    in_dev = sizes.dev // 2 if len(seen) == halves else len(seen) * sizes.dev // held_out
    dev = seen[:in_dev] + unseen[: sizes.dev - in_dev]
    test = (seen[in_dev:] + unseen[sizes.dev - in_dev :])[: sizes.test]
    random.shuffle(dev)
    random.shuffle(test)
    return {"large": large, "small": large[: sizes.small], "dev": dev, "test": test}


def _overlappable_count(filled: _Integers, sizes: Sizes) -> int:
    """Half of the feature sets, or the nearest number that fills training and both halves best."""
    half = (sizes.dev + sizes.test) // 2
    served = np.minimum(filled - sizes.large, half) + np.minimum(filled[-1] - filled, half)
    served[filled < sizes.large] = -1
    best = np.flatnonzero(served == served.max()) + 1
    return int(best[np.abs(best - (len(filled) + 1) // 2).argmin()])


def _drawn(pool: NDArray[np.bool_], most: int, random: Random) -> list[int]:
    members = np.flatnonzero(pool)
    return [int(members[at]) for at in random.sample(range(len(members)), min(most, len(members)))]


def _overlaps(train: list[WordRow], held_out: list[WordRow]) -> dict[str, int]:
    training = Training((row.lemma, row.tags) for row in train)
    counts = Counter(training.overlap(row.lemma, row.tags) for row in held_out)
    return {kind: counts[kind] for kind in OVERLAPS}
