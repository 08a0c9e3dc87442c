"""Every figure and tree of ../shared/textbook/expected.json, through the command line."""

import json
import re

import pytest
from support import SHARED, needs_shared, run

pytestmark = needs_shared

BOOKS = SHARED / "textbook"
EXPECTED = json.loads((BOOKS / "expected.json").read_text("utf-8")) if BOOKS.is_dir() else {}
TABLES = EXPECTED.get("tables", {})
PRUNING = EXPECTED.get("pruning", {})

ID3 = ("--algo", "id3")
TREES = {
    "id3": ID3,
    "id3_split_at_zero_gain": (*ID3, "--zero-gain", "split"),
    "c45": ("--textbook",),
    "c45_average_gain_filter": ("--textbook", "--average-gain"),
    "gini_multiway": (*ID3, "--criterion", "gini"),
    "cart_binary": ("--algo", "cart"),
}
STRATEGIES = {
    "fractional": "fractional",
    "most_common": "common",
    "most_common_at_node": "common-at-node",
    "drop_rows": "drop",
}
EMPTY_BRANCHES = {"empty_leaves_counted": "keep", "empty_leaves_ignored": "omit"}
VALIDATION = BOOKS / "watermelon2-validation.csv"
PRUNERS = {
    "pre_pruned": ("--pre-prune",),
    "post_pruned_keep_on_tie": ("--prune", "rep"),
    "post_pruned_cut_on_tie": ("--prune", "rep", "--cut-on-tie"),
}


def near(expected):
    return pytest.approx(expected, abs=1e-6)


def explain(table, *options):
    return json.loads(run("explain", BOOKS / f"{table}.csv", *options, "--format", "json").stdout)


def tree_of(table, *options):
    return json.loads(run("render", BOOKS / f"{table}.csv", *options, "--format", "dict").stdout)


def name_of(path):
    return "/".join(path) or "root"


def nodes_of(table, *options):
    return {name_of(node["path"]): node for node in explain(table, *options, "--all", "--steps")["nodes"]}


def by_attribute(node):
    return {each["attribute"]: each for each in node["candidates"]}


def counts(table, part):
    return [part["classes"].get(name, 0) for name in TABLES[table]["classes"]]


def groups(branches):
    """In no order."""
    return frozenset(frozenset(branch.strip("{}").split(",")) for branch in branches)


def unordered(tree):
    if isinstance(tree, str):
        return tree
    ((attribute, branches),) = tree.items()
    return {attribute: {groups([branch]): unordered(below) for branch, below in branches.items()}}


@pytest.mark.parametrize(
    ("table", "kind"), [(name, kind) for name in TABLES for kind in TABLES[name]["trees"]]
)
def test_tree(table, kind):
    assert unordered(tree_of(table, *TREES[kind])) == unordered(TABLES[table]["trees"][kind])


def test_the_recipes_that_are_no_preset_of_the_reference():
    """Those of docs/textbooks.md."""
    assert tree_of("weather-numeric")["outlook"]["sunny"] == {"humidity": {"<= 75": "yes", "> 75": "no"}}
    by_value = tree_of("loan", "--algo", "cart", "--branches", "value")
    assert by_value == {"有自己的房子": {"否": {"有工作": {"否": "否", "!= 否": "是"}}, "!= 否": "是"}}
    below = tree_of("borrower", "--algo", "cart", "--root", "HomeOwner")["HomeOwner"]
    assert below["{Yes}"] == "No"
    assert below["{No}"]["MaritalStatus"] == {
        "{Married}": "No",
        "{Single,Divorced}": {"AnnualIncome": {"<= 77.5": "No", "> 77.5": "Yes"}},
    }


@pytest.mark.parametrize("table", TABLES)
def test_how_the_table_is_read(table):
    expected, found = (
        TABLES[table],
        json.loads(run("inspect", BOOKS / f"{table}.csv", "--format", "json").stdout),
    )
    assert [found[key] for key in ("rows", "target", "classes")] == [
        expected[key] for key in ("rows", "target", "classes")
    ]
    assert [each["name"] for each in found["columns"] if not each["used"]] == expected["id_columns"]
    assert [
        each["name"] for each in found["columns"] if each["used"] and each["type"] == "numeric"
    ] == expected["numeric"]


@pytest.mark.parametrize("table", TABLES)
def test_each_impure_node_of_the_id3_tree(table):
    nodes = nodes_of(table, *ID3)
    assert nodes["root"]["entropy"] == near(TABLES[table]["class_entropy"])
    assert {name for name, node in nodes.items() if len(node["classes"]) > 1} == set(TABLES[table]["nodes"])
    for name, expected in TABLES[table]["nodes"].items():
        node = nodes[name]
        assert counts(table, node) == near(expected["counts"])
        assert (node["entropy"], node["gini"]) == near((expected["entropy"], expected["gini"]))
        assert ([node["chosen"], *node["tied"]] if node["chosen"] else []) == expected["best_by_gain"]
        candidates = by_attribute(node)
        for attribute, figures in expected["attributes"].items():
            check_candidate(table, candidates.pop(attribute), figures)
        assert {each["standing"] for each in candidates.values()} <= {"one value"}


