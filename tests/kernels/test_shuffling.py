"""The expected numbers were printed by OpenJDK 17: `Random.nextInt` and `Collections.shuffle`."""

from array import array
from collections import Counter

import pytest

from dtree_cli.core.folds import JavaRandom, all_rows, shuffled, split_fold, stratified


@pytest.mark.parametrize(
    ("seed", "bound", "expected"),
    [
        (1, 10, [5, 8, 7, 3, 4]),
        (1, 64, [46, 6, 26, 26, 13]),
        (0, 10, [0, 8, 9, 7, 5]),
        (42, 1000003, [426444, 392412, 206847, 948578, 967984]),
        # Just above a power of two, half of the draws are thrown away.
        (1, 2**30 + 1, [215764588, 880641847, 874970313, 446064254, 77814904]),
        (-7, 64, [17, 57, 43, 60, 33]),
        (-7, 2**30 + 1, [577934662, 314447087, 677675436, 184135245, 425474944]),
        (2**63 - 1, 1000003, [548182, 949396, 349501, 891911, 811341]),
    ],
)
def test_the_generator_is_javas(seed, bound, expected):
    random = JavaRandom(seed)
    assert [random.below(bound) for _ in expected] == expected


def test_it_is_still_javas_after_ten_thousand_draws():
    random = JavaRandom(1)
    assert [random.below(2**31 - 1) for _ in range(10_000)][-1] == 1757767959


@pytest.mark.parametrize(
    ("seed", "expected"),
    [(1, [5, 0, 4, 3, 11, 2, 8, 1, 10, 7, 6, 9]), (42, [0, 1, 6, 7, 3, 5, 10, 11, 9, 8, 4, 2])],
)
def test_the_shuffle_is_javas(seed, expected):
    rows = all_rows(12)
    assert list(shuffled(rows, JavaRandom(seed))) == expected
    assert list(rows) == list(range(12))


def test_rows_are_grouped_by_swaps_and_then_dealt():
    """Swapping rows 2 and 5 to the front leaves 0 2 5 3 4 1 6, and not the stable 0 2 5 1 3 4 6."""
    labels = array("i", [0, 1, 0, 1, 1, 0, 1])
    assert list(stratified(all_rows(7), labels, 3)) == [0, 3, 6, 2, 4, 5, 1]


@pytest.mark.parametrize("n_folds", [2, 3, 10, 47])
def test_folds_part_the_rows_and_share_out_each_class(n_folds):
    labels = array("i", [row * row % 7 for row in range(47)])
    rows = stratified(shuffled(all_rows(47), JavaRandom(1)), labels, n_folds)
    folds = [split_fold(rows, n_folds, fold) for fold in range(n_folds)]
    assert sorted(row for _, test in folds for row in test) == list(range(47))
    for training, test in folds:
        assert sorted([*training, *test]) == list(range(47))
        counts = Counter(labels[row] for row in test)
        assert all(abs(counts[label] - whole / n_folds) < 1 for label, whole in Counter(labels).items())
