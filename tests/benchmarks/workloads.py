"""Fresh inputs for the benchmarks, drawn from a grammar's own tables."""

from collections import defaultdict

from clausefst import NoAnswer


def distinct_rows(grammar, lemmas, count, rng, frames=None):
    """Rows with distinct clauses, spread over the verbs' frames as evenly as their sizes allow."""
    verbs = defaultdict(list)
    for lemma in lemmas:
        for frame in frames or grammar.frames(lemma):
            verbs[frame].append(lemma)
    tables = [grammar.table(each, frame) for frame, each in verbs.items()]
    plan = sorted(
        (table.count() / len(each), len(each), at)
        for at, (table, each) in enumerate(zip(tables, verbs.values(), strict=True))
    )
    uses, rows = sum(share for _, share, _ in plan), {}
    for size, share, at in plan:
        wanted = min(round(size * share), int(1.3 * (count - len(rows)) * share / uses) + 1)
        drawn = tables[at].rows_at(rng.sample(range(round(size * share)), max(wanted, 0)))
        rows |= {row.clause: row for row in drawn}
        uses, tables[at] = uses - share, None
    chosen = list(rows.values())
    rng.shuffle(chosen)
    return chosen[:count]


def with_noise(grammar, rows, rng, non_clauses=0.02, unlisted=0.005):
    """The rows' clauses, with a share scrambled and a share given one of 1000 made-up verbs."""
    made_up = made_up_verbs(grammar, rng, 1000)
    clauses = []
    for row in rows:
        draw, clause = rng.random(), row.clause
        if draw < non_clauses:
            words = [*clause[:-1].split(), *rng.choice(rows).clause[:-1].split()[-2:]]
            clause = " ".join(rng.sample(words, len(words))) + clause[-1]
        elif draw < non_clauses + unlisted:
            clause = inflect_or(grammar, rng.choice(made_up), row.features, clause)
        clauses.append(clause)
    return clauses


def made_up_verbs(grammar, rng, count):
    """The start of one lemma with the end of another."""
    lemmas = [lemma for lemma in grammar.lemmas() if " " not in lemma]
    pairs = (rng.sample(lemmas, 2) for _ in range(3 * count))
    return rng.sample(
        sorted({first[:3] + second[3:] for first, second in pairs} - set(lemmas)), count
    )


def inflect_or(grammar, lemma, features, default):
    try:
        return grammar.inflect(lemma, features)
    except NoAnswer:
        return default
