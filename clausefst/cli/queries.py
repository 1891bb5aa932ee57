"""What `inflect`, `reinflect` and `analyze` share when they answer one item."""

from argparse import Namespace
from collections.abc import Sequence

from clausefst.cli.output import chosen_format, note, opened, write_records
from clausefst.errors import InputError

OK, GUESS = "ok", "guess"


def is_batch(arguments: Namespace, *positionals: str) -> bool:
    given = [getattr(arguments, name) is not None for name in positionals]
    if any(given) if arguments.input else not all(given):
        raise InputError(f"give either {' and '.join(map(str.upper, positionals))}, or -i FILE")
    return bool(arguments.input)


def write_answers(
    arguments: Namespace, fields: Sequence[str], records: Sequence[Sequence[str]], shown: slice
) -> int:
    """The answers to one query. Plain output has only the `shown` fields; the status comes last."""
    form = chosen_format(arguments)
    guessed = sum(record[-1] == GUESS for record in records)
    if form == "table" and len(fields[shown]) == 1:
        form = "tsv"
    if form == "tsv" or (form == "table" and not guessed):
        fields, records = fields[shown], [record[shown] for record in records]
    elif form == "table":
        fields, records = [*fields[shown], fields[-1]], [[*at[shown], at[-1]] for at in records]
    with opened(arguments.output) as stream:
        write_records(stream, form, fields, records)
    if guessed:
        note(f"{guessed} guess(es): an unlisted verb or frame, or a learned form")
    return 0
