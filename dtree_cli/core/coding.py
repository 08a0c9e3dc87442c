"""From typed columns to the kernels' matrix of codes."""

from collections.abc import Iterator
from typing import Any

from dtree_cli.core.dataset import Dataset, Ints
from dtree_cli.core.threads import in_threads, share_out
from dtree_cli.kernels import codes, gaps
from dtree_cli.kernels.matrix import Matrix
from dtree_cli.kernels.ranking import Ranker

BLOCK_ROWS = 16_384  # packed rows that stay in the cache while the columns are written across them


def coded(data: Dataset, threads: int) -> Matrix:
    attributes = data.schema.attributes
    n_values = [len(attribute.values) if attribute.is_nominal else codes.NONE for attribute in attributes]
    matrix = Matrix(n_values, data.labels, data.weights, len(data.schema.classes))

    nominal = [index for index, attribute in enumerate(attributes) if attribute.is_nominal]
    numeric = [index for index, attribute in enumerate(attributes) if not attribute.is_nominal]
    columns: Any = data.columns

    def put_values(start: int) -> None:
        for index in nominal:
            matrix.put_values(index, columns[index], start, min(start + BLOCK_ROWS, data.n_rows))

    def rank(indexes: Iterator[int]) -> None:
        ranker = Ranker(matrix)
        for index in indexes:
            ranker.rank(index, columns[index], memoryview(columns[index]).cast("B").cast("q"))

    if nominal:
        in_threads(put_values, range(0, data.n_rows, BLOCK_ROWS), threads)
    if numeric and data.n_rows:
        share_out(numeric, rank, threads)
    return matrix


def with_gaps_filled(matrix: Matrix, groups: list[Ints], negligible: float) -> Matrix:
    """In each group of rows, a gap becomes the group's most common value or median. Other rows keep it."""
    filled = matrix.twin()
    for attribute in range(matrix.n_attributes):
        for rows in groups if matrix.has_gaps[attribute] else ():
            gaps.fill(filled, attribute, rows, gaps.common_code(matrix, attribute, rows, negligible))
    return filled
