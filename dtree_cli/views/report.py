"""The HTML report: one file that loads nothing."""

import hashlib
import html
from base64 import b64encode
from collections.abc import Iterable
from string import Template

from dtree_cli.core.evaluate import evaluate_model
from dtree_cli.core.importance import importances
from dtree_cli.core.learn import Fit, Learner
from dtree_cli.core.model import Model
from dtree_cli.core.outline import Outline
from dtree_cli.core.scores import Scores
from dtree_cli.views.assets import asset
from dtree_cli.views.document.html import html_fragment
from dtree_cli.views.palette import colour_of
from dtree_cli.views.picture import legend_of
from dtree_cli.views.report_data import report_json
from dtree_cli.views.rules import worded_rules
from dtree_cli.views.safe import printable
from dtree_cli.views.summary import as_typed
from dtree_cli.views.text import class_label
from dtree_cli.views.words import amount, counted, percent
from dtree_cli.views.working.pages import Working

SHOWN_NODES = 18  # unfolded at first...
MOST_SHOWN_NODES = 1_000  # ...unless a depth is given

# In a larger tree, only the nodes that most rows reach have their rule or their working.
RULED_NODES = 2_000
WORKED_NODES = 500
# Nodes times attributes. Where only a part fits, it has few leaves and many rows, and so costs more.
WHOLE_WORKING_CANDIDATES = 10_000
PART_WORKING_CANDIDATES = 1_200

MOST_IMPORTANT = 15
MOST_CLASSES_BESIDE = 3  # a larger confusion matrix goes below the tree
MOST_CONFUSED_CLASSES = 30
SCRIPTS = ("tree.js", "predict.js", "report.js")

NO_ROWS = (
    "The working needs the rows that the tree was grown from. "
    "Give <code>dtree render</code> their file with <code>--data</code>."
)
TOO_LARGE = (
    "The tree is too large for the page to hold the working of every node. "
    "<code>dtree explain --steps --node PATH</code> shows that of any node."
)


def report_html(
    model: Model,
    training: tuple[Learner, Fit] | None = None,
    start: int = 0,
    depth: int | None = None,
    direction: str | None = None,
) -> str:
    """The fit must have kept a record. `start`, `depth` and `direction` set how the page opens."""
    scores = evaluate_model(model, training[0].data).scores if training else None
    shown = Outline(model, start, depth, SHOWN_NODES if depth is None else MOST_SHOWN_NODES)
    confusion = _confusion(model, scores) if scores else ""
    is_narrow = len(model.schema.classes) <= MOST_CLASSES_BESIDE
    script = "\n".join(map(asset, SCRIPTS))
    keys = (f"<span>{_key(colour)}{_text(name)}</span>" for colour, name in legend_of(Outline(model, 0, 0)))
    return Template(asset("report.html")).substitute(
        title=f"Decision tree for {_text(model.schema.target)}",
        summary=_summary(model, scores),
        legend=f"<b>{_text(model.schema.target)}</b>{''.join(keys)}",
        importance=_importance(model),
        narrow_confusion=confusion if is_narrow else "",
        wide_confusion="" if is_narrow else confusion,
        rules=_rules(_all_or_part(model, start, RULED_NODES)),
        working=_working(*training, start) if training else "",
        no_working=TOO_LARGE if training else NO_ROWS,
        data=report_json(shown, direction),
        style=asset("report.css") + asset("working.css"),
        script=script,
        script_hash=f"sha256-{b64encode(hashlib.sha256(script.encode()).digest()).decode()}",
    )


def _all_or_part(model: Model, start: int, max_nodes: int) -> Outline:
    return Outline(model, start if model.tree.n_nodes > max_nodes else 0, None, max_nodes)


