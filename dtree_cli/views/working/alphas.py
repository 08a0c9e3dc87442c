"""Cost-complexity pruning: the sequence of trees, and the choice among them."""

from collections.abc import Iterator, Sequence

from dtree_cli.core.learn import ALPHA_FOLDS, Fit
from dtree_cli.core.paths import Paths
from dtree_cli.core.record import AlphaStep
from dtree_cli.views.document.blocks import (
    Block,
    Column,
    Heading,
    Note,
    Paragraph,
    Row,
    named_table,
    table,
    words,
)
from dtree_cli.views.words import counted
from dtree_cli.views.working.notation import ALL_IN_RECORDS, Notation, place

MOST_NAMED_CUTS = 3
MOST_TREES = 100
SPACED = 20
NEIGHBOURS = 5


def alpha_blocks(fit: Fit, paths: Paths, write: Notation, with_sums: bool) -> Iterator[Block]:
    settings = write.settings
    by_error = settings.ccp_cost == "error"
    risk = (
        "training errors / rows" if by_error else f"its leaves' {write.terms.field}, weighted by their rows"
    )
    yield Heading("Cost-complexity pruning", 2)
    yield Paragraph(
        f"A tree's risk R is {risk}. A subtree's strength is the risk it saves for each extra leaf."
    )
    yield Paragraph(
        "The weakest is cut, again and again; its strength is the alpha of the tree that is left."
    )
    if with_sums and fit.alphas[0].links:
        for number, (step, following) in enumerate(zip(fit.alphas, fit.alphas[1:], strict=False)):
            yield Heading(
                f"Tree {number}: alpha {write.small(step.alpha)}, {counted(step.leaves, 'leaf')}", 3
            )
            yield _links(step, set(following.cut), paths, write)
        yield Heading("In short", 3)
    columns = [
        Column("Tree"),
        Column("Alpha"),
        Column("Leaves"),
        Column("Risk"),
        Column("Held-out error", decides=True),
    ]
    shown = _shown(fit.alphas)
    is_whole = len(shown) == len(fit.alphas)  # else a row's cuts would not lead to it from the row above
    rows = [_row(n, fit.alphas[n], _cuts(fit.alphas[n], paths) if is_whole else "", write) for n in shown]
    if not is_whole:
        yield Paragraph(f"Of {len(fit.alphas):,} trees, {len(rows)} are shown; {ALL_IN_RECORDS}.")
    yield table([*columns, words(""), words("Cut")], rows)
    if settings.alpha is None:
        yield Paragraph(
            f"Held-out error is by {ALPHA_FOLDS}-fold cross-validation, unless there are validation rows."
        )
        yield Note("The lowest held-out error wins, and of equal ones the smallest tree.", "--alpha")
    else:
        yield Note(
            f"Alpha is given as {settings.alpha:g}, so every subtree that is no stronger is cut.", "--alpha"
        )
    if fit.grown is not None and 0 in fit.grown.tree.weight:
        yield Note("Leaves that no row reaches count as leaves.", "--empty-branches omit")


def _shown(steps: Sequence[AlphaStep]) -> Sequence[int]:
    """Of a long sequence, evenly spaced trees and those around the chosen one."""
    last = len(steps) - 1
    if last < MOST_TREES:
        return range(len(steps))
    chosen = next(number for number, step in enumerate(steps) if step.is_chosen)
    near = range(max(chosen - NEIGHBOURS, 0), min(chosen + NEIGHBOURS, last) + 1)
    return sorted({*near, *(round(part * last / (SPACED - 1)) for part in range(SPACED))})


def _cuts(step: AlphaStep, paths: Paths) -> str:
    named = [place(paths.to(node)) for node in step.cut[:MOST_NAMED_CUTS]]
    more = len(step.cut) - len(named)
    return "; ".join(named) + (f"; {more:,} more" if more else "")


def _row(number: int, step: AlphaStep, cuts: str, write: Notation) -> Row:
    cells = [
        str(number),
        write.small(step.alpha),
        str(step.leaves),
        write.small(step.risk),
        "" if step.held_out_error is None else write.number(step.held_out_error),
        "◀ chosen" * step.is_chosen,
        cuts,
    ]
    return Row(cells, "strong" if step.is_chosen else "plain")


def _links(step: AlphaStep, weakest: set[int], paths: Paths, write: Notation) -> Block:
    rows = []
    for node, link in step.links.items():
        as_leaf, as_tree = write.small(link.as_leaf), write.small(link.as_tree)
        strength = f"({as_leaf} - {as_tree}) / ({link.leaves} - 1) = {write.small(link.strength)}"
        cells = [place(paths.to(node)), strength, "◀ weakest" * (node in weakest)]
        rows.append(Row(cells, "strong" if node in weakest else "plain"))
    return named_table([words("Node"), words("(R as a leaf - R) / (leaves - 1)"), words("")], rows)
