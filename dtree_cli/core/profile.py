"""What one column holds, in figures."""

from collections import Counter
from itertools import filterfalse
from math import isnan
from typing import NamedTuple

lazy import numpy as np

from dtree_cli.core.dataset import MISSING, Floats, Ints
from dtree_cli.core.schema import Attribute

_BULK_ROWS = 100_000


class Profile(NamedTuple):
    missing: int
    counts: tuple[int, ...] = ()  # the rows of each nominal value
    span: tuple[float, float] | None = None  # the least and the greatest number or date


def profile(attribute: Attribute, column: Ints | Floats) -> Profile:
    if len(column) >= _BULK_ROWS:
        return _bulk_profile(attribute, column)
    if attribute.is_nominal:
        counts: Counter[float] = Counter(column)
        return Profile(counts[MISSING], tuple(counts[code] for code in range(len(attribute.values))))
    numbers = list(filterfalse(isnan, column))
    return Profile(len(column) - len(numbers), span=(min(numbers), max(numbers)) if numbers else None)


def _bulk_profile(attribute: Attribute, column: Ints | Floats) -> Profile:
    values = np.asarray(column)
    if attribute.is_nominal:
        missing, *counts = np.bincount(values - MISSING, minlength=len(attribute.values) + 1).tolist()
        return Profile(missing, tuple(counts))
    missing = int(np.isnan(values).sum())
    span = (float(np.nanmin(values)), float(np.nanmax(values))) if missing < len(values) else None
    return Profile(missing, span=span)
