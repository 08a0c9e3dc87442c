"""The kinds of chart, each drawn on one pair of axes."""

import math
from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from dtree_cli.core.scores import Scores
from dtree_cli.views.evaluation.study import Entry, Study, spelt, title_of
from dtree_cli.views.palette import COLOURS, INK, LINE, tint
from dtree_cli.views.picture import wrapped
from dtree_cli.views.words import amount, percent

MOST_ROC_LINES = 10
MOST_LABELLED_CLASSES = 30
MOST_LEGEND_LINES = 20
MOST_NESTED_LINES = 4
WIDE_RANGE = 100  # values that span such a factor get a logarithmic axis

# Yellow is too pale for a line.
_COLOURS = [colour for colour in COLOURS if colour != "#F0E442"]
_MARKERS = "os^Dv"


def numeric_axis(study: Study) -> str | None:
    """The last sweep that runs over numbers."""
    for name in reversed(study.varied):
        kinds = {type(entry.varied[name]) for entry in study.entries}
        if kinds & {int, float} and name != "seed":
            return name
    return None


def curves(axes: Axes, study: Study, along: str) -> None:
    """Training and test scores along one setting, with a colour for each combination of the others."""
    places = _places(axes, list(dict.fromkeys(entry.varied[along] for entry in study.entries)))
    series: dict[str, list[Entry]] = {}
    for entry in sorted(study.entries, key=lambda entry: places[entry.varied[along]]):
        series.setdefault(entry.label(name for name in study.varied if name != along), []).append(entry)
    keys = []
    for number, (label, entries) in enumerate(series.items()):
        colour, marker = _colour(number), _MARKERS[number % len(_MARKERS)]
        xs = [places[entry.varied[along]] for entry in entries]
        tests = [study.measured(entry.result.scores.accuracy) for entry in entries]
        trainings = [study.measured(entry.result.tree.accuracy) for entry in entries]
        # Earlier lines are wider, so that one still shows under another that runs the same way.
        extra = (len(series) - 1 - number) * 1.6 if len(series) <= MOST_NESTED_LINES else 0
        width = 1.5 + extra
        look: dict[str, Any] = {"color": colour, "marker": marker, "markersize": 5 + 2.2 * extra, "lw": width}
        keys += axes.plot(xs, tests, label=label or "test", **look)
        axes.plot(xs, trainings, dashes=(5.5 / width, 2.5 / width), markerfacecolor="white", **look)
        if study.has_spread and len(series) == 1:
            spreads = list(zip(tests, (entry.result.spread for entry in entries), strict=True))
            low, high = [max(y - s, 0) for y, s in spreads], [min(y + s, 1) for y, s in spreads]
            band = axes.fill_between(xs, low, high, color=colour, alpha=0.12, lw=0, label="spread over folds")
            keys.append(band)  # type: ignore[arg-type]
    ink = _colour(0) if len(series) == 1 else INK
    keys = keys[:MOST_LEGEND_LINES] + ([] if "" in series else [Line2D([], [], color=ink, label="test")])
    keys.append(Line2D([], [], color=ink, linestyle="--", label="training"))
    keys.append(axes.axhline(_baseline(study), color=LINE, linestyle=":", label="baseline"))
    axes.legend(handles=keys, loc="upper left", bbox_to_anchor=(1.01, 1))
    axes.set(xlabel=title_of(along), ylabel=study.measure)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid()


def bars(axes: Axes, study: Study) -> None:
    """A pair of bars for each entry, from the top down."""
    results, places = [entry.result for entry in study.entries], range(len(study.entries))
    trainings = [study.measured(result.tree.accuracy) for result in results]
    tests = [study.measured(result.scores.accuracy) for result in results]
    pairs = list(zip(tests, (result.spread for result in results), strict=True))
    whiskers = [[min(s, x) for x, s in pairs], [min(s, 1 - x) for x, s in pairs]]  # within 0% and 100%
    spreads = whiskers if study.has_spread else None
    pale = axes.barh(
        [y - 0.19 for y in places], trainings, 0.36, color=tint(_colour(0), 0.35), label="training"
    )
    dark = axes.barh([y + 0.19 for y in places], tests, 0.36, xerr=spreads, color=_colour(0), label="test")
    for drawn, shares in ((pale, trainings), (dark, tests)):
        axes.bar_label(drawn, ["" if math.isnan(share) else percent(share) for share in shares], padding=4)
    line = axes.axvline(_baseline(study), color=INK, linestyle=":", label="baseline")
    axes.set_yticks(places, [entry.label() or entry.settings.algo for entry in study.entries])
    axes.set_ylim(len(places) - 0.5, -0.5)
    axes.margins(x=0.12)
    axes.set_xticks([x for x in axes.get_xticks() if 0 <= x <= min(1, axes.get_xlim()[1])])
    axes.set(xlabel=study.measure, xlim=(0, None))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    keys = [dark, line] if study.design is None else [pale, dark, line]  # a model has no training rows
    axes.legend(handles=keys, loc="upper left", bbox_to_anchor=(1.01, 1))


