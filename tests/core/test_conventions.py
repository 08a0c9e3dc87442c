"""The criteria, the treatments of gaps, and the conventions that courses differ on, by arithmetic."""

from math import log2

import pytest
from core.tables import Row, fit, lines, rows_like, sample, typed
from pytest import approx

from dtree_cli.core.dataset import UNSEEN
from dtree_cli.core.learn import Learner
from dtree_cli.core.predict import predict
from dtree_cli.core.settings import make_settings
from dtree_cli.core.trace import decisions
from dtree_cli.core.tree import NO_CLASS
from dtree_cli.errors import DataError

PLAY, WEATHER = sample("play.csv"), sample("weather24.csv")
XOR = typed("NYYN", a="ppqq", b="pqpq")
# One gap. The most common value is a, but in the gap's class it is b.
HOLED = typed("NNNYYY", x="aaabb?")


def entropy(*counts):
    return -sum(count / sum(counts) * log2(count / sum(counts)) for count in counts)


def at_root(table, algo="id3", **options):
    learner = Learner(table.dataset())
    return next(decisions(learner, learner.fit(make_settings(algo, **options), record=True), [0]))


def shares(model, rows):
    return list(predict(model, rows.dataset(), probabilities=True).probabilities)


@pytest.mark.parametrize(
    ("criterion", "score"),
    [
        ("gain", entropy(9, 5) - 10 / 14 * entropy(2, 3)),
        ("ratio", (entropy(9, 5) - 10 / 14 * entropy(2, 3)) / entropy(5, 4, 5)),
        ("gini", 2 * 9 / 14 * 5 / 14 - 10 / 14 * 2 * 2 / 5 * 3 / 5),
        ("error", 5 / 14 - 4 / 14),
    ],
)
def test_the_score_of_outlook(criterion, score):
    best = at_root(PLAY, criterion=criterion).best
    assert (best.attribute.name, best.score) == ("Outlook", approx(score))


def test_the_average_gain_keeps_out_a_test_that_only_chips_off_a_row():
    """The chip gains 0.108 bits at a ratio of 0.230, and the halves gain 0.125 at 0.128."""
    table = typed("NNNNNYYYYY", chip="pqqqqqqqqq", half="aaaabaabbb")
    assert at_root(table, criterion="ratio").best.attribute.name == "chip"
    assert at_root(table, criterion="ratio", average_gain=True).best.attribute.name == "half"


def test_the_mdl_cost_is_that_of_naming_one_of_the_cuts():
    best = at_root(typed("NNNYYY", x=[1, 2, 3, 4, 5, 6]), mdl=True).best
    assert best.score == approx(1 - log2(5) / 6)


def test_tied_attributes_go_to_the_first_or_the_last():
    """Of the four cool days, Outlook and Wind each set two apart that are both Yes."""

    def when_cool(**options):
        tree = lines(PLAY, root="Temperature", **options)
        return tree[tree.index("Temperature = Cool") + 1].split()[1]

    assert (when_cool(), when_cool(ties="first"), when_cool(ties="last")) == ("Outlook", "Outlook", "Wind")


@pytest.mark.parametrize("ties", ["first", "last"])
@pytest.mark.parametrize("criterion", ["gain", "ratio", "gini"])
def test_tied_thresholds_go_to_the_lowest(criterion, ties):
    assert lines(typed("NYYN", x=[1, 2, 3, 4]), criterion=criterion, ties=ties)[0] == "x <= 1.5: N (1.0)"


@pytest.mark.parametrize(
    ("vote_tie", "among_yes", "among_no"),
    [
        ("first", "no", "no"),
        ("last", "yes", "yes"),
        ("parent", "yes", "no"),
        ("yes", "yes", "yes"),
        ("no", "no", "no"),
    ],
)
def test_tied_votes(vote_tie, among_yes, among_no):
    strong = lines(PLAY, root="Wind", max_depth=1, vote_tie=vote_tie)[1]
    assert strong == f"Wind = Strong: {among_yes.title()} (6.0/3.0)"
    assert f"|   tem = hot: {among_no} (2.0/1.0)" in lines(WEATHER, max_depth=2, vote_tie=vote_tie)


def test_a_favoured_class_wins_only_a_tie_that_it_is_in():
    table = typed("AABBC", x="aaaaa")
    assert [fit(table, vote_tie=tie).model.class_name(0) for tie in ("B", "C", "last")] == ["B", "A", "B"]


@pytest.mark.parametrize(("vote_tie", "label"), [("first", 0), ("last", 1), ("Y", 1)])
def test_a_tied_blend_follows_the_same_rule(vote_tie, label):
    table = typed("NY", x="ab")
    model = fit(table, vote_tie=vote_tie).model
    assert list(predict(model, rows_like(table, "?,N").dataset()).labels) == [label]


