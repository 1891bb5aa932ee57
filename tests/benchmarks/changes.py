"""How often `reinflect --keep` gives a sentence back after a change and its inverse.

python tests/benchmarks/changes.py FOLDER [LANG...]

FOLDER has a file LANG.txt of sentences, one to a line.
"""

import argparse
import random
from collections import Counter
from pathlib import Path

import clausefst
from clausefst.model.trees import read_tree

LANGUAGES = ["eng", "fra", "deu", "spa", "rus", "tur", "swa", "heb_unvoc"]
KINDS = ["polarity", "question", "tense", "number", "voice"]
PAST = {"deu": "IND;PST;LGSPEC1", "fra": "IND;PST;IPFV", "spa": "IND;PST;IPFV"}
PRESENT = {"tur": "IND;PRS;PROG"}


def changes(language, tenses, features):
    """Each with its kind and its inverse."""
    bundle = read_tree(features)
    arguments, tags = dict(bundle.arguments), bundle.tags
    yield ("polarity", "POS", "NEG") if "NEG" in tags else ("polarity", "NEG", "POS")
    if "IMP" in tags:
        return
    yield ("question", "DECL", "Q") if "Q" in tags else ("question", "Q", "DECL")
    other = PRESENT.get(language, "IND;PRS") if "PST" in tags else PAST.get(language, "IND;PST")
    yield "tense", other, ";".join(tag for tag in tags if tag in tenses)
    if subject := arguments.get("NOM"):
        own = [tag for tag in subject.tags if tag in ("MASC", "FEM", "NEUT")]
        gender = "".join(f",{tag}" for tag in own)
        if "PL" in subject.tags:
            yield "number", "NOM(SG)", f"NOM(PL{gender})"
        elif "SG" in subject.tags or subject.lemmas:
            yield "number", "NOM(PL)", f"NOM(SG{gender})"
    if "PASS" in tags:
        yield "voice", "ACT", "PASS"
    elif arguments.keys() & {"ACC", "PRIM"}:
        yield "voice", "PASS", "ACT"


def measure(language, sentences):
    grammar, made, back = clausefst.load(language), Counter(), Counter()
    tenses = set().union(*grammar.compiled.inventory.variables[0].values)
    for sentence, readings in zip(sentences, grammar.analyze_many(sentences), strict=True):
        for kind, *both in changes(language, tenses, readings[0].features) if readings else ():
            try:
                changed = grammar.reinflect(sentence, both[0], keep=True)
                made[kind] += 1
                back[kind] += grammar.reinflect(changed, both[1], keep=True) == sentence
            except clausefst.NoAnswer:
                pass
            made["asked"] += 1
    asked = made.pop("asked")
    shares = [f"{100 * back[kind] / made[kind]:.0f}" if made[kind] else "" for kind in KINDS]
    whole = f"{100 * back.total() / made.total():.1f}", f"{100 * (1 - made.total() / asked):.0f}"
    return [language, f"{made.total():,}", *shares, *whole]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("languages", nargs="*", default=LANGUAGES)
    parser.add_argument("-n", type=int, default=1000, help="sentences drawn from each file")
    parser.add_argument("--seed", type=int, default=7)
    arguments = parser.parse_args()
    print("| | changes |", " | ".join(KINDS), "| all | refused |")
    print("|---" + "|--:" * (len(KINDS) + 3) + "|")
    for language in arguments.languages:
        lines = (arguments.folder / f"{language}.txt").read_text("utf-8").splitlines()
        drawn = random.Random(arguments.seed).sample(lines, min(arguments.n, len(lines)))
        print("|", " | ".join(measure(language, drawn)), "|", flush=True)


if __name__ == "__main__":
    main()
