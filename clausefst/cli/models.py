"""`inflect`, `analyze` and `explain` with a learned model in place of a grammar."""

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from clausefst.cli.batches import Task, run_batch
from clausefst.cli.queries import GUESS, OK, write_answers
from clausefst.errors import InputError, NoAnswer
from clausefst.loading.compiled_file import is_compiled_file
from clausefst.loading.languages import languages
from clausefst.readers.models import is_model

if TYPE_CHECKING:
    from clausefst.learn import Model, WordAnalysis


def named_model(arguments: Namespace) -> "Model | None":
    """The model, if the command names one and not a grammar."""
    name = arguments.language
    if name in languages() or is_compiled_file(name) or not is_model(Path(name)):
        return None
    for option in ("variant", "words", "frames"):
        if getattr(arguments, option):
            raise InputError(f"--{option} needs a grammar, and {arguments.language} is a model")
    from clausefst.learn import load_model

    return load_model(arguments.language)


def inflect(model: "Model", arguments: Namespace) -> int:
    def forms(lemma: str, features: str) -> tuple[list[str], str]:
        found = model.inflect_all(lemma, features)[: None if arguments.all else 1]
        return [each.form for each in found], GUESS if found[0].guess else OK

    def joined(lemma: str, features: str) -> tuple[str, bool]:
        found, status = forms(lemma, features)
        return "||".join(found), status == GUESS

    if arguments.input:
        return run_batch(arguments, Task(("lemma", "features"), "form", joined))
    query = arguments.lemma, arguments.features
    found, status = forms(*query)
    records = [(*query, form, status) for form in found]
    return write_answers(arguments, ("lemma", "features", "form", "status"), records, slice(2, 3))


def analyze(model: "Model", arguments: Namespace) -> int:
    def joined(form: str) -> tuple[str, bool]:
        shown = _readings(model, form, arguments.guess)[: None if arguments.all else 1]
        text = "||".join(f"{each.lemma} {each.features}" for each in shown)
        return text, shown[0].guess

    if arguments.input:
        return run_batch(arguments, Task(("form",), "analysis", joined))
    records = [
        (arguments.clause, each.lemma, each.features, GUESS if each.guess else OK)
        for each in _readings(model, arguments.clause, arguments.guess)
    ]
    return write_answers(arguments, ("form", "lemma", "features", "status"), records, slice(1, 3))


def explain(model: "Model", arguments: Namespace) -> int:
    queries = [(arguments.text, arguments.features)]
    if arguments.features is None:
        readings = _readings(model, arguments.text, True)[: None if arguments.all else 1]
        queries = [(each.lemma, each.features) for each in readings]
    print("\n\n".join(f"{lemma} {tags}\n{model.explain(lemma, tags)}" for lemma, tags in queries))
    return 0


def _readings(model: "Model", form: str, guess: bool) -> "list[WordAnalysis]":
    """As with a grammar, guesses are offered only when nothing else fits."""
    if readings := model.analyze(form, False) or model.analyze(form, guess):
        return readings
    if guess:
        raise NoAnswer(f"no rule of the model gives {form!r}", "no reading")
    raise NoAnswer(f"the model's table does not have {form!r}; try --guess", "unknown word")