def test_exclusive_or_needs_a_split_that_gains_nothing():
    assert lines(XOR) == [": N (4.0/2.0)"]
    assert lines(XOR, zero_gain="split") == [
        "a = p",
        "|   b = p: N (1.0)",
        "|   b = q: Y (1.0)",
        "a = q",
        "|   b = p: Y (1.0)",
        "|   b = q: N (1.0)",
    ]


def test_an_empty_branch_is_kept_omitted_or_null():
    """No rainy, hot day has a medium wind. The other two are one of each class."""
    row, empty = rows_like(WEATHER, "rainy,hot,high,medium,no"), "|   |   windy = medium: "
    kept = lines(WEATHER)
    assert empty + "no (0.0)" in kept
    assert lines(WEATHER, empty_branches="omit") == [line for line in kept if not line.startswith(empty)]
    for choice in ("keep", "omit"):
        assert shares(fit(WEATHER, empty_branches=choice).model, row) == [0.5, 0.5]
    null = fit(WEATHER, empty_branches="null").model
    assert list(predict(null, row.dataset()).labels) == [NO_CLASS]


def test_a_forced_root():
    assert lines(PLAY, root="temperature", max_depth=1) == [
        "Temperature = Hot: No (4.0/2.0)",
        "Temperature = Mild: Yes (6.0/2.0)",
        "Temperature = Cool: Yes (4.0/1.0)",
    ]
    assert lines(XOR, root="b")[0] == "b = p"
    assert lines(typed("NNYY", z="aabb", x=[1, 2, 2, 3]), root="x")[0] == "x <= 1.5: N (1.0)"


def test_raising_does_not_put_another_attribute_at_a_forced_root():
    table = typed("YYYYNNNNYN", z="aaaaaaaabb", w="ppppqqqqpq")
    assert not lines(table, "c45", root="z")[0].startswith("w")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"root": "nothing"}, "no attribute 'nothing'"),
        ({"root": "z"}, "no test on it"),
        ({"vote_tie": "M"}, "no class 'M'"),
    ],
)
def test_a_root_or_a_class_that_cannot_be_is_refused(options, message):
    with pytest.raises(DataError, match=message):
        fit(typed("NNYY", x="aabb", z="aaaa"), **options)


@pytest.mark.parametrize(
    ("missing", "tree", "for_a_gap"),
    [
        ("fractional", ["x = a: N (3.6/0.6)", "x = b: Y (2.4)"], [3 / 6, 3 / 6]),
        ("common", ["x = a: N (4.0/1.0)", "x = b: Y (2.0)"], [3 / 4, 1 / 4]),
        ("common-at-node", ["x = a: N (4.0/1.0)", "x = b: Y (2.0)"], [3 / 4, 1 / 4]),
        ("common-in-class", ["x = a: N (3.0)", "x = b: Y (3.0)"], [3 / 6, 3 / 6]),
        ("value", ["x = a: N (3.0)", "x = b: Y (2.0)", "x = ?: Y (1.0)"], [0, 1]),
        ("drop", ["x = a: N (3.0)", "x = b: Y (2.0)"], [3 / 5, 2 / 5]),
    ],
)
def test_each_treatment_of_a_gap_in_learning_and_in_predicting(missing, tree, for_a_gap):
    assert lines(HOLED, missing=missing) == tree
    gap = HOLED.with_rows([Row((None,), None)])
    assert shares(fit(HOLED, missing=missing).model, gap) == approx(for_a_gap)
    numbers = typed("NNNYYY", x=[1, 1, 1, 2, 2, None])
    assert shares(fit(numbers, missing=missing).model, numbers.with_rows(gap.rows)) == approx(for_a_gap)


def test_a_gap_lowers_the_gain_and_is_a_branch_in_the_split_information():
    best = at_root(HOLED, criterion="ratio").best
    assert (best.gain, best.split_info) == approx((5 / 6 * entropy(3, 2), entropy(3, 2, 1)))


def test_the_common_value_at_a_node_may_differ_from_the_tables():
    """The table has mostly a, but the rows with z = q have mostly b."""
    table = typed("NNNNYYN", z="ppppqqq", x="aaaabba")
    row = rows_like(table, "q,?,Y")
    assert shares(fit(table, root="z", missing="common").model, row) == [1, 0]
    assert shares(fit(table, root="z", missing="common-at-node").model, row) == [0, 1]


def test_an_unseen_value_blends_the_branches():
    humid_and_windy = PLAY.with_rows([Row((UNSEEN, 0, 0, 1), None)])
    assert shares(fit(PLAY).model, humid_and_windy) == approx([10 / 14, 4 / 14])


def test_laplace_adds_one_row_of_each_class():
    row = rows_like(PLAY, "Overcast,Hot,High,Weak,Yes")
    assert shares(fit(PLAY, laplace=True).model, row) == approx([1 / 6, 5 / 6])