def check_candidate(table, found, expected):
    for key in ("gain", "split_info", "gain_ratio", "gini_index", "conditional_entropy"):
        assert found[key] == near(expected[key]), (found["attribute"], key)
    assert found["threshold"] == near(expected.get("threshold"))
    assert found["known_share"] == near(expected.get("known_fraction", 1))
    assert found["drop_on_known"] == near(expected.get("gain_on_known", expected["gain"]))
    branches = {each["branch"]: each for each in found["branches"]}
    assert set(branches) == {name for name, weights in expected["branch_counts"].items() if any(weights)}
    for name, branch in branches.items():
        assert counts(table, branch) == near(expected["branch_counts"][name])
        assert branch["entropy"] == near(expected["branch_entropy"][name])
        assert branch["rows_with_gaps"] == near(expected.get("branch_weight", {}).get(name, branch["rows"]))
    tried = {f"{each['threshold']:g}": each["gain"] for each in found["alternatives"]}
    assert tried == near(expected.get("gain_by_threshold", {}))


def rows_at(table, node, path):
    """A file of the node's rows with their weights, since CART's own tree need not have that node."""
    header, *lines = (BOOKS / f"{table}.csv").read_text("utf-8").splitlines()
    rows = zip(node["row_numbers"], node["row_weights"], strict=True)
    path.write_text(f"{header},w\n" + "".join(f"{lines[n - 1]},{w!r}\n" for n, w in rows), "utf-8")
    expected = TABLES[table]
    ignored = [word for name in expected["id_columns"] for word in ("--ignore", name)]
    return path, "--weight", "w", "--target", expected["target"], *ignored


@pytest.mark.parametrize("table", TABLES)
def test_the_gini_index_of_each_subset_and_threshold(table, tmp_path):
    nodes = nodes_of(table, *ID3)
    for name, expected in TABLES[table]["nodes"].items():
        data = rows_at(table, nodes[name], tmp_path / "node.csv")
        (node,) = json.loads(run("explain", *data, "--algo", "cart", "--steps", "--format", "json").stdout)[
            "nodes"
        ]
        for attribute, figures in expected["attributes"].items():
            found = by_attribute(node)[attribute]
            tried = found["alternatives"]
            if "gini_threshold" in figures:
                assert found["threshold"] == near(figures["gini_threshold"])
                assert {f"{each['threshold']:g}": each["impurity"] for each in tried} == near(
                    figures["gini_by_threshold"]
                )
            else:
                subsets = {groups(key.split("|")): gini for key, gini in figures["gini_by_subset"].items()}
                assert {groups(each["branches"]): each["impurity"] for each in tried} == near(subsets)


@pytest.mark.parametrize("table", TABLES)
def test_the_working_shows_the_right_value_of_each_figure_that_a_source_prints(table):
    misprints = [each for each in EXPECTED["misprints"] if each["table"] == table]
    for name, node in TABLES[table]["nodes"].items():
        printed = node.get("printed", []) + [each for each in misprints if each["node"] == name]
        presets = [TREES[kind] for kind in ("c45", "gini_multiway", "cart_binary")]
        runs = presets if name == "root" else [(*ID3, "--node", name.replace("/", ","))]
        shown = set()
        for options in runs if printed else ():
            words = run("explain", BOOKS / f"{table}.csv", *options, "--steps", "--digits", 7).stdout.split()
            shown |= {float(word) for word in words if re.fullmatch(r"\d+\.\d+", word)}
        for each in printed:
            assert near(each["computed"]) in list(shown), each


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_missing_values(strategy):
    table, expected = "watermelon2-missing", EXPECTED["missing_values"][strategy]
    option = ("--missing", STRATEGIES[strategy])
    nodes = nodes_of(table, *ID3, *option)
    root, candidates = nodes["root"], by_attribute(nodes["root"])
    assert root["rows"] == expected["rows"]
    assert {name: each["gain"] for name, each in candidates.items()} == near(expected["root_gain"])
    if "filled_with" in expected:
        assert {name: each["filled_with"] for name, each in candidates.items()} == expected["filled_with"]
    if "kept" in expected:
        assert list(map(str, root["row_numbers"])) == expected["kept"]
    leaves = {name: counts(table, node) for name, node in nodes.items() if node["chosen"] is None}
    assert leaves == {name: near(weights) for name, weights in expected["id3_leaf_counts"].items()}
    for kind in ("id3", "c45"):
        assert tree_of(table, *TREES[kind], *option) == expected[kind]


def validation_rows_right(*options):
    run("train", BOOKS / "watermelon2-train.csv", *options, "-o", "model.json")
    predicted = run("predict", "model.json", VALIDATION, "--bare").stdout.split()
    actual = [line.split(",")[-1] for line in VALIDATION.read_text("utf-8").splitlines()[1:]]
    assert len(actual) == PRUNING["reduced_error"]["validation_rows"]
    return sum(one == other for one, other in zip(predicted, actual, strict=True))


