"""Sorts the differences between Weka's output and ours into those that rounding explains, and faults.

Where rows are fractional (gaps, or weights that are not whole), the order of addition shows in the last bit.
"""

import re

COUNT = "a count 0.01 off"
AREAS = "ROC and PRC"
LAST_DIGIT = "a last digit"
TIE = "a tied prediction"
FAULT = "FAULT"

_NUMBER = r"\d+(?:\.\d+)?"
_LEAF = re.compile(rf"(.* \()({_NUMBER})(?:/({_NUMBER}))?(\)(?:\" shape.*)?)")
_AREA_COLUMNS = slice(75, 95)


def without_timings(output):
    return "".join(line for line in output.splitlines(keepends=True) if not line.startswith("Time taken"))


def differences(theirs, ours):
    """The kinds that occur. None means that the outputs are identical but for their timings."""
    theirs, ours = without_timings(theirs).split("\n"), without_timings(ours).split("\n")
    if len(theirs) != len(ours):
        return {FAULT}
    return {_kind(their, our) for their, our in zip(theirs, ours, strict=True) if their != our}


def _kind(their, our):
    if (a := _LEAF.fullmatch(their)) and (b := _LEAF.fullmatch(our)):
        are_close = all(abs(float(a[i] or 0) - float(b[i] or 0)) < 0.0101 for i in (2, 3))
        return COUNT if a.group(1, 4) == b.group(1, 4) and are_close else FAULT
    if re.match(r"( {17}|Weighted Avg\. {4})[\d?]", their) and _without_areas(their) == _without_areas(our):
        return AREAS
    if _differ_by_rounding(their, our):
        return LAST_DIGIT
    if "*" in their and "*" in our and _unmarked(their) == _unmarked(our):
        (their_chance,), (our_chance,) = (re.findall(rf"\*({_NUMBER})", line) for line in (their, our))
        return TIE if their_chance == our_chance else FAULT
    return FAULT


def _without_areas(line):
    return line[: _AREA_COLUMNS.start] + line[_AREA_COLUMNS.stop :]


def _unmarked(line):
    """A row of `-distribution` without what follows from the predicted class."""
    number, actual, _, *rest = line.replace("*", "").replace(" + ", " ").split()
    return number, actual, rest


def _differ_by_rounding(their, our):
    if re.sub(rf"-?{_NUMBER}| ", "", their) != re.sub(rf"-?{_NUMBER}| ", "", our):
        return False
    for pair in zip(re.findall(rf"-?{_NUMBER}", their), re.findall(rf"-?{_NUMBER}", our), strict=True):
        decimals = max(2, *(len(number.partition(".")[2]) for number in pair))
        if abs(float(pair[0]) - float(pair[1])) > 1.01 * 10**-decimals:
            return False
    return True
