"""A clause table for people to look at."""

from typing import BinaryIO

from clausefst.cli.output import write_records
from clausefst.runtime.grammar import Grammar
from clausefst.runtime.tables import Row, Table


def show_paradigm(stream: BinaryIO, grammar: Grammar, table: Table, form: str) -> None:
    write_records(stream, form, Row._fields, table)
