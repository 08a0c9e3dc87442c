"""Weka's list of predictions. Each distinct line is worded once, as a tree gives few."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count, repeat
from typing import NamedTuple

from dtree_cli.core.dataset import Dataset
from dtree_cli.core.schema import Attribute
from dtree_cli.core.scores import Batch
from dtree_cli.core.tree import NO_CLASS
from dtree_cli.views.java import short, short_36
from dtree_cli.views.safe import printable
from dtree_cli.views.weka_report import CROSS_VALIDATION
from dtree_cli.views.weka_trees import escaped

_NEEDS_QUOTES = re.compile(r"""^\??\Z|[ ,{}\\'"%\t\n\r]""")


class Listing(NamedTuple):
    separator: str | None  # None for plain text
    attributes: Sequence[int] | None  # whose values are shown
    has_distribution: bool
    decimals: int


@dataclass(frozen=True)
class PredictionList:
    listing: Listing
    data: Dataset
    is_36: bool

    def heading(self, rows: str) -> str:
        """`rows` is as in the report."""
        separator, attributes, has_distribution, _ = self.listing
        rows = "test data" if self.is_36 and rows == "test split" else rows
        title = f"\n\n=== Predictions {'under' if rows == CROSS_VALIDATION else 'on'} {rows} ===\n\n"
        last = "distribution" if has_distribution else "prediction"
        names = [printable(self.data.schema.attributes[index].name) for index in attributes or ()]
        if separator is None:
            listed = "" if attributes is None else f" ({','.join(names)})"
            return f"{title}{'inst#':>{self._number_width}}     actual  predicted error {last}{listed}\n"
        blanks = [""] * (len(self.data.schema.classes) - 1 if has_distribution else 0)
        return title + separator.join(["inst#", "actual", "predicted", "error", last, *blanks, *names]) + "\n"

    def lines(self, batch: Batch) -> str:
        separator, attributes = self.listing.separator, self.listing.attributes or ()
        width = len(batch.probabilities) // len(batch.rows)
        probabilities = zip(*[iter(batch.probabilities)] * width, strict=True)
        actual = map(self.data.labels.__getitem__, batch.rows)
        verdicts = map(lru_cache(10_000)(self._verdict), actual, batch.labels, probabilities, strict=True)
        values = zip(*(self._values(index, batch) for index in attributes), strict=True)
        listed = map((separator or ",").join, values) if attributes else repeat("")
        if separator is None:
            line = f"{{:{self._number_width}}} {{}} {'({})' if attributes else ''}\n"
        else:
            line = separator.join(["{}"] * (3 if attributes else 2)) + "\n"
        return "".join(map(line.format, count(batch.start + 1), verdicts, listed))

    @property
    def _number_width(self) -> int:
        return 6 if self.is_36 else 9

    def _verdict(self, actual: int, predicted: int, probabilities: Sequence[float]) -> str:
        separator, _, has_distribution, decimals = self.listing
        classes, rounded = self.data.schema.classes, short_36 if self.is_36 else short
        names = [
            "1:?" if actual < 0 else f"{actual + 1}:{_quoted(classes[actual])}",
            "?" if predicted == NO_CLASS else f"{predicted + 1}:{printable(classes[predicted])}",
        ]
        is_wrong = actual >= 0 and predicted not in (actual, NO_CLASS)
        if predicted == NO_CLASS:
            chances = "?"
        elif has_distribution:
            starred = (
                "*" * (label == predicted) + rounded(x, decimals) for label, x in enumerate(probabilities)
            )
            chances = (separator or ",").join(starred)
        else:
            chances = rounded(probabilities[predicted], decimals)
        if separator is not None:
            return separator.join([*names, "+" * is_wrong, chances])
        fields = ((name[:10] if self.is_36 else name).rjust(7 + decimals) for name in names)
        return " ".join([*fields, "  +  " if is_wrong else "     ", chances])

    def _values(self, index: int, batch: Batch) -> Iterator[str]:
        attribute = self.data.schema.attributes[index]
        cells = map(self.data.columns[index].__getitem__, batch.rows)
        return map(cache(lambda cell: _value(attribute, cell)), cells)


def _value(attribute: Attribute, cell: float) -> str:
    if attribute.is_nominal:
        return "?" if cell < 0 else _quoted(attribute.values[int(cell)])
    if math.isnan(cell):
        return "?"
    return _quoted(attribute.show(cell)) if attribute.kind == "date" else short(cell, 6)


def _quoted(text: str) -> str:
    return f"'{escaped(text)}'" if _NEEDS_QUOTES.search(text) else printable(text)
