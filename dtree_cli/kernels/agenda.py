"""The nodes that wait for their turn: the stack that takes the place of recursion."""

from dtree_cli.kernels.buffers import enlarged, longs


class Agenda:
    """A task is a node, the range of its rows on the row stack, and one more number for its owner."""

    def __init__(self) -> None:
        self.size = 0
        self.node, self.start, self.end, self.note = longs(64), longs(64), longs(64), longs(64)

    def push(self, node: int, start: int, end: int, note: int) -> int:
        if self.size == len(self.node):
            self._enlarge()
        task = self.size
        self.node[task], self.start[task], self.end[task], self.note[task] = node, start, end, note
        self.size += 1
        return 0

    def pop(self) -> int:
        """The task stays readable until the next push."""
        self.size -= 1
        return self.size

    def remove(self, first: int, last: int) -> None:
        end, self.size = self.size, first
        for task in range(last, end):
            self.push(self.node[task], self.start[task], self.end[task], self.note[task])

    def _enlarge(self) -> int:
        n = 2 * self.size
        self.node, self.start = enlarged(self.node, n), enlarged(self.start, n)
        self.end, self.note = enlarged(self.end, n), enlarged(self.note, n)
        return 0
