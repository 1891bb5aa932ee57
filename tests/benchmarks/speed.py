"""Times clausefst beside its peers, and prints the tables of docs/performance.md.

Usage: python tests/benchmarks/speed.py [LANG...] [--words eng.tsv] [--release FOLDER] [--scale 0.1]
Takes about 40 minutes. Needs Linux, foma, hfst and `pip install pyrealb`, and an idle machine.
"""

import argparse
import gc
import os
import random
import re
import sys
import tempfile
from functools import cached_property, partial
from pathlib import Path

from peers import (
    best,
    foma_printing,
    lookups,
    pynini_rates,
    pyrealb_rate,
    rate,
    saved_for_foma,
    timed,
    write_peer,
)
from workloads import distinct_rows, with_noise

import clausefst
from clausefst.export.tags import Tags
from clausefst.export.transducer import whole_transducer

LANGUAGES = ["eng", "fra", "deu", "spa", "rus", "tur", "swa", "heb", "heb_unvoc"]
CLAUSEFST = sys.executable, "-m", "clausefst"
TABLE_ROWS, CLAUSES, PEER_CLAUSES, COMPOSITIONS = 10**8, 10**6, 10**5, 2000
FILE_ROWS, PEER_ROWS, PYNINI_VERBS = 2 * 10**7, 10**6, 150


