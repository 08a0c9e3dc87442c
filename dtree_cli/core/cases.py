"""A tree as plain cases, for a language that cannot divide a row among branches.

A complete row can still meet a test that has no branch for its value, as CART's subsets hold only the values
that reached them. The row is then blended, and its class depends on the tests below. Those are asked here one
after another, until the rest could not change the class.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from dtree_cli.core.conditions import Condition
from dtree_cli.core.model import Model
from dtree_cli.core.outline import Outline
from dtree_cli.core.rules import Term, Terms, narrowed
from dtree_cli.core.tree import NO_CLASS
from dtree_cli.core.votes import Part, Voting

# The cases of a blend can grow as the product of its branches' sizes. This bounds the work on all of them.
MOST_STEPS = 1_000_000
SAFE_LEAD = 1e-9


@dataclass(eq=False, slots=True)
class Case:
    """A class, or else ways on that all ask about one attribute. A row that no way takes has no class."""

    label: int = NO_CLASS
    ways: list[tuple[Term, Case]] = field(default_factory=list)


class Cases(NamedTuple):
    root: Case
    n_left_out: int  # tests whose blend had too many cases


class _Blend(NamedTuple):
    case: Case
    parts: list[Part]
    terms: Terms


def cases_of(outline: Outline) -> Cases:
    model, voting, root = outline.model, Voting(outline.model), Case()
    blends: list[tuple[int, _Blend]] = []
    pending: list[tuple[int, Case, Terms]] = [(outline.start, root, {})]
    while pending:
        node, case, terms = pending.pop()
        if not outline.is_open(node):
            case.label = model.tree.label[node]
            continue
        conditions = model.conditions(node)
        attribute = conditions[0].attribute
        anything = Term(attribute)
        for child, condition in zip(model.tree.children(node), conditions, strict=True):
            case.ways.append((anything.narrowed(condition), below := Case()))
            needs_terms = attribute.is_nominal and outline.is_open(child)
            pending.append((child, below, narrowed(terms, condition) if needs_terms else terms))
        if others := _no_branch(conditions, terms):
            case.ways.append((anything.narrowed(others), below := Case()))
            blend = _Blend(below, voting.divided(Part(node, 1.0)), narrowed(terms, others))
            blends.append((outline.leaf_counts[node], blend))
    blends.sort(key=lambda pair: pair[0])
    steps = MOST_STEPS
    for done, (_, blend) in enumerate(blends):
        steps = _work_out(outline, voting, blend, steps)
        if steps < 0:
            blend.case.ways.clear()
            return Cases(root, len(blends) - done)
    return Cases(root, 0)


def _no_branch(conditions: list[Condition], terms: Terms) -> Condition | None:
    """What the values without a branch have in common, if one from training can get here."""
    if conditions[-1].operator == "!=" or not conditions[0].attribute.is_nominal:
        return None
    attribute = conditions[0].attribute
    routed = tuple(value for condition in conditions for value in condition.values)
    others = Condition(attribute, "!=", values=routed)
    left = terms.get(attribute.name, Term(attribute)).narrowed(others)
    has_any = len(set(left.excluded)) < len(attribute.values) if left.values is None else bool(left.values)
    return others if has_any else None


def _work_out(outline: Outline, voting: Voting, blend: _Blend, steps: int) -> int:
    """Fill in the blend's case. Return the steps that are left, which are below 0 if they did not suffice."""
    pending = [blend]
    while pending and steps >= 0:
        case, parts, terms = pending.pop()
        steps -= len(parts)
        undecided = [part for part in parts if outline.is_open(part.node)]
        votes = voting.votes(part for part in parts if not outline.is_open(part.node))
        second, first = sorted([0.0, 0.0, *votes.values()])[-2:]
        if not undecided or first - second > sum(part.share for part in undecided) + SAFE_LEAD:
            case.label = voting.winner(votes)
            continue
        largest = max(undecided, key=lambda part: part.share)
        at = parts.index(largest)
        for condition, onward, known in _ways_on(outline.model, voting, largest, terms):
            below = case
            if known != terms:
                case.ways.append((Term(condition.attribute).narrowed(condition), below := Case()))
            pending.append(_Blend(below, [*parts[:at], *onward, *parts[at + 1 :]], known))
    return steps


def _ways_on(
    model: Model, voting: Voting, part: Part, terms: Terms
) -> list[tuple[Condition, list[Part], Terms]]:
    """Each answer that a row which meets the terms can give to the part's test."""
    conditions = model.conditions(part.node)
    onward = [[Part(child, part.share)] for child in model.tree.children(part.node)]
    if others := _no_branch(conditions, terms):
        conditions.append(others)
        onward.append(voting.divided(part))
    name = conditions[0].attribute.name
    ways = zip(conditions, onward, (narrowed(terms, condition) for condition in conditions), strict=True)
    return [way for way in ways if way[2][name].takes_known_values or way[2][name].takes_gaps]
