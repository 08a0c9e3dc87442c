"""The working as blocks, for `html_fragment`, `text_lines` and the other renderers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from dtree_cli.core.importance import importances
from dtree_cli.core.learn import Fit, Learner
from dtree_cli.core.record import Decision
from dtree_cli.core.trace import decisions
from dtree_cli.views.summary import as_typed
from dtree_cli.views.words import counted, percent
from dtree_cli.views.working.arithmetic import candidate_blocks, rows_block
from dtree_cli.views.working.conventions import notes
from dtree_cli.views.working.document import (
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
from dtree_cli.views.working.gain_table import gain_table
from dtree_cli.views.working.notation import DIGITS, Notation, listed, place
from dtree_cli.views.working.pruning import pruning_blocks
from dtree_cli.views.working.verdict import verdict

MOST_IMPORTANT = 5


class Working:
    """The fit must have kept a record. With `steps` the arithmetic is written out."""

    def __init__(self, learner: Learner, fit: Fit, *, steps: bool = False, digits: int = DIGITS) -> None:
        self._learner, self._fit, self._steps = learner, fit, steps
        self._write = Notation(fit.model, digits)

    def opening(self, title: str) -> Iterator[Block]:
        settings, n_left_out = self._fit.model.settings, self._learner.data.n_rows - len(self._fit.rows)
        yield Heading(f"{title}: {as_typed(settings)}", 1)
        if settings.weka_rules:
            yield Note("This is Weka's J48, which adds its own rules to the books' C4.5.", "--textbook")
        if n_left_out:
            causes = ["have no class or no weight", *["have a gap"] * (settings.missing == "drop")]
            causes += ["are held out"] * (
                self._fit.record is not None and self._fit.record.plan.held_out is not None
            )
            yield Note(
                f"Left out of growing: {counted(n_left_out, 'row')} that {listed(causes[::-1], word='or')}."
            )
        if self._steps:
            yield Note("Figures are rounded only when printed; a last digit may look off.", "--digits")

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
        write, mix = self._write, decision.mix
        is_worked = self._steps and bool(decision.candidates)
        if decision.raised_from is not None:
            tree = self._fit.model.tree
            now = f"{write.rows(tree.weight[decision.node])} ({write.counts(tree.class_weights(decision.node))})"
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
