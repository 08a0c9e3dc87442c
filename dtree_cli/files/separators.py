"""What separates the cells of delimited text."""

import csv
import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from dtree_cli.core.schema import Schema, find_name
from dtree_cli.errors import SettingsError

# Of those that fit equally well the first wins: `1,5;2,5` is two numbers.
_CANDIDATES = "\t;|,"
_CHINESE = "，；、\u3000"  # these also stand inside cells, so they separate only where nothing else does
_UNIT_SEPARATOR = "\x1f"
_BY_NAME = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";", "pipe": "|"}
_SAMPLE_BYTES = 1 << 15
_SAMPLE_ROWS = 100
_HIDDEN = b"\xff"  # never part of UTF-8


def find_separator(
    data: bytes, start: int, given: str | None, schema: Schema | None
) -> tuple[str, int, list[str]]:
    """The separator, where the rows start (below Excel's `sep=` line, if there is one), and notices."""
    if hint := re.compile(rb'(?i)"?sep=([^\n"\x80-\xff])"?[,;\t]*\n').match(data, start):
        given, start = given or hint[1].decode(), hint.end()
    if given is None:
        lines = _sample(data, start)
        separator = _guess(lines, schema)
        if separator in ";|" and _commas_fit_better(lines, separator):
            return ",", start, [f"Split the rows at commas, though '{separator}' fits too. --sep chooses."]
        return separator, start, []
    separator = _BY_NAME.get(given.lower(), given)
    if len(separator) != 1 or not (separator.isascii() or separator.isprintable()) or separator in '"\r\n\0':
        raise SettingsError(f"'{given}' cannot separate cells.", "Give --sep one character, tab or space.")
    return separator, start, []


def _sample(data: bytes, start: int) -> list[str]:
    end = start
    for _ in range(3):
        end = data.find(b"\n", end + _SAMPLE_BYTES // 3) + 1 or len(data)
    lines = [line for line in data[start:end].decode().split("\n") if line.strip()]
    return [line for line in lines if not line.startswith(("#", "```"))] or lines


def _guess(lines: list[str], schema: Schema | None) -> str:
    shares = {separator: _share_alike(lines, separator) for separator in _CANDIDATES}
    best = max(shares, key=shares.__getitem__)
    # Some tables are lined up with spaces and tabs together.
    is_lined_up = best == "\t" and all(re.search(r"\d {2,}\d", line) for line in lines[:3])
    if (shares[best] == 1 and not is_lined_up) or not lines or _is_one_name(lines[0], schema):
        return best if shares[best] else ","
    for separator in "" if shares[best] else _CHINESE:
        if separator in lines[0] and _share_alike(lines, separator) > 0.5:
            return separator
    spaced = _share_alike([" ".join(line.split()) for line in lines], " ")
    has_only_decimal_commas = best == "," and not any(re.search(r"\D,|,\D", line) for line in lines)
    beats_others = spaced > max(shares[best], 0.5) and (not shares[best] or has_only_decimal_commas)
    if beats_others or (best == "\t" and spaced == 1 and best in lines[0]):
        return " "
    return best if shares[best] else ","


def _commas_fit_better(lines: list[str], separator: str) -> bool:
    """As in `P(a|b),x,c`. Commas between digits or before a space belong to numbers or to prose."""
    return (
        all(re.search(r"(?<!\d),(?! )|,(?![ \d])", line) and '"' not in line for line in lines)
        and lines[0].count(",") > lines[0].count(separator)
        and _share_alike(lines, ",") == 1
    )


def _is_one_name(line: str, schema: Schema | None) -> bool:
    return schema is not None and find_name(line.strip(), [a.name for a in schema.attributes]) is not None


def _share_alike(lines: list[str], separator: str) -> float:
    """The share of the rows that have the commonest number of cells, or 0 if most are not split at all."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        widths.update(
            map(len, islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), _SAMPLE_ROWS))
        )
    rows, unsplit = widths.total(), widths.pop(1, 0)
    return max(widths.values()) / rows if widths and 3 * unsplit <= 2 * rows else 0


def with_ascii_separator(data: bytes, start: int, separator: str) -> tuple[bytes, str]:
    """pyarrow separates by one byte."""
    if separator.isascii():
        return data, separator
    old, new = separator.encode(), _UNIT_SEPARATOR.encode()
    rows = outside(re.compile(rb'("[^"]*")'), data[start:], lambda rest: rest.replace(old, new))
    return data[:start] + rows, _UNIT_SEPARATOR


def without_padding(data: bytes, start: int, separator: str) -> bytes:
    """Remove the spaces that a CSV parser would misread, from `start` on. Every line keeps its number."""
    if separator == " ":
        # With the quote first, the search skips straight to it.
        quoted = re.compile(rb'("(?<![^ \t\n]")[^"]*(?:""[^"]*)*")(?=[ \t\n])')
        return data[:start] + outside(
            quoted, data[start:], lambda rest: squeezed(rest.replace(b"\t", b" "), b" ")
        )
    edge = re.escape(separator).encode() + rb"\n"
    if b'"' not in data or not re.search(rb'"(?:(?<= ")| +[%s])' % edge, data):
        return data
    padded = re.compile(rb'(?<![^%s]) *("[^"]*(?:""[^"]*)*") *(?=[%s])' % (edge, edge))
    return data[:start] + b"".join(padded.split(data[start:]))


def outside(
    pattern: re.Pattern[bytes],
    data: bytes,
    change: Callable[[bytes], bytes],
    change_match: Callable[[bytes], bytes] = bytes,
) -> bytes:
    """Change all that lies between the matches of a pattern with one group, in one call."""
    parts = pattern.split(data)
    parts[::2] = change(_HIDDEN.join(parts[::2])).split(_HIDDEN)
    parts[1::2] = map(change_match, parts[1::2])
    return b"".join(parts)


def squeezed(data: bytes, separator: bytes) -> bytes:
    """Make each run of a separator one, and remove it from the ends of lines."""
    while separator * 2 in data:
        data = data.replace(separator * 2, separator)
    return data.replace(separator + b"\n", b"\n").replace(b"\n" + separator, b"\n").removeprefix(separator)
