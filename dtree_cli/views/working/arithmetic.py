"""A node written out as a model answer: its rows, its impurity, and each attribute's sums."""

from collections.abc import Iterator, Mapping
from math import isnan

from dtree_cli.core.conditions import GAP
from dtree_cli.core.dataset import Dataset
from dtree_cli.core.record import Candidate, Decision, Detail, Standing
from dtree_cli.views.document.blocks import (
    Block,
    Column,
    Equations,
    Heading,
    Paragraph,
    Row,
    Table,
    table,
    words,
)
from dtree_cli.views.words import counted
from dtree_cli.views.working.alternatives import alternatives_blocks
from dtree_cli.views.working.notation import Notation, joined

MOST_TABLED_ROWS = 24
MOST_TABLED_ATTRIBUTES = 8
MOST_LISTED_ROWS = 40
MOST_BRANCHES = 50
FIRST_BRANCHES = 12  # of more than the most


def rows_block(decision: Decision, data: Dataset, write: Notation) -> Block:
    """Rows are numbered from 1, as they stand under the header."""
    attributes, n_rows = data.schema.attributes, len(decision.rows)
    first = sorted(range(n_rows), key=decision.rows.__getitem__)[:MOST_LISTED_ROWS]
    rows = [(decision.rows[place], decision.row_weights[place]) for place in first]
    if not decision.candidates or n_rows > MOST_TABLED_ROWS or len(attributes) > MOST_TABLED_ATTRIBUTES:
        return Paragraph(f"{row_list(rows, n_rows, write)}.")
    is_weighted = any(weight != 1 for _, weight in rows)
    columns = [Column(each.name, is_number=not each.is_nominal) for each in attributes]
    return table(
        [Column("Row"), *columns, words(data.schema.target), Column("Weight")],
        [Row([str(row + 1), *_cells(data, row), write.weight(weight) * is_weighted]) for row, weight in rows],
    )


