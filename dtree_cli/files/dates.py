"""Dates in their usual spellings, as milliseconds since 1970. A time zone is converted to UTC."""

import re
from array import array
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from itertools import compress
from math import isnan, nan
from operator import add, getitem, gt, itemgetter
from typing import NamedTuple

from dtree_cli.core.schema import milliseconds_of

# Once a zone is taken off, a moment must still lie in years that can be shown.
_YEARS = range(2, 9999)

_MONTHS = (
    "january jan январь января янв januar janvier enero",
    "february feb февраль февраля фев февр februar février febrero",
    "march mar март марта мар märz mär mrz mars marzo",
    "april apr апрель апреля апр avril abril",
    "may май мая mai mayo",
    "june jun июнь июня июн juni juin junio",
    "july jul июль июля июл juli juillet julio",
    "august aug август августа авг août agosto",
    "september sep sept сентябрь сентября сен сент septembre septiembre",
    "october oct октябрь октября окт oktober okt octobre octubre",
    "november nov ноябрь ноября ноя нояб novembre noviembre",
    "december dec декабрь декабря дек dezember dez décembre diciembre",
)
_MONTH_NUMBERS = {name: number for number, names in enumerate(_MONTHS, 1) for name in names.split()}

_BEFORE_TIME = r"(?:T|,? {1,3}|:(?<=/\d{4}:)|日)(?=(?:[上下]午 ?)?\d\d?:\d\d)"
_ALL_ZEROS = str.maketrans("123456789", "0" * 9)
_TIME = (
    r"(?i)(?P<half>[上下]午)? ?(?P<hour>\d\d?):(?P<minute>[0-5]\d)"
    r"(?::(?P<second>[0-5]\d)(?:[.,](?P<fraction>\d+))?)?"
    r" ?(?:(?P<meridiem>[ap])\.?m\.?)? ?(?:Z|UTC|GMT)?"
    r"(?:(?P<sign>[+-])(?P<hours>[01]\d):?(?P<minutes>[0-5]\d)?)?"
)
_DECORATION = (
    r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |(?<=\d)(?:st|nd|rd|th)\b|\b(?:of|de) "
    r"| ?(?:г\.?|года|(?:星期|周).)$"
)
_WORD, _GAP = r"(?P<m>[^\W\d_]{3,10})", r"[-/., ]{0,2}"
_YEAR, _ANY_YEAR = r"(?P<y>[12]\d{3})", r"(?P<y>[12]\d{3}|\d\d)"
# The fields a, b and c are those whose meaning depends on the order.
_SPELLINGS = (
    rf"{_YEAR}(?P<s>[-/.]) ?(?P<m>\d\d?)(?P=s) ?(?P<d>\d\d?)\.?",
    r"(?P<y>\d{4})-(?P<m>\d\d)-(?P<d>\d\d)",
    rf"(?P<a>\d\d?)(?P<s>[-/.]) ?(?P<b>\d\d?)(?P=s) ?{_YEAR}",
    r"(?P<a>\d\d?)/(?P<b>\d\d?)/(?P<c>\d\d)",
    r"(?P<a>\d\d)(?P<s>[-.])(?P<b>\d\d)(?P=s)(?P<c>\d\d)",
    rf"{_YEAR} ?[年년] ?(?P<m>\d\d?) ?[月월](?: ?(?P<d>\d\d?) ?[日号일]?)?",
    r"(?P<y>19\d\d|20\d\d)(?:/|-(?=\d\d))(?P<m>\d\d?)",
    r"(?P<m>\d\d?)(?:/|(?<=\d\d)[-.])(?P<y>19\d\d|20\d\d)",
    r"(?P<y>19\d\d|20\d\d)(?P<m>\d\d)(?P<d>\d\d)",
    rf"{_WORD}{_GAP}{_YEAR}",
    rf"{_WORD}[-.](?P<y>\d\d)",
    rf"(?P<d>\d\d?){_GAP}{_WORD}{_GAP}{_ANY_YEAR}",
    rf"{_WORD}{_GAP}(?P<d>\d\d?)[-/., ]{{1,2}}{_ANY_YEAR}",
    rf"{_YEAR}{_GAP}{_WORD}{_GAP}(?P<d>\d\d?)",
)
_FRACTION = re.compile(r"-?(?:0|[1-9]\d*)?\.\d+")  # but 03.2024 is a month
_RESEMBLANCE = (
    r"^\d{1,4}([-/.])\d\d?\1\d{2,4}\b|\b\d\d?:[0-5]\d\b|\d{8}T\d|\d ?[年月] ?\d"
    r"|^\d{4}[- ]?[QW]\d|^Q[1-4][- /]\d{4}"
)


