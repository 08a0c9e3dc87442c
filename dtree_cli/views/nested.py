"""The tree as the nested dictionary that tutorials build, in JSON."""

import json

from dtree_cli.core.model import Branch
from dtree_cli.core.outline import Outline

_quoted = json.JSONEncoder(ensure_ascii=False).encode


def nested_json(outline: Outline) -> str:
    """Written piece by piece, because `json.dumps` would recurse once for each level."""
    pieces = [_opening(outline, outline.start)]
    depth = 0
    for branch in outline:
        assert isinstance(branch, Branch)
        if branch.depth <= depth:
            pieces.append("}}" * (depth - branch.depth) + ", ")
        pieces.append(f"{_quoted(branch.condition.branch_name)}: {_opening(outline, branch.node)}")
        depth = branch.depth
    return "".join(pieces) + "}}" * depth


def _opening(outline: Outline, node: int) -> str:
    model = outline.model
    if outline.is_open(node):
        return f"{{{_quoted(model.schema.attributes[model.tree.attribute[node]].name)}: {{"
    return _quoted(model.class_name(node))
