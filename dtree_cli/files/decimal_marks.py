"""What `1,234` and `1.234` mean where their own column does not tell."""

from collections.abc import Sequence
from functools import cached_property

from dtree_cli.errors import DataError
from dtree_cli.files import numbers
from dtree_cli.files.cells import NO_MARK, quoted, without_gaps
from dtree_cli.files.options import DataOptions
from dtree_cli.files.spelling import Spelling
from dtree_cli.files.table import Table


class DecimalMarks:
    """--decimal decides; else the other columns; else the training file; else the separator's habits."""

    def __init__(self, table: Table, options: DataOptions) -> None:
        self.table, self.options = table, options

    def choose(self, at: int, texts: list[str], trained: Spelling) -> tuple[str, str | None]:
        """The mark for a column that fits both, and a sentence if that is a guess."""
        example = next((text for text in texts if "." in text or "," in text), None)
        if example is None or ("." in example and self._is_stored_as_number(at)):
            return ".", None
        if self.options.decimal:
            return self.options.decimal, None
        written = "." if "." in example else ","
        learnt = {trained.decimal: written, trained.thousands: numbers.OTHER_MARK[written]}.get(written)
        if learnt and not self._proven:
            return learnt, _reading(example, learnt, ", as in training")
        is_point = written == "." and self._point_is_decimal()
        mark = "." if is_point else self._likely(written, all(written in text for text in texts))
        if mark is None:
            raise DataError(
                f"{self.table.name}, column {quoted(self.table.names[at])}: "
                f"the '{written}' in {quoted(example)} could mark decimals or thousands.",
                hint="Give the decimal mark: --decimal , or --decimal .",
            )
        if learnt and learnt != mark:
            return mark, _reading(example, mark, ", unlike in training")
        return mark, None if is_point or self._proven == {written} else _reading(example, mark)

    def spelling(self, at: int, mark: str, texts: Sequence[str] = ()) -> Spelling:
        """Of a column that was read with this mark. The bulk reader's has no `texts`, and no thousands."""
        other = numbers.OTHER_MARK.get(mark)
        thousands = other if other and other in "".join(texts) else None
        if self.options.decimal and not self._is_stored_as_number(at):
            thousands = thousands or numbers.OTHER_MARK[self.options.decimal]
        has_comma = thousands != "," and (mark == "," or (self._has_commas and self._proven == {","}))
        return Spelling(self.table.names[at], "," if has_comma else None, thousands)

    def trusts_shortcut(self, at: int, trained: Spelling) -> bool:
        """Whether the rules would read a column as the bulk reader did."""
        cells = self.table.columns[at]
        if self.table.separator is None and any(map(numbers.is_number, self.options.na)):
            return False  # only the reader of delimited text knows of --na
        if cells.decimal == NO_MARK or (cells.decimal == "." and self._is_stored_as_number(at)):
            return True
        if cells.decimal == trained.thousands:
            return False
        if (cells.decimal == "." and self._point_is_decimal()) or self._proven == {cells.decimal}:
            return True
        return numbers.fitting_marks(self._head(at)) == [cells.decimal]

    def _likely(self, written: str, is_in_every_cell: bool) -> str | None:
        separator = self.table.separator
        if len(self._proven) == 1:
            # Between commas, a cell such as "1,2" may be a list, and is no reason to multiply by a thousand.
            return None if (written, separator) == (".", ",") else min(self._proven)
        if written == "." or separator in (None, ","):
            return "."
        return "," if separator == ";" and is_in_every_cell else None

    def _is_stored_as_number(self, at: int) -> bool:
        return bool(self.table.declarations) or self.table.columns[at].is_typed

    def _point_is_decimal(self) -> bool:
        if self.table.separator == ";":
            return self._proven == {"."}
        return not self._has_commas or self._proven != {","}

    @cached_property
    def _has_commas(self) -> bool:
        """Spares most files the search for proof."""
        return self.options.decimal == "," or any("," in "".join(cells.head) for cells in self.table.columns)

    @cached_property
    def _proven(self) -> set[str]:
        """The marks that the first rows of some column show beyond doubt."""
        if self.options.decimal:
            return {self.options.decimal}
        fitting = map(numbers.fitting_marks, map(self._head, range(len(self.table.columns))))
        return {marks[0] for marks in fitting if len(marks) == 1}

    def _head(self, at: int) -> list[str]:
        return numbers.bare(
            without_gaps(self.table.values(self.table.columns[at].head, self.options.na))
        ).texts


def _reading(example: str, mark: str, remark: str = "") -> str:
    number = numbers.to_floats([example], mark)[0]
    return f"{quoted(example)} is read as {number:.15g}{remark}. --decimal sets the decimal mark."
