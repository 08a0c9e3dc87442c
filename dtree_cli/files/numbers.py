"""Numbers as people write them: `1,234.5`, `1 234,5`, `−3`, `(3)`, `$3`, `25%`, `12 kg`."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import repeat
from math import inf, nan
from operator import contains
from typing import NamedTuple

from dtree_cli.files.cells import HEAD_ROWS

OTHER_MARK = {".": ",", ",": "."}
_SIGNS = str.maketrans({"−": "-", "–": "-", "’": "'"})
_CURRENCY = r"(?:(?:US|R|HK|NT|A|C)?[$€£¥₽₹₩₴₺])"
_DIGITS = r"[\d.,](?:[\d.,' ]*\d)?"
_ACCOUNTING = re.compile(r"^\((?=[^\n]*\d)([^\n()-]+)\)$|^([^\n-]*\d)-$", re.MULTILINE)
_WITH_UNIT = re.compile(
    rf"[+-]?(?P<before>{_CURRENCY} ?)[+-]?{_DIGITS}"
    # One letter that touches its number is more often a typo or a code, as in 9.2S and 12B.
    rf"|[+-]?{_DIGITS}(?P<after> ?(?:%|{_CURRENCY})|(?![A-Za-z]$|[eE][+-]?\d)"
    rf" ?(?:°|[^\W\d_])[^\s\d]{{0,7}}[23]?)"
)
# Units that are part of the number: beside 8000, 1.2万 must be 12000.
_POWERS = {"%": -2, "万": 4, "萬": 4, "亿": 8, "億": 8, "тыс": 3, "млн": 6, "млрд": 9}
_INFINITY = re.compile(r"[+-]?(?:inf|infinity|∞)", re.IGNORECASE)


class Bare(NamedTuple):
    texts: list[str]
    unit: str  # what stood beside each
    negated: int | None = None  # the first that had its minus as accountants write it: `(3)` or `3-`


@cache
def plain_number(decimal: str) -> re.Pattern[str]:
    mark = re.escape(decimal)
    return re.compile(rf"[+-]?(?:\d+(?:{mark}\d*)?|{mark}\d+)(?:[eE][+-]?\d+)?", re.ASCII)


@cache
def _number(decimal: str) -> re.Pattern[str]:
    mark, other = re.escape(decimal), re.escape(OTHER_MARK[decimal])
    thousands = "|".join(rf"[1-9]\d{{0,2}}(?:{between}\d{{3}})+" for between in (other, " ", "'"))
    lakhs = rf"[1-9]\d?(?:{other}\d\d)+{other}\d{{3}}" if decimal == "." else thousands
    return re.compile(
        rf"{plain_number(decimal).pattern}|[+-]?(?:{thousands}|{lakhs})(?:{mark}\d+)?(?:e-?\d)?", re.ASCII
    )


def bare(texts: Sequence[str]) -> Bare:
    """Write signs and digits the plain way, and take off a unit or currency."""
    together = "\n".join(texts)
    if not texts or together.count("\n") >= len(texts):
        return Bare(list(texts), "")
    together = _plainly(together)
    negated = None
    may_be_negated = ")" in together or "-\n" in together or together.endswith("-")
    if may_be_negated and (first := _ACCOUNTING.search(together)):
        negated = together.count("\n", 0, first.start())
        together = _ACCOUNTING.sub(r"-\1\2", together)
    together, unit = _without_unit(together, len(texts))
    return Bare(together.split("\n"), unit, negated)


def _plainly(text: str) -> str:
    if text.isascii():
        return text
    # NFKC would turn 10² into 102.
    return unicodedata.normalize("NFKC", re.sub("[²³¹⁰-₎](?<=\\d.)", "^", text)).translate(_SIGNS)


def _without_unit(lines: str, count: int) -> tuple[str, str]:
    match = next(filter(None, map(_WITH_UNIT.fullmatch, lines.split("\n", HEAD_ROWS)[:HEAD_ROWS])), None)
    if match is None:
        return lines, ""
    unit = (match["before"] or match["after"]).strip()
    sign = re.escape(unit)
    # A pattern that starts with plain text is found far sooner.
    if match["before"]:
        without, found = re.subn(rf"(?m){sign}(?:(?<=^{sign})|(?<=^[+-]{sign})) ?(?=.)", "", lines)
    else:
        power = _power_of(unit)
        closed_up = re.sub(rf"(?m) (?<=\d )(?={sign}$)", "", lines)
        without, found = re.subn(rf"(?m){sign}$(?<=\d{sign})", f"e{power}" if power else "", closed_up)
    # What only a few cells have, such as the end of `5more`, is no unit.
    return (without, unit) if 2 * found > count else (lines, "")


def have_unit(texts: Sequence[str], unit: str) -> list[bool]:
    """Which of the texts, as written, had the unit that `bare` took off."""
    return list(map(contains, _plainly("\n".join(texts)).split("\n"), repeat(unit)))


def units_differ(first: str, second: str) -> bool:
    """As `kg` and `g` do. `万` and its like are multiplied out, so they go with any unit."""
    return first.casefold() != second.casefold() and max(_power_of(first), _power_of(second)) <= 0


def _power_of(unit: str) -> int:
    """The power of ten that a unit multiplies by."""
    return next((power for start, power in _POWERS.items() if unit.startswith(start)), 0)


def java_numbers(texts: Sequence[str]) -> list[float]:
    """As an ARFF file has them, where `1d`, `2f` and `0x1p3` are numbers too. NaN for any other text."""
    if all(map(plain_number(".").fullmatch, texts)):
        return list(map(float, texts))
    return [_java_number(text.strip()) for text in texts]


def _java_number(text: str) -> float:
    if match := re.fullmatch(rf"({plain_number('.').pattern})[dDfF]?", text, re.ASCII):
        return float(match[1])
    if match := re.fullmatch(r"(?i)([+-]?0x[0-9a-f]{1,20}\.?[0-9a-f]*p[+-]?[0-9]{1,2})[df]?", text):
        return float.fromhex(match[1])
    return inf if is_infinity(text) else nan


def fitting_marks(texts: Sequence[str]) -> list[str]:
    """The decimal marks under which all these bare texts are numbers."""
    return [mark for mark in OTHER_MARK if all(map(_number(mark).fullmatch, texts))]


def are_numbers(texts: Iterable[str], decimal: str) -> list[bool]:
    return list(map(bool, map(_number(decimal).fullmatch, texts)))


def is_number(text: str) -> bool:
    return bool(plain_number(".").fullmatch(text) or fitting_marks(bare([text]).texts))


def is_infinity(text: str) -> bool:
    return _INFINITY.fullmatch(text) is not None


def to_floats(texts: Sequence[str], decimal: str) -> list[float]:
    """Of bare texts that fit the mark."""
    plain = str.maketrans(decimal, ".", OTHER_MARK[decimal] + " '")
    return list(map(float, "\n".join(texts).translate(plain).split()))
