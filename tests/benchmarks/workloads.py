"""Fresh inputs for the benchmarks, drawn from a grammar's own tables."""

import random


def distinct_rows(grammar, count, seed):
    """Rows with distinct clauses. Each verb's frame is as likely as any other."""
    rng = random.Random(seed)
    verbs = {}
    for lemma in grammar.lemmas():
        for frame in grammar.frames(lemma):
            verbs.setdefault(frame, []).append(lemma)
    uses = sum(map(len, verbs.values()))
    rows = {}
    for frame, lemmas in verbs.items():
        table = grammar.table(lemmas, frame)
        size = table.count()
        share = min(size, 1 + int(1.3 * count * len(lemmas) / uses))
        rows |= {row.clause: row for row in table.rows_at(rng.sample(range(size), share))}
    chosen = list(rows.values())
    rng.shuffle(chosen)
    return chosen[:count]


def with_noise(grammar, rows, seed, non_clauses=0.02, unlisted=0.005):
    """The rows' clauses, with a share scrambled and a share given one of 200 made-up verbs."""
    rng = random.Random(seed)
    made_up = made_up_verbs(grammar, rng, 200)
    clauses = []
    for row in rows:
        draw = rng.random()
        clause = row.clause
        if draw < non_clauses:
            words = [*clause[:-1].split(), *rng.choice(rows).clause[:-1].split()[-2:]]
            clause = " ".join(rng.sample(words, len(words))) + clause[-1]
        elif draw < non_clauses + unlisted:
            clause = inflect_or(grammar, rng.choice(made_up), row.features, clause)
        clauses.append(clause)
    return clauses


def made_up_verbs(grammar, rng, count):
    """The start of one lemma with the end of another."""
    lemmas = [lemma for lemma in grammar.lemmas() if lemma.isprintable() and " " not in lemma]
    pairs = (rng.sample(lemmas, 2) for _ in range(3 * count))
    return sorted({first[:3] + second[3:] for first, second in pairs} - set(lemmas))[:count]


def inflect_or(grammar, lemma, features, default):
    from clausefst import NoAnswer

    try:
        return grammar.inflect(lemma, features)
    except NoAnswer:
        return default
