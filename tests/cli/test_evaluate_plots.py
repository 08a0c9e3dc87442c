"""What `evaluate --plot` draws, read from the figure as it is saved."""

import json
from pathlib import Path

import pytest
from matplotlib.figure import Figure
from sklearn import metrics
from support import DATA, SAMPLES, run, run_process

from dtree_cli.views.evaluation.fonts import fonts_for

PLAY, PLAY_TEST, ORCHARD = SAMPLES / "play.arff", SAMPLES / "play-test.csv", DATA / "weka" / "orchard.arff"


@pytest.fixture
def plotted(monkeypatch):
    """Gives the figure's panels, and the results that they show."""
    figures, save = [], Figure.savefig

    def watched(figure, *arguments, **options):
        figures.append(figure)
        save(figure, *arguments, **options)

    def plot(*arguments):
        printed = run("evaluate", *arguments, "--plot", "plot.png", "--format", "json").stdout
        assert Path("plot.png").read_bytes().startswith(b"\x89PNG")
        return figures[-1].axes, json.loads(printed)["results"]

    monkeypatch.setattr(Figure, "savefig", watched)
    return plot


def texts(artists):
    return [artist.get_text() for artist in artists]


@pytest.mark.parametrize(
    ("options", "label", "xs", "measure"),
    [
        ("--sweep max-depth=1..4", "max-depth", [1, 2, 3, 4], "accuracy"),
        ("--sweep min-leaf=10,2 --errors", "min-leaf", [2, 10], "error"),
        ("--sizes 10,30,60", "training rows", [10, 30, 60], "accuracy"),
    ],
)
def test_a_sweep_or_learning_curve_has_a_test_and_a_training_line(plotted, options, label, xs, measure):
    (axes,), results = plotted(ORCHARD, *options.split())
    results.sort(key=lambda result: result["settings"].get("min_leaf", 0))
    test, training, _baseline = axes.lines
    assert (axes.get_xlabel(), axes.get_ylabel(), list(test.get_xdata())) == (label, measure, xs)
    assert list(test.get_ydata()) == [result[measure] for result in results]
    assert list(training.get_ydata()) == [result[f"training_{measure}"] for result in results]


def test_algorithms_are_bars(plotted):
    (axes,), _ = plotted(PLAY, "--algo", "id3,c45")
    assert texts(axes.get_yticklabels()) == ["id3", "c45"]
    assert [bar.get_width() for bar in axes.patches] == [1, 1, 12 / 14, 7 / 14]
    (whiskers,) = axes.collections
    assert whiskers.get_segments()[0][1][0] == pytest.approx(1)  # 85.7% + 33.7% stops at 100%


def test_one_result_is_its_confusion_matrix_and_roc_curves(plotted):
    (matrix, roc), _ = plotted(PLAY, PLAY_TEST)
    assert (matrix.get_ylabel(), texts(matrix.get_yticklabels())) == ("actual", ["No", "Yes"])
    assert {text.get_position(): text.get_text() for text in matrix.texts} == {
        (0, 0): "2", (1, 0): "0", (0, 1): "1", (1, 1): "4"
    }  # fmt: skip
    _diagonal, no, yes = roc.lines
    assert no.get_xydata().tolist() == [[0, 0], [1 / 5, 1], [1, 1]]
    assert yes.get_xydata().tolist() == [[0, 0], [0, 4 / 5], [1, 1]]


def test_compared_roc_curves_enclose_their_auc(plotted):
    panels, results = plotted(ORCHARD, "--algo", "c45,cart", "--plot-kind", "roc")
    assert [axes.get_title() for axes in panels] == ["ROC for raw", "ROC for ripe", "ROC for over ripe"]
    for label, axes in enumerate(panels):
        areas = [metrics.auc(*line.get_data()) for line in axes.lines[1:]]
        assert areas == pytest.approx([result["by_class"][label]["auc"] for result in results])


def test_labels_stay_text(plotted):
    Path("odd.csv").write_text("x,y\n" + "p,$\\frac{$\nq,_under\n" * 5)
    (matrix, roc), _ = plotted("odd.csv")
    assert texts(matrix.get_xticklabels()) == ["$\\frac{$", "_under"]
    assert len(roc.get_legend().texts) == 2


def test_chinese_is_drawn_or_the_lack_of_a_font_is_told():
    told = run("evaluate", SAMPLES / "comfort.csv", "--plot", "comfort.svg").stderr
    if fonts_for("不舒适")[1]:
        assert "no installed font has" in told
    else:
        assert told == ""
        assert "LastResort" not in Path("comfort.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(("name", "start"), [("a.svg", b"<?xml"), ("a.pdf", b"%PDF"), ("a.png", b"\x89PNG")])
def test_another_process_draws_the_same_bytes(name, start):
    run("evaluate", PLAY, "--plot", name, "--plot-kind", "confusion")
    first = Path(name).read_bytes()
    assert first.startswith(start)
    run_process("evaluate", PLAY, "--plot", name, "--plot-kind", "confusion", check=True)
    assert Path(name).read_bytes() == first


def test_a_line_shows_under_another_that_runs_the_same_way(plotted):
    (axes,), _ = plotted(PLAY, "--sweep", "criterion=gain,gini,error", "--sweep", "max-depth=1..2")
    widths = [line.get_linewidth() for line in axes.lines[:6:2]]
    assert widths[0] > widths[1] + 1 > widths[2] + 2
