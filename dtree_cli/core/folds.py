"""Selections of rows: shuffled, stratified and cut into folds just as Weka does it."""

from itertools import pairwise

from dtree_cli.core.dataset import Ints
from dtree_cli.kernels import selection
from dtree_cli.kernels.buffers import to_array
from dtree_cli.kernels.selection import JavaRandom as JavaRandom


def all_rows(n_rows: int) -> Ints:
    return memoryview(selection.all_rows(n_rows))


def shuffled(rows: Ints, random: JavaRandom) -> Ints:
    copy = to_array(rows, 0, len(rows))
    random.shuffle(copy)
    return copy


def stratified(rows: Ints, labels: Ints, n_folds: int) -> Ints:
    """The rows in an order that gives each of `split_fold`'s folds its share of every class."""
    return memoryview(selection.dealt(selection.grouped_by_class(rows, labels), n_folds))


def split_fold(rows: Ints, n_folds: int, fold: int) -> tuple[Ints, Ints]:
    """The rows outside a fold, and those in it. Folds are blocks, and the first ones take what is over."""
    size, over = divmod(len(rows), n_folds)
    start = fold * size + min(fold, over)
    end = start + size + (fold < over)
    return to_array(rows, 0, start) + to_array(rows, end, len(rows)), to_array(rows, start, end)


def by_class(rows: Ints, labels: Ints) -> list[Ints]:
    grouped = memoryview(selection.grouped_by_class(rows, labels))
    return [grouped[start:end] for start, end in pairwise([0, *selection.class_ends(grouped, labels)])]
