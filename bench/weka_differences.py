"""Sorts the differences between Weka's output and ours into those that rounding explains, and faults.

Where rows are fractional (gaps, or weights that are not whole), the order of addition shows in the last bit.
"""

import re

COUNT = "a count 0.01 off"
AREAS = "ROC and PRC"
TIE = "a tied prediction"
FAULT = "FAULT"

_NUMBER = r"\d+(?:\.\d+)?"
_LEAF = re.compile(rf"(.* \()({_NUMBER})(?:/({_NUMBER}))?(\)(?:\" shape.*)?)")
_AREA_COLUMNS = slice(75, 95)


def without_timings(output: str) -> str:
    return "".join(line for line in output.splitlines(keepends=True) if not line.startswith("Time taken"))


def differences(theirs: str, ours: str) -> set[str]:
    """The kinds that occur. None means that the outputs are identical but for their timings."""
    their_lines, our_lines = without_timings(theirs).split("\n"), without_timings(ours).split("\n")
    if len(their_lines) != len(our_lines):
        return {FAULT}
    return {_kind(their, our) for their, our in zip(their_lines, our_lines, strict=True) if their != our}


def _kind(their: str, our: str) -> str:
    if (a := _LEAF.fullmatch(their)) and (b := _LEAF.fullmatch(our)):
        are_close = all(abs(float(a[i] or 0) - float(b[i] or 0)) < 0.0101 for i in (2, 3))
        are_alike = a.group(1, 4) == b.group(1, 4) and (a[3] is None) == (b[3] is None)
        return COUNT if are_alike and are_close else FAULT
    if re.match(r"( {17}|Weighted Avg\. {4})[\d?]", their) and _without_areas(their) == _without_areas(our):
        return AREAS
    if "*" in their and "*" in our and _unmarked(their) == _unmarked(our):
        (their_chance,), (our_chance,) = (re.findall(rf"\*({_NUMBER})", line) for line in (their, our))
        return TIE if their_chance == our_chance else FAULT
    return FAULT


def _without_areas(line: str) -> str:
    return line[: _AREA_COLUMNS.start] + line[_AREA_COLUMNS.stop :]


def _unmarked(line: str) -> tuple[str, str, list[str]]:
    """A row of `-distribution` without what follows from the predicted class."""
    number, actual, _, *rest = (word for word in re.split("[ ,*]", line) if word not in ("", "+"))
    return number, actual, rest
