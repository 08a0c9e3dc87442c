"""Where a sorted list can be cut: between neighbours whose numbers differ."""

from dtree_cli.kernels import codes
from dtree_cli.kernels.buffers import ints
from dtree_cli.kernels.lists import Lists
from dtree_cli.kernels.matrix import Matrix

STRETCH = 128
MOST_SAMPLES = 256


class Neighbours:
    """A position in a sorted list stands for the cut just before that entry."""

    def __init__(self, matrix: Matrix, lists: Lists) -> None:
        self.matrix, self.lists = matrix, lists
        self.first_level = self.close_ranks = 0
        self.doubtful = ints(STRETCH + 1)

    def open(self, attribute: int, like_j48: bool) -> None:
        self.first_level = self.matrix.first_level[attribute]
        self.close_ranks = self.matrix.close_ranks[attribute] if like_j48 else 0

    def rank(self, position: int) -> int:
        return self.lists.entries[position] >> codes.RANK_SHIFT

    def is_cut(self, position: int) -> bool:
        step = self.rank(position) - self.rank(position - 1)
        return step > self.close_ranks or (step > 0 and self._are_apart(position))

    def has_cut(self, first: int, last: int) -> bool:
        """From position `first` to `last`, as in the methods below."""
        rise = self.rank(last) - self.rank(first - 1) if first <= last else 0
        if rise == 0 or rise > self.close_ranks * (last - first + 1):
            return rise > 0
        for position in range(first, last + 1):
            if self.is_cut(position):
                return True
        return False

    def count_cuts(self, first: int, last: int) -> int:
        n_cuts = 0
        while first <= last:
            stop = min(first + STRETCH, last + 1)
            rise = self.rank(stop - 1) - self.rank(first - 1)
            if self.close_ranks > 0 and rise > 0:
                n_cuts += self._count_apart(first, stop)
            else:
                n_cuts += rise if rise <= 1 else self._count_steps(first, stop, 1, 0)
            first = stop
        return n_cuts

    def fewest_cuts(self, first: int, last: int) -> int:
        """At most `count_cuts`, from a look at a few hundred entries."""
        stride = 1 + (last - first) // MOST_SAMPLES
        return self._count_steps(first - 1 + stride, last + 1, stride, stride * self.close_ranks)

    def _count_steps(self, position: int, stop: int, stride: int, too_short: int) -> int:
        n_steps, lower = 0, self.rank(position - stride)
        while position < stop:
            upper = self.rank(position)
            n_steps += upper - lower > too_short
            position, lower = position + stride, upper
        return n_steps

    def _count_apart(self, first: int, stop: int) -> int:
        """Looks the numbers up only where the ranks leave a doubt."""
        n_cuts = n_doubtful = 0
        close_ranks, lower = self.close_ranks, self.rank(first - 1)
        for i in range(first, stop):
            upper = self.rank(i)
            n_cuts += upper - lower > close_ranks
            self.doubtful[n_doubtful] = i - first
            n_doubtful += upper - lower <= close_ranks
            lower = upper
        for i in range(n_doubtful):
            n_cuts += self._are_apart(first + self.doubtful[i])
        return n_cuts

    def _are_apart(self, position: int) -> bool:
        lower = self.matrix.levels[self.first_level + self.rank(position - 1)]
        return lower + self.matrix.closeness < self.matrix.levels[self.first_level + self.rank(position)]