def row_list(rows: list[tuple[int, float]], n_rows: int, write: Notation) -> str:
    """`rows` are the first of `n_rows`, with their weights."""
    if n_rows > len(rows):
        rows = rows[: MOST_LISTED_ROWS // 4]
    named = (
        str(row + 1) + (f" (weight {write.weight(weight)})" if weight != 1 else "") for row, weight in rows
    )
    more = f" and {n_rows - len(rows):,} more" if n_rows > len(rows) else ""
    return f"Row{'s' * (n_rows > 1)} {', '.join(named)}{more}"


def _cells(data: Dataset, row: int) -> Iterator[str]:
    for attribute, column in zip(data.schema.attributes, data.columns, strict=True):
        cell = column[row]
        if attribute.is_nominal:
            yield GAP if cell < 0 else attribute.values[int(cell)]
        else:
            yield GAP if isnan(cell) else attribute.show(cell)
    yield data.schema.classes[data.labels[row]]


def candidate_blocks(candidate: Candidate, decision: Decision, write: Notation) -> Iterator[Block]:
    yield Heading(candidate.attribute.name, 3)
    if candidate.detail is None or not candidate.has_test:
        yield Paragraph(_why_no_test(candidate, decision, write))
        return
    detail = candidate.detail
    if candidate.missing_weight and candidate.known_share == 1:
        yield Paragraph(f"Missing in {write.rows(candidate.missing_weight)}, {_filling(detail, write)}.")
    yield from alternatives_blocks(candidate, detail, write)
    yield _branch_table(decision, detail, write)
    yield Equations(list(_equations(candidate, decision, detail, write)))
    if candidate.standing == Standing.TOO_FEW_ROWS:
        yield Paragraph(f"It is ruled out: two branches need {write.rows(write.settings.min_leaf)} each.")
    elif candidate.standing == Standing.NO_GAIN:
        yield Paragraph("It is ruled out: no gain is left.")


def _why_no_test(candidate: Candidate, decision: Decision, write: Notation) -> str:
    if candidate.standing == Standing.ONE_BRANCH:
        if write.weight(candidate.missing_weight) == write.weight(decision.mix.weight):
            return "Its value is missing in every row here, so it cannot split them."
        return "Only one of its values occurs here, so it cannot split the rows."
    if candidate.standing == Standing.NO_GAIN:
        return "No threshold gains anything."
    if candidate.attribute.is_nominal:
        return f"No test on it leaves {write.rows(write.settings.min_leaf)} in both branches."
    if not candidate.smallest_side:
        return "Its numbers here are within 0.00001 of their neighbours, which J48 takes for equal."
    return f"No threshold leaves {write.rows(candidate.smallest_side)} on both sides."


def _filling(detail: Detail, write: Notation) -> str:
    if write.settings.missing == "value":
        return f"where {GAP} counts as a value"
    if detail.filled_with is None:
        return "which take the most common value of their class"
    return f"which count as {detail.filled_with}"


def _branch_table(decision: Decision, detail: Detail, write: Notation) -> Table:
    labels = write.labels(decision.mix.classes)

    def counts(weight: float, classes: Mapping[int, float]) -> list[str]:
        return [write.weight(weight), *(write.weight(classes.get(label, 0)) for label in labels)]

    shown = detail.branches if len(detail.branches) <= MOST_BRANCHES else detail.branches[:FIRST_BRANCHES]
    rows = [
        Row([way.branch_name, *counts(mix.weight, mix.classes), write.impurity(mix)]) for way, mix in shown
    ]
    if more := len(detail.branches) - len(shown):
        rows.append(Row([f"… {counted(more, 'more branch')}", *[""] * (len(labels) + 2)], "faint"))
    if detail.set_aside:
        gaps = counts(decision.mix.weight - detail.known.weight, detail.set_aside)
        rows.append(Row([GAP, *gaps, "missing, so set aside"], "faint"))
    names = (Column(write.model.schema.classes[label]) for label in labels)
    return Table([words("Branch"), Column("Rows"), *names, words(write.terms.impurity)], rows)


def _equations(
    candidate: Candidate, decision: Decision, detail: Detail, write: Notation
) -> Iterator[tuple[str, str]]:
    terms, number, known, whole = write.terms, write.number, detail.known, decision.mix.weight
    is_partial = candidate.known_share < 1
    share = write.fraction(known.weight, whole)
    if is_partial:
        yield "Known share", f"{share} = {number(candidate.known_share)}"
        yield f"{terms.impurity} of known", write.impurity(known)
    parts = [
        f"({write.fraction(mix.weight, known.weight)})·{number(terms.of(mix))}" for _, mix in detail.branches
    ]
    after = number(terms.left_by(candidate))
    yield terms.after, f"{joined(' + ', parts)} = {after}"

    name = "Raw gain" if candidate.mdl_cost else terms.drop
    drop = number(candidate.information_gain if terms.field == "entropy" else candidate.score)
    difference = f"{number(terms.of(known))} - {after}"
    if is_partial:
        yield f"{terms.drop} on known", f"{difference} = {number(candidate.drop_on_known)}"
        difference = f"({share})·{number(candidate.drop_on_known)}"
    yield name, f"{difference} = {drop}"
    if candidate.mdl_cost:
        cost = number(candidate.mdl_cost)
        yield "MDL cost", f"log₂({candidate.n_cuts} thresholds) / {write.rows(whole)} = {cost}"
        yield "Gain", f"{drop} - {cost} = {number(candidate.gain)}"
    if write.settings.criterion == "ratio" and candidate.gain >= 0:
        weights = [mix.weight for _, mix in detail.branches] + [whole - known.weight] * is_partial
        split_info = number(candidate.split_info)
        yield "Split info", f"{write.entropy(weights, whole)} = {split_info}"
        yield "Gain ratio", f"{number(candidate.gain)} / {split_info} = {number(candidate.gain_ratio)}"
