"""A node's candidates side by side."""

from collections.abc import Callable

from dtree_cli.core.record import Candidate, Decision, Reason, Standing
from dtree_cli.views.document.blocks import Column, Row, Table, Tone, table, words
from dtree_cli.views.working.notation import Notation
from dtree_cli.views.working.terms import STANDINGS

Figure = Callable[[Candidate], float | None]


def gain_table(decision: Decision, write: Notation) -> Table:
    figures = _figures(decision, write)
    decisive = "Gain ratio" if write.settings.criterion == "ratio" else write.terms.drop
    columns = [Column(title, decides=title == decisive) for title in figures]
    tied = set(map(id, decision.tied))
    rows = []
    for each in decision.candidates:
        values = (figure(each) if each.has_test else None for figure in figures.values())
        numbers = ["" if value is None else write.number(value) for value in values]
        remark, tone = _remark(each, decision, id(each) in tied)
        test, name = each.first_branch, each.attribute.name
        # Groups of values can be long, so they stand last.
        is_long = test is not None and test.operator == "in"
        cells = [name if test is None or is_long else str(test), *numbers, remark]
        rows.append(Row([*cells, test.operand if test and is_long else ""], tone))
    return table([words("Attribute"), *columns, words(""), words("First group")], rows)


def _figures(decision: Decision, write: Notation) -> dict[str, Figure]:
    terms = write.terms
    figures: dict[str, Figure] = {}
    if any(each.known_share < 1 for each in decision.candidates):
        figures["Known"] = lambda each: each.known_share
    if terms.field != "entropy":
        return figures | {terms.after: terms.left_by, terms.drop: lambda each: each.score}
    if any(each.mdl_cost for each in decision.candidates):
        figures |= {
            "Raw gain": lambda each: each.information_gain,
            "MDL cost": lambda each: None if each.midpoint is None else each.mdl_cost,
        }
    elif write.settings.criterion == "gain":
        figures[terms.after] = terms.left_by
    return figures | {
        "Gain": lambda each: each.gain,
        "Split info": lambda each: each.split_info,
        "Gain ratio": lambda each: None if each.gain < 0 else each.gain_ratio,
    }


def _remark(candidate: Candidate, decision: Decision, is_tied: bool) -> tuple[str, Tone]:
    if candidate is decision.chosen:
        return "◀ chosen", "strong"
    if candidate.standing != Standing.COMPETES:
        return STANDINGS[candidate.standing], "faint"
    if decision.reason == Reason.NO_GAIN:
        return "no gain", "plain"
    return "◀ best" if candidate is decision.best else "tie" * is_tied, "plain"
