"""Reading a table from text, and seeing the result as plain values."""

from contextlib import contextmanager
from math import isnan
from unittest import mock

import pytest

from dtree_cli.core.dataset import MISSING, UNSEEN
from dtree_cli.errors import DtreeError
from dtree_cli.files import delimited
from dtree_cli.files.load import DataOptions, Source, read_training


@contextmanager
def in_bulk():
    """Send even the smallest file to pyarrow."""
    with mock.patch.object(delimited, "BULK_BYTES", 1):
        yield


def source(content, name="t.csv"):
    return Source(name, content.encode() if isinstance(content, str) else content)


def cells(attribute, data):
    if attribute.is_nominal:
        return [
            {MISSING: None, UNSEEN: "<unseen>"}[code] if code < 0 else attribute.values[code] for code in data
        ]
    shown = attribute.show if attribute.kind == "date" else float
    return [None if isnan(number) else shown(number) for number in data]


def columns(loaded):
    """The attributes and the class, by name."""
    used = (column for column in loaded.columns if column.role in ("attribute", "class"))
    return {column.attribute.name: cells(column.attribute, column.data) for column in used}


def outcome(content, **options):
    """All that a reading gives, or its error."""
    try:
        loaded = read_training(source(content), DataOptions(**options))
    except DtreeError as error:
        return str(error)
    return (
        loaded.dataset.schema,
        columns(loaded),
        list(loaded.dataset.weights),
        loaded.notices,
        loaded.options,
    )


def load(content, **options):
    """Read with the small reader, after checking that the bulk reader agrees."""
    small = outcome(content, **options)
    with in_bulk():
        assert outcome(content, **options) == small
    return read_training(source(content), DataOptions(**options))


def read(content, **options):
    return columns(load(content, **options))


def refusal(content, **options):
    with pytest.raises(DtreeError) as caught:
        load(content, **options)
    return str(caught.value)


def one_column(*texts, sep=","):
    """A table whose column `x` holds these cells."""
    quoted = ['"' + text.replace('"', '""') + '"' if sep in text else text for text in texts]
    rows = [sep.join(("k", text, "ab"[row % 2])) for row, text in enumerate(quoted)]
    return "\n".join([sep.join(("key", "x", "class")), *rows]) + "\n"
