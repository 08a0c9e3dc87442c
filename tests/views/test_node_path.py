import pytest
from trees import awkward, chain, every_test, play, stump

from dtree_cli.errors import SettingsError
from dtree_cli.views.node_path import find_node, path_text


@pytest.mark.parametrize(
    "model", [every_test(), awkward(), chain(30), stump("a,b", ("1,2", "1", "x=y"), ("p", "q", "r"))]
)
def test_every_node_is_found_by_its_own_path(model):
    nodes = list(range(model.tree.n_nodes))
    assert [find_node(model, path_text(model, node)) for node in nodes] == nodes


@pytest.mark.parametrize(
    ("typed", "path"),
    [
        ("outlook = sunny, humidity ≤ 77.5", "Outlook=Sunny,Humidity<=77.5"),
        ("Outlook=Sunny，Humidity=90", "Outlook=Sunny,Humidity>77.5"),
        ("Outlook=Overcast,Wind=Gale", "Outlook=Overcast,Wind={Weak,Gale}"),
        ("Outlook=Overcast,Wind in {Gale, Weak}", "Outlook=Overcast,Wind={Weak,Gale}"),
        ("Outlook=Rain,Wind=Strong", "Outlook=Rain,Wind!=Weak"),
        ("Outlook=Rain,Wind=?", "Outlook=Rain,Wind=Weak"),
    ],
)
def test_a_path_may_be_typed_in_other_ways(typed, path):
    assert path_text(every_test(), find_node(every_test(), typed)) == path


def test_a_wrong_step_is_answered_with_the_branches():
    with pytest.raises(SettingsError, match=r"no branch 'Wind=Weak'.*'Humidity=High', 'Humidity=Normal'"):
        find_node(play(), "Outlook=Sunny,Wind=Weak")
    with pytest.raises(SettingsError, match="is a leaf"):
        find_node(play(), "Outlook=Overcast,Wind=Weak")
    with pytest.raises(SettingsError, match="no branch 'x<=3'"):
        find_node(chain(2), "x<=3")
