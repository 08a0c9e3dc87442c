"""The tree as if-then rules."""

import math
from collections.abc import Callable, Iterator

from dtree_cli.core.conditions import GAP
from dtree_cli.core.model import Model
from dtree_cli.core.outline import Outline
from dtree_cli.core.rules import Rule, Term, Terms, rules_of
from dtree_cli.views.safe import printable
from dtree_cli.views.text import class_label
from dtree_cli.views.words import counted, percent


class Wording:
    """Words each rule's terms. Those that it shares with the rule before are not done again."""

    def __init__(self, word: Callable[[Term], str]) -> None:
        self._word = word
        self._latest: dict[str, tuple[Term, str]] = {}

    def __call__(self, terms: Terms) -> list[str]:
        words = []
        for name, term in terms.items():
            latest = self._latest.get(name)
            if latest is None or latest[0] is not term:
                latest = self._latest[name] = (term, self._word(term))
            words.append(latest[1])
        return words


def model_rules(model: Model) -> list[str]:
    """A line for each leaf, as `dtree render --format rules` writes them."""
    return list(rule_lines(Outline(model)))


def rule_lines(outline: Outline) -> Iterator[str]:
    model = outline.model
    for rule, premise in worded_rules(outline):
        conclusion = f"{model.schema.target} = {class_label(model, rule.node)}"
        yield printable(f"IF {premise} THEN {conclusion}  ({_figures(model, rule)})")


def worded_rules(outline: Outline) -> Iterator[tuple[Rule, str]]:
    """Each rule, and what stands between its IF and THEN."""
    wording = Wording(_term_text)
    for rule in rules_of(outline):
        yield rule, " AND ".join(wording(rule.terms)) or "TRUE"


def _term_text(term: Term) -> str:
    name = term.attribute.name
    if not term.takes_known_values:
        return f"{name} = {GAP}" if term.takes_gaps else "FALSE"
    known = _known_values(term)
    return f"({known} OR {name} = {GAP})" if term.takes_gaps else known


def _known_values(term: Term) -> str:
    name, show = term.attribute.name, term.attribute.show
    if term.at_most < math.inf:
        lower = f"{show(term.above)} < " if term.above > -math.inf else ""
        return f"{lower}{name} <= {show(term.at_most)}"
    if term.above > -math.inf:
        return f"{name} > {show(term.above)}"
    values = term.values or term.excluded or (GAP,)
    if len(values) == 1:
        return f"{name} {'=' if term.values else '!='} {values[0]}"
    return f"{name} {'in' if term.values else 'not in'} {{{','.join(values)}}}"


def _figures(model: Model, rule: Rule) -> str:
    rows = counted(model.tree.weight[rule.node], "row")
    if rule.accuracy is None:
        return rows
    return f"{rows}, cover {percent(rule.cover)}, accuracy {percent(rule.accuracy)}"
