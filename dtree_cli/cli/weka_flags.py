"""Weka's command line, read into our settings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from dtree_cli.core.settings import Settings, make_settings
from dtree_cli.errors import SettingsError

Given = dict[str, str]  # a flag's value, which is empty for a switch; in the order typed

PACKAGE = "weka.classifiers.trees."
MIDPOINT = "-doNotMakeSplitPointActualValue"
NO_CLASS_TABLE = "-do-not-output-per-class-statistics"


def _flags(switches: str, with_values: str) -> dict[str, bool]:
    return dict.fromkeys(switches.split(), False) | dict.fromkeys(with_values.split(), True)


# Whether each flag takes a value.
J48_FLAGS = _flags(f"-U -O -R -B -S -A -J -L {MIDPOINT}", "-C -M -N -Q")
GENERAL_FLAGS = _flags(
    f"-no-cv -preserve-order -distribution -o -v -i -g {NO_CLASS_TABLE}",
    "-t -T -c -x -s -split-percentage -p -classifications -d -l",
)

_EXCLUDED = (
    ("-U", "-S"),
    ("-U", "-R"),
    ("-U", "-C"),
    ("-R", "-C"),
    ("-T", "-split-percentage"),
    ("-x", "-split-percentage"),
    ("-l", "-t"),
    ("-l", "-x"),
    ("-l", "-d"),
    ("-p", "-classifications"),
    *(("-l", flag) for flag in J48_FLAGS),
)
_NEEDED = {"-N": "-R", "-preserve-order": "-split-percentage", "-distribution": "-p", "-l": "-T"}


@dataclass(frozen=True)
class Flags:
    is_id3: bool
    given: Given

    def __contains__(self, flag: str) -> bool:
        return flag in self.given

    @property
    def classifier(self) -> str:
        return "Id3" if self.is_id3 else "J48"

    @property
    def lists_predictions(self) -> bool:
        return "-p" in self or "-classifications" in self

    @property
    def learner_words(self) -> list[str]:
        """As Weka repeats them above its report."""
        pairs = (pair for pair in self.given.items() if pair[0] in J48_FLAGS)
        return [word for pair in pairs for word in pair if word]

    @property
    def n_folds(self) -> int:
        return number(self.given, "-x", int, 10, lambda n: n >= 2, "a whole number from 2 up")

    @property
    def seed(self) -> int:
        return number(self.given, "-s", int, 1, lambda n: True, "a whole number")

    @property
    def percent(self) -> float:
        wanted = "a number between 0 and 100"
        return number(self.given, "-split-percentage", float, 66.0, lambda x: 0 < x < 100, wanted)

    @property
    def settings(self) -> Settings:
        if self.is_id3:
            return make_settings("id3", ties="weka-id3", empty_branches="null")
        given, is_rep = self.given, "-R" in self
        confidence = number(given, "-C", float, 0.25, lambda x: 0 < x < 1, "a number between 0 and 1")
        holdout = number(given, "-N", int, 3, lambda n: n >= 2, "a whole number from 2 up")
        seed = number(given, "-Q", int, 1, lambda n: True, "a whole number")
        pruning: dict[str, Any] = {"prune": "none"}
        if is_rep:
            pruning = {"prune": "rep", "holdout": holdout, "seed": seed}
            pruning |= {"holdout_shuffle": False, "cut_on_tie": True}
        elif "-U" not in self:
            pruning = {"prune": "ebp", "confidence": confidence, "raising": "-S" not in self}
        return make_settings(
            "c45",
            branches="value" if "-B" in self else "all",
            threshold="midpoint" if MIDPOINT in self else "value",
            mdl="-J" not in self,
            min_leaf=number(given, "-M", int, 2, lambda n: 0 <= n < 2**31, "a whole number from 0 up"),
            collapse=not is_rep and "-O" not in self,
            laplace="-A" in self,
            **pruning,
        )


def read_flags(classifier: str, words: Sequence[str]) -> Flags:
    name = classifier.removeprefix(PACKAGE).lower()
    if name not in ("j48", "id3"):
        raise SettingsError(
            f"The classifier must be J48 or Id3, not '{classifier}'.", "For example: dtree weka J48 -t FILE"
        )
    flags = Flags(name == "id3", read_words(words, J48_FLAGS | GENERAL_FLAGS, "dtree weka"))
    if flags.is_id3 and flags.learner_words:
        raise SettingsError(
            f"{flags.learner_words[0]} is a flag of J48; Id3 has none of its own.",
            "`dtree train --algo id3` can stop early and prune.",
        )
    for first, second in _EXCLUDED if flags.is_id3 else (*_EXCLUDED, ("-T", "-no-cv")):
        if first in flags and second in flags:
            raise SettingsError(f"{first} cannot be used with {second}.", "Leave one of them out.")
    for flag, needed in _NEEDED.items():
        if flag in flags and needed not in flags:
            raise SettingsError(f"{flag} needs {needed}.")
    if "-t" not in flags and "-l" not in flags:
        raise SettingsError("There is no training file.", "Give one with -t FILE, or a model with -l MODEL.")
    return flags


def read_words(words: Sequence[str], known: Mapping[str, bool], owner: str) -> Given:
    given: Given = {}
    remaining = iter(words)
    for word in remaining:
        if word not in known:
            if not word.startswith("-"):
                raise SettingsError(f"'{word}' follows no flag.", "A training file goes after -t.")
            raise SettingsError(f"{owner} does not take {word}.", f"Its flags are: {' '.join(known)}")
        if word in given:
            raise SettingsError(f"{word} is given twice.")
        given[word] = next(remaining, "") if known[word] else ""
        if known[word] and (not given[word] or given[word] in known):
            raise SettingsError(f"{word} needs a value.")
    return given


def number[Number: (int, float)](
    given: Given,
    flag: str,
    kind: Callable[[str], Number],
    default: Number,
    is_valid: Callable[[Number], bool],
    wanted: str,
) -> Number:
    try:
        value = kind(given[flag]) if flag in given else default
        if is_valid(value):
            return value
    except ValueError:
        pass
    raise SettingsError(f"{flag} must be {wanted}, not '{given[flag]}'.")
