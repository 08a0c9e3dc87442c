"""From typed columns to the kernels' matrix of codes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from dtree_cli.core.dataset import Dataset, Ints
from dtree_cli.core.threads import in_threads, share_out
from dtree_cli.kernels import codes, gaps
from dtree_cli.kernels.matrix import Matrix
from dtree_cli.kernels.ranking import Ranker


def coded(data: Dataset, threads: int) -> Matrix:
    attributes = data.schema.attributes
    n_values = [len(attribute.values) if attribute.is_nominal else codes.NONE for attribute in attributes]
    matrix = Matrix(n_values, data.labels, data.weights, len(data.schema.classes))

    def code_columns(indexes: Iterator[int]) -> None:
        ranker = None
        for index in indexes:
            column: Any = data.columns[index]
            if attributes[index].is_nominal:
                matrix.put_values(index, column)
            else:
                ranker = ranker or Ranker(matrix)
                ranker.rank(index, column, memoryview(column).cast("B").cast("q"))

    if data.n_rows:
        share_out(range(len(attributes)), code_columns, threads)
    return _packed(matrix, threads)


def with_gaps_filled(matrix: Matrix, groups: list[Ints], negligible: float, threads: int) -> Matrix:
    """In each group of rows, a gap becomes the group's most common value or median. Others' rows keep theirs."""
    filled = matrix.twin()
    for attribute in range(matrix.n_attributes):
        filled.has_gaps[attribute] = matrix.has_gaps[attribute]
        for rows in groups if matrix.has_gaps[attribute] else ():
            gaps.fill(filled, attribute, rows, gaps.common_code(matrix, attribute, rows, negligible))
    return _packed(filled, threads)


def _packed(matrix: Matrix, threads: int) -> Matrix:
    if matrix.n_packed:
        size = matrix.n_rows
        in_threads(
            lambda i: matrix.pack(size * i // threads, size * (i + 1) // threads), range(threads), threads
        )
    return matrix
