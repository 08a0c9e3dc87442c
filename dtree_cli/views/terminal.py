"""The tree in colour, for a terminal."""

from collections.abc import Iterator

from rich.text import Text

from dtree_cli.core.model import Branch
from dtree_cli.core.outline import Outline, Rest
from dtree_cli.views.palette import colour_of
from dtree_cli.views.safe import printable
from dtree_cli.views.text import branch_label, class_label
from dtree_cli.views.words import amount, counted

FAINT = "dim"


def coloured_tree(outline: Outline) -> Iterator[Text]:
    """The lines, one by one. rich's own Tree squeezes deep branches until nothing is left of them."""
    model, start = outline.model, outline.start
    heading = Text(printable(model.schema.target), "bold")
    if outline.is_open(start):
        yield Text.assemble(heading, (f"  {counted(model.tree.weight[start], 'row')}", FAINT))
    else:
        yield heading + _ending(outline, start)
    entries = list(outline)
    last_entry_under = {entry.parent: entry for entry in entries}
    guides: list[str] = []
    for entry in entries:
        is_last = entry is last_entry_under[entry.parent]
        del guides[entry.depth - 1 :]
        twig = "".join(guides) + ("└── " if is_last else "├── ")
        yield Text.assemble(
            (twig, FAINT), _rest(entry) if isinstance(entry, Rest) else _branch(outline, entry)
        )
        guides.append("    " if is_last else "│   ")


def _branch(outline: Outline, branch: Branch) -> Text:
    name, test = branch.condition.attribute.name, branch_label(outline.model, branch.condition)
    line = Text.assemble((printable(name), "bold"), " ", printable(test))
    return line if outline.is_open(branch.node) else line + _ending(outline, branch.node)


def _rest(rest: Rest) -> Text:
    figures = f"{counted(rest.weight, 'row')}, {counted(rest.leaves, 'leaf')}"
    return Text.assemble(f"… {counted(rest.branches, 'more branch')}", (f"  {figures}", FAINT))


def _ending(outline: Outline, node: int) -> Text:
    """The name keeps the terminal's own colour, which can be read on any background."""
    tree = outline.model.tree
    figures = counted(tree.weight[node], "row")
    if outline.is_folded(node):
        return Text.assemble(f" … {counted(outline.leaf_counts[node], 'leaf')}", (f"  {figures}", FAINT))
    if tree.errors(node) >= 0.005:
        figures += f", {amount(tree.errors(node))} wrong"
    return Text.assemble(
        (" → ", FAINT),
        ("■ ", colour_of(tree.label[node])),
        (printable(class_label(outline.model, node)), "bold"),
        (f"  {figures}", FAINT),
    )
