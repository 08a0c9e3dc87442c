"""What a document is made of. All text here is raw: each renderer makes it safe in its own way."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Tone = Literal["plain", "strong", "faint"]

LONGEST_FIRST_CELL = 40


class Heading(NamedTuple):
    text: str
    level: int  # 1 for the page, 2 for a node or a pruner, 3 for a part of one


class Paragraph(NamedTuple):
    text: str
    tone: Tone = "plain"


class Note(NamedTuple):
    """A tie, convention or rule that had a say, and the option that changes it."""

    text: str
    option: str = ""


class Equations(NamedTuple):
    lines: Sequence[tuple[str, str]]  # the name, and all that follows its equals sign


class Column(NamedTuple):
    title: str
    is_number: bool = True
    decides: bool = False


class Row(NamedTuple):
    cells: Sequence[str]
    tone: Tone = "plain"


class Table(NamedTuple):
    columns: Sequence[Column]
    rows: Sequence[Row]


Block = Heading | Paragraph | Note | Equations | Table


def table(columns: Sequence[Column], rows: Sequence[Row]) -> Table:
    """Without the columns in which every cell is empty."""
    kept = [place for place in range(len(columns)) if any(row.cells[place] for row in rows)]
    return Table(
        [columns[place] for place in kept],
        [Row([row.cells[place] for place in kept], row.tone) for row in rows],
    )


def named_table(columns: Sequence[Column], rows: Sequence[Row]) -> Table:
    """The first column names the rows. Long names stand last instead, where they push no figure aside."""
    if all(len(row.cells[0]) <= LONGEST_FIRST_CELL for row in rows):
        return table(columns, rows)
    return table([*columns[1:], columns[0]], [Row([*cells[1:], cells[0]], tone) for cells, tone in rows])


def words(title: str) -> Column:
    return Column(title, is_number=False)
