"""The views that are plain lines: J48's text, the nested dictionary and the terminal tree."""

import json

import pytest
from trees import AWKWARD, X, awkward, bush, chain, cut, every_test, fan, leaf, model_of, play, stump

from dtree_cli.core.outline import Outline
from dtree_cli.views import java
from dtree_cli.views.nested import nested_json
from dtree_cli.views.terminal import coloured_tree
from dtree_cli.views.text import outline_lines, short_outline, tree_lines, weka_label
from dtree_cli.views.words import amount, percent


@pytest.mark.parametrize(
    ("number", "printed"),
    [
        (2, "2.0"),
        (0.25, "0.25"),
        (1e7, "1.0E7"),
        (9.7848e11, "9.7848E11"),
        (-1e-4, "-1.0E-4"),
        (0.001, "0.001"),
    ],
)
def test_numbers_print_as_in_java(number, printed):
    assert java.java(number) == printed


@pytest.mark.parametrize(
    ("number", "decimals", "printed"),
    [
        (75.0, 6, "75"),
        (100.0, 0, "100"),
        (0.125, 2, "0.13"),  # an exact tie goes away from zero
        (2.675, 2, "2.67"),  # in binary it is just under the tie
        (1e-5, 6, "0.00001"),
        (-1e-9, 6, "-0"),
        (1e22, 6, "10000000000000000000000"),
    ],
)
def test_short_numbers_round_as_in_weka(number, decimals, printed):
    assert java.short(number, decimals) == printed


def test_columns_line_up_at_the_units_digit():
    assert [java.col(number, 8, 3) for number in (1.0, 12.25)] == ["   1    ", "  12.25 "]
    assert (java.three(0.0625), java.three(float("nan"))) == ("0.063", "?")
    assert (java.short_36(-1e-9, 4), java.col_36(1.5, 6, 2)) == ("0", "  1.5 ")


def test_amounts_never_round_to_nothing_or_to_all():
    assert [amount(weight) for weight in (1200.0, 3.75, 0.004, 10.0)] == ["1,200", "3.75", "0.004", "10"]
    assert [percent(share) for share in (1, 0.99999, 0.5)] == ["100.0%", "99.9%", "50.0%"]


def test_every_kind_of_branch_has_its_line():
    assert tree_lines(every_test()) == [
        "Outlook = Sunny",
        "|   Humidity <= 77.5: Yes (2.0)",
        "|   Humidity > 77.5: No (3.5/1.25)",
        "|   Humidity = ?: Yes (0.0)",
        "Outlook = Overcast",
        "|   Wind in {Weak,Gale}",
        "|   |   Day <= 2023-11-15: No (1.0)",
        "|   |   Day > 2023-11-15: Yes (4.0)",
        "|   Wind in {Strong}: null (0.0)",
        "Outlook = Rain",
        "|   Wind = Weak: Yes (3.0)",
        "|   Wind != Weak: No (2.0)",
    ]


def test_a_single_leaf_prints_as_in_j48():
    assert tree_lines(model_of(leaf(1, 14, 5), [X])) == [": Yes (14.0/5.0)"]


def test_binary_j48_prints_thresholds_as_java_does():
    root = cut(0, 75, leaf(0), leaf(1))
    assert tree_lines(model_of(root, [X]), weka_label)[0] == "x <= 75: No (1.0)"
    binary = model_of(root, [X], branches="value", weka_rules=True)
    assert tree_lines(binary, weka_label)[0] == "x <= 75.0: No (1.0)"


def test_a_depth_folds_what_is_below_it():
    assert outline_lines(Outline(play(), 0, 1))[0] == "Outlook = Sunny: No (5.0/2.0) [2 leaves]"


@pytest.mark.parametrize("model", [bush(2000), chain(2000), fan(2000)], ids=["bush", "chain", "fan"])
def test_a_shortened_tree_accounts_for_every_leaf(model):
    outline = short_outline(model)
    lines = outline_lines(outline)
    folded = [int(line.rpartition("[")[2].split()[0].replace(",", "")) for line in lines if "[" in line]
    assert outline.is_shortened
    assert len(lines) < 100
    assert sum(folded) + sum(line.endswith(")") for line in lines) == model.tree.n_leaves


def test_control_characters_are_spelt_out():
    model = stump("a", ("two\nlines", "\x1b[2J"), ("No", "Yes"))
    assert tree_lines(model) == ["a = two\\nlines: No (1.0)", "a = \\x1b[2J: Yes (1.0)"]


def test_the_dictionary_is_the_tutorials():
    assert json.loads(nested_json(Outline(play()))) == {
        "Outlook": {
            "Sunny": {"Humidity": {"High": "No", "Normal": "Yes"}},
            "Overcast": "Yes",
            "Rain": {"Wind": {"Weak": "Yes", "Strong": "No"}},
        }
    }
    assert json.loads(nested_json(Outline(chain(1)))) == {"x": {"<= 0.5": "No", "> 0.5": "Yes"}}
    assert json.loads(nested_json(Outline(play(), max_depth=0))) == "Yes"


def test_the_dictionary_keeps_awkward_text():
    (branches,) = json.loads(nested_json(Outline(awkward()))).values()
    assert branches == {text: text for text in AWKWARD}


def test_a_deep_chain_prints():
    model = chain(5000)
    assert tree_lines(model)[-1] == "|   " * 4999 + "x > 4999.5: No (1.0)"
    assert nested_json(Outline(model)).endswith('"> 4999.5": "No"' + "}}" * 5000)


def test_the_terminal_tree_has_guides_and_a_colour_for_each_class():
    lines = list(coloured_tree(Outline(play())))
    assert [line.plain for line in lines] == [
        "Play  14 rows",
        "├── Outlook = Sunny",
        "│   ├── Humidity = High → ■ No  3 rows",
        "│   └── Humidity = Normal → ■ Yes  2 rows",
        "├── Outlook = Overcast → ■ Yes  4 rows",
        "└── Outlook = Rain",
        "    ├── Wind = Weak → ■ Yes  3 rows",
        "    └── Wind = Strong → ■ No  2 rows",
    ]
    colours = [span.style for line in lines for span in line.spans if span.style.startswith("#")]
    no, yes = colours[:2]
    assert no != yes
    assert colours == [no, yes, yes, yes, no]


def test_the_terminal_tree_takes_nothing_for_markup():
    _, *lines = coloured_tree(Outline(awkward()))
    assert all(f"= {text} → ■ {text} " in line.plain for text, line in zip(AWKWARD, lines, strict=True))
