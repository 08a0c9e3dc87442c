"""How to read a table: one field for each data option, and what a model remembers of its own."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from dtree_cli.core.dataset import MAX_ROWS
from dtree_cli.errors import ModelError
from dtree_cli.files.cells import as_argument
from dtree_cli.files.spelling import DATE_ORDERS as DATE_ORDERS
from dtree_cli.files.spelling import DECIMAL_MARKS as DECIMAL_MARKS
from dtree_cli.files.spelling import Spelling, is_spelling


@dataclass(frozen=True)
class DataOptions:
    """A column is given by name, or by position from 1. An entry may list several, with commas between."""

    target: str | None = None
    ignore: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    nominal: tuple[str, ...] = ()
    numeric: tuple[str, ...] = ()
    weight: str | None = None
    na: tuple[str, ...] = ()
    fold_case: bool = False
    header: bool | None = None
    names: tuple[str, ...] = ()
    skip: int | None = None
    footer: int | None = None
    sep: str | None = None
    decimal: str | None = None
    date_order: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    # These have no flag: they tell of the training file.
    spellings: tuple[Spelling, ...] = ()
    trained_with: tuple[str, ...] = ()  # its flags that do not carry over, for hints

    def to_json(self) -> dict[str, Any]:
        """The options that were set."""
        given = {field.name: getattr(self, field.name) for field in fields(self)}
        given["spellings"] = tuple(spelling.to_json() for spelling in self.spellings)
        return {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in given.items()
            if value != getattr(DataOptions, name)
        }

    @classmethod
    def from_json(cls, saved: object) -> DataOptions:
        if not isinstance(saved, Mapping) or not all(_is_valid(*item) for item in saved.items()):
            raise ModelError("The model's data options are damaged.", hint="Train the model again.")
        given: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value for name, value in saved.items()
        }
        given["spellings"] = tuple(Spelling(**entry) for entry in saved.get("spellings", ()))
        return cls(**given)

    def inheriting(self, trained: DataOptions) -> DataOptions:
        """These options, plus those of a training file that say what its cells mean."""
        # A position counts in the training file, whose options have the column's name instead.
        is_named = self.weight is not None and not self.weight.isdigit()
        return replace(
            self,
            weight=self.weight if is_named else trained.weight or self.weight,
            na=tuple(dict.fromkeys(self.na + trained.na)),
            spellings=trained.spellings,
            trained_with=tuple(
                f"--{name} {as_argument(str(getattr(trained, name)))}"
                for name in ("sep", "encoding", "skip", "sheet")
                if getattr(trained, name) is not None and getattr(self, name) is None
            ),
        )


OPTION_NAMES = tuple(f.name for f in fields(DataOptions) if f.name not in ("spellings", "trained_with"))


def _is_valid(name: str, value: object) -> bool:
    if name in ("ignore", "keep", "nominal", "numeric", "na", "names"):
        return isinstance(value, list) and all(isinstance(item, str) for item in value)
    if name in ("target", "weight", "sep", "encoding", "sheet"):
        return isinstance(value, str)
    if name == "spellings":
        return isinstance(value, list) and all(map(is_spelling, value))
    if name in ("skip", "footer"):
        return isinstance(value, int) and 0 <= value <= MAX_ROWS
    choices = {
        "fold_case": (True, False),
        "header": (True, False),
        "decimal": DECIMAL_MARKS,
        "date_order": DATE_ORDERS,
    }
    return value in choices.get(name, ())
