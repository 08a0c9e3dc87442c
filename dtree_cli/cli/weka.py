"""`dtree weka`: Weka's flags and report, on our learner and evaluator."""

import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import click

from dtree_cli.cli.console import notice, progress
from dtree_cli.cli.data_options import data_options
from dtree_cli.cli.options import Command
from dtree_cli.cli.sources import sheet_option_for_test
from dtree_cli.cli.weka_flags import NO_CLASS_TABLE, Flags, read_flags
from dtree_cli.cli.weka_inputs import Material, read_material, save
from dtree_cli.core.dataset import Dataset
from dtree_cli.core.designs import CrossValidation, Design, percentage_split, supplied_test
from dtree_cli.core.evaluate import Experiment, fold_orders
from dtree_cli.core.fitting import Fitter, Order
from dtree_cli.core.folds import all_rows
from dtree_cli.core.model import Model
from dtree_cli.core.scores import Scorer, Scores, batches, class_weights
from dtree_cli.errors import DataError
from dtree_cli.views.weka_predictions import Listing, PredictionList
from dtree_cli.views.weka_report import CROSS_VALIDATION, Report
from dtree_cli.views.weka_trees import j48_graph


@click.command(
    cls=Command,
    short_help="Take Weka's flags and print Weka's report.",
    # Click would find its -h inside Weka's longer flags.
    context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]},
)
@click.argument("words", nargs=-1, type=click.UNPROCESSED, metavar="J48|Id3 FLAGS")
@click.option("--jobs", type=click.IntRange(min=1), metavar="N", help="Threads (default: all cores).")
@sheet_option_for_test("Options")
@data_options
def weka(words: tuple[str, ...], **options: Any) -> None:
    """\b
      dtree weka J48 -t play.arff -C 0.25 -M 2
      dtree weka Id3 -t play.csv -T play-test.csv --ignore Day

    Print what Weka prints: 3.9 for J48, 3.6 for Id3. Files may be in any format that dtree reads.

    \b
      -t FILE   training rows        -x N   folds (10)    -split-percentage P [-preserve-order]
      -T FILE   test rows            -s N   seed (1)      -no-cv  no cross-validation
      -c N      class, first, last   -o     no tree       -p 0|RANGE [-distribution]  predictions
      -d MODEL  save, as JSON        -v     no training   -classifications PlainText|CSV
      -l MODEL  load, with -T        -i     Id3 by class  -g  the tree as DOT

    \b
    J48:
      -U  unpruned     -C C  confidence (0.25)   -R    reduced-error pruning   -B  two-way tests
      -O  no collapse  -M N  fewest rows (2)     -N N  its folds (3)           -A  Laplace
      -S  no raising   -J    no MDL correction   -Q N  its seed (1)            -L  no effect
      -doNotMakeSplitPointActualValue  keep the midpoint as threshold
    """
    if not words or not {"-h", "-help"}.isdisjoint(words):
        click.echo(click.get_current_context().get_help())
        return
    flags = read_flags(words[0], words[1:])
    run = _Run(flags, read_material(flags, options), options["jobs"])
    if flags.settings.confidence > 0.5:
        notice("With -C above 0.5, pruning counts only the training errors, as in Weka.")
    if "-g" in flags and flags.is_id3:
        notice("Weka's Id3 has no graph, and passes over -g. `dtree render FILE --algo id3` draws the tree.")
    if "-g" in flags and not flags.is_id3:
        if "-L" in flags:
            notice("The graph leaves out the rows that -L puts into Weka's, which Graphviz cannot read.")
        sys.stdout.write(j48_graph(run.model))
    elif run.material.listing is not None:
        sys.stdout.writelines(run.predictions(run.material.listing))
    else:
        sys.stdout.write("".join(run.report()))
    sys.stdout.write("\n")


