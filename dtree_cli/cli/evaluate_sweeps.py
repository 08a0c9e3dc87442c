"""`--algo a,b` and `--sweep NAME=VALUES`: the settings that `evaluate` compares."""

import math
import re
from decimal import Decimal
from itertools import product
from typing import Any, NamedTuple

import click

from dtree_cli.cli.learning_options import given_settings, settings_from
from dtree_cli.cli.sources import Options
from dtree_cli.core.settings import DEPENDENT, NAMES, Settings, acts_in, flag
from dtree_cli.errors import SettingsError, suggest

MOST_VARIANTS = 2_000
EXAMPLE = "For example: --sweep max-depth=1..6, --sweep min-leaf=2,5,10 or --sweep confidence=0.1..0.5:0.1"

_NUMBER = r"-?(?:\d{1,15}(?:\.\d+)?|\.\d+)"
_RANGE = re.compile(rf"({_NUMBER})\.\.({_NUMBER})(?::({_NUMBER}))?")


class Variant(NamedTuple):
    settings: Settings
    varied: dict[str, Any]  # what sets it apart from the others
    typed: dict[str, Any]  # all that was asked for


def variants_from(options: Options) -> list[Variant]:
    """Every combination, with the last sweep changing fastest."""
    given, sweeps = given_settings(options), {}
    if "," in given.get("algo", ""):
        sweeps["algo"] = _values("algo", given.pop("algo"))
    for sweep in options["sweep"]:
        name, values = _sweep(sweep)
        if name in given or name in sweeps:
            raise SettingsError(f"--sweep {sweep}: {flag(name)} is set already.", "Set it in one place.")
        sweeps[name] = values
    if math.prod(map(len, sweeps.values())) > MOST_VARIANTS:
        raise SettingsError(f"The sweeps make over {MOST_VARIANTS:,} combinations.", "Sweep fewer values.")
    combinations = [dict(zip(sweeps, values, strict=True)) for values in product(*sweeps.values())]

    # An option such as --confidence goes to the variants that it acts in. If there is none, it is refused.
    idle = [_idle(given | varied) for varied in combinations]
    variants, idle_in_all = [], set.intersection(*idle)
    for varied, unused in zip(combinations, idle, strict=True):
        dropped = unused - idle_in_all
        settings = settings_from({name: x for name, x in (given | varied).items() if name not in dropped})
        varied = varied | ({"algo": settings.algo} if "algo" in varied else {})
        typed = {name: x for name, x in given.items() if name not in dropped}
        variants.append(Variant(settings, varied, {"algo": None} | typed | varied | {"algo": settings.algo}))
    return variants


def listed_values(text: str, option: str) -> list[str]:
    """`1..3,10` is 1, 2, 3 and 10; `0..1:0.5` steps by a half."""
    words = []
    for word in map(str.strip, text.split(",")):
        if not word:
            raise SettingsError(f"{option}: a value is missing.", "Put one between each two commas.")
        found = _RANGE.fullmatch(word)
        words += _steps(found, option) if found else [word]
    return words


def _steps(typed: re.Match[str], option: str) -> list[str]:
    first, last, step = (Decimal(number or 1) for number in typed.groups())
    if typed[3] is None and (first % 1 or last % 1):
        raise SettingsError(f"{option}: a range of fractions needs a step.", "For example: 0.1..0.5:0.1")
    if step <= 0 or last < first:
        raise SettingsError(f"{option}: a range must rise.", "For example: 1..6 or 10..50:10")
    if (last - first) / step >= MOST_VARIANTS:
        raise SettingsError(
            f"{option}: that is over {MOST_VARIANTS:,} values.", "Add a step, as in 0..900:100"
        )
    return [f"{(first + at * step).normalize():f}" for at in range(int((last - first) / step) + 1)]


def _sweep(text: str) -> tuple[str, list[Any]]:
    typed, sign, values = text.partition("=")
    name = typed.strip().lstrip("-").lower().replace("-", "_")
    if not sign:
        raise SettingsError(f"--sweep {text}: it takes NAME=VALUES.", EXAMPLE)
    if name not in NAMES:
        hint = suggest(typed, (flag(each)[2:] for each in NAMES))
        raise SettingsError(f"--sweep {text}: '{typed}' is not a learning option.", hint)
    return name, _values(name, values)


def _values(name: str, text: str) -> list[Any]:
    """Read as the option of that name reads them. `none` leaves an optional setting off."""
    kind = next(each.type for each in click.get_current_context().command.params if each.name == name)
    option = f"--algo {text}" if name == "algo" else f"--sweep {flag(name)[2:]}={text}"
    is_optional = getattr(Settings, name) is None
    try:
        words = listed_values(text, option)
        values = [None if is_optional and word.lower() == "none" else kind(word) for word in words]
    except click.BadParameter as error:
        raise SettingsError(f"{option}: {error.message}", EXAMPLE) from None
    return list(dict.fromkeys(values))


def _idle(typed: dict[str, Any]) -> set[str]:
    independent = {name: value for name, value in typed.items() if name not in DEPENDENT}
    base = settings_from(independent)
    if typed.get("textbook") and acts_in(base, "textbook"):
        base = settings_from(independent | {"textbook": True})
    return {name for name in DEPENDENT if name in typed and not acts_in(base, name)}