def _worked_nodes(model: Model, start: int) -> list[int]:
    def outline(candidates: int) -> Outline:
        return _all_or_part(
            model, start, min(WORKED_NODES, candidates // (len(model.schema.attributes) or 1))
        )

    whole = outline(WHOLE_WORKING_CANDIDATES)
    return (outline(PART_WORKING_CANDIDATES) if whole.is_shortened else whole).nodes()


def _working(learner: Learner, fit: Fit, start: int) -> str:
    """For each node its gain table, and then the arithmetic that leads to it."""
    nodes = _worked_nodes(fit.model, start)
    tables, steps = (Working(learner, fit, steps=steps).by_node(nodes) for steps in (False, True))
    return "\n".join(
        f'<template id="working-{node}">{html_fragment(table)}'
        f"<details open><summary>Step by step</summary>{html_fragment(arithmetic)}</details></template>"
        for (node, table), (_, arithmetic) in zip(tables, steps, strict=True)
    )


def _summary(model: Model, scores: Scores | None) -> str:
    facts = [
        _text(as_typed(model.settings)),
        counted(model.tree.weight[0], "row"),
        counted(model.tree.n_leaves, "leaf"),
        f"depth {amount(model.tree.depth)}",
    ]
    if scores:
        facts.append(f"training accuracy {percent(scores.accuracy)}")
    return " · ".join(facts)


def _importance(model: Model) -> str:
    ranked = sorted(
        (pair for pair in enumerate(importances(model)) if pair[1] > 0), key=lambda pair: -pair[1]
    )
    if not ranked:
        return "<p>No test gains anything.</p>"
    rows = (
        f"<th>{_text(model.schema.attributes[index].name)}</th>"
        f'<td class="meter"><span style="width:{gain / ranked[0][1]:.0%}"></span></td>'
        + _number(f"{gain:.3f}")
        for index, gain in ranked[:MOST_IMPORTANT]
    )
    more = len(ranked) - MOST_IMPORTANT
    rest = f" Left out: {counted(more, 'lesser attribute')}." if more > 0 else ""
    return _table("", rows) + _aside(f"The gains of each attribute's tests, weighted by their rows.{rest}")


def _confusion(model: Model, scores: Scores) -> str:
    """Columns are numbered where the classes' names would not fit."""
    names = [_text(name) for name in model.schema.classes]
    if len(names) > MOST_CONFUSED_CLASSES:
        body = _aside(
            f"{amount(len(names))} classes are too many to show. <code>dtree evaluate</code> writes it."
        )
    else:
        is_numbered = sum(len(name) + 3 for name in model.schema.classes) > 24
        head = "".join(_number(str(n) if is_numbered else name, "th") for n, name in enumerate(names, 1))
        rows = (
            f"<th>{f'{actual + 1}. ' if is_numbered else ''}{names[actual]}</th>"
            + "".join(
                _number(amount(weight), kind="right" if label == actual else "" if weight else "zero")
                for label, weight in enumerate(memoryview(row))
            )
            for actual, row in enumerate(scores.confusion)
        )
        table = _table(f"<th>actual ↓ predicted →</th>{head}", rows)
        body = f'<div class="wide" tabindex="0" role="region" aria-label="Confusion matrix">{table}</div>'
        body += _aside(
            "On the training rows, which flatters a tree. <code>dtree evaluate</code> cross-validates."
        )
    return f'<section id="confusion"><h2>Confusion matrix</h2>{body}</section>'


def _rules(outline: Outline) -> str:
    model, tree = outline.model, outline.model.tree
    rules = [(rule, premise) for rule, premise in worded_rules(outline) if tree.is_leaf(rule.node)]
    head = f"<th>Rule</th><th>If</th><th>Then {_text(model.schema.target)}</th>"
    head += "".join(_number(heading, "th") for heading in ("Rows", "Cover", "Accuracy"))
    rows = (
        f'<td><button data-node="{rule.node}" aria-label="Go to rule {number}">{number}</button></td>'
        f"<td>{_text(premise)}</td>"
        f"<td>{_key(colour_of(tree.label[rule.node]))}{_text(class_label(model, rule.node))}</td>"
        + _number(amount(tree.weight[rule.node]))
        + _number(percent(rule.cover))
        + _number("" if rule.accuracy is None else percent(rule.accuracy))
        for number, (rule, premise) in enumerate(rules, 1)
    )
    table = _table(head, rows) if rules else ""
    if len(rules) == tree.n_leaves:
        return table
    listed = f"{amount(len(rules))} of the {counted(tree.n_leaves, 'rule')} are listed."
    return table + _aside(f"{listed} <code>dtree render --format rules</code> writes them all.")


def _table(head: str, rows: Iterable[str]) -> str:
    body = "\n".join(f"<tr>{row}</tr>" for row in rows)
    return f"<table>{head and f'<thead><tr>{head}</tr></thead>'}<tbody>\n{body}\n</tbody></table>"


def _number(text: str, tag: str = "td", kind: str = "") -> str:
    return f'<{tag} class="{f"number {kind}".rstrip()}">{text}</{tag}>'


def _key(colour: str) -> str:
    return f'<span class="key" style="background:{colour}"></span>'


def _aside(markup: str) -> str:
    return f'<p class="aside">{markup}</p>'


def _text(text: str) -> str:
    return html.escape(printable(text))
