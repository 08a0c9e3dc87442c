"""Amounts as they are written."""

_IRREGULAR = {"leaf": "leaves", "branch": "branches", "class": "classes"}


def amount(weight: float) -> str:
    """`1,200`, `3.75` or `0.004`: a weight is whole unless rows were weighted or divided."""
    if 0 < weight < 0.01:
        return f"{weight:.1g}"
    return f"{weight:,.2f}".rstrip("0").removesuffix(".") if weight < 1000 else f"{weight:,.0f}"


def counted(weight: float, noun: str) -> str:
    """`1 row`, `2.5 rows`, `3 more leaves`."""
    number = amount(weight)
    *adjectives, word = noun.split()
    return " ".join([number, *adjectives, word if number == "1" else _IRREGULAR.get(word, f"{word}s")])


def percent(share: float) -> str:
    """One decimal, and `100.0%` only for all."""
    return f"{min(share, 0.999) if share < 1 - 1e-12 else share:.1%}"


def full_number(number: float) -> str:
    """With every digit, for code."""
    return repr(number).removesuffix(".0")
