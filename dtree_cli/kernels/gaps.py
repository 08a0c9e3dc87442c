"""Filling gaps before a tree is grown, and what else a fit has to know of its own rows."""

from dtree_cli.kernels import codes
from dtree_cli.kernels.buffers import Bytes, Floats, Ints, floats, ints, octets
from dtree_cli.kernels.matrix import Matrix


def common_code(matrix: Matrix, attribute: int, rows: Ints, negligible: float) -> int:
    """The most common value, the first on a tie, or the median number. NONE if no row has one."""
    gap = matrix.n_values[attribute]
    weights = floats(gap + 1)
    for i in range(len(rows)):
        weights[matrix.code(attribute, rows[i])] += matrix.weights[rows[i]]
    common, largest, known = codes.NONE, 0.0, 0.0
    for code in range(gap):
        known += weights[code]
        if weights[code] - largest > negligible:
            common, largest = code, weights[code]
    if matrix.is_numeric[attribute] and common != codes.NONE:
        common, below = 0, weights[0]
        while common < gap - 1 and (below == 0 or below < known / 2 - negligible):
            common += 1
            below += weights[common]
    return common


def fill(matrix: Matrix, attribute: int, rows: Ints, code: int) -> None:
    gap = matrix.n_values[attribute]
    for i in range(len(rows) if code != codes.NONE else 0):
        if matrix.code(attribute, rows[i]) == gap:
            matrix.put(attribute, rows[i], code)


def gap_weight(matrix: Matrix, attribute: int, rows: Ints, weights: Floats) -> float:
    """`weights` stand beside `rows`."""
    gap, total = matrix.n_values[attribute], 0.0
    for i in range(len(rows) if matrix.has_gaps[attribute] else 0):
        if matrix.code(attribute, rows[i]) == gap:
            total += weights[i]
    return total


def complete_rows(matrix: Matrix, rows: Ints) -> Ints:
    has_gap = octets(len(rows))
    for attribute in range(matrix.n_attributes):
        gap = matrix.n_values[attribute]
        for i in range(len(rows) if matrix.has_gaps[attribute] else 0):
            has_gap[i] |= matrix.code(attribute, rows[i]) == gap
    kept, n_kept = ints(len(rows) + 1), 0
    for i in range(len(rows)):
        kept[n_kept] = rows[i]
        n_kept += 1 - has_gap[i]
    return kept[:n_kept]


def occurring_levels(matrix: Matrix, rows: Ints) -> Bytes:
    """Which of the matrix's numbers these rows have."""
    occurs = octets(matrix.n_levels + 1)
    for place in range(matrix.n_numeric):
        attribute = matrix.numeric_attribute[place]
        gap, first = matrix.n_values[attribute], matrix.first_level[attribute]
        for i in range(len(rows)):
            rank = matrix.code(attribute, rows[i])
            occurs[first + rank if rank < gap else matrix.n_levels] = True
    return occurs
