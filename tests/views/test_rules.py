from trees import X, chain, cut, every_test, inner, leaf, model_of, play

from dtree_cli.core.outline import Outline
from dtree_cli.core.schema import Attribute
from dtree_cli.core.tree import ONE_VALUE, SUBSET
from dtree_cli.views.rules import model_rules, rule_lines

COLOUR = Attribute("colour", "nominal", ("red", "green", "blue", "grey"))


def premises(model):
    return [line.removeprefix("IF ").partition(" THEN ")[0] for line in model_rules(model)]


def test_a_rule_has_its_cover_and_accuracy():
    assert model_rules(model_of(cut(0, 2, leaf(0, 8, 2), leaf(1, 2)), [X])) == [
        "IF x <= 2 THEN Play = No  (8 rows, cover 80.0%, accuracy 75.0%)",
        "IF x > 2 THEN Play = Yes  (2 rows, cover 20.0%, accuracy 100.0%)",
    ]


def test_bounds_are_merged_however_deep():
    merged = premises(chain(5000))
    assert merged[:2] == ["x <= 0.5", "0.5 < x <= 1.5"]
    assert merged[-2:] == ["4998.5 < x <= 4999.5", "x > 4999.5"]


def test_values_are_merged():
    not_green = inner(ONE_VALUE, 0, [leaf(0), leaf(1)], routes=[(1, 0)])
    model = model_of(inner(ONE_VALUE, 0, [leaf(1), not_green], routes=[(0, 0)]), [COLOUR])
    assert premises(model) == ["colour = red", "colour = green", "colour not in {red,green}"]
    model = model_of(
        inner(SUBSET, 0, [leaf(1), not_green], routes=[(0, 0), (1, 1), (2, 1), (3, 1)]), [COLOUR]
    )
    assert premises(model) == ["colour = red", "colour = green", "colour in {blue,grey}"]


def test_gaps_are_named_where_they_take_a_branch():
    found = premises(every_test())
    assert found[2] == "Outlook = Sunny AND Humidity = ?"
    assert found[6] == "Outlook = Rain AND (Wind = Weak OR Wind = ?)"


def test_an_empty_leaf_claims_no_accuracy():
    assert model_rules(every_test())[2].endswith("THEN Play = Yes  (0 rows)")


def test_a_single_leaf_is_one_rule():
    assert premises(model_of(leaf(1), [X])) == ["TRUE"]


def test_rules_below_a_node_keep_the_whole_path():
    assert next(rule_lines(Outline(play(), start=3))) == (
        "IF Outlook = Rain AND Wind = Weak THEN Play = Yes  (3 rows, cover 21.4%, accuracy 100.0%)"
    )
