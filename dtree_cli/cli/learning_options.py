"""The learning options: one flag for each field of `Settings`. A flag that was not given is `None`."""

from collections.abc import Callable, Mapping
from typing import Any

import click

from dtree_cli.cli.options import GroupedOption, completing, together
from dtree_cli.core.settings import CHOICES, NAMES, Settings, flag, make_settings

SPLITTING = "Splitting"
STOPPING = "Stopping and pruning"
CONVENTIONS = "Conventions"
EVERYDAY = ("algo", "textbook", "criterion", "missing", "max_depth", "min_leaf", "prune", "confidence")


class _Setting(GroupedOption):
    def type_cast_value(self, ctx: click.Context, value: Any) -> Any:
        try:
            return super().type_cast_value(ctx, value)
        except click.BadParameter as error:
            can_sweep = any(parameter.name == "sweep" for parameter in ctx.command.params)
            if can_sweep and ("," in value or ".." in value):
                remedy = f"To compare several: --sweep {self.opts[0][2:]}={value}"
                raise click.BadParameter(f"{error.message}\n{remedy}", ctx, self) from None
            raise


def _option(heading: str, name: str, flags: str = "", **attributes: Any) -> Callable[[Any], Any]:
    kind = _Setting if name in NAMES else GroupedOption
    is_rare = name not in EVERYDAY
    return click.option(flags or flag(name), cls=kind, heading=heading, is_rare=is_rare, **attributes)


def _choice(heading: str, name: str, help: str) -> Callable[[Any], Any]:
    choices = CHOICES[name]
    kind = click.Choice(choices, case_sensitive=False)
    return _option(heading, name, type=kind, metavar="NAME", help=f"{help}: {', '.join(choices)}.")


def _switch(heading: str, name: str, help: str) -> Callable[[Any], Any]:
    return _option(heading, name, f"{flag(name)}/--no-{flag(name)[2:]}", default=None, help=help)


def _flag(heading: str, name: str, help: str) -> Callable[[Any], Any]:
    return _option(heading, name, is_flag=True, default=None, help=help)


def _value(heading: str, name: str, kind: type, metavar: str, help: str) -> Callable[[Any], Any]:
    return _option(heading, name, type=kind, metavar=metavar, help=help)


learning_options = together(
    _option(
        SPLITTING,
        "algo",
        metavar="NAME",
        shell_complete=completing(CHOICES["algo"]),
        help="id3, c45 (Weka's J48; the default) or cart.",
    ),
    _flag(SPLITTING, "textbook", "The tutorials' C4.5: plain gain ratio, unpruned."),
    _choice(SPLITTING, "criterion", "What ranks the tests"),
    _choice(SPLITTING, "branches", "A branch per value, one against the rest, or two groups"),
    _choice(SPLITTING, "threshold", "Where a numeric test cuts"),
    _choice(SPLITTING, "missing", "What gaps become"),
    _switch(SPLITTING, "average_gain", "Only tests of at least average gain compete."),
    _switch(SPLITTING, "mdl", "Charge a numeric test for choosing its threshold."),
    _switch(SPLITTING, "weka_rules", "J48's tolerances and smallest numeric split."),
    _value(STOPPING, "max_depth", int, "N", "Most tests on a path; 1 is a stump."),
    _value(STOPPING, "min_split", float, "N", "Rows that a node needs to be split."),
    _value(STOPPING, "min_leaf", float, "N", "Rows that at least two branches of a test need."),
    _value(STOPPING, "min_gain", float, "E", "Split only where the criterion scores at least E."),
    _value(STOPPING, "chi2", float, "P", "Split only where a chi-square test passes at level P."),
    _flag(STOPPING, "pre_prune", "Split only where the validation rows gain."),
    _choice(STOPPING, "prune", "The pruner"),
    _switch(STOPPING, "collapse", "Undo subtrees that mend no training error."),
    _value(STOPPING, "confidence", float, "C", "ebp: lower prunes more (default 0.25)."),
    _switch(STOPPING, "raising", "ebp: let the largest branch replace its parent."),
    _flag(STOPPING, "cut_on_tie", "rep: cut a subtree that does no better than a leaf."),
    _value(STOPPING, "alpha", float, "A", "ccp: the cost of a leaf (default: cross-validated)."),
    _choice(STOPPING, "ccp_cost", "ccp: what a tree is charged for"),
    _value(STOPPING, "validation", str, "FILE", "Validation rows for --pre-prune, rep and ccp."),
    _value(STOPPING, "holdout", int, "N", "Without that file, hold out one row in N (default 3)."),
    _switch(STOPPING, "holdout_shuffle", "Shuffle before holding out; J48's -R does not."),
    _choice(CONVENTIONS, "ties", "Which of equally good attributes wins"),
    _value(
        CONVENTIONS, "vote_tie", str, "RULE", "Which of tied classes wins: first, last, parent or a class."
    ),
    _choice(CONVENTIONS, "zero_gain", "Where no test gains"),
    _choice(CONVENTIONS, "empty_branches", "Branches that no row reached"),
    _value(CONVENTIONS, "root", str, "ATTR", "Force the attribute at the root."),
    _flag(CONVENTIONS, "laplace", "Smooth probabilities: add one row of each class to a leaf."),
    _value(CONVENTIONS, "seed", int, "N", "For shuffling (default 1)."),
    _option(
        CONVENTIONS, "jobs", type=click.IntRange(min=1), metavar="N", help="Threads (default: all cores)."
    ),
)


def given_settings(options: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that were typed."""
    return {name: options[name] for name in NAMES if options.get(name) is not None}


def settings_from(options: Mapping[str, Any]) -> Settings:
    return make_settings(**given_settings(options))
