"""Scores the learned inflector on the SIGMORPHON 2022 dev sets.

    python tests/benchmarks/learning.py FOLDER [--only 'tur|hun'] [--rows 200] [--fit]

FOLDER holds files such as `tur_large.train` and `tur.dev`. `--fit` refits the evidence weights that
all languages share and writes them into the package; it scores each language with weights fitted
on the training sets and on other languages' dev sets. `--fit --strangers` leaves out the language's
training sets too, and writes nothing. A plain run uses the shipped weights, which have seen dev.
"""

import argparse
import gc
import json
import re
import time
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import numpy as np
from learning_weights import RIDGE, case_of, fit_shared, named, rehearsals, softmax_regression

import clausefst.learn
from clausefst.datasets.overlap import OVERLAPS, Training
from clausefst.errors import NoAnswer
from clausefst.learn import learn
from clausefst.learn.evidence import Evidence
from clausefst.learn.examples import letters_of, sample
from clausefst.learn.knowledge import GROUPS
from clausefst.readers.unimorph import read_table

WEIGHTS = Path(clausefst.learn.__file__).with_name("evidence_weights.json")
FOLDS = 6


class Gathered(NamedTuple):
    name: str
    rehearsed: list  # cases from the training set
    dev: list
    overlaps: list  # for each dev row, what training has of it


def data_sets(arguments):
    for path in sorted(arguments.folder.glob("*.train")):
        if re.search(arguments.only, path.stem):
            train = list(read_table(path))
            dev = list(read_table(path.with_name(path.stem.split("_")[0] + ".dev")))
            dev = sample(dev, arguments.rows)
            seen = Training((row.lemma, row.tags) for row in train)
            yield path.stem, train, dev, [seen.overlap(at.lemma, at.tags) for at in dev]
            gc.collect()


def percent(hits):
    return f"{100 * mean(map(float, hits)):.1f}" if hits else "-"


def by_class(results):
    groups = [[hit for seen, hit in results if seen == each] for each in OVERLAPS]
    return map(percent, [[hit for _, hit in results], *groups])


def print_means(results):
    for size in ("small", "large"):
        sets = [each for name, each in results.items() if name.endswith(size)]
        if not sets:
            continue
        print(f"{size}, pooled", *by_class([row for each in sets for row in each]), sep="\t")
        print(
            f"{size}, mean", percent([np.mean([at[1] for at in each]) for each in sets]), sep="\t"
        )


def score(arguments):
    print("set", "all", *OVERLAPS, "learn s", "ms a row", sep="\t")
    results, confidences = {}, [[] for _ in range(5)]
    for name, train, dev, overlaps in data_sets(arguments):
        start = time.process_time()
        model = learn(train)
        learned = time.process_time()
        rows = results[name] = []
        for (lemma, form, tags), overlap in zip(dev, overlaps, strict=True):
            try:
                answer, confidence, _ = model.inflect(lemma, tags)
            except NoAnswer:
                answer, confidence = "", 0
            rows.append((overlap, answer == form))
            confidences[min(4, int(5 * confidence))].append(answer == form)
        times = learned - start, 1000 * (time.process_time() - learned) / len(dev)
        print(name, *by_class(rows), *(f"{each:.1f}" for each in times), sep="\t", flush=True)
    print_means(results)
    print("right, by fifths of confidence:", *map(percent, confidences))


def gather(arguments):
    for name, train, dev, overlaps in data_sets(arguments):
        model, cases = learn(train), []
        for lemma, form, tags in dev:
            try:
                evidence = model.evidence(lemma, tags)
            except NoAnswer:
                evidence = Evidence("", [], [], np.empty(0))
            cases.append(case_of(tags, letters_of(form), evidence))
        yield Gathered(name, list(rehearsals(train)), cases, overlaps)


def fit(sets, strangers):
    """Small and large tables get weights of their own."""
    weights = json.loads(WEIGHTS.read_text())
    for size in ("small", "large"):
        if chosen := [each for each in sets if each.name.endswith(size)]:
            answers = cross_validate(chosen, strangers)
            if not strangers:
                weights[size] = fit_all(chosen, answers)
    if not strangers:
        WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n")


def cross_validate(sets, strangers):
    """Prints the scores. Gives each answer's measures, and whether it was right."""
    print("set", "all", *OVERLAPS, sep="\t")
    languages = sorted({each.name.split("_")[0] for each in sets})
    results, answers = {each.name: [] for each in sets}, {group: [] for group in GROUPS}
    for fold in range(FOLDS):
        held = tuple(f"{language}_" for language in languages[fold::FOLDS])
        others = [each for each in sets if not each.name.startswith(held)]
        scored = [each for each in sets if each.name.startswith(held)]
        shared = fit_shared(others + [each._replace(dev=[]) for each in scored if not strangers])
        own = {group: np.array(list(weights.values())) for group, weights in shared.items()}
        for name, _, dev, overlaps in scored:
            for (_, gold, (group, _, _, values)), overlap in zip(dev, overlaps, strict=True):
                right = False
                if group:
                    scores = values @ own[group]
                    first = scores.argmax()
                    right = bool(first == gold)
                    row = np.append(values[first], [1, scores[first] - np.logaddexp.reduce(scores)])
                    answers[group].append((np.array([0 * row, row]), int(right)))
                results[name].append((overlap, right))
    for name, rows in results.items():
        print(name, *by_class(rows), sep="\t")
    print_means(results)
    return answers


def fit_all(sets, answers):
    rank, confidence = fit_shared(sets), {}
    for group, choices in answers.items():
        weights = softmax_regression(choices, [1] * len(choices), RIDGE)
        confidence[group] = named([*rank[group], "bias", "lead"], weights)
    return {"rank": rank, "confidence": confidence}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="", help="a pattern for the names of training sets")
    parser.add_argument("--rows", type=int, default=10**9, help="sample this many dev rows")
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--strangers", action="store_true")
    options = parser.parse_args()
    gc.set_threshold(5_000_000)  # as the command line does
    if options.fit:
        fit(list(gather(options)), options.strangers)
    else:
        score(options)