class DateReading(NamedTuple):
    moments: array[float]  # NaN where a text is no date
    order: str | None  # the one used, if it matters
    rival: str | None  # another that fits as well, and gives other dates
    misfit: str | None  # the first text that is a date in this order, but not in the preferred one


def is_date(text: str) -> bool:
    is_possible = 6 <= len(text) <= 60 and re.search(r"\d\d", text) and not _FRACTION.fullmatch(text)
    return bool(is_possible) and not isnan(read_dates([text], None).moments[0])


def are_seasons(texts: Sequence[str]) -> bool:
    """`2009-10` and `2010-11` each span two years. One alone is as likely a month."""
    spans = (re.fullmatch(r"(\d{4})[-/](\d\d)", text) for text in texts)
    return all(span and (int(span[1]) + 1) % 100 == int(span[2]) for span in spans) and len(set(texts)) > 1


def resembles_date(text: str) -> bool:
    """A date or a time in a spelling that may not be read, such as `5-Jan`, `2024Q1` or `9:30`."""
    if len(text) > 60 or not re.search(r"\d", text):
        return False
    words = re.findall(r"[^\W\d_]+", text.lower())
    return bool(re.search(_RESEMBLANCE, text)) or (len(words) == 1 and words[0] in _MONTH_NUMBERS)


def read_dates(texts: Sequence[str], preferred: str | None) -> DateReading:
    """Read them in the order of day, month and year that fits the most; `preferred` settles a tie."""
    days, times = _days_and_times(texts)
    distinct = list(dict.fromkeys(days))
    fields = list(map(_fields, distinct))
    ordered = [day for day, found in zip(distinct, fields, strict=True) if "a" in found]
    # Dots are European; with slashes the month usually comes first.
    usual = ["mdy", "dmy"] if ordered and "/" in ordered[0] else ["dmy", "mdy"]
    orders = dict.fromkeys(filter(None, (preferred, *usual, "ymd"))) if ordered else ["ymd"]
    readings = {order: [_midnight(found, order) for found in fields] for order in orders}
    faults = {order: sum(map(isnan, reading)) for order, reading in readings.items()}
    order = min(faults, key=faults.__getitem__)
    midnights = dict(zip(distinct, readings[order], strict=True))
    moments = array("d", map(add, map(midnights.__getitem__, days), times, strict=True))
    rivals = [other for other in orders if other != order and faults[other] == faults[order]]
    differing = next((other for other in rivals if readings[other] != readings[order]), None)
    misfit = None
    # With a year of four digits at the end, ymd is no answer to the question.
    if preferred in readings and order != preferred and (preferred != "ymd" or any("c" in f for f in fields)):
        lost = map(gt, map(isnan, readings[preferred]), map(isnan, readings[order]), strict=True)
        misfit = texts[days.index(next(compress(distinct, lost)))]
    return DateReading(moments, order if ordered and (differing or not rivals) else None, differing, misfit)


def _days_and_times(texts: Sequence[str]) -> tuple[list[str], array[float]]:
    """Millions of moments have few days and times of day, so each of those is parsed once."""
    # The cut does not depend on which digits a text has, so it is sought once for each pattern of them.
    patterns = "\0".join(texts).translate(_ALL_ZEROS).split("\0")
    if len(patterns) != len(texts):
        patterns = list(texts)
    cuts = list(map(cache(_cut), patterns))
    days, times = (map(getitem, texts, map(itemgetter(part), cuts), strict=True) for part in (0, 1))
    return list(map(cache(str), days)), array("d", map(cache(_time_of_day), times))


