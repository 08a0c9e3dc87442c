"""The ties, conventions and rules of J48 that had a say at a node, each with the option that changes it."""

from collections.abc import Callable, Iterator

from dtree_cli.core.record import Candidate, Decision, Detail, Reason, Standing
from dtree_cli.views.document.blocks import Note
from dtree_cli.views.working.notation import Notation, listed

_TIE_RULES = {
    "first": ("the leftmost column wins", "--ties last"),
    "last": ("the rightmost column wins", "--ties first"),
    "weka-id3": ("rounding in the last bit decides, as in Weka's Id3", "--ties first"),
}


def notes(decision: Decision, write: Notation) -> Iterator[Note]:
    chosen = decision.chosen
    if decision.best is not None and decision.reason not in (Reason.FORCED_ROOT, Reason.NO_GAIN):
        yield from _attribute_tie(decision, decision.best, write)
    if decision.candidates:
        yield from _average_gain(decision, write)
        yield from _mdl(decision, write)
        yield from _least_rows(decision, write)
    if chosen is not None and chosen.detail is not None:
        yield from _two_way_test(chosen, chosen.detail)
        yield from _gaps(chosen, chosen.detail, write)
        yield from _empty_branches(chosen, chosen.detail, write)


def _attribute_tie(decision: Decision, chosen: Candidate, write: Notation) -> Iterator[Note]:
    if decision.tied:
        rule, option = _TIE_RULES[write.settings.ties]
        yield Note(f"{_names([chosen, *decision.tied])} tie; {rule}.", option)
        return
    score = write.number(chosen.score)
    close = _those(
        decision, Standing.COMPETES, lambda each: each is not chosen and write.number(each.score) == score
    )
    if close:
        yield Note(
            f"The lead of {chosen.attribute.name} over {_names(close)} is too small to show here.",
            f"--digits {min(write.digits + 3, 10)}",
        )


def _average_gain(decision: Decision, write: Notation) -> Iterator[Note]:
    if not write.settings.average_gain:
        return
    if many := [each for each in decision.candidates if each.is_many_valued and each.has_test]:
        text = f"J48 leaves {_names(many)} out of the average gain, for having many values."
        yield Note(text, "--no-weka-rules")
    if decision.average_gain is None or not (below := _those(decision, Standing.BELOW_AVERAGE)):
        return
    text = f"Only tests of at least average gain ({write.number(decision.average_gain)}) compete"
    top = max(below, key=lambda each: each.score)
    if decision.best is None or top.score > decision.best.score:
        text += f"; otherwise {top.attribute.name} would win"
    yield Note(f"{text}.", "--no-average-gain")


def _mdl(decision: Decision, write: Notation) -> Iterator[Note]:
    if any(each.mdl_cost for each in decision.candidates):
        text = "A numeric test pays an MDL cost of log₂(thresholds tried) / rows"
        if spent := _those(decision, Standing.NO_GAIN, lambda each: each.mdl_cost > 0):
            text += f", which leaves {_names(spent)} no gain"
        yield Note(f"{text}.", "--no-mdl")


def _least_rows(decision: Decision, write: Notation) -> Iterator[Note]:
    least = write.settings.min_leaf
    if least and (small := _those(decision, Standing.TOO_FEW_ROWS)):
        text = f"A test needs two branches of at least {write.rows(least)}, which rules out {_names(small)}."
        yield Note(text, "--min-leaf 0")
    numeric = (each for each in decision.candidates if each.standing != Standing.ONE_BRANCH)
    if sides := sorted({each.smallest_side for each in numeric if each.smallest_side > least}):
        span = "" if write.weight(sides[0]) == write.weight(sides[-1]) else f"{write.weight(sides[0])} to "
        text = f"J48 wants {span}{write.rows(sides[-1])} on each side of a threshold"
        yield Note(f"{text}: 0.1·rows/classes, at most 25.", "--no-weka-rules")


def _two_way_test(chosen: Candidate, detail: Detail) -> Iterator[Note]:
    if tied := [each.conditions[0].operand for each in detail.alternatives if each.is_tied]:
        if chosen.midpoint is None:
            yield Note(f"Splitting off {listed(tied, 3)} scores the same; the first that is tried wins.")
        else:
            yield Note(f"A threshold of {listed(tied)} scores the same; the lowest always wins.")
    if chosen.midpoint is not None and chosen.threshold is not None:
        midpoint, threshold = map(chosen.attribute.show, (chosen.midpoint, chosen.threshold))
        if midpoint != threshold:
            text = f"The midpoint {midpoint} moves down to {threshold}, a value in the data."
            yield Note(text, "--threshold midpoint")


def _gaps(chosen: Candidate, detail: Detail, write: Notation) -> Iterator[Note]:
    if not chosen.missing_weight:
        return
    strategy, is_nominal = write.settings.missing, chosen.attribute.is_nominal
    typical = "most common value" if is_nominal else "median"
    if chosen.known_share < 1:
        whole = detail.known.weight
        shares = listed(
            [f"{write.fraction(mix.weight, whole)} to {way.branch_name}" for way, mix in detail.branches]
        )
        fate = f"Each is divided among the branches: {shares}"
    elif strategy == "value":
        fate = "A gap counts as a value of its own"
    elif detail.filled_with is None:
        fate = f"Each takes the {typical} of its class"
    else:
        where = "at this node" if strategy == "common-at-node" else "of the column"
        fate = f"Each takes {detail.filled_with}, the {typical} {where}"
    yield Note(
        f"{chosen.attribute.name} is missing in {write.rows(chosen.missing_weight)}. {fate}.", "--missing"
    )


def _empty_branches(chosen: Candidate, detail: Detail, write: Notation) -> Iterator[Note]:
    attribute = chosen.attribute
    if chosen.first_branch is not None:
        return
    present = {value for way, _ in detail.branches for value in way.values}
    if absent := [value for value in attribute.values if value not in present]:
        fate, option = {
            "keep": ("such a branch is a leaf with this node's majority", "omit"),
            "omit": ("such a value gets no branch", "keep"),
            "null": ("such a branch predicts nothing", "keep"),
        }[write.settings.empty_branches]
        yield Note(
            f"No row here has {attribute.name} = {listed(absent, 4, 'or')}; {fate}.",
            f"--empty-branches {option}",
        )


def _those(
    decision: Decision, standing: Standing, also: Callable[[Candidate], bool] = bool
) -> list[Candidate]:
    return [each for each in decision.candidates if each.standing == standing and also(each)]


def _names(candidates: list[Candidate]) -> str:
    return listed([each.attribute.name for each in candidates], 4)
