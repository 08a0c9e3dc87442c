"""How a training file wrote its numbers and dates, so that a cell means the same when it is predicted."""

from typing import NamedTuple

DECIMAL_MARKS = (".", ",")
DATE_ORDERS = ("dmy", "mdy", "ymd")


class Spelling(NamedTuple):
    """Of one column. What it did not show is None, as is a decimal point, which needs no remembering."""

    column: str
    decimal: str | None = None
    thousands: str | None = None
    unit: str | None = None
    date_order: str | None = None

    @property
    def is_plain(self) -> bool:
        return not any(self[1:])

    def to_json(self) -> dict[str, str]:
        return {name: value for name, value in self._asdict().items() if value is not None}


def is_spelling(saved: object) -> bool:
    """Whether `Spelling.to_json` could have given this."""
    choices = {"decimal": DECIMAL_MARKS, "thousands": DECIMAL_MARKS, "date_order": DATE_ORDERS}
    return (
        isinstance(saved, dict)
        and "column" in saved
        and all(
            isinstance(value, str) if name in ("column", "unit") else value in choices.get(name, ())
            for name, value in saved.items()
        )
    )
