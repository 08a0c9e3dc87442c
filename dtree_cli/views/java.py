"""Numbers as Java and Weka print them."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

_ROOMY = Context(prec=400, rounding=ROUND_HALF_UP)  # a double has up to 309 digits before the point
_LARGEST_LONG = 2.0**63


def java(x: float) -> str:
    """Java's own form: `2.0`, `0.25`, `9.7848E11`, `1.0E-4`."""
    if x == 0 or 1e-3 <= abs(x) < 1e7:
        return repr(float(x))
    if not math.isfinite(x):
        return "NaN" if math.isnan(x) else "Infinity" if x > 0 else "-Infinity"
    number = Decimal(repr(abs(x)))
    digits = "".join(map(str, number.as_tuple().digits)).rstrip("0")
    return f"{'-' if x < 0 else ''}{digits[0]}.{digits[1:] or '0'}E{number.adjusted()}"


def short(x: float, decimals: int) -> str:
    """At most so many decimals, without trailing zeros. A tiny negative prints as `-0`."""
    if not math.isfinite(x):
        return java(x)
    text = repr(x)
    if "e" not in text and len(text.partition(".")[2]) <= decimals:
        return text.removesuffix(".0")
    number = Decimal(text)
    fits = _rounded(number, decimals) == number
    return _trimmed(number if fits else _rounded(Decimal(x), decimals))


def short_36(x: float, decimals: int) -> str:
    """`short` as Weka 3.6 has it, which rounds in floating point and within a Java long."""
    scaled = abs(x) * 10.0**decimals
    if not scaled < _LARGEST_LONG:
        return java(x)
    units = int(scaled + 0.5)
    return _trimmed(Decimal(-units if x < 0 else units).scaleb(-decimals))


def col(x: float, width: int, decimals: int) -> str:
    """`short` in a column whose units digits line up."""
    return _aligned(short(x, decimals), width, decimals)


def col_36(x: float, width: int, decimals: int) -> str:
    return _aligned(short_36(x, decimals), width, decimals)


def three(x: float) -> str:
    """Always three decimals, as in the table of accuracy by class."""
    if not math.isfinite(x):
        return "?" if math.isnan(x) else java(x)
    return f"{_rounded(Decimal(repr(x)), 3):f}"


@lru_cache(maxsize=1024)  # most leaves of a large tree share a few weights
def leaf_weight(weight: float) -> str:
    """As in a leaf's `(3.0/1.25)`."""
    hundredths = weight * 100 + 0.5
    return java(math.floor(hundredths) / 100 if math.isfinite(hundredths) else weight)


def _rounded(number: Decimal, decimals: int) -> Decimal:
    return number.quantize(Decimal(1).scaleb(-decimals), context=_ROOMY)


def _trimmed(number: Decimal) -> str:
    text = f"{number:f}"
    return text.rstrip("0").removesuffix(".") if "." in text else text


def _aligned(text: str, width: int, decimals: int) -> str:
    whole = text.partition(".")[0]
    padding = (width - decimals - 1 if decimals else width) - len(whole)
    if padding < 0 or decimals >= width or "E" in text:
        return text
    return (" " * padding + text).ljust(width)
