"""The working as blocks, for `html_fragment`, `text_lines` and the other renderers."""

from collections.abc import Iterable, Iterator

from dtree_cli.core.importance import importances
from dtree_cli.core.learn import Fit, Learner
from dtree_cli.core.record import Decision
from dtree_cli.core.trace import decisions
from dtree_cli.views.document.blocks import (
    Block,
    Column,
    Equations,
    Heading,
    Note,
    Paragraph,
    Row,
    Table,
    words,
)
from dtree_cli.views.summary import as_typed
from dtree_cli.views.words import counted, percent
from dtree_cli.views.working.arithmetic import MOST_LISTED_ROWS, candidate_blocks, row_list, rows_block
from dtree_cli.views.working.conventions import notes
from dtree_cli.views.working.gain_table import gain_table
from dtree_cli.views.working.notation import Notation, listed, place
from dtree_cli.views.working.pruning import pruning_blocks
from dtree_cli.views.working.verdict import verdict

MOST_IMPORTANT = 5


class Working:
    """The fit must have kept a record. With `steps` the arithmetic is written out."""

    def __init__(self, learner: Learner, fit: Fit, *, steps: bool = False, digits: int | None = None) -> None:
        self._learner, self._fit, self._steps = learner, fit, steps
        self._write = Notation(fit.model, digits)

    def opening(self, title: str) -> Iterator[Block]:
        settings = self._fit.model.settings
        yield Heading(f"{title}: {as_typed(settings)}", 1)
        if settings.weka_rules and settings.algo == "c45" and not settings.textbook:
            yield Note("c45 is Weka's J48, which adds its own rules to the books' C4.5.", "--textbook")
        yield from self._unused_rows()
        if self._steps:
            yield Note("Figures are rounded only when printed; a last digit may look off.", "--digits")

    def _unused_rows(self) -> Iterator[Note]:
        assert self._fit.record is not None
        held_out = sorted(self._fit.record.plan.held_out or ())
        if n_left_out := self._learner.data.n_rows - len(self._fit.rows) - len(held_out):
            rows = counted(n_left_out, "row")
            if self._fit.model.settings.missing == "drop":
                yield Note(f"Left out: {rows} with a gap (or a weight of 0).", "--missing")
            else:
                yield Note(f"Left out: {rows} without a class (or with a weight of 0).")
        if held_out:
            named = row_list([(row, 1) for row in held_out[:MOST_LISTED_ROWS]], len(held_out), self._write)
            yield Note(f"{named} {'are' if held_out[1:] else 'is'} held out to validate.", "--validation")

    def nodes(self, nodes: Iterable[int] | None) -> Iterator[Block]:
        """These nodes, or all, depth first and each under its heading."""
        for decision in decisions(self._learner, self._fit, nodes, alternatives=self._steps):
            yield Heading(place(decision.path), 2)
            yield from self._node(decision)

    def by_node(self, nodes: Iterable[int] | None) -> Iterator[tuple[int, list[Block]]]:
        """The same without the headings, for a page that has its own."""
        for decision in decisions(self._learner, self._fit, nodes, alternatives=self._steps):
            yield decision.node, list(self._node(decision))

    def pruning(self) -> Iterator[Block]:
        return pruning_blocks(self._fit, self._write, self._steps)

    def importance(self, *, in_short: bool = False) -> Iterator[Block]:
        model, write = self._fit.model, self._write
        gains = importances(model)
        ranked = sorted((i for i in model.tree.tested if gains[i] > 0), key=lambda i: -round(gains[i], 12))
        total, drop = sum(gains), write.terms.drop
        cells = [
            (model.schema.attributes[i].name, write.number(gains[i]), percent(gains[i] / total))
            for i in ranked
        ]
        if cells and in_short:
            named = listed([f"{name} {gain}" for name, gain, _ in cells], MOST_IMPORTANT)
            yield Paragraph(f"Importance in the whole tree: {named}.", "faint")
        elif cells:
            yield Heading("Importance", 2)
            yield Paragraph(f"{drop} of each test on the attribute, times its share of the rows, summed.")
            yield Table([words("Attribute"), Column("Importance"), Column("Share")], list(map(Row, cells)))

    def _node(self, decision: Decision) -> Iterator[Block]:
        write, mix = self._write.fit_for(decision.best.score if decision.best else 0), decision.mix
        is_worked = self._steps and bool(decision.candidates)
        if decision.raised_from is not None:
            tree = self._fit.model.tree
            counts = write.counts(tree.class_weights(decision.node))
            now = f"{write.rows(tree.weight[decision.node])} ({counts})"
            yield Note(f"Pruning raised this node, and it now has {now}.", "--no-raising")
            yield Note(f"The figures below are from where it was grown: {place(decision.raised_from)}.")
        if mix.classes:
            impurity = f" {write.terms.impurity} {write.number(write.terms.of(mix))}."
            is_stated = len(mix.classes) > 1 and not is_worked
            yield Paragraph(f"{write.rows(mix.weight)} ({write.counts(mix.classes)}).{impurity * is_stated}")
        if self._steps and len(decision.rows):
            yield rows_block(decision, self._learner.data, write)
        if is_worked:
            yield Equations([(write.terms.impurity, write.impurity(mix))])
            for candidate in decision.candidates:
                yield from candidate_blocks(candidate, decision, write)
            yield Heading("The choice", 3)
        if any(candidate.has_test for candidate in decision.candidates):
            yield gain_table(decision, write)
        yield from verdict(decision, write)
        yield from notes(decision, write)
