"""What `TreeClassifier.explain` returns."""

from dtree_cli.core.learn import Fit, Learner
from dtree_cli.library import in_python
from dtree_cli.views.assets import asset
from dtree_cli.views.document.blocks import Block, Note
from dtree_cli.views.document.html import html_fragment
from dtree_cli.views.document.terminal import text_lines
from dtree_cli.views.node_path import find_node
from dtree_cli.views.working.pages import Working


class Explanation(str):
    """Text, which a notebook shows as tables."""

    html: str

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return self.html


def explanation(
    learner: Learner, fit: Fit, node: str | None, all: bool, steps: bool, pruning: bool, digits: int
) -> Explanation:
    working, start = Working(learner, fit, steps=steps, digits=digits), find_node(fit.model, node)
    blocks: list[Block] = []
    if all or node or not pruning:
        below = [branch.node for branch in fit.model.walk(start)] if all else []
        blocks += working.nodes([start, *below])
    if pruning:
        blocks += working.pruning()
    blocks = [
        block._replace(option=in_python(block.option)) if isinstance(block, Note) else block
        for block in blocks
    ]
    text = Explanation("\n".join(text_lines(blocks)))
    text.html = f"<style>{asset('working.css')}</style>\n{html_fragment(blocks)}"
    return text