def matrix_side(scores: Scores) -> float:
    """In inches."""
    n_classes = len(scores.classes)
    return max(4.8, 2.4 + 0.36 * n_classes) if n_classes <= MOST_LABELLED_CLASSES else 7


def confusion(axes: Axes, scores: Scores, title: str) -> None:
    image = axes.imshow([list(row) for row in scores.confusion], cmap="Blues", vmin=0)
    axes.set(title=title, xlabel="predicted", ylabel="actual")
    axes.spines[:].set(visible=True, color=LINE)
    if len(scores.classes) > MOST_LABELLED_CLASSES:
        axes.figure.colorbar(image, shrink=0.7, label="rows")
        axes.set(xlabel="predicted class, by number from 0", ylabel="actual class")
        return
    names, largest = list(map(shortened, scores.classes)), max(map(max, scores.confusion))
    is_crowded = len(names) * max(map(len, names)) > 30
    slant = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"} if is_crowded else {}
    axes.set_xticks(range(len(names)), names, **slant)  # type: ignore[arg-type]
    axes.set_yticks(range(len(names)), names)
    size = min(12, 420 / len(names) / len(amount(largest)) * matrix_side(scores) / 6)
    for actual, row in enumerate(scores.confusion):
        for predicted, weight in enumerate(row):
            ink = "white" if weight > 0.55 * largest else INK if weight else tint(INK, 0.35)
            axes.text(predicted, actual, amount(weight), ha="center", va="center", color=ink, size=size)


def roc_by_class(axes: Axes, scores: Scores) -> None:
    labels = commonest(scores, MOST_ROC_LINES)
    is_all = len(labels) == sum(map(bool, scores.class_weights))
    title = "ROC" if is_all else f"ROC for the {len(labels)} most common classes"
    roc(axes, [(shortened(scores.classes[label]), scores, label) for label in labels], title)


def roc(axes: Axes, lines: Sequence[tuple[str, Scores, int]], title: str) -> None:
    """A line is its name, and the scores and the class that it shows."""
    axes.plot([0, 1], [0, 1], ":", color=LINE)
    for number, (name, scores, label) in enumerate(lines):
        auc = scores.by_class[label].auc
        # The area comes first, since matplotlib hides a label that starts with an underscore.
        key = f"AUC {'-' if math.isnan(auc) else f'{auc:.3f}'}  {name}"
        axes.plot(*scores.roc(label), color=_colour(number), label=key, clip_on=False)
    axes.set(title=title, xlabel="false positive rate", ylabel="true positive rate", aspect="equal")
    axes.set(xlim=(-0.01, 1.01), ylim=(-0.01, 1.01))
    axes.legend(loc="lower right", fontsize=9, frameon=True, edgecolor="none")
    axes.grid()


def commonest(scores: Scores, most: int) -> list[int]:
    """Of the classes that have test rows, in their own order."""
    weights = scores.class_weights
    ranked = sorted(range(len(weights)), key=lambda label: -weights[label])
    return sorted(label for label in ranked[:most] if weights[label])


def shortened(name: str) -> str:
    return wrapped(name, 28, 1)[0]


def _places(axes: Axes, values: list[float | None]) -> dict[float | None, float]:
    """Where each value stands on the x axis. `none` is no number, so beside it all stand evenly."""
    numbers = [value for value in values if value is not None]
    if None in values:
        ordered = [*sorted(numbers), None]
        axes.set_xticks(range(len(ordered)), list(map(spelt, ordered)))
        return {value: place for place, value in enumerate(ordered)}
    if 0 < min(numbers) <= max(numbers) / WIDE_RANGE:
        axes.set_xscale("log")
        axes.xaxis.set_major_formatter(lambda value, _: spelt(float(value)))
    elif all(number % 1 == 0 for number in numbers):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    return {number: number for number in numbers}


def _baseline(study: Study) -> float:
    return study.measured(study.entries[0].result.baseline)


def _colour(number: int) -> str:
    return _COLOURS[number % len(_COLOURS)]
