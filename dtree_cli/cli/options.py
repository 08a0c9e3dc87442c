"""Options that several commands share, help pages that show them in groups, and completing file names."""

from collections.abc import Callable, Iterable
from typing import Any
lazy from textwrap import wrap

import click
lazy from click.shell_completion import CompletionItem

MANY_OPTIONS = 35  # a command with more describes its rare options only under --help-all
_WIDEST_FLAG = 24
_WANTS_ALL = "dtree.help_all"  # a key of `ctx.meta`


class GroupedOption(click.Option):
    def __init__(self, *args: Any, heading: str, is_rare: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.heading, self.is_rare = heading, is_rare

    def get_help_extra(self, ctx: click.Context) -> click.types.OptionHelpExtra:
        """No `[0<=x<=60000000]`: the error tells the range to whoever leaves it."""
        return {}


class _Word(click.types.StringParamType):
    """Text that a shell completes as a file's name. Unless told so, click has it complete nothing."""

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        return click.Path().shell_complete(ctx, param, incomplete)


class Command(click.Command):
    """Lists a command's own options first, then each shared group under its heading."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for parameter in self.params:
            if parameter.type in (click.STRING, click.UNPROCESSED):
                parameter.type = _Word()
        self._is_long = len(self.params) > MANY_OPTIONS
        if self._is_long:
            click.help_option("--help-all", callback=_show_all, help="Describe every option.")(self)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        is_brief = self._is_long and not ctx.meta.get(_WANTS_ALL)
        groups: dict[str, list[tuple[str, str]]] = {"Options": []}
        only_named: list[str] = []
        for parameter in self.get_params(ctx):
            if not isinstance(parameter, click.Option) or not (record := parameter.get_help_record(ctx)):
                continue
            if is_brief and getattr(parameter, "is_rare", False):
                only_named += parameter.opts + parameter.secondary_opts
            else:
                groups.setdefault(getattr(parameter, "heading", "Options"), []).append(record)
        for heading, records in groups.items():
            with formatter.section(heading):
                formatter.write_dl(records, col_max=_WIDEST_FLAG)
        if only_named:
            _write_names(formatter, only_named)


def _write_names(formatter: click.HelpFormatter, flags: list[str]) -> None:
    with formatter.section("More (--help-all describes them)"):
        for line in wrap(" ".join(flags), formatter.width - 2, break_on_hyphens=False):
            formatter.write(f"  {line}\n")


def _show_all(ctx: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        ctx.meta[_WANTS_ALL] = True
        click.echo(ctx.get_help())
        ctx.exit()


def completing(words: Iterable[str]) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    """For `shell_complete`, where `click.Choice` would be too strict."""
    return lambda _ctx, _parameter, typed: [word for word in words if word.startswith(typed)]


def option[Function: Callable[..., Any]](
    heading: str, *names: str, **attributes: Any
) -> Callable[[Function], Function]:
    return click.option(*names, cls=GroupedOption, heading=heading, **attributes)


def together[Function: Callable[..., Any]](
    *decorators: Callable[[Any], Any],
) -> Callable[[Function], Function]:
    def apply(function: Function) -> Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply
