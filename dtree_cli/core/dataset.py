"""Typed columns: where every reader ends and all learning starts."""

from collections.abc import Sequence
from dataclasses import dataclass

from dtree_cli.core.schema import Schema
from dtree_cli.kernels.buffers import Floats as Floats
from dtree_cli.kernels.buffers import Ints as Ints
from dtree_cli.kernels.buffers import floats as floats
from dtree_cli.kernels.buffers import ints as ints
from dtree_cli.kernels.codes import MISSING as MISSING
from dtree_cli.kernels.codes import UNSEEN as UNSEEN

# A row and its class must fit into one 64-bit entry of a sorted list: see kernels/codes.py.
MAX_ROWS = 60_000_000
MAX_CLASSES = 2_000


@dataclass(frozen=True)
class Dataset:
    """Columns are contiguous buffers: int32 codes for a nominal attribute, else float64.

    A gap is MISSING among codes and NaN among numbers.

    Kernels do not check bounds, so whoever builds one sees to it that every code is in the schema,
    that numbers are finite or NaN, and that weights are finite and not negative.
    """

    schema: Schema
    columns: Sequence[Ints | Floats]
    labels: Ints
    weights: Floats

    @property
    def n_rows(self) -> int:
        return len(self.labels)
