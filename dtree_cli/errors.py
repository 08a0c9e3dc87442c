"""The errors that users see. Any layer may raise them; only `cli.app` prints them."""

from collections.abc import Iterable
lazy from difflib import get_close_matches


class DtreeError(ValueError):
    """A fault in what the user gave us: the message has place and cause, the hint the remedy."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message, hint)
        self.message = message
        self.hint = hint

    def __str__(self) -> str:
        return f"{self.message} {self.hint}".rstrip()


class DataError(DtreeError):
    """A table that cannot be read, learnt from or written."""


class ModelError(DtreeError):
    """A model file that cannot be used."""


class SettingsError(DtreeError):
    """Options that contradict each other."""


class DtreeWarning(UserWarning):
    """What the command line prints as a notice, for Python programs."""


def did_you_mean(typed: str, names: Iterable[str]) -> str | None:
    """A hint for a name that was not found, if one of `names` is near it."""
    by_folded = {name.casefold(): name for name in names}
    nearest = get_close_matches(typed.casefold(), by_folded, n=1)
    return f"Did you mean '{by_folded[nearest[0]]}'?" if nearest else None


def suggest(typed: str, names: Iterable[str]) -> str:
    """The nearest name, or else the first few."""
    names = list(names)
    return (
        did_you_mean(typed, names) or f"Choose from: {', '.join(names[:10])}{', ...' if names[10:] else '.'}"
    )
