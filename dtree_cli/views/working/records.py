"""The working for programs: JSON, and rows for CSV."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from dtree_cli.core.conditions import Condition
from dtree_cli.core.importance import importances
from dtree_cli.core.model import Model
from dtree_cli.core.paths import Paths
from dtree_cli.core.record import Alternative, Candidate, Decision, Detail, Mix
from dtree_cli.views.summary import as_typed
from dtree_cli.views.working.terms import STANDINGS, reason_name
lazy from dtree_cli.core.learn import Fit

Record = dict[str, Any]

NODE_COLUMNS = ("node", "rows", "entropy", "gini", "reason")
CANDIDATE_COLUMNS = (
    *("attribute", "test", "threshold", "known_share", "conditional_entropy", "information_gain", "mdl_cost"),
    *("gain", "split_info", "gain_ratio", "gini_index", "error", "score", "standing"),
)
PRUNING_COLUMNS = ("stage", "node", "outcome")
ALPHA_COLUMNS = ("alpha", "leaves", "risk", "held_out_error")

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def json_text(fit: Fit, decisions: Iterable[Decision] | None, *, steps: bool, pruning: bool) -> Iterator[str]:
    """In pieces."""
    model = fit.model
    assert fit.grown is not None
    members: Record = {"settings": as_typed(model.settings), "criterion": model.settings.criterion}
    if decisions is not None:
        names = (attribute.name for attribute in model.schema.attributes)
        members["nodes"] = (node_record(model, decision, steps) for decision in decisions)
        members["importance"] = dict(zip(names, importances(model), strict=True))
    if pruning:
        members |= {"pruning": pruning_records(fit), "alphas": alpha_records(fit), "alpha": fit.alpha}
        members |= {"leaves_grown": fit.grown.tree.n_leaves, "leaves": model.tree.n_leaves}
    return _streamed(members)


def _streamed(members: Mapping[str, Any]) -> Iterator[str]:
    """An object whose iterators become lists, an item a line, so that none has to fit in memory."""
    for place, (name, value) in enumerate(members.items()):
        yield f"{',' if place else '{'}\n  {_encode(name)}: "
        if isinstance(value, Iterator):
            yield "["
            yield from (f"{',' if i else ''}\n    {_encode(item)}" for i, item in enumerate(value))
            yield "\n  ]"
        else:
            yield _encode(value)
    yield "\n}\n"


def node_record(model: Model, decision: Decision, steps: bool) -> Record:
    chosen, best = decision.chosen, decision.best
    record = {
        "path": _steps(decision.path),
        **_mix(model, decision.mix),
        "candidates": [_candidate(model, each, steps) for each in decision.candidates],
        "chosen": chosen and chosen.attribute.name,
        "reason": reason_name(decision, model.settings),
        "best": best and best.attribute.name,
        "tied": [each.attribute.name for each in decision.tied],
        "average_gain": decision.average_gain,
        "class": model.class_name(decision.node),
        "tied_classes": [model.schema.classes[label] for label in decision.tied_classes],
        "rows_after_pruning": _whole(model.tree.weight[decision.node]),
        "raised_from": None if decision.raised_from is None else _steps(decision.raised_from),
    }
    if steps:
        record["row_numbers"] = list(map((1).__add__, decision.rows))
        record["row_weights"] = decision.row_weights.tolist()
    return record


def node_rows(model: Model, decisions: Iterable[Decision]) -> Iterator[Sequence[Any]]:
    """A header, then a row for each candidate. A node without any has one row."""
    yield (*NODE_COLUMNS, *CANDIDATE_COLUMNS, "chosen")
    for decision in decisions:
        mix, reason = decision.mix, reason_name(decision, model.settings)
        node = (_path_cell(_steps(decision.path)), _whole(mix.weight), mix.entropy, mix.gini, reason)
        for each in decision.candidates:
            record = _candidate(model, each, False)
            yield (*node, *map(record.get, CANDIDATE_COLUMNS), "yes" if each is decision.chosen else "no")
        if not decision.candidates:
            yield (*node, *[None] * len(CANDIDATE_COLUMNS), None)


def pruning_records(fit: Fit) -> Iterator[Record]:
    assert fit.grown is not None
    paths = Paths(fit.grown)
    for step in fit.pruning:
        figures = {name: _whole(figure) for name, figure in step.figures.items()}
        yield {"stage": step.stage, "path": _steps(paths.to(step.node)), **figures, "outcome": step.outcome}


def alpha_records(fit: Fit) -> Iterator[Record]:
    assert fit.grown is not None
    paths = Paths(fit.grown)
    for step in fit.alphas:
        yield {
            "alpha": step.alpha,
            "cut": [_steps(paths.to(node)) for node in step.cut],
            "leaves": step.leaves,
            "risk": step.risk,
            "held_out_error": step.held_out_error,
            "chosen": step.is_chosen,
            "links": [
                {"path": _steps(paths.to(node)), **link._asdict(), "strength": link.strength}
                for node, link in step.links.items()
            ],
        }


def pruning_rows(fit: Fit) -> Iterator[Sequence[Any]]:
    """A header, then a row for each decision, and for each link that an alpha cuts or for an alpha alone."""
    names = [name for step in fit.pruning for name in step.figures] + [*ALPHA_COLUMNS] * bool(fit.alphas)
    figures = list(dict.fromkeys(names))
    yield (*PRUNING_COLUMNS, *figures)
    for record in pruning_records(fit):
        yield (record["stage"], _path_cell(record["path"]), record["outcome"], *map(record.get, figures))
    outcome = "cut"
    for record in alpha_records(fit):
        if not record["cut"]:  # the first tree
            yield ("ccp", None, None, *map(record.get, figures))
        for path in record["cut"]:
            yield ("ccp", _path_cell(path), outcome, *map(record.get, figures))
        outcome = "kept" if record["chosen"] else outcome


def _candidate(model: Model, candidate: Candidate, steps: bool) -> Record:
    record = {
        "attribute": candidate.attribute.name,
        "threshold": candidate.threshold,
        "gain": candidate.gain,
        "split_info": candidate.split_info,
        "gain_ratio": candidate.gain_ratio,
        "gini_index": candidate.gini_index,
        "conditional_entropy": candidate.entropy,
        "error": candidate.error,
        "information_gain": candidate.information_gain,
        "mdl_cost": candidate.mdl_cost,
        "known_share": candidate.known_share,
        "score": candidate.score,
        "test": candidate.first_branch and candidate.first_branch.step,
        "standing": STANDINGS[candidate.standing],
    }
    if steps:
        record |= {"midpoint": candidate.midpoint, "drop_on_known": candidate.drop_on_known}
        record |= _detail(model, candidate.detail, candidate.known_share)
    return record


def _detail(model: Model, detail: Detail | None, known_share: float) -> Record:
    if detail is None:
        return {"filled_with": None, "branches": [], "alternatives": []}
    return {
        "filled_with": detail.filled_with,
        "branches": [
            {"branch": way.branch_name, **_mix(model, mix), "rows_with_gaps": mix.weight / known_share}
            for way, mix in detail.branches
        ],
        "alternatives": list(map(_alternative, detail.alternatives)),
    }


def _alternative(each: Alternative) -> Record:
    first = each.conditions[0]
    return {
        "branches": [way.branch_name for way in each.conditions],
        "threshold": None if first.attribute.is_nominal else first.threshold,
        "impurity": each.impurity,
        "gain": each.gain,
        "gain_ratio": each.gain_ratio,
        "best": each.is_best,
    }


def _mix(model: Model, mix: Mix) -> Record:
    classes = {model.schema.classes[label]: _whole(weight) for label, weight in mix.classes.items()}
    return {"rows": _whole(mix.weight), "classes": classes, "entropy": mix.entropy, "gini": mix.gini}


def _steps(path: Iterable[Condition]) -> list[str]:
    return [condition.step for condition in path]


def _path_cell(steps: list[str]) -> str:
    return ",".join(steps) or "root"


def _whole(number: float) -> float:
    return int(number) if number % 1 == 0 and number < 1e15 else number