class Bench:
    def __init__(self, language, words, folder, arguments, rng):
        self.language, self.folder, self.scale, self.rng = language, folder, arguments.scale, rng
        self.arguments = arguments
        self.options = [language, *(["--words", words] if words else [])]
        self.grammar = grammar = clausefst.load(language, words=words)
        self.frames = ["none", "ACC", "ACC,DAT"] if words else None
        grammar.compile_all()
        self.lemmas = [lemma for lemma in grammar.lemmas() if words or grammar.frames(lemma)]
        self.tags = Tags(grammar.compiled.inventory)

    @cached_property
    def rows(self):
        return distinct_rows(
            self.grammar, self.lemmas, int(CLAUSES * self.scale), self.rng, self.frames
        )

    def run(self, command, *arguments, **options):
        return timed(*CLAUSEFST, command, *self.options, *arguments, **options)

    def file(self, lines, name="input.tsv"):
        path = self.folder / name
        path.write_text("".join(line + "\n" for line in lines), "utf-8")
        return path

    def start_up(self):
        row, empty = (
            self.rows[0],
            os.environ | {"CLAUSEFST_CACHE": tempfile.mkdtemp(dir=self.folder)},
        )
        cold = self.run("analyze", row.clause, env=empty)
        queries = ("inflect", row.lemma, row.features), ("analyze", row.clause)
        inflect, analyze = (min(self.run(*query).seconds for _ in range(3)) for query in queries)
        return {
            "cold compile, s": f"{cold.seconds:.1f}",
            "its memory, MB": cold.megabytes,
            "warm `inflect`, s": f"{inflect:.2f}",
            "warm `analyze`, s": f"{analyze:.2f}",
        }

    def table(self):
        frames = ["ACC"] if self.frames else None
        flags = ["--frame", "ACC"] if self.frames else []
        counts = {}
        for lemma, count in self.grammar.table(self.lemmas, frames).counts():
            counts[lemma] = counts.get(lemma, 0) + count
        order = self.rng.sample(self.lemmas, len(self.lemmas))

        def chosen(limit, name):
            verbs, rows = [], 0
            while rows < limit * self.scale and len(verbs) < len(order):
                verbs.append(order[len(verbs)])
                rows += counts[verbs[-1]]
            return rows, partial(
                self.run, "table", "--lemmas", self.file(sorted(verbs), name), *flags
            )

        frame = frames or self.grammar.declared_frames()[1:2]
        size = self.grammar.table(order[:5], frame).count() / 5
        verbs = order[: int(PEER_ROWS * self.scale / size) + 1]
        write_peer(whole_transducer(self.grammar, verbs, frame), self.tags, self.folder)
        pairs = int(re.search(r"(\d+) paths", saved_for_foma(self.folder))[1])
        (many, long_run), (fewer, short_run) = chosen(TABLE_ROWS, "a"), chosen(FILE_ROWS, "b")
        foma, ours = best(foma_printing(self.folder, os.devnull), long_run)
        path = self.folder / "table.tsv"
        runs = foma_printing(self.folder, path), partial(short_run, "-o", path)
        foma_to_file, to_file = best(*(partial(then_removed, run, path) for run in runs))
        return {
            "rows, million": round(many / 1e6),
            "foma": thousands(pairs / foma.seconds),
            "to /dev/null": beside(many / ours.seconds, pairs / foma.seconds),
            "foma, to a file": thousands(pairs / foma_to_file.seconds),
            "to a file": beside(fewer / to_file.seconds, pairs / foma_to_file.seconds),
            "memory, MB": ours.megabytes,
        }

    def analysis(self):
        clauses = with_noise(self.grammar, self.rows, self.rng)
        frames = [word for frame in self.frames or () for word in ("--frame", frame)]
        kept = Path(self.arguments.exports or self.folder) / f"{self.language}{len(frames)}.att"
        if not kept.exists():
            self.run("export", *frames, "-o", kept)
        (self.folder / "peer.att").write_bytes(kept.read_bytes())
        fewer = clauses[: int(PEER_CLAUSES * self.scale)]
        ours = partial(self.run, "analyze", "-i", self.file(clauses))
        *peers, plain, guessing = best(*lookups(self.folder, fewer), ours, partial(ours, "--guess"))
        hfst, flookup = (len(fewer) / peer.seconds for peer in peers)
        return {
            "HFST": thousands(hfst),
            "flookup": thousands(flookup),
            "`analyze`": beside(len(clauses) / plain.seconds, hfst, flookup),
            "`--guess`": beside(len(clauses) / guessing.seconds, len(clauses) / plain.seconds),
            "their memory, MB": f"{plain.megabytes}, {guessing.megabytes}",
        }

    def options_of_analysis(self):
        """Each against the plain batch, start-up aside."""
        clauses = [row.clause for row in self.rows]
        start = min(self.run("analyze", "-i", self.file(clauses[:1])).seconds for _ in range(3))

        def per_second(lines, *options):
            run = partial(self.run, "analyze", "-i", self.file(lines), *options)
            return len(lines) / (best(run)[0].seconds - start)

        plain = per_second(clauses)
        jobs = {
            "`--all`": (clauses, "--all"),
            "CSV": (clauses, "--format", "csv"),
            "JSONL": (clauses, "--format", "jsonl"),
            "no marks": ([clause.strip(" .?!¿¡") for clause in clauses],),
            "5,000 rows": (clauses[:5000],),
        }
        rates = {name: beside(per_second(*job), plain) for name, job in jobs.items()}
        return {"plain": thousands(plain), **rates}

    def against_release(self):
        """Each command's seconds beside those of the checkout in --release."""
        if not self.arguments.release:
            return {}
        rows, lemmas = self.rows, self.rng.sample(self.lemmas, 100)
        older = os.environ | {"PYTHONPATH": self.arguments.release, "PYTHONSAFEPATH": "1"}
        jobs = {
            "warm start": ("analyze", rows[0].clause),
            "`analyze`": ("analyze", "--no-guess", "-i", self.file(at.clause for at in rows)),
            "`inflect`": ("inflect", "-i", self.file((f"{at[0]}\t{at[2]}" for at in rows), "b")),
            "`table`": ("table", "--lemmas", self.file(lemmas, "c"), "--frame", "none"),
        }
        found = {}
        for name, job in jobs.items():
            ours, theirs = best(partial(self.run, *job), partial(self.run, *job, env=older))
            found[name] = f"{ours.seconds:.2f} ({theirs.seconds / ours.seconds:.1f}×)"
        return found

    def sentences(self):
        path = Path(self.arguments.sentences or self.folder) / f"{self.language}.txt"
        if self.grammar.compiled.network is None or not path.exists():
            return {}
        lines = path.read_text("utf-8").splitlines()
        one = self.file(lines[:1])
        start, whole = best(*(partial(self.run, "analyze", "-i", at) for at in (one, path)))
        keeping = partial(self.run, "reinflect", "NEG", "--keep", "-i")
        keep_start, keep = best(*(partial(keeping, at) for at in (one, path)))
        readings = [found[0][:2] for found in self.grammar.analyze_many(lines) if found]
        return {
            "warm `analyze`, s": f"{start.seconds:.2f}",
            "`analyze -i`": thousands(len(lines) / (whole.seconds - start.seconds)),
            "`reinflect --keep -i`": thousands(len(lines) / (keep.seconds - keep_start.seconds)),
            "`inflect` in Python": thousands(rate(self.grammar.inflect, readings)),
        }

    def against_pynini(self):
        rows = self.rows
        verbs = set(self.rng.sample(self.lemmas, PYNINI_VERBS))
        frames = self.frames or sorted({at for verb in verbs for at in self.grammar.frames(verb)})
        machine = whole_transducer(self.grammar, sorted(verbs), frames)
        analyze, inflect = pynini_rates(
            machine, [at for at in rows if at.lemma in verbs][:COMPOSITIONS]
        )
        targets = {row.lemma: row.features for row in rows}
        jobs = {
            "analyze": ([row.clause for row in rows], analyze),
            "inflect": ([f"{row.lemma}\t{row.features}" for row in rows], inflect),
            "reinflect": (
                [f"{row.features}\t{row.clause}\t{other_bundle(targets, row)}" for row in rows],
                1 / (1 / analyze + 1 / inflect),
            ),
        }
        return {
            "Pynini analysis": thousands(analyze),
            "Pynini inflection": thousands(inflect),
            **{
                f"`{command}`": beside(
                    len(rows) / self.run(command, "-i", self.file(lines)).seconds, peer
                )
                for command, (lines, peer) in jobs.items()
            },
        }

    def python(self):
        count = int(PEER_CLAUSES * self.scale)
        rows = distinct_rows(self.grammar, self.lemmas, count, self.rng, self.frames)
        inflect = rate(self.grammar.inflect, [(row.lemma, row.features) for row in rows])
        peers = (
            [pyrealb_rate(self.language, self.lemmas, self.rng)]
            if self.language in ("eng", "fra")
            else []
        )
        clauses = [row.clause for row in rows]
        return {
            "pyrealb": thousands(peers[0]) if peers else "",
            "`inflect`": beside(inflect, *peers),
            "`analyze`": thousands(rate(self.grammar.analyze, list(zip(clauses)))),
            "`analyze_many`": thousands(
                len(clauses) * rate(lambda: sum(map(len, self.grammar.analyze_many(clauses))), [()])
            ),
        }


