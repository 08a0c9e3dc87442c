"""Finding the node that `--node Outlook=Sunny,Humidity<=70` names.

Names and values may hold commas and operators, so the text is not parsed on its own: each step is matched
against the branches of the node that the steps before it reached.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from dtree_cli.core.conditions import GAP, Condition
from dtree_cli.core.model import Model
from dtree_cli.core.paths import Paths
from dtree_cli.core.schema import Attribute, find_name, milliseconds_of
from dtree_cli.errors import SettingsError
from dtree_cli.views.java import short
from dtree_cli.views.safe import printable

COMMA = re.compile("[,，]")
OPERATOR = re.compile(r"\s*(<=|≤|>|!=|≠|==?|\sin(?=[\s{]))\s*", re.IGNORECASE)
SPELLINGS = {"≤": "<=", "≠": "!=", "==": "=", "in": "="}
LISTED_BRANCHES = 12


def find_node(model: Model, path: str | None) -> int:
    """The node at the end of the path; the root if there is none."""
    if not path or path.isspace():
        return 0
    cuts = [-1, *(comma.start() for comma in COMMA.finditer(path)), len(path)]
    pending = [(0, 0)]  # how many of the pieces between commas are used, and the node that they reach
    furthest = (0, 0)
    while pending:
        used, node = pending.pop()
        if used == len(cuts) - 1:
            return node
        furthest = max(furthest, (used, node))
        conditions = model.conditions(node)
        for end in sorted({used + pieces for pieces in _step_lengths(conditions)}):
            if end < len(cuts):
                branch = _find_branch(path[cuts[used] + 1 : cuts[end]], conditions)
                if branch is not None:
                    pending.append((end, model.tree.first_child[node] + branch))
    used, node = furthest
    raise _no_branch(model, node, path[cuts[used] + 1 :].strip())


def path_text(model: Model, node: int) -> str:
    """What to type after `--node` to reach a node."""
    return ",".join(condition.step for condition in Paths(model).to(node))


def _step_lengths(conditions: list[Condition]) -> Iterator[int]:
    """How many pieces between commas a step to one of these branches may take."""
    if conditions:
        attribute = conditions[0].attribute
        operands = [condition.operand for condition in conditions]
        for operand in ("", *operands, *_values_within(conditions)):
            yield 1 + len(COMMA.findall(attribute.name + operand))


def _values_within(conditions: list[Condition]) -> list[str]:
    """The values that a step may name, each standing for the branch that it takes."""
    if conditions[-1].operator == "!=":
        return list(conditions[0].attribute.values)
    return [value for condition in conditions for value in condition.values]


def _find_branch(typed: str, conditions: list[Condition]) -> int | None:
    steps = [printable(condition.step) for condition in conditions]
    if printable(typed) in steps:
        return steps.index(printable(typed))
    attribute = conditions[0].attribute
    typed, name = printable(typed).strip(), printable(attribute.name).strip()
    operator = OPERATOR.match(typed, len(name))
    if operator is None or typed[: len(name)].casefold() != name.casefold():
        return None
    sign = operator[1].strip().lower()
    find = _nominal_branch if attribute.is_nominal else _numeric_branch
    branch = find(SPELLINGS.get(sign, sign), typed[operator.end() :], conditions)
    if branch is None and (sign, typed[operator.end() :]) == ("=", GAP):
        return next((index for index, condition in enumerate(conditions) if condition.takes_gaps), None)
    return branch


def _nominal_branch(operator: str, operand: str, conditions: list[Condition]) -> int | None:
    has_others = conditions[-1].operator == "!="
    if operator == "!=":
        return 1 if has_others and _find(operand, [conditions[1].operand]) is not None else None
    if operator != "=":
        return None
    values = _values_within(conditions)
    if (index := _find(operand, values)) is not None:
        holders = (branch for branch, condition in enumerate(conditions) if values[index] in condition.values)
        return next(holders, 1)
    return _find(_in_order(operand), [_in_order(condition.operand) for condition in conditions])


def _find(typed: str, names: list[str]) -> int | None:
    return find_name(typed, [printable(name).strip() for name in names])


def _in_order(operand: str) -> str:
    """A subset may be typed in any order, and with spaces."""
    members = (member.strip() for member in COMMA.split(operand.removeprefix("{").removesuffix("}")))
    return ",".join(sorted(members, key=str.casefold))


def _numeric_branch(operator: str, operand: str, conditions: list[Condition]) -> int | None:
    threshold = conditions[0].threshold
    number = _number(conditions[0].attribute, operand)
    if number is None or operator == "!=":
        return None
    if operator == "=":
        return int(number > threshold)
    # Views round a threshold, each in its own way.
    decimals = len(operand.partition(".")[2])
    is_rounded = decimals > 0 and abs(number - threshold) <= 0.5000001 * 10.0**-decimals
    is_printed = operand in (conditions[0].operand, short(threshold, 6))
    return int(operator == ">") if number == threshold or is_rounded or is_printed else None


def _number(attribute: Attribute, text: str) -> float | None:
    if attribute.kind == "date":
        with suppress(ValueError):
            return milliseconds_of(datetime.fromisoformat(text).replace(tzinfo=None))
    return float(text) if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", text) else None


def _no_branch(model: Model, node: int, typed: str) -> SettingsError:
    reached = path_text(model, node)
    place = f"'{reached}'" if node else "the root"
    if model.tree.is_leaf(node):
        hint = f"End the path there: --node '{reached}'." if node else "Leave --node out."
        return SettingsError(f"--node: {place} is a leaf, so '{typed}' cannot follow.", hint)
    steps = [f"'{condition.step}'" for condition in model.conditions(node)]
    more = f" and {len(steps) - LISTED_BRANCHES:,} more" if len(steps) > LISTED_BRANCHES else ""
    hint = f"Its branches are {', '.join(steps[:LISTED_BRANCHES])}{more}."
    if not model.schema.attributes[model.tree.attribute[node]].is_nominal:
        hint += " Quote the path, or the shell takes < and > for itself."
    return SettingsError(f"--node: {place} has no branch '{typed}'.", hint)
