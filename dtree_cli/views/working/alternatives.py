"""The thresholds or groupings of one attribute, each with its score."""

from collections.abc import Iterator, Sequence

from dtree_cli.core.record import Alternative, Candidate, Detail
from dtree_cli.views.document.blocks import Block, Column, Paragraph, Row, named_table, words
from dtree_cli.views.words import counted
from dtree_cli.views.working.notation import Notation

MOST_SHOWN = 50
LONGEST_CLASS_TITLE = 12
SPACED = 10  # shown of more than the most, beside the best


def alternatives_blocks(candidate: Candidate, detail: Detail, write: Notation) -> Iterator[Block]:
    tried, is_numeric = detail.alternatives, candidate.midpoint is not None
    n_tried = max(len(tried), candidate.n_cuts if is_numeric else 0)
    shown = tried if n_tried <= MOST_SHOWN else _shortened(tried, is_numeric)
    if len(tried) > 1:
        labels = write.labels(detail.known.classes)
        names = "/".join(write.model.schema.classes[label] for label in labels)
        is_short = len(names) <= LONGEST_CLASS_TITLE
        part = f" ({len(shown)} are shown)" if len(shown) < n_tried else ""
        key = f", with the rows of {names}" if tried[0].sides and not is_short else ""
        yield Paragraph(f"{_introduction(candidate, detail, n_tried, write)}{part}{key}:")
        by_ratio = tried[0].gain_ratio is not None
        columns = [
            Column("Threshold") if is_numeric else words("Branches"),
            *(Column(f"{sign} {names}" if is_short else sign) for sign in ("<=", ">")),
            Column(write.terms.after),
            Column(write.terms.drop, decides=not by_ratio),
            Column("Gain ratio", decides=True),
            words(""),
        ]
        yield named_table(columns, [_row(each, labels, write) for each in shown])
    if detail.neighbours and candidate.midpoint is not None and candidate.threshold is not None:
        show = candidate.attribute.show
        low, high = map(show, detail.neighbours)
        which = "best" if n_tried > 1 else "only"
        text = f"The {which} threshold is {show(candidate.midpoint)}, between {low} and {high}."
        if show(candidate.threshold) != show(candidate.midpoint):
            text += f" It moves down to {show(candidate.threshold)}, a value in the data."
        yield Paragraph(text)


def _introduction(candidate: Candidate, detail: Detail, n_tried: int, write: Notation) -> str:
    if candidate.midpoint is None:
        if write.settings.branches == "value":
            return "Each value against the others"
        return _groupings(detail, n_tried, write)
    side = candidate.smallest_side
    least = f" leave at least {write.rows(side)} on each side" if side > 0 else " between neighbouring values"
    return counted(n_tried, "midpoint") + least


def _groupings(detail: Detail, n_tried: int, write: Notation) -> str:
    n_ways = 2 ** (sum(len(way.values) for way, _ in detail.branches) - 1) - 1
    if n_tried >= n_ways:
        return f"{counted(n_tried, 'way')} to put the values in two groups"
    some = f"{n_tried:,} of the {n_ways:,} ways to put the values in two groups"
    if write.settings.min_leaf:
        return f"{some} are tried and leave {write.rows(write.settings.min_leaf)} in each"
    if len(detail.known.classes) > 2:
        return f"{some}, from ranking them by each class's share; a better one may be missed"
    return f"{some}, from ranking them by a class's share; the best is among these"


def _shortened(tried: Sequence[Alternative], is_ordered: bool) -> list[Alternative]:
    if not is_ordered:
        return sorted(tried, key=lambda each: (not each.is_best, -(each.gain_ratio or each.gain)))[:SPACED]
    places = {round(step * (len(tried) - 1) / (SPACED - 1)) for step in range(SPACED)}
    return [each for place, each in enumerate(tried) if place in places or each.is_best]


def _row(each: Alternative, labels: Sequence[int], write: Notation) -> Row:
    first, second = each.conditions
    sides = ["/".join(write.weight(side.get(label, 0)) for label in labels) for side in each.sides or ()]
    return Row(
        [
            f"{first.branch_name} | {second.branch_name}" if first.attribute.is_nominal else first.operand,
            *(sides or ("", "")),
            write.number(each.impurity),
            write.number(each.gain),
            "" if each.gain_ratio is None else write.number(each.gain_ratio),
            "◀ best" if each.is_best else "tie" * each.is_tied,
        ],
        "strong" if each.is_best else "plain",
    )
