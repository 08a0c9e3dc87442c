"""A column that is being tried as numbers or dates."""

from array import array
from collections.abc import Sequence
from itertools import repeat
from math import nan
from typing import cast

from dtree_cli.core.dataset import Floats
from dtree_cli.errors import DataError
from dtree_cli.files.cells import as_argument, quoted, without_gaps
from dtree_cli.files.table import Table

# Words among numbers are strays when there are this many different numbers, and so many for each word.
# With fewer, as in `2, 3, 4, 5more`, the column is a list of categories.
MANY_NUMBERS = 6
NUMBERS_PER_STRAY = 4


class ColumnTexts:
    """`values` has one entry for each distinct cell, and `texts` those that are no gaps."""

    def __init__(self, table: Table, at: int, values: list[str | None], required: bool) -> None:
        self._table, self._values = table, values
        self.at, self.required = at, required
        self.texts = without_gaps(values)

    @property
    def example(self) -> str:
        return quoted(self.texts[0])

    def spread(self, found: Sequence[float]) -> Floats:
        """From a number for each text to one for each row."""
        if len(self.texts) < len(self._values):
            meanings: dict[str | None, float] = dict(zip(self.texts, found, strict=True))
            found = list(map(meanings.get, self._values, repeat(nan)))
        return cast("Floats", self._table.columns[self.at].spread(array("d", found)))

    def refuses(self, words: int, fitting: int) -> bool:
        """Whether so many texts that do not fit are errors, rather than a sign of categories."""
        return self.required or (fitting >= MANY_NUMBERS and fitting >= NUMBERS_PER_STRAY * words)

    def refusal(self, text: str, kind: str) -> DataError:
        hint = f"Correct it, or make it a gap with --na {as_argument(text)}"
        if not self.required:
            hint += (
                f", or read the column as categories with --nominal {as_argument(self._table.names[self.at])}"
            )
        return self.fault(text, f"{quoted(text)} is not {kind}.", f"{hint}.")

    def fault(self, text: str, cause: str, hint: str) -> DataError:
        return self._table.fault(self.at, self._values.index(text), cause, hint)
