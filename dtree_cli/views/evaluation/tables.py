"""An evaluation for people."""

import math
from collections.abc import Iterator
from functools import cache

from dtree_cli.core.scores import ClassScores, Scores
from dtree_cli.views.document.blocks import Block, Column, Heading, Paragraph, Row, Table, table, words
from dtree_cli.views.evaluation.study import SIZE, Entry, Study, spelt, title_of
from dtree_cli.views.summary import as_typed
from dtree_cli.views.words import amount, counted, percent

UNDEFINED = "-"
MOST_CLASSES_IN_MATRIX = 50
WIDEST_NAMED_MATRIX = 60  # characters of class names


def study_blocks(study: Study, *, details: bool) -> Iterator[Block]:
    yield Heading(study.title, 2)
    if study.varied:
        yield from _comparison(study)
    for entry in study.entries if details or not study.varied else ():
        if study.varied:
            yield Heading(entry.label(), 2)
        yield from _facts(study, entry)
        yield Heading("Confusion matrix", 3)
        yield _confusion(entry.result.scores)
        yield Heading("By class", 3)
        yield _by_class(entry.result.scores)


def _facts(study: Study, entry: Entry) -> Iterator[Paragraph]:
    result, scores, tree = entry.result, entry.result.scores, entry.result.tree
    counted_weight = scores.weight - scores.right if study.shows_errors else scores.right
    share = f"{_share(study, scores.accuracy)} ({amount(counted_weight)} of {counted(scores.weight, 'row')})"
    folds = sorted(map(study.measured, result.fold_accuracies))
    spread = f"{_spread(result.spread)} (from {percent(folds[0])} to {percent(folds[-1])})"
    facts = {
        "Algorithm": "" if study.design else as_typed(entry.settings),
        f"Test {study.measure}": share,
        "Spread over folds": spread if study.has_spread and len(folds) > 1 else "",
        f"Training {study.measure}": "" if math.isnan(tree.accuracy) else _share(study, tree.accuracy),
        f"Baseline {study.measure}": _baseline(study, entry),
        "Kappa": _figure(scores.kappa),
        "Unclassified": counted(scores.unclassified_weight, "row") if scores.unclassified_weight else "",
        "Without a class": f"{counted(scores.unlabelled, 'row')}, not scored" if scores.unlabelled else "",
        "Tree": f"{counted(tree.leaves, 'leaf')}, {counted(tree.nodes, 'node')}, depth {amount(tree.depth)}",
    }
    return (Paragraph(f"{name:19}{fact}") for name, fact in facts.items() if fact)


def _comparison(study: Study) -> Iterator[Block]:
    entries = study.entries
    best = max(entries, key=lambda entry: (entry.result.scores.accuracy, -entry.result.tree.leaves))
    is_contest = len(entries) > 1 and SIZE not in study.varied and "seed" not in study.varied
    columns = [
        *(Column(title_of(name), not isinstance(entries[0].varied[name], str)) for name in study.varied),
        Column(f"Training {study.measure}"),
        Column(f"Test {study.measure}", decides=True),
        *map(Column, ("Spread", "Kappa", "AUC", "Leaves", "Depth")),
    ]
    yield table(
        columns,
        [
            Row(_cells(study, entry), "strong" if entry is best and is_contest else "plain")
            for entry in entries
        ],
    )
    if len({(entry.result.baseline, entry.result.majority) for entry in entries}) == 1:
        yield Paragraph(f"Baseline {study.measure}: {_baseline(study, best)}")
    if is_contest:
        yield Paragraph(f"Best on these test rows: {best.label()}")


def _cells(study: Study, entry: Entry) -> list[str]:
    result, scores, tree = entry.result, entry.result.scores, entry.result.tree
    size = "{:,.1f}" if SIZE in study.varied and study.design and study.design.n_folds > 1 else "{:,.0f}"
    return [
        *map(spelt, entry.varied.values()),
        _share(study, tree.accuracy),
        _share(study, scores.accuracy),
        _spread(result.spread) if study.has_spread else "",
        _figure(scores.kappa),
        _figure(scores.mean_by_class.auc),
        size.format(tree.leaves),
        size.format(tree.depth),
    ]


def _confusion(scores: Scores) -> Block:
    """Columns are numbered where the classes' names would not fit."""
    names = scores.classes
    if len(names) > MOST_CLASSES_IN_MATRIX:
        return Paragraph(f"{len(names):,} classes are too many to show. --format json has the matrix.")
    is_numbered = sum(len(name) + 2 for name in names) > WIDEST_NAMED_MATRIX
    titles = [str(number) if is_numbered else name for number, name in enumerate(names, 1)]
    cell = cache(amount)
    rows = [
        Row([f"{title:>2} {name}" if is_numbered else name, *map(cell, weights)])
        for title, name, weights in zip(titles, names, scores.confusion, strict=True)
    ]
    return Table([words("actual \\ predicted"), *map(Column, titles)], rows)


def _by_class(scores: Scores) -> Table:
    def cells(name: str, weight: float, each: ClassScores) -> list[str]:
        return [name, amount(weight), *map(_figure, (each.precision, each.recall, each.f1, each.auc))]

    rows = list(map(Row, map(cells, scores.classes, scores.class_weights, scores.by_class, strict=True)))
    rows.append(Row(cells("weighted mean", scores.weight, scores.mean_by_class), "faint"))
    return Table([words("Class"), *map(Column, ("Rows", "Precision", "Recall", "F1", "AUC"))], rows)


def _baseline(study: Study, entry: Entry) -> str:
    result = entry.result
    return f"{_share(study, result.baseline)} (always {result.scores.classes[result.majority]})"


def _share(study: Study, accuracy: float) -> str:
    return percent(study.measured(accuracy))


def _spread(spread: float) -> str:
    return UNDEFINED if math.isnan(spread) else f"±{spread:.1%}"


def _figure(figure: float) -> str:
    return UNDEFINED if math.isnan(figure) else f"{round(figure, 3) + 0.0:.3f}"
