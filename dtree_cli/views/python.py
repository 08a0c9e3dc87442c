"""The tree as a Python module with no imports.

The nodes are a table, since Python refuses `if` statements that are nested 100 deep, and since a blended row
visits several branches.
"""

from string import Template

from dtree_cli.core.model import Branch, Model
from dtree_cli.core.outline import Outline
from dtree_cli.core.schema import full_date
from dtree_cli.core.tree import BLEND, ONE_VALUE, THRESHOLD
from dtree_cli.core.votes import Voting
from dtree_cli.views.assets import asset
from dtree_cli.views.words import full_number

DEEPEST_INDENT = 12


def python_source(outline: Outline) -> str:
    schema, voting = outline.model.schema, Voting(outline.model)
    places = [
        (outline.start, 0),
        *((entry.node, entry.depth) for entry in outline if isinstance(entry, Branch)),
    ]
    lines = [
        f"{'    ' * min(depth + 1, DEEPEST_INDENT)}{node}: "
        f"{_test(outline, node) if outline.is_open(node) else _leaf(outline.model, voting, node)},"
        for node, depth in places
    ]
    tested = (schema.attributes[index] for index in outline.model.tree.tested)
    spellings = (
        f"    {each.name!r}: spellings({list(each.values)!r}),\n" for each in tested if each.is_nominal
    )
    return Template(asset("predictor.py.txt")).substitute(
        classes=repr([schema.classes[label] for label in voting.precedence]),
        negligible=full_number(voting.negligible),
        smoothing=full_number(voting.smoothing),
        spellings="".join(spellings),
        root=outline.start,
        nodes="\n".join(lines),
    )


def _leaf(model: Model, voting: Voting, node: int) -> str:
    rows, (mix, total) = model.tree.weight[node], voting.mix_at(node)
    arguments = f"{model.class_name(node)!r}, rows={full_number(rows)}"
    if mix != {model.tree.label[node]: rows}:
        pairs = (f"{model.schema.classes[label]!r}: {full_number(weight)}" for label, weight in mix.items())
        arguments += f", mix={{{', '.join(pairs)}}}"
    if total != rows:
        arguments += f", total={full_number(total)}"
    return f"Leaf({arguments})"


def _test(outline: Outline, node: int) -> str:
    tree = outline.model.tree
    attribute, first = outline.model.schema.attributes[tree.attribute[node]], tree.first_child[node]
    rest = f"rows={full_number(tree.weight[node])}"
    if tree.test[node] == ONE_VALUE:
        rest += f", other={first + 1}"
    if tree.gap_branch[node] != BLEND:
        rest += f", gap={first + tree.gap_branch[node]}"
    if tree.test[node] == THRESHOLD:
        sides = f"at_most={first}, above={first + 1}"
        if attribute.kind == "date":
            return f"Date({attribute.name!r}, {full_date(tree.threshold[node])!r}, {sides}, {rest})"
        return f"Number({attribute.name!r}, {full_number(tree.threshold[node])}, {sides}, {rest})"
    branches = {
        value: child
        for child, condition in enumerate(outline.model.conditions(node), first)
        if condition.operator != "!="
        for value in condition.values
    }
    return f"Choice({attribute.name!r}, {branches!r}, {rest})"
