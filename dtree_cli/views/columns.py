"""A table's columns as `inspect` shows them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from dtree_cli.core.dataset import Dataset
from dtree_cli.core.profile import Profile
from dtree_cli.core.schema import Attribute
from dtree_cli.views.safe import printable
from dtree_cli.views.words import counted

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.text import Text

FAINT = "dim"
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


def columns_table(name: str, data: Dataset, columns: Sequence[Described]) -> Iterator[RenderableType]:
    from rich import box
    from rich.table import Table
    from rich.text import Text

    schema = data.schema
    sizes = (
        counted(data.n_rows, "row"),
        counted(len(schema.attributes), "attribute"),
        counted(len(schema.classes), "class"),
    )
    yield Text.assemble((printable(name), "bold"), f": {', '.join(sizes)}")
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in ("#", "Column", "Type", "Missing", "Use", "Values"):
        is_number = heading in ("#", "Missing")
        table.add_column(heading, justify="right" if is_number else "left", overflow="fold")
    for position, column in enumerate(columns, 1):
        table.add_row(
            str(position),
            Text(printable(column.attribute.name)),
            column.attribute.kind,
            f"{column.profile.missing:,}",
            f"{column.role}: {column.reason}" if column.reason else column.role,
            _values(column),
            style={"class": "bold", "left out": FAINT}.get(column.role),
        )
    yield table


def _values(column: Described) -> Text:
    from rich.text import Text

    attribute, profile = column.attribute, column.profile
    if not attribute.is_nominal:
        return Text(" to ".join(map(attribute.show, profile.span or ())))
    parts = [
        Text.assemble(_shortened(value), (f" ({count:,})", FAINT))
        for value, count in zip(attribute.values[:_VALUES_SHOWN], profile.counts, strict=False)
    ]
    if (more := len(attribute.values) - _VALUES_SHOWN) > 0:
        parts.append(Text(f"and {more:,} more", FAINT))
    return Text(", ").join(parts)


def _shortened(value: str) -> str:
    return printable(value if len(value) <= _LONGEST_VALUE else f"{value[: _LONGEST_VALUE - 1]}…")
