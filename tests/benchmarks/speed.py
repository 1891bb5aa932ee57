"""Times clausefst beside its peers, and prints the tables of docs/performance.md.

Usage: python tests/benchmarks/speed.py [LANG...] [--words eng.tsv] [--scale 0.1]
Takes about 20 minutes. Needs Linux, foma, hfst and `pip install pyrealb`, and an idle machine.
"""

import argparse
import os
import random
import sys
import tempfile
from functools import cached_property
from pathlib import Path

from peers import foma_table_rates, lookup_rates, pynini_rates, pyrealb_rate, rate, timed
from workloads import distinct_rows, with_noise

import clausefst
from clausefst.export.tags import Tags
from clausefst.export.transducer import whole_transducer

LANGUAGES = ["eng", "fra", "deu", "spa", "rus", "tur", "swa", "heb", "heb_unvoc"]
CLAUSEFST = sys.executable, "-m", "clausefst"
TABLE_ROWS, CLAUSES, PEER_CLAUSES, QUERIES, COMPOSITIONS = 10**8, 10**6, 10**5, 3 * 10**5, 2000
FILE_ROWS, PEER_ROWS, PEER_VERBS = 3 * 10**7, 15 * 10**5, 150


class Bench:
    def __init__(self, language, words, folder, scale, rng):
        self.language, self.folder, self.scale, self.rng = language, folder, scale, rng
        self.options = [language, *(["--words", words] if words else [])]
        self.grammar = grammar = clausefst.load(language, words=words)
        self.frames = ["none", "ACC", "ACC,DAT"] if words else None
        self.lemmas = [lemma for lemma in grammar.lemmas() if words or grammar.frames(lemma)]
        self.tags = Tags(grammar.parts.compiled.inventory)
        self.verbs = self.lemmas if words else rng.sample(self.lemmas, PEER_VERBS)

    @cached_property
    def rows(self):
        return distinct_rows(
            self.grammar, self.verbs, int(CLAUSES * self.scale), self.rng, self.frames
        )

    @cached_property
    def machine(self):
        """The peers' machine has only the verbs of the workload; ours has the whole lexicon."""
        frames = self.frames or {at for verb in self.verbs for at in self.grammar.frames(verb)}
        return whole_transducer(self.grammar, self.verbs, sorted(frames))

    def run(self, command, *arguments, **options):
        return timed(*CLAUSEFST, command, *self.options, *arguments, **options)

    def file(self, lines):
        path = self.folder / "input.tsv"
        path.write_text("".join(line + "\n" for line in lines), "utf-8")
        return path

    def start_up(self):
        row, empty = (
            self.rows[0],
            os.environ | {"CLAUSEFST_CACHE": tempfile.mkdtemp(dir=self.folder)},
        )
        cold = self.run("analyze", row.clause, env=empty)
        self.grammar.parts.build_all()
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

        def ours(limit, *output):
            chosen, rows = [], 0
            while rows < limit * self.scale and len(chosen) < len(order):
                chosen.append(order[len(chosen)])
                rows += counts[chosen[-1]]
            cost = self.run("table", "--lemmas", self.file(sorted(chosen)), *flags, *output)
            return rows / cost.seconds, cost

        discarded, long_run = ours(TABLE_ROWS)
        to_file, file_run = ours(FILE_ROWS, "-o", self.folder / "table.tsv")
        # What the file system alone allows: the time to write as many zeros.
        size, path = (self.folder / "table.tsv").stat().st_size, self.folder / "table.tsv"
        path.unlink()
        writing = timed("dd", "if=/dev/zero", f"of={path}", "bs=128K", f"count={size >> 17}")
        path.unlink()
        frame = frames or self.grammar.declared_frames()[1:2]
        size = self.grammar.table(order[:5], frame).count() / 5
        machine = whole_transducer(
            self.grammar, order[: int(PEER_ROWS * self.scale / size) + 1], frame
        )
        foma, foma_to_file = foma_table_rates(machine, self.tags, self.folder)
        return {
            "foma": thousands(foma),
            "to /dev/null": beside(discarded, foma),
            "foma, to a file": thousands(foma_to_file),
            "to a file": beside(to_file, foma_to_file),
            "share of `dd`": f"{writing.seconds / file_run.seconds:.0%}",
            "memory, MB": long_run.megabytes,
        }

    def analysis(self):
        clauses = with_noise(self.grammar, self.rows, self.rng)
        flookup, hfst = lookup_rates(
            self.machine, self.tags, self.folder, clauses[: int(PEER_CLAUSES * self.scale)]
        )
        cost = self.run("analyze", "--no-guess", "-i", self.file(clauses))
        fewer = clauses[: len(clauses) // 5]
        guessing = len(fewer) / self.run("analyze", "-i", self.file(fewer)).seconds
        return {
            "clauses": f"{len(clauses):,}",
            "HFST": thousands(hfst),
            "flookup": thousands(flookup),
            "`--no-guess`": beside(len(clauses) / cost.seconds, hfst, flookup),
            "memory, MB": cost.megabytes,
            "with guesses": thousands(guessing),
        }

    def against_pynini(self):
        rows = self.rows[: int(QUERIES * self.scale)]
        analyze, inflect = pynini_rates(self.machine, rows[:COMPOSITIONS])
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
        rows = self.rows[: int(PEER_CLAUSES * self.scale)]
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
    parser.add_argument("languages", nargs="*", default=LANGUAGES)
    parser.add_argument("--words", help="also time English with this UniMorph table")
    parser.add_argument("--scale", type=float, default=1.0, help="of every workload")
    parser.add_argument("--seed", type=int, help="default: a fresh one")
    sections = ["start_up", "table", "analysis", "against_pynini", "python"]
    parser.add_argument("--only", nargs="+", choices=sections, default=sections)
    arguments = parser.parse_args()
    rng, results = random.Random(arguments.seed), {section: {} for section in arguments.only}
    cases = [(language, None) for language in arguments.languages]
    for language, words in cases + [("eng", arguments.words)] * bool(arguments.words):
        name = language + " + UniMorph" * bool(words)
        with tempfile.TemporaryDirectory() as folder:
            bench = Bench(language, words, Path(folder), arguments.scale, rng)
            for section, rows in results.items():
                rows[name] = getattr(bench, section)()
                print(name, section, rows[name], file=sys.stderr, flush=True)
    for section, rows in results.items():
        columns = list(next(iter(rows.values())))
        print(f"\n{section}\n\n| | {' | '.join(columns)} |\n|---{'|--:' * len(columns)}|")
        for name, row in rows.items():
            print(f"| {name} | {' | '.join(map(str, row.values()))} |")


if __name__ == "__main__":
    main()
