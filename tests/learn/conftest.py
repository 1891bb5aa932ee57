"""An invented language with vowel harmony, two suffix slots and a class of umlauting verbs."""

from itertools import product
from random import Random

import pytest

from clausefst.learn import learn

NUMBERS = {"SG": "", "PL": "lAr"}
CASES = {"NOM": "", "LOC": "dA", "ABL": "sAn", "INS": "mAk"}
HELD_OUT = "N;ABL;PL"


def noun_rows():
    random = Random(1)
    for index in range(60):
        vowel = "ae"[index % 2]
        lemma = vowel.join(random.choices("bdgklmnprstz", k=3))
        for number, case in product(NUMBERS, CASES):
            tags = f"N;{case};{number}"
            if tags != HELD_OUT and random.random() < 0.6:
                yield lemma, lemma + (NUMBERS[number] + CASES[case]).replace("A", vowel), tags


def verb_rows():
    for onset, coda in product(["b", "tr", "s", "kl"], ["nk", "m", "ld"]):
        yield f"{onset}i{coda}on", f"ge{onset}u{coda}t", "V.PTCP;PST"


@pytest.fixture(scope="session")
def rows():
    return [*noun_rows(), *verb_rows(), ("og", "wa", "N;NOM;PL"), ("og", "ogs", "N;NOM;PL")]


@pytest.fixture(scope="session")
def model(rows):
    return learn(rows)
