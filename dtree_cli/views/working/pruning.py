"""Each decision of the passes after growth, with the figures that were compared."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from dtree_cli.core.estimates import Charge, chi_square_terms, correction_of, subtree_terms
from dtree_cli.core.learn import Fit
from dtree_cli.core.paths import Paths
from dtree_cli.core.record import PruningStep
from dtree_cli.views.document.blocks import (
    Block,
    Column,
    Equations,
    Heading,
    Note,
    Paragraph,
    Row,
    named_table,
    words,
)
from dtree_cli.views.words import counted, percent
from dtree_cli.views.working.alphas import alpha_blocks
from dtree_cli.views.working.notation import ALL_IN_RECORDS, Notation, joined, listed, place

Figures = dict[str, float]

MOST_DECISIONS = 1_000
FIRST_DECISIONS = 40  # of more than the most


class Stage(NamedTuple):
    title: str
    rule: str  # may name settings in braces
    cells: Callable[[Figures, Notation], dict[str, str]]
    compared: tuple[str, ...]  # the titles of the cells that decide
    unit: str
    outcomes: Mapping[str, str] = {}  # where the usual words do not fit


def _chi_square(figures: Figures, write: Notation) -> dict[str, str]:
    chance = figures["p_value"]
    return {
        "Chi-square": write.number(figures["statistic"]),
        "Degrees of freedom": write.weight(figures["degrees_of_freedom"]),
        "p": write.small(chance) if chance > 1e-6 else f"{chance:.1e}",
        "Level": f"{figures['level']:g}",
    }


def _validated(figures: Figures, write: Notation) -> dict[str, str]:
    names = {"if_kept": "If kept", "if_split": "If split", "if_leaf": "If a leaf"}
    whole = figures["validation_weight"]
    return {title: write.fraction(figures[name], whole) for name, title in names.items() if name in figures}


def _collapse(figures: Figures, write: Notation) -> dict[str, str]:
    return {
        "As a leaf": write.weight(figures["leaf_errors"]),
        "As a subtree": write.weight(figures["subtree_errors"]),
    }


def _error_based(figures: Figures, write: Notation) -> dict[str, str]:
    names = {"as_leaf": "As a leaf", "as_tree": "As a subtree", "as_branch": "As its largest branch"}
    counts = {"Rows": write.weight(figures["rows"]), "Errors": write.weight(figures["errors"])}
    return counts | {title: write.number(figures[name]) for name, title in names.items() if name in figures}


def _pessimistic(figures: Figures, write: Notation) -> dict[str, str]:
    return {
        "Rows": write.weight(figures["rows"]),
        "Leaves": write.weight(figures["leaves"]),
        "E": write.weight(figures["subtree_corrected_errors"]),
        "SE": write.number(figures["standard_error"]),
        "E + SE": write.number(correction_of(figures).bar),
        "As a leaf": write.weight(figures["leaf_corrected_errors"]),
    }


STAGES = {
    "chi2": Stage(
        "Chi-square test",
        "Chi-square sums (observed - expected)²/expected over the branches and classes.\n"
        "From the top down, a test is kept only if p is below the level.",
        _chi_square,
        ("p", "Level"),
        "Chi-square test",
    ),
    "pre-prune": Stage(
        "Pre-pruning",
        "From the top down, a node is split only if the tree then gets more validation rows right.",
        _validated,
        ("If split", "If a leaf"),
        "Validation rows right",
        {"kept": "split", "cut": "not split"},
    ),
    "collapse": Stage(
        "Collapsing",
        "From the top down, a subtree is undone unless it makes fewer training errors than a leaf.",
        _collapse,
        ("As a leaf", "As a subtree"),
        "Training errors",
    ),
    "ebp": Stage(
        "Error-based pruning",
        "A leaf with e errors in N rows is charged N·U(e, N), the upper limit at confidence {confidence:g}.\n"
        "From the bottom up, the simpler tree wins unless it is charged over 0.1 more.",
        _error_based,
        ("As a leaf", "As a subtree", "As its largest branch"),
        "Estimated errors",
    ),
    "rep": Stage(
        "Reduced-error pruning",
        "From the bottom up, a subtree is cut if the tree then gets more validation rows right.",
        _validated,
        ("If kept", "If a leaf"),
        "Validation rows right",
    ),
    "pep": Stage(
        "Pessimistic pruning",
        "A subtree is charged E = errors + leaves/2, with SE = √(E·(rows - E)/rows); a leaf, errors + 1/2.\n"
        "From the top down, a subtree is cut if the leaf is charged no more than E + SE.",
        _pessimistic,
        ("E + SE", "As a leaf"),
        "Corrected errors",
    ),
}


def comparison(step: PruningStep, write: Notation) -> str:
    """`Training errors: as a leaf 2, as a subtree 2.`"""
    stage = STAGES[step.stage]
    cells = stage.cells(step.figures, write)
    named = (f"{_in_sentence(title)} {cells[title]}" for title in stage.compared if title in cells)
    return f"{stage.unit}: {', '.join(named)}."


def _in_sentence(title: str) -> str:
    return title if title.isupper() else title.lower()


def pruning_blocks(fit: Fit, write: Notation, with_sums: bool) -> Iterator[Block]:
    assert fit.grown is not None
    paths = Paths(fit.grown)
    for name, group in groupby(fit.pruning, lambda step: step.stage):
        stage, steps = STAGES[name], list(group)
        yield Heading(stage.title, 2)
        yield from map(Paragraph, stage.rule.format_map(vars(write.settings)).splitlines())
        shown = _nearest_the_root(steps)
        if len(shown) < len(steps):
            yield Paragraph(_tally(stage, steps, len(shown)))
        if with_sums and name in ("chi2", "ebp", "pep"):
            yield from _sums(fit, shown, paths, write)
        yield _table(stage, shown, paths, write)
        yield from _remarks(name, steps, write)
    if fit.alphas:
        yield from alpha_blocks(fit, paths, write, with_sums)
    before, after = fit.grown.tree.n_leaves, fit.model.tree.n_leaves
    yield Heading("Result", 2)
    if before == 1:
        yield Paragraph("The grown tree is a single leaf, so there is nothing to prune.")
    elif not fit.pruning and not fit.alphas:
        yield Note(
            f"These settings do not prune, so the tree keeps its {counted(before, 'leaf')}.",
            "--prune ebp|rep|pep|ccp",
        )
    else:
        yield Paragraph(f"{counted(before, 'leaf')} as grown, {after:,} after pruning.", "strong")


def _nearest_the_root(steps: list[PruningStep]) -> list[PruningStep]:
    """All, unless they are too many to read. Nodes are numbered level by level."""
    if len(steps) <= MOST_DECISIONS:
        return steps
    places = sorted(range(len(steps)), key=lambda place: steps[place].node)[:FIRST_DECISIONS]
    return [steps[place] for place in sorted(places)]


def _tally(stage: Stage, steps: Sequence[PruningStep], n_shown: int) -> str:
    outcomes = Counter(stage.outcomes.get(step.outcome, step.outcome) for step in steps)
    counts = listed([f"{count:,} {outcome}" for outcome, count in outcomes.most_common()])
    return f"{len(steps):,} decisions: {counts}. The {n_shown} nearest the root are shown; {ALL_IN_RECORDS}."


def _table(stage: Stage, steps: Sequence[PruningStep], paths: Paths, write: Notation) -> Block:
    figures = [stage.cells(step.figures, write) for step in steps]
    titles = max(figures, key=len)  # a forced root has no figure for raising
    columns = [Column(title, decides=title in stage.compared) for title in titles]
    rows = [
        Row(
            [
                place(paths.to(step.node)),
                *(cells.get(title, "") for title in titles),
                stage.outcomes.get(step.outcome, step.outcome),
            ],
            "plain" if step.outcome == "kept" else "strong",
        )
        for step, cells in zip(steps, figures, strict=True)
    ]
    return named_table([words("Node"), *columns, words("")], rows)


def _remarks(stage: str, steps: Sequence[PruningStep], write: Notation) -> Iterator[Block]:
    if stage == "ebp" and any(step.outcome == "raised" for step in steps):
        text = "A raised branch takes all of its parent's rows, and is judged again."
        yield Note(f"{text} Its nodes keep the paths at which they were grown.", "--no-raising")
    if stage not in ("rep", "pre-prune"):
        return
    whole, with_test = steps[0].figures["validation_weight"], "if_kept" if stage == "rep" else "if_split"

    def accuracy(right: float) -> str:
        return f"{write.fraction(right, whole)} = {percent(right / whole)}"

    first = steps[0].figures["if_kept" if stage == "rep" else "if_leaf"]
    last = steps[-1].figures["if_leaf" if steps[-1].outcome == "cut" else with_test]
    start = "unpruned" if stage == "rep" else "for a single leaf"
    yield Paragraph(f"Validation accuracy: {accuracy(first)} {start}, {accuracy(last)} in the end.")
    if any(abs(step.figures["if_leaf"] - step.figures[with_test]) < 1e-9 for step in steps):
        if stage == "pre-prune":
            yield Note("On a tie the node stays a leaf.")
        else:
            yield Note(
                f"On a tie the subtree is {'cut' if write.settings.cut_on_tie else 'kept'}.", "--cut-on-tie"
            )


def _sums(fit: Fit, steps: Sequence[PruningStep], paths: Paths, write: Notation) -> Iterator[Block]:
    assert fit.grown is not None
    terms = subtree_terms(fit, steps)
    for step in steps:
        yield Heading(f"{place(paths.to(step.node))}: {step.outcome}", 3)
        if step.stage == "ebp":
            yield Equations(list(_estimates(step.figures, next(terms), write)))
        elif step.stage == "chi2":
            yield Equations(
                list(_deviations(step.figures, chi_square_terms(fit.grown.tree, step.node), write))
            )
        else:
            yield Equations(list(_corrections(step.figures, write)))
    yield Heading("In short", 3)


def _estimates(figures: Figures, terms: Sequence[Charge], write: Notation) -> Iterator[tuple[str, str]]:
    def charge(rows: float, errors: float) -> str:
        return f"{write.weight(rows)}·U({write.weight(errors)}, {write.weight(rows)})"

    rows, as_leaf = figures["rows"], figures["as_leaf"]
    product = f"{write.weight(rows)}·{write.number(as_leaf / (rows or 1))}"
    yield "As a leaf", f"{charge(rows, figures['errors'])} = {product} = {write.number(as_leaf)}"
    numbers = [write.number(term.estimate) for term in terms]
    charges = [charge(*term.leaf) if term.leaf else text for term, text in zip(terms, numbers, strict=True)]
    stages = (joined(" + ", charges), joined(" + ", numbers), write.number(figures["as_tree"]))
    yield "As a subtree", " = ".join(filter(None, dict.fromkeys(stages)))
    if "as_branch" in figures:
        yield "As its largest branch", write.number(figures["as_branch"])


def _deviations(
    figures: Figures, branches: list[list[tuple[float, float]]], write: Notation
) -> Iterator[tuple[str, str]]:
    cells = _chi_square(figures, write)
    pairs = (map(write.weight, pair) for branch in branches for pair in branch)
    terms = [f"({observed} - {expected})²/{expected}" for observed, expected in pairs]
    yield "Chi-square", f"{joined(' + ', terms)} = {cells['Chi-square']}"
    yield (
        "Degrees of freedom",
        f"({len(branches)} - 1)·({len(branches[0])} - 1) = {cells['Degrees of freedom']}",
    )
    yield "p", cells["p"]


def _corrections(figures: Figures, write: Notation) -> Iterator[tuple[str, str]]:
    cells = _pessimistic(figures, write)
    corrected, rows = cells["E"], cells["Rows"]
    correction = correction_of(figures)
    yield "E", f"{write.weight(correction.subtree_errors)} + {cells['Leaves']}/2 = {corrected}"
    yield "SE", f"√({corrected}·({rows} - {corrected})/{rows}) = {cells['SE']}"
    yield "E + SE", f"{corrected} + {cells['SE']} = {cells['E + SE']}"
    yield "As a leaf", f"{write.weight(correction.leaf_errors)} + 1/2 = {cells['As a leaf']}"