def test_zhou_scores_3_5_and_5_of_7():
    book, checks = (*ID3, "--root", "脐部"), ("--validation", VALIDATION)
    assert validation_rows_right(*book) == 3
    assert validation_rows_right(*book, *checks, "--pre-prune") == 5
    assert validation_rows_right(*book, *checks, "--prune", "rep") == 5


@pytest.mark.parametrize(("variant", "root"), [("book_root", ("--root", "脐部")), ("free_root", ())])
def test_pruning_against_validation_rows(variant, root):
    table, expected = "watermelon2-train", PRUNING["reduced_error"][variant]
    nodes = nodes_of(table, *ID3, *root)
    ties = {
        name: [node["best"], *node["tied"]]
        for name, node in nodes.items()
        if node["tied"] and node["reason"] != "forced root"
    }
    assert ties == expected["attribute_ties"]
    assert tree_of(table, *ID3, *root) == expected["unpruned"]["tree"]
    assert validation_rows_right(*ID3, *root) == expected["unpruned"]["correct"]
    for name, pruner in PRUNERS.items():
        options = (*ID3, *root, *pruner, "--validation", VALIDATION)
        assert tree_of(table, *options) == expected[name]["tree"]
        assert validation_rows_right(*options) == expected[name]["correct"]
        check_steps(explain(table, *options, "--pruning")["pruning"], expected[name]["steps"])


def check_steps(found, expected):
    assert len(found) == len(expected)
    for step, wanted in zip(found, expected, strict=True):
        step |= {
            "node": name_of(step["path"]),
            "pruned": step["outcome"] == "cut",
            "split": step["outcome"] == "kept",
        }
        assert {key: step[key] for key in wanted} == near(wanted)


@pytest.mark.parametrize("case", PRUNING.get("reduced_error", {}).get("correct_by_convention", []))
def test_validation_scores_under_each_convention(case):
    ties = {"leftmost": "first", "rightmost": "last"}[case["attribute_tie"]]
    root = ("--root", case["forced_root"]) if case["forced_root"] else ()
    options = (*ID3, *root, "--ties", ties, "--vote-tie", case["vote_tie"])
    assert validation_rows_right(*options) == case["unpruned"]
    for name, pruner in PRUNERS.items():
        assert validation_rows_right(*options, *pruner, "--validation", VALIDATION) == case[name]


def without_empty_leaves(tree, table):
    """The reference keeps them in its trees even where it does not count them."""
    reached = nodes_of(table, *ID3, "--empty-branches", "omit")

    def trimmed(tree, path):
        if isinstance(tree, str):
            return tree
        ((attribute, branches),) = tree.items()
        ways = {branch: [*path, f"{attribute}={branch}"] for branch in branches}
        return {
            attribute: {
                branch: trimmed(branches[branch], way)
                for branch, way in ways.items()
                if name_of(way) in reached
            }
        }

    return trimmed(tree, [])


@pytest.mark.parametrize("empty", EMPTY_BRANCHES)
@pytest.mark.parametrize("table", PRUNING.get("pessimistic", {}))
def test_pessimistic_pruning(table, empty):
    expected = PRUNING["pessimistic"][table][empty]
    options = (*ID3, "--prune", "pep", "--empty-branches", EMPTY_BRANCHES[empty])
    check_steps(explain(table, *options, "--pruning")["pruning"], expected["steps"])
    assert tree_of(table, *options) == expected["tree"]


def check_alphas(table, options, expected, as_grown=lambda tree: tree):
    found = explain(table, *options, "--prune", "ccp", "--alpha", 0, "--pruning")["alphas"]
    assert len(found) == len(expected)
    for step, wanted in zip(found, expected, strict=True):
        assert [step[key] for key in ("alpha", "leaves", "risk")] == near(
            [wanted[key] for key in ("alpha", "leaves", "risk")]
        )
        assert sorted(map(name_of, step["cut"])) == sorted(wanted["cut"])
        assert {name_of(link["path"]): link["strength"] for link in step["links"]} == near(
            wanted["link_strengths"]
        )
        assert tree_of(table, *options, "--prune", "ccp", "--alpha", step["alpha"]) == as_grown(
            wanted["tree"]
        )


@pytest.mark.parametrize("table", PRUNING.get("cost_complexity", {}))
def test_cost_complexity_pruning(table):
    expected = PRUNING["cost_complexity"][table]
    check_alphas(table, ID3, expected["empty_leaves_counted"])
    omitting = (*ID3, "--empty-branches", "omit")
    check_alphas(
        table, omitting, expected["empty_leaves_ignored"], lambda tree: without_empty_leaves(tree, table)
    )


@pytest.mark.parametrize(("name", "cost"), [("error_cost", "error"), ("gini_cost", "impurity")])
def test_cost_complexity_pruning_of_cart_on_numbers(name, cost):
    options = ("--algo", "cart", "--ccp-cost", cost, "--ignore", "编号,色泽,根蒂,敲声,纹理,脐部,触感")
    check_alphas("watermelon3", options, PRUNING["cost_complexity_watermelon3_numeric_cart"][name])
