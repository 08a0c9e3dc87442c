"""Which reader a file needs. Its first bytes decide, since names mislead and pipes have none."""

import re
from dataclasses import replace
from pathlib import PurePath

from dtree_cli.core.schema import Schema
from dtree_cli.errors import DataError
from dtree_cli.files.arff import is_arff, read_arff
from dtree_cli.files.decoding import decode
from dtree_cli.files.delimited import read_delimited
from dtree_cli.files.options import DataOptions
from dtree_cli.files.source import Source, unpacked
from dtree_cli.files.table import Table, check_names, given_names
lazy from dtree_cli.files.frames import read_parquet
lazy from dtree_cli.files.workbook import read_workbook

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_table(
    source: Source, options: DataOptions, schema: Schema | None = None, *, to_predict: bool = False
) -> Table:
    """`schema` is the one that the rows are meant for, if there is one."""
    table = _read(unpacked(source), options, schema, to_predict)
    if names := given_names(table.name, options.names, len(table.names)):
        table = replace(table, names=names, has_names=True)
    check_names(table.name, table.names, "Rename one of them, or name all the columns with --names.")
    return replace(table, relation=table.relation or PurePath(source.name).stem)


def _read(source: Source, options: DataOptions, schema: Schema | None, to_predict: bool) -> Table:
    if source.data.startswith(_WORKBOOKS):
        return read_workbook(source, options, schema, to_predict)
    if source.data.startswith(b"PAR1") and b"\0" in source.data:
        return read_parquet(source, options, schema)
    text = decode(source, options.encoding)
    if is_arff(text):
        return read_arff(text)
    if re.match(
        rb'(?i)\s*(?:<!doctype|<html|<\?xml|<table|%PDF-|(?:\[\s*)?\{\s*"[^"\n]*"\s*:)', text.data[:1000]
    ):
        raise DataError(
            f"{source.name} holds HTML, XML, JSON or PDF, not a table.",
            hint="Save the table as CSV or .xlsx.",
        )
    return read_delimited(text, options, schema, to_predict)
