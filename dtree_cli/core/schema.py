"""What the columns are. The only place where codes turn into names."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from dtree_cli.errors import DataError, suggest

Kind = Literal["nominal", "numeric", "date"]

_EPOCH = datetime(1970, 1, 1)
_MILLISECOND = timedelta(milliseconds=1)


@dataclass(frozen=True)
class Attribute:
    """A date is learnt as a number: milliseconds since 1970, as in Weka, with no time zone."""

    name: str
    kind: Kind
    values: tuple[str, ...] = ()  # of a nominal attribute; a value's code is its position

    @property
    def is_nominal(self) -> bool:
        return self.kind == "nominal"

    def show(self, number: float) -> str:
        """A number or date of this attribute as people write it."""
        if self.kind != "date":
            return f"{number + 0.0:.15g}"
        return full_date(number).removesuffix(".000").removesuffix(" 00:00:00")


@dataclass(frozen=True)
class Schema:
    attributes: tuple[Attribute, ...]  # without the class
    target: str
    classes: tuple[str, ...]

    def attribute_index(self, typed: str) -> int:
        return index_of(typed, [attribute.name for attribute in self.attributes], "attribute")


def full_date(milliseconds: float, before_time: str = " ") -> str:
    """`2024-01-31 12:00:00.000`. In this form dates compare rightly even as text."""
    return (_EPOCH + _MILLISECOND * (milliseconds // 1)).isoformat(before_time, "milliseconds")


def milliseconds_of(moment: datetime) -> float:
    return (moment - _EPOCH) / _MILLISECOND


def find_name(typed: str, names: Sequence[str]) -> int | None:
    """Where `typed` stands among `names`. Another case matches where only one could be meant."""
    if typed in names:
        return names.index(typed)
    folded = typed.casefold()
    matches = [index for index, name in enumerate(names) if name.casefold() == folded]
    return matches[0] if len(matches) == 1 else None


def index_of(typed: str, names: Sequence[str], noun: str) -> int:
    index = find_name(typed, names)
    if index is None:
        raise DataError(f"There is no {noun} '{typed}'.", hint=suggest(typed, names))
    return index
