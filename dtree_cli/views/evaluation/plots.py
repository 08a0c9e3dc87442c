"""An evaluation as a picture: the page, its fonts and its file. `panels` draws what is on it."""

import io
import warnings
from collections.abc import Callable
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from dtree_cli.views.evaluation import panels
from dtree_cli.views.evaluation.fonts import fonts_for
from dtree_cli.views.evaluation.study import Study
from dtree_cli.views.picture import wrapped

MOST_CLASS_PANELS = 6
PANELS_IN_A_ROW = 3

_STYLE = {
    "text.parse_math": False,  # a $ in a name is a dollar sign
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 11,
    "grid.alpha": 0.3,
    "legend.frameon": False,
    "savefig.dpi": 160,
    "svg.hashsalt": "dtree",
}
# The same results must give the same bytes.
_UNDATED: dict[str, dict[str, Any]] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


def plot(study: Study, kind: str | None, form: str) -> tuple[bytes, str]:
    """The file, and the letters in it that no installed font has."""
    names = (*study.entries[0].result.scores.classes, *(entry.label() for entry in study.entries))
    families, lacking = fonts_for("".join([study.title, *names]))
    with matplotlib.style.context(["default", _STYLE | {"font.family": families}]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        figure = Figure(layout="constrained")
        _PAGES[kind or ("scores" if study.varied else "overview")](figure, study)
        figure.suptitle("\n".join(wrapped(study.title, int(9.5 * figure.get_figwidth()))))
        figure.savefig(file := io.BytesIO(), format=form, metadata=_UNDATED[form])
    return file.getvalue(), lacking


def _scores(figure: Figure, study: Study) -> None:
    if (along := panels.numeric_axis(study)) is None:
        panels.bars(_grid(figure, 1, 8, min(2.2 + 0.55 * len(study.entries), 60))[0], study)
    else:
        panels.curves(_grid(figure, 1, 8.5, 5)[0], study, along)


def _overview(figure: Figure, study: Study) -> None:
    scores = study.entries[0].result.scores
    side = panels.matrix_side(scores)
    left, right = _grid(figure, 2, side + 0.6, side)
    panels.confusion(left, scores, "Confusion matrix")
    panels.roc_by_class(right, scores)


def _confusion(figure: Figure, study: Study) -> None:
    side = panels.matrix_side(study.entries[0].result.scores)
    for axes, entry in zip(_grid(figure, len(study.entries), side + 0.4, side), study.entries, strict=True):
        panels.confusion(axes, entry.result.scores, entry.label() or "Confusion matrix")


def _roc(figure: Figure, study: Study) -> None:
    scores = study.entries[0].result.scores
    if len(study.entries) == 1:
        panels.roc_by_class(_grid(figure, 1, 6, 6)[0], scores)
        return
    # Of two classes, one's curve mirrors the other's.
    labels = panels.commonest(scores, MOST_CLASS_PANELS)[: 1 if len(scores.classes) == 2 else None]
    for axes, label in zip(_grid(figure, len(labels), 6, 6), labels, strict=True):
        lines = [(entry.label(), entry.result.scores, label) for entry in study.entries]
        panels.roc(axes, lines, f"ROC for {panels.shortened(scores.classes[label])}")


def _grid(figure: Figure, n_panels: int, width: float, height: float) -> list[Axes]:
    """Sizes are inches for each panel."""
    n_columns = 2 if n_panels == 4 else min(n_panels, PANELS_IN_A_ROW)
    n_rows = -(-n_panels // n_columns)
    figure.set_size_inches(n_columns * width, n_rows * height + 0.3)
    return [figure.add_subplot(n_rows, n_columns, place + 1) for place in range(n_panels)]


_PAGES: dict[str, Callable[[Figure, Study], None]] = {
    "scores": _scores,
    "overview": _overview,
    "confusion": _confusion,
    "roc": _roc,
}