def _cut(text: str) -> tuple[slice, slice]:
    """Where the day and the time are."""
    between = re.search(_BEFORE_TIME, text)
    start, end = between.span() if between else (len(text), len(text))
    return slice(start), slice(end, None)


def _fields(day: str) -> dict[str, str]:
    day = re.sub(_DECORATION, "", day.lower())
    match = next(filter(None, (re.fullmatch(spelling, day) for spelling in _SPELLINGS)), None)
    return match.groupdict("1") if match else {}


def _midnight(fields: dict[str, str], order: str) -> float:
    if "c" in fields:
        fields = dict(zip(order, (fields["a"], fields["b"], fields["c"]), strict=True))
    elif "a" in fields and order != "ymd":
        fields = {"y": fields["y"], order[0]: fields["a"], order[1]: fields["b"]}
    try:
        year = int(fields["y"])
        if len(fields["y"]) <= 2:
            year += 2000 if year < 69 else 1900  # as POSIX has it
        day = datetime(year, _MONTH_NUMBERS.get(fields["m"]) or int(fields["m"]), int(fields.get("d", 1)))
    except KeyError, ValueError:
        return nan
    return milliseconds_of(day) if year in _YEARS else nan


def _time_of_day(text: str) -> float:
    if not text:
        return 0.0
    match = re.fullmatch(_TIME, text.replace("\u202f", " "))
    if not match or int(match["hour"]) > 24:
        return nan
    hour = int(match["hour"])
    if half := match["meridiem"] or match["half"]:
        hour = hour % 12 + (12 if half in ("p", "P", "下午") else 0)
    minutes = hour * 60 + int(match["minute"])
    if match["sign"]:
        minutes -= int(match["sign"] + "1") * (int(match["hours"]) * 60 + int(match["minutes"] or 0))
    return minutes * 60_000 + int(match["second"] or 0) * 1000 + int(f"{match['fraction'] or ''}000"[:3])


# Java's SimpleDateFormat letters; the longest run that is listed counts.
_JAVA_FIELDS = {
    **{"y": "%Y", "yy": "%y", "yyy": "%Y", "M": "%m", "MMM": "%b", "MMMM": "%B", "d": "%d", "D": "%j"},
    **{"E": "%a", "EEEE": "%A", "H": "%H", "k": "%H", "h": "%I", "K": "%I", "m": "%M", "s": "%S"},
    **{"S": "%f", "a": "%p", "z": "%Z", "Z": "%z", "X": "%z"},
}


def read_declared_dates(texts: Sequence[str], java_format: str) -> array[float]:
    """Read dates in the format that an ARFF header gives; NaN where one does not fit."""
    pattern = re.sub(r"'([^']*)'|([A-Za-z])\2*|%", _strptime_field, java_format)

    def parse(text: str) -> float:
        try:
            moment = datetime.strptime(text, pattern)
        except ValueError, re.error:
            return nan
        if moment.year not in _YEARS:
            return nan
        if moment.tzinfo:
            moment = moment.astimezone(UTC).replace(tzinfo=None)
        return milliseconds_of(moment) // 1

    if len(texts) > 1000:
        # strptime is slow, so the bulk reading is taken if it agrees on a spread of them.
        order = "".join(dict.fromkeys(re.findall("[yMd]", java_format))).lower()
        moments = read_dates(texts, order if order in ("dmy", "mdy") else "ymd").moments
        step = len(texts) // 100
        if not any(map(isnan, moments)) and list(moments[::step]) == list(map(parse, texts[::step])):
            return moments
    return array("d", map(parse, texts))


def _strptime_field(match: re.Match[str]) -> str:
    if match[2] is None:
        return (match[0] if match[1] is None else match[1] or "'").replace("%", "%%")
    runs = (match[0][:length] for length in range(4, 0, -1))
    return next((_JAVA_FIELDS[run] for run in runs if run in _JAVA_FIELDS), match[0])