class _Run:
    """Grows or takes the tree that is printed, and tests as the flags say."""

    def __init__(self, flags: Flags, material: Material, jobs: int | None) -> None:
        self.flags, self.material, self.jobs = flags, material, jobs
        self.data, self.settings = material.data, flags.settings
        self.tested, self.design = _design(flags, material)
        self.trained, self.rows = "training data", all_rows(self.data.n_rows)
        if flags.is_id3 and self.tested == "test split":
            self.trained, self.rows = "training split", next(self.design.folds()).training
        if "-R" in flags:
            _check_pruning_folds(self.settings.holdout, self.design)
        started = time.perf_counter()
        self.model = material.model or self._grow()
        self.build_seconds = time.perf_counter() - started
        if "-d" in flags:
            save(self.model, flags, material, has_all_rows=self.trained == "training data")

    def _grow(self) -> Model:
        assert self.material.learner is not None
        with progress("Learning") as report:
            return self.material.learner.fit(self.settings, self.rows, jobs=self.jobs, progress=report).model

    def report(self) -> Iterator[str]:
        flags = self.flags
        has_class_table = ("-i" in flags or not flags.is_id3) and NO_CLASS_TABLE not in flags
        report = Report(flags.is_id3, has_class_table, has_relative_errors="-l" not in flags)
        if "-o" not in flags:
            yield report.model(self.model, flags.learner_words, self.build_seconds)
        if "-v" not in flags and "-l" not in flags:
            trees = iter([(Order(self.settings, self.rows, self.rows), self.model)])
            scores, seconds = self._score(self.data, trees)
            yield report.training(self.trained, scores, self.build_seconds, seconds)
        if self.tested != "training data":
            with self._trees() as trees:
                yield report.test(self.tested, *self._score(self.design.test_data, trees))

    def predictions(self, listing: Listing) -> list[str]:
        data = self.design.test_data
        view = PredictionList(listing, data, self.flags.is_id3)
        with self._trees() as trees:
            found = (batch for order, model in trees for batch in batches(model, data, order.test, self.jobs))
            return [view.heading(self.tested), *map(view.lines, found)]

    @contextmanager
    def _trees(self) -> Iterator[Iterator[tuple[Order, Model]]]:
        """One for each fold."""
        orders = fold_orders(Experiment(self.settings, self.design))
        if self.material.learner is None or self.design.n_training == len(self.rows):
            yield iter([(next(orders), self.model)])
            return
        with progress("Testing") as report:
            fitter = Fitter(self.material.learner, None, self.jobs, report)
            with closing(fitter.models(orders, self.design.n_folds)) as models:
                yield models

    def _score(self, data: Dataset, trees: Iterator[tuple[Order, Model]]) -> tuple[Scores, float]:
        started, flags = time.perf_counter(), self.flags
        # With -T and -v, Weka 3.9 never looks at the training rows, and takes all classes as equally likely.
        has_priors = flags.is_id3 or "-T" not in flags or "-v" not in flags
        scorer = Scorer(data, self.jobs, ranks_unlabelled=True)
        for order, model in trees:
            scorer.add(model, order.test, class_weights(self.data, order.training) if has_priors else ())
        return scorer.finish(), time.perf_counter() - started


def _check_pruning_folds(n_folds: int, design: Design) -> None:
    """The learner would refuse too, but in the words of `dtree train`."""
    if n_folds > (n_rows := len(next(design.folds()).training)):  # the first fold trains on the fewest
        message = f"-R has more folds ({n_folds:,}) than there are rows to learn from ({n_rows:,})."
        raise DataError(message, "Lower -N, or leave -R out.")


def _design(flags: Flags, material: Material) -> tuple[str, Design]:
    """What Weka calls the test rows, and which they are."""
    data = material.data
    if material.test_data is not None:
        return "test data", supplied_test(data, material.test_data)
    if "-split-percentage" in flags:
        seed = None if "-preserve-order" in flags else flags.seed
        return "test split", percentage_split(data, flags.percent, seed)
    if "-no-cv" in flags or ("-g" in flags and not flags.is_id3):
        return "training data", supplied_test(data, data)
    if flags.n_folds > data.n_rows:
        hint = f"Use -x {data.n_rows} or -no-cv." if data.n_rows > 1 else "Use -no-cv."
        raise DataError(f"There are more folds ({flags.n_folds}) than rows ({data.n_rows}).", hint)
    return CROSS_VALIDATION, CrossValidation(data, flags.n_folds, flags.seed)
