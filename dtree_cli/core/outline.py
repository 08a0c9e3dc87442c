"""The part of a tree that a view shows, and counts of what it leaves out."""

import heapq
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from dtree_cli.core.model import Branch, Model

# Where a tree must be folded anyway, no one node or path may use up the room.
MOST_BRANCHES = 12
MOST_LEVELS = 10


class Rest(NamedTuple):
    """The lighter branches of a node that has too many to show."""

    parent: int
    depth: int
    branches: int
    leaves: int
    weight: float


class Outline:
    """The nodes below `start`, down to `max_depth`.

    If those are more than `max_nodes`, the nodes that most rows reach are opened and the others are folded.
    Nodes in `keep` are opened first, so that a row's path stays in sight.
    """

    def __init__(
        self,
        model: Model,
        start: int = 0,
        max_depth: int | None = None,
        max_nodes: int | None = None,
        keep: frozenset[int] = frozenset(),
    ) -> None:
        self.model = model
        self.start = start
        self._tree = model.tree
        self._max_depth = model.tree.depth if max_depth is None else max_depth
        self._keep = keep
        levels = self._levels()
        self.is_shortened = max_nodes is not None and sum(map(len, levels)) > max_nodes
        self._shown_children: dict[int, Sequence[int]] = {}
        if max_nodes is not None and self.is_shortened:
            self._open_heaviest(max_nodes)
        else:
            inner = (node for level in levels[:-1] for node in level if not self._tree.is_leaf(node))
            self._shown_children = {node: self._tree.children(node) for node in inner}

    def __iter__(self) -> Iterator[Branch | Rest]:
        """Depth first, as a tree is printed."""
        pending = self.below(self.start)[::-1]
        while pending:
            entry = pending.pop()
            yield entry
            if isinstance(entry, Branch) and self.is_open(entry.node):
                pending += self.below(entry.node, entry.depth + 1)[::-1]

    def below(self, node: int, depth: int = 1) -> list[Branch | Rest]:
        """What is shown directly under a node."""
        if not self.is_open(node):
            return []
        children, shown = self._tree.children(node), self._shown_children[node]
        branches = self.model.branches(node, depth)
        if len(shown) == len(children):
            return list(branches)
        others = sorted(set(children).difference(shown))
        leaves = sum(self.leaf_counts[child] for child in others)
        rest = Rest(node, depth, len(others), leaves, sum(self._tree.weight[child] for child in others))
        return [*(branches[child - children.start] for child in shown), rest]

    def nodes(self) -> list[int]:
        """Those that are shown, parents first."""
        return [self.start, *(child for children in self._shown_children.values() for child in children)]

    def is_open(self, node: int) -> bool:
        return node in self._shown_children

    def is_folded(self, node: int) -> bool:
        """Whether a shown node has a test whose branches are not shown."""
        return not self.is_open(node) and not self._tree.is_leaf(node)

    @cached_property
    def leaf_counts(self) -> list[int]:
        """The leaves at or below each node."""
        counts, first_child = [1] * self._tree.n_nodes, self._tree.first_child
        for node in reversed(list(compress(range(self._tree.n_nodes), self._tree.test))):
            counts[node] = sum(counts[first_child[node] : first_child[node + 1]])
        return counts

    def _levels(self) -> list[range]:
        """Nodes are stored breadth first, so each level of a subtree is one range."""
        levels, first_child = [range(self.start, self.start + 1)], self._tree.first_child
        while len(levels) <= self._max_depth:
            level = range(first_child[levels[-1].start], first_child[levels[-1].stop])
            if not level:
                break
            levels.append(level)
        return levels

    def _open_heaviest(self, max_nodes: int) -> None:
        room = max_nodes - 1
        waiting = [(self._rank(self.start), 0, self.start)]
        while waiting:
            _, depth, node = heapq.heappop(waiting)
            if depth == self._max_depth or (depth >= MOST_LEVELS and node not in self._keep):
                continue
            children: Sequence[int] = self._tree.children(node)
            needed = min(len(children), MOST_BRANCHES)
            if not children or needed > room:
                continue
            if len(children) > needed:
                children = sorted(heapq.nsmallest(needed - 1, children, key=self._rank))
            room -= needed
            self._shown_children[node] = children
            for child in children:
                heapq.heappush(waiting, (self._rank(child), depth + 1, child))

    def _rank(self, node: int) -> tuple[bool, float]:
        return node not in self._keep, -self._tree.weight[node]
