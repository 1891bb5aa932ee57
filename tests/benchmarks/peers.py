"""Timing whole processes, and the rates of foma, HFST, plain Pynini and pyrealb."""

import gc
import os
import subprocess
import sys
import time
from typing import NamedTuple

import pynini

from clausefst.compiler import fst
from clausefst.export.formats import write_att

# A small launcher, since a child forked from this large process would report its memory too.
LAUNCHER = (
    "import os, sys, time; t = time.perf_counter();"
    "pid = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ); _, s, use = os.wait4(pid, 0);"
    "print(os.waitstatus_to_exitcode(s), time.perf_counter() - t, use.ru_maxrss, file=sys.stderr)"
)


class Cost(NamedTuple):
    seconds: float
    megabytes: int


def timed(*command, stdin=os.devnull, env=None):
    """One process on one core, from start to exit, with its output thrown away."""
    launch = ["taskset", "-c", "0", sys.executable, "-S", "-c", LAUNCHER, *map(str, command)]
    with open(stdin, "rb") as source:  # noqa: PTH123
        ran = subprocess.run(
            launch, stdin=source, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=env
        )
    status, seconds, kilobytes = ran.stderr.splitlines()[-1].split()
    assert status in (b"0", b"1"), ran.stderr.decode()
    return Cost(float(seconds), int(kilobytes) >> 10)


def best(*runs, rounds=2):
    """Each one's quickest run. They take turns, so that a slow spell of the machine hits all."""
    return list(map(min, zip(*([run() for run in runs] for _ in range(rounds)), strict=True)))


def rate(work, items):
    """The benchmark's own millions of objects are kept out of the work's garbage collections."""
    gc.collect()
    gc.freeze()
    started = time.perf_counter()
    for item in items:
        work(*item)
    seconds = time.perf_counter() - started
    gc.unfreeze()
    return len(items) / seconds


def saved_for_foma(folder):
    """Converts peer.att, and returns what foma says of it."""
    script = ["foma", "-e", "read att peer.att", "-e", "save stack peer.foma", "-s"]
    return subprocess.run(script, cwd=folder, capture_output=True, text=True, check=True).stdout


def write_peer(machine, tags, folder):
    with (folder / "peer.att").open("wb") as stream:
        write_att(machine, tags, stream)


def foma_printing(folder, path):
    load = f"load stack {folder}/peer.foma"
    return lambda: timed("foma", "-e", load, "-e", f"print pairs > {path}", "-s")


def lookups(folder, clauses):
    """Runs of hfst-optimized-lookup and flookup on peer.att, less their time to load."""
    saved_for_foma(folder)
    convert = "hfst-txt2fst peer.att | hfst-invert | hfst-fst2fst -O -o peer.ol"
    subprocess.run(convert, shell=True, cwd=folder, check=True)
    path = folder / "peer.txt"
    path.write_text("".join(clause + "\n" for clause in clauses), "utf-8")

    def run(*command):
        loading = timed(*command).seconds
        return lambda: Cost(timed(*command, stdin=path).seconds - loading, 0)

    return run("hfst-optimized-lookup", "-f", folder / "peer.ol"), run(
        "flookup", "-b", folder / "peer.foma"
    )


def pynini_rates(machine, rows):
    """One composition per item: analysis, and inflection from a ready string of labels."""
    generator = pynini.arcsort(machine, "ilabel")
    analyzer = pynini.arcsort(pynini.invert(machine), "ilabel")

    def analyze(clause):
        paths = pynini.compose(
            pynini.accep(pynini.escape(clause), token_type="utf8"), analyzer
        ).paths()
        found = []
        while not paths.done():
            found.append([label for label in paths.olabels() if label])
            paths.next()
        return found

    def inflect(labels):
        return next(
            pynini.compose(fst.chain(labels, labels), generator)
            .paths(output_token_type="utf8")
            .ostrings()
        )

    analyses = [(analyze(row.clause)[0],) for row in rows]
    return rate(analyze, [(row.clause,) for row in rows]), rate(inflect, analyses)


def pyrealb_rate(language, lemmas, rng):
    """A pronoun subject and object, in random tenses, persons and polarities."""
    import pyrealb as p

    (p.loadEn if language == "eng" else p.loadFr)()
    subject, object_ = ("I", "me") if language == "eng" else ("je", "le")
    known = [lemma for lemma in lemmas if "V" in p.getLexicon().get(lemma, ())]

    def realise(lemma, tense, person, negative):
        verb = p.VP(p.V(lemma).t(tense), p.Pro(object_).pe(3))
        return p.S(p.Pro(subject).pe(person), verb).typ({"neg": negative}).realize()

    draws = range(5000)
    return rate(
        realise,
        [
            (rng.choice(known), rng.choice("pf"), rng.randint(1, 3), rng.random() < 0.5)
            for _ in draws
        ],
    )
