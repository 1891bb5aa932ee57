"""Scores the learned inflector on the SIGMORPHON 2022 dev sets.

    python tests/benchmarks/learning.py FOLDER [--only 'tur|hun'] [--rows 200] [--fit]

FOLDER holds files such as `tur_large.train` and `tur.dev`. `--fit` instead refits the evidence
weights that all languages share, writes them into the package, and cross-validates them.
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

import clausefst.learn
from clausefst.errors import NoAnswer
from clausefst.learn import learn
from clausefst.learn.evidence import Evidence
from clausefst.learn.examples import letters_of, sample
from clausefst.learn.knowledge import GROUPS
from clausefst.readers.unimorph import read_table

WEIGHTS = Path(clausefst.learn.__file__).with_name("evidence_weights.json")
CLASSES = {"both": (1, 1), "lemma": (1, 0), "features": (0, 1), "neither": (0, 0)}
RIDGE, FOLDS = 10, 4


class Case(NamedTuple):
    data_set: str
    weight: float
    gold: int | None  # the right form's place among the candidates
    evidence: Evidence


def data_sets(arguments):
    for path in sorted(arguments.folder.glob("*.train")):
        if re.search(arguments.only, path.stem):
            dev = list(read_table(path.with_name(path.stem.split("_")[0] + ".dev")))
            yield path.stem, list(read_table(path)), sample(dev, arguments.rows)
            gc.collect()


def percent(hits):
    return f"{100 * mean(hits):.1f}" if hits else "-"


def print_means(hits):
    for size in ("small", "large"):
        sets = [[int(hit) for hit in each] for name, each in hits.items() if name.endswith(size)]
        pooled = [hit for each in sets for hit in each]
        print(f"{size}: mean {percent(list(map(mean, sets)))}, all rows pooled {percent(pooled)}")


def score(arguments):
    print("set", "all", *CLASSES, "learn s", "ms a row", sep="\t")
    hits, classes, confidences = {}, {}, [[] for _ in range(5)]
    for name, train, dev in data_sets(arguments):
        lemmas, features = {row.lemma for row in train}, {row.tags for row in train}
        start = time.process_time()
        model = learn(train)
        learned = time.process_time()
        results = []
        for lemma, form, tags in dev:
            try:
                answer, confidence, _ = model.inflect(lemma, tags)
            except NoAnswer:
                answer, confidence = "", 0
            results.append(((lemma in lemmas, tags in features), int(answer == form)))
            confidences[min(4, int(5 * confidence))].append(results[-1][1])
        times = learned - start, 1000 * (time.process_time() - learned) / len(dev)
        hits[name] = [hit for _, hit in results]
        classes.setdefault(name.split("_")[1], []).extend(results)
        print(name, *by_class(results), *(f"{each:.1f}" for each in times), sep="\t", flush=True)
    for size, results in classes.items():
        print(f"{size}, pooled", *by_class(results), sep="\t")
    print_means(hits)
    print("right, by fifths of confidence:", *map(percent, confidences))


def by_class(results):
    groups = [[hit for seen, hit in results if seen == each] for each in CLASSES.values()]
    return map(percent, [[hit for _, hit in results], *groups])


def softmax_regression(choices, weights):
    """By Newton's method. A choice is the rows of its options, and the right one's place."""
    rows = np.concatenate([values - values[gold] for values, gold in choices])
    sizes = [len(values) for values, _ in choices]
    starts, weights = np.cumsum([0, *sizes[:-1]]), np.array(weights)
    fitted = np.zeros(rows.shape[1])
    for step in range(12):
        odds = np.exp(np.clip(rows @ fitted, -50, 50))
        shares = rows * (odds / np.repeat(np.add.reduceat(odds, starts), sizes))[:, None]
        means = np.add.reduceat(shares, starts)
        curvature = (shares.T * np.repeat(weights, sizes)) @ rows - (means.T * weights) @ means
        curvature += RIDGE * np.eye(len(fitted))
        slope = weights @ means + RIDGE * fitted
        fitted -= np.linalg.solve(curvature, slope) * (0.6 if step < 4 else 1)
    return fitted


def fit_rank(cases, group):
    usable = [at for at in cases if at.evidence.group == group and at.gold is not None]
    choices = [(at.evidence.values, at.gold) for at in usable]
    return softmax_regression(choices, [at.weight for at in usable])


def fit_confidence(cases, group, rank):
    choices = []
    for case in cases:
        if case.evidence.group == group:
            scores = case.evidence.values @ rank
            first = scores.argmax()
            row = np.array(
                [*case.evidence.values[first], 1, scores[first] - np.logaddexp.reduce(scores)]
            )
            choices.append((np.array([0 * row, row]), int(first == case.gold)))
    return softmax_regression(choices, [1] * len(choices))


def gather(arguments):
    for name, train, dev in data_sets(arguments):
        model = learn(train)
        for lemma, form, tags in dev:
            try:
                evidence = model.evidence(lemma, tags)
            except NoAnswer:
                evidence = Evidence("", [], [], np.empty(0))
            form = letters_of(form)
            gold = evidence.forms.index(form) if form in evidence.forms else None
            yield Case(name, (250 / len(dev)) ** 0.5, gold, evidence)


def fit(cases):
    names = [*max(case.evidence.names for case in cases), "bias", "lead"]
    fitted = {"rank": {}, "confidence": {}}
    for group in GROUPS:
        rank = fit_rank(cases, group)
        for purpose, values in ("rank", rank), ("confidence", fit_confidence(cases, group, rank)):
            fitted[purpose][group] = dict(zip(names, values.round(3).tolist(), strict=False))
    WEIGHTS.write_text(json.dumps(fitted, indent=1) + "\n")

    print("Each language ranked with weights fitted on other languages only:")
    languages, hits = sorted({case.data_set.split("_")[0] for case in cases}), {}
    for fold in range(FOLDS):
        held = tuple(f"{language}_" for language in languages[fold::FOLDS])
        others = [case for case in cases if not case.data_set.startswith(held)]
        ranks = {group: fit_rank(others, group) for group in GROUPS}
        for name, _, gold, (group, _, _, values) in cases:
            if name.startswith(held):
                right = gold is not None and (values @ ranks[group]).argmax() == gold
                hits.setdefault(name, []).append(right)
    print_means(hits)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="", help="a pattern for the names of training sets")
    parser.add_argument("--rows", type=int, default=10**9, help="sample this many dev rows")
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    gc.set_threshold(200_000, 50, 50)  # as the command line does
    fit(list(gather(options))) if options.fit else score(options)
