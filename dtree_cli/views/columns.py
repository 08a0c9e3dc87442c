"""A table's columns as `inspect` shows them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from dtree_cli.core.dataset import Dataset
from dtree_cli.core.profile import Profile
from dtree_cli.core.schema import Attribute
from dtree_cli.views.document.blocks import Block, Column, Heading, Row, Table, Tone, words
from dtree_cli.views.words import counted

_TONES: dict[str, Tone] = {"class": "strong", "left out": "faint"}
_LONGEST_NAME = 60
_VALUES_SHOWN = 6
_LONGEST_VALUE = 30


class Described(NamedTuple):
    attribute: Attribute
    role: str  # attribute, class, weight or left out
    reason: str  # why it is left out
    profile: Profile


def columns_json(data: Dataset, columns: Sequence[Described]) -> dict[str, Any]:
    return {
        "rows": data.n_rows,
        "target": data.schema.target,
        "classes": data.schema.classes,
        "columns": [_column_json(column) for column in columns],
    }


def _column_json(column: Described) -> dict[str, Any]:
    attribute, profile = column.attribute, column.profile
    described: dict[str, Any] = {
        "name": attribute.name,
        "type": attribute.kind,
        "values": attribute.values,
        "missing": profile.missing,
        "used": column.role in ("attribute", "class"),
        "role": column.role,
    }
    if column.reason:
        described["reason"] = column.reason
    if attribute.is_nominal:
        described["counts"] = profile.counts
    if profile.span:
        described["min"], described["max"] = (
            map(attribute.show, profile.span) if attribute.kind == "date" else profile.span
        )
    return described


def columns_blocks(name: str, data: Dataset, columns: Sequence[Described]) -> list[Block]:
    schema = data.schema
    sizes = (
        counted(data.n_rows, "row"),
        counted(len(schema.attributes), "attribute"),
        counted(len(schema.classes), "class"),
    )
    heads = [Column("#"), words("Column"), words("Type"), Column("Missing"), words("Use"), words("Values")]
    rows = [_row(position, column) for position, column in enumerate(columns, 1)]
    return [Heading(f"{name}: {', '.join(sizes)}", 1), Table(heads, rows)]


def _row(position: int, column: Described) -> Row:
    cells = [
        str(position),
        _shortened(column.attribute.name, _LONGEST_NAME),
        column.attribute.kind,
        f"{column.profile.missing:,}",
        column.role,
        "; ".join(filter(None, (_values(column), column.reason))),
    ]
    return Row(cells, _TONES.get(column.role, "plain"))


def _values(column: Described) -> str:
    attribute, profile = column.attribute, column.profile
    if not attribute.is_nominal:
        return " to ".join(map(attribute.show, profile.span or ()))
    parts = [
        f"{_shortened(value, _LONGEST_VALUE)} ({count:,})"
        for value, count in zip(attribute.values[:_VALUES_SHOWN], profile.counts, strict=False)
    ]
    if (more := len(attribute.values) - _VALUES_SHOWN) > 0:
        parts.append(f"and {more:,} more")
    return ", ".join(parts)


def _shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"
