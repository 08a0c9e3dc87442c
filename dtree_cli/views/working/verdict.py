"""What became of a node, and why."""

from collections.abc import Iterator

from dtree_cli.core.record import Candidate, Decision, Reason, Standing
from dtree_cli.views.document.blocks import Block, Note, Paragraph
from dtree_cli.views.working.notation import Notation, listed
from dtree_cli.views.working.pruning import comparison
from dtree_cli.views.working.terms import reason_name


def verdict(decision: Decision, write: Notation) -> Iterator[Block]:
    if decision.chosen is not None:
        yield from _split(decision, decision.chosen, write)
        return
    label = write.model.class_name(decision.node)
    because, *notes = _why_a_leaf(decision, write)
    yield Paragraph(
        f"Leaf {'without a class' if label is None else f'of class {label}'}: {because}.", "strong"
    )
    yield from notes
    if decision.tied_classes:
        yield _vote_tie(decision, write)


def test_name(candidate: Candidate) -> str:
    return str(candidate.first_branch or candidate.attribute.name)


def _split(decision: Decision, chosen: Candidate, write: Notation) -> Iterator[Block]:
    opening = f"Split on {test_name(chosen)}"
    if decision.reason == Reason.FORCED_ROOT:
        yield Paragraph(f"{opening}: it is the forced root.", "strong")
        others = (each for each in decision.candidates if each.standing == Standing.COMPETES)
        best = max(others, key=lambda each: round(each.score, 9), default=chosen)
        rival = "It has the best score anyway."
        if best is not chosen:
            rival = f"Left free, {best.attribute.name} would win, with {_score(best, write)}."
            if any(best is each for each in decision.tied):
                rival = f"It ties with {listed([each.attribute.name for each in decision.tied])}."
        yield Note(rival, "--root")
    elif decision.reason == Reason.ZERO_GAIN_SPLIT:
        yield Paragraph(f"{opening}, although no test gains anything.", "strong")
        yield Note("A split at zero gain can let the tests below it gain.", "--zero-gain stop")
    else:
        name = reason_name(decision, write.settings)
        figure = chosen.gini_index if name.startswith("lowest") else chosen.score
        is_limited = any(
            each.score > chosen.score for each in decision.candidates if each.standing != Standing.COMPETES
        )
        among = " of those that compete" if is_limited else ""
        yield Paragraph(f"{opening}: {name}{among}, {write.number(figure)}.", "strong")


def _score(candidate: Candidate, write: Notation) -> str:
    return f"a {write.terms.score} of {write.number(candidate.score)}".replace("a error", "an error")


def _why_a_leaf(decision: Decision, write: Notation) -> tuple[str] | tuple[str, Note]:
    settings, best = write.settings, decision.best
    match decision.reason:
        case Reason.EMPTY if settings.empty_branches == "null":
            return ("no row comes here",)
        case Reason.EMPTY:
            return ("no row comes here, so it takes its parent's class",)
        case Reason.PURE:
            return (
                "all rows agree" if decision.raised_from is None else "all rows agreed when it was grown",
            )
        case Reason.TOO_FEW_ROWS if settings.min_split > 2 * settings.min_leaf:
            return "too few rows to split", Note(
                f"A split needs {write.rows(settings.min_split)}.", "--min-split 0"
            )
        case Reason.TOO_FEW_ROWS:
            rule = f"A split needs two branches of at least {write.rows(settings.min_leaf)}."
            return "too few rows to split", Note(rule, "--min-leaf 0")
        case Reason.MAX_DEPTH:
            return "the depth limit is reached", Note(f"The limit is {settings.max_depth}.", "--max-depth")
        case Reason.IDENTICAL_ROWS:
            return ("the classes differ, but no attribute tells the rows apart",)
        case Reason.NO_VALID_TEST:
            return ("no test is allowed to compete",)
        case Reason.NO_GAIN if best is not None:
            rule = f"Growth stops at zero gain; some courses split on {best.attribute.name} anyway."
            return "no test gains anything", Note(rule, "--zero-gain split")
        case Reason.NO_GAIN:
            return ("no test gains anything",)
        case Reason.BELOW_MIN_GAIN if best is not None:
            rule = f"{test_name(best)} has {_score(best, write)}, and {settings.min_gain:g} is needed."
            return "the best test gains too little", Note(rule, "--min-gain")
    return _why_cut(decision, write)


def _why_cut(decision: Decision, write: Notation) -> tuple[str] | tuple[str, Note]:
    step = decision.cut_by
    if decision.best is None and step is None:
        return ("it was grown empty, and raising brought rows to it",)
    subtree = "its subtree" if decision.best is None else f"the split on {test_name(decision.best)}"
    if step is None:
        rule = "It saves no more risk for each leaf than alpha; --pruning has the figures."
        return f"cost-complexity pruning cut {subtree}", Note(rule, "--prune none")
    doer, option = {
        "chi2": ("the chi-square test refused", "--chi2"),
        "pre-prune": ("pre-pruning refused", "--pre-prune"),
        "collapse": ("collapsing undid", "--no-collapse"),
    }.get(step.stage, ("pruning cut", "--prune none"))
    return f"{doer} {subtree}", Note(comparison(step, write), option)


def _vote_tie(decision: Decision, write: Notation) -> Note:
    model, rule = write.model, write.settings.vote_tie
    label = model.tree.label[decision.node]
    is_first = label == decision.tied_classes[0]
    favourite = {
        "first": "the first in the file",
        "last": "the last in the file",
        "parent": "the parent's class",
    }
    winner = favourite.get(rule, f"the class {rule}")
    if rule not in ("first", "last") and is_first:
        winner += " wins if it can, and else the first in the file"
    else:
        winner += " wins"
    names = listed([model.schema.classes[each] for each in decision.tied_classes])
    return Note(
        f"The vote is a tie between {names}; {winner}.", f"--vote-tie {'last' if is_first else 'first'}"
    )
