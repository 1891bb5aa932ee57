"""The commands, by the job that they serve. Each is the module of its name in `commands/`."""

from typing import NamedTuple


class Command(NamedTuple):
    summary: str
    example: str  # its arguments


JOBS = {
    "Say and read sentences": {
        "analyze": Command(
            "every reading of a clause or a word, best first", 'eng "The dog chased a cat."'
        ),
        "inflect": Command(
            "the clause for a lemma and a bundle of features",
            "eng love 'IND;PRS;NOM(2);NEG;ACC(1,SG)'",
        ),
        "reinflect": Command(
            "a clause again, with other features", 'eng "The dog chased a cat." NEG --keep'
        ),
    },
    "Look at a language": {
        "conjugate": Command(
            "a verb's tenses, or a noun's or an adjective's cases, as in a textbook", "fra venir"
        ),
        "table": Command("rows of lemma, clause and features", "eng sleep --where 'IND;PST'"),
        "words": Command("word forms as a UniMorph table, or checked against one", "eng take"),
        "info": Command("the languages, or what the tags of one mean", "eng"),
    },
    "Make and score data sets": {
        "sample": Command("write an MRL-style data set", "eng -o data --seed 1"),
        "pairs": Command(
            "minimal pairs of a good and a bad sentence, as in BLiMP", "eng -n 10 --seed 1"
        ),
        "split": Command("split a table the SIGMORPHON 2022 way", "nouns.tsv -o data"),
        "score": Command(
            "score predictions against gold files", "inflection data/inf/eng.tst eng.pred"
        ),
        "evaluate": Command("run grammars over an MRL folder", "eng --data data"),
        "learn": Command("induce word inflection from a UniMorph table", "nouns.tsv -o nouns.json"),
        "fetch": Command("download a language's UniMorph table", "fra"),
    },
    "Write a grammar": {
        "new": Command("start a grammar", "finnish"),
        "test": Command("run the tests in a grammar's files", "finnish --coverage"),
        "explain": Command("how a clause is derived, or why there is none", 'eng "I went."'),
        "audit": Command("check a whole paradigm for gaps, overlaps and dead rules", "finnish"),
        "diff": Command(
            "the rows that differ between two grammars or variants", "old.cfst new.cfst"
        ),
        "draw": Command(
            "a rule's or a small paradigm's transducer, as DOT or SVG",
            "finnish --rule harmony -o harmony.svg",
        ),
    },
    "Take a grammar elsewhere": {
        "compile": Command(
            "compile grammars into the cache, or one into a portable file", "eng -o eng.cfsc"
        ),
        "export": Command(
            "write the whole transducer for foma, HFST or Pynini",
            "eng take love --frame ACC -o eng.att",
        ),
    },
}
COMMANDS = {name: command for commands in JOBS.values() for name, command in commands.items()}
STATUSES = (
    "Exit status: 0 all answered, 1 no answer or a failed test,\n2 bad usage, grammar or file."
)


def overview() -> str:
    lines = ["Generate and analyse clauses by rule. `clausefst COMMAND --help` gives an example."]
    for job, commands in JOBS.items():
        lines += ["", f"{job}:", *(f"  {name:10} {at.summary}" for name, at in commands.items())]
    return "\n".join(lines)


def description(name: str) -> str:
    summary, example = COMMANDS[name]
    return f"{summary}\n\nexample:\n  clausefst {name} {example}"