def then_removed(run, path):
    cost = run()
    path.unlink()
    return cost


def other_bundle(targets, row):
    """Another bundle of the same verb, which the next row of that verb then replaces."""
    target, targets[row.lemma] = targets[row.lemma], row.features
    return target


def thousands(per_second):
    return f"{per_second / 1000:,.0f}" if per_second > 10_000 else f"{per_second / 1000:.1f}"


def beside(ours, *peers):
    ratios = ", ".join(f"{ours / peer:.1f}×" for peer in peers)
    return f"{thousands(ours)} ({ratios})" if peers else thousands(ours)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", help="default: all; `none` for only --words")
    parser.add_argument("--words", help="also time English with this UniMorph table")
    parser.add_argument("--scale", type=float, default=1.0, help="of every workload")
    parser.add_argument("--seed", type=int, help="default: a fresh one")
    parser.add_argument("--release", help="a checkout of an earlier version, to time beside this")
    parser.add_argument("--sentences", help="a folder with real sentences, as LANG.txt")
    parser.add_argument("--exports", help="a folder in which to keep the peers' slow exports")
    sections = ["start_up", "table", "analysis", "options_of_analysis", "sentences"]
    sections += ["against_release", "against_pynini", "python"]
    parser.add_argument("--only", nargs="+", choices=sections, default=sections)
    arguments = parser.parse_args()
    rng, results = random.Random(arguments.seed), {section: {} for section in arguments.only}
    cases = [
        (language, None) for language in arguments.languages or LANGUAGES if language != "none"
    ]
    for language, words in cases + [("eng", arguments.words)] * bool(arguments.words):
        name = language + " + UniMorph" * bool(words)
        with tempfile.TemporaryDirectory() as folder:
            bench = Bench(language, words, Path(folder), arguments, rng)
            for section, rows in results.items():
                rows[name] = getattr(bench, section)()
                print(name, section, rows[name], file=sys.stderr, flush=True)
        gc.collect()
    for section, rows in results.items():
        rows = {name: row for name, row in rows.items() if row}
        columns = list(next(iter(rows.values()), ()))
        print(f"\n{section}\n\n| | {' | '.join(columns)} |\n|---{'|--:' * len(columns)}|")
        for name, row in rows.items():
            print(f"| {name} | {' | '.join(map(str, row.values()))} |")


if __name__ == "__main__":
    main()
