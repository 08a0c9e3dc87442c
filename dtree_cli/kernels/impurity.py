"""The formulas: entropy, the Gini index, majority error, gain, split information and gain ratio.

An impurity here is always multiplied by the weight of its rows, so that those of branches just add up:

    entropy   n·log₂ n - Σ c·log₂ c
    Gini      n - Σ c² / n
    error     n - max c                    for class weights c that add up to n
"""

import math

from dtree_cli.kernels import codes
from dtree_cli.kernels.buffers import Floats, floats


class Logs:
    """n·log₂ n for whole numbers, and by how much it rises on the way to each."""

    def __init__(self, n: int) -> None:
        self.n_log_n = floats(n + 3)
        self.rise = floats(n + 3)
        self.rise[0] = -1e100  # the curve starts straight down
        for count in range(2, len(self.rise)):
            self.n_log_n[count] = count * math.log2(count)
            self.rise[count] = self.n_log_n[count] - self.n_log_n[count - 1]


class Measure:
    def __init__(self, impurity: int, negligible: float, logs: Logs) -> None:
        self.kind = impurity
        self.negligible = negligible
        self.table = logs.n_log_n
        self.table_end = len(logs.n_log_n)
        self.left_weight = self.last_weight = self.last_answer = 0.0

    def n_log_n(self, weight: float) -> float:
        if 0 <= weight < self.table_end:  # rounding can leave a difference of huge weights far below 0
            count = int(weight)
            if count == weight:
                return self.table[count]
        if weight != self.last_weight:  # a pure branch asks for the same one several times
            self.last_weight = weight
            self.last_answer = weight * math.log2(weight) if weight >= self.negligible else 0.0
        return self.last_answer

    def with_class(self, gathered: float, weight: float) -> float:
        """The Σ or the max of the formula, with one more class."""
        if self.kind == codes.ENTROPY:
            return gathered + self.n_log_n(weight)
        if self.kind == codes.GINI:
            return gathered + weight * weight
        return max(gathered, weight)

    def finish(self, weight: float, gathered: float) -> float:
        """The impurity of rows of this weight, from the Σ or the max over their classes."""
        if self.kind == codes.ENTROPY:
            return self.n_log_n(weight) - gathered
        if self.kind == codes.GINI:
            return weight - min(gathered / weight, weight) if weight > 0 else 0.0
        return weight - gathered

    def gather(self, classes: Floats, start: int, end: int) -> float:
        gathered = 0.0
        for i in range(start, end):
            gathered = self.with_class(gathered, classes[i])
        return gathered

    def impurity(self, classes: Floats, start: int, end: int) -> float:
        weight = 0.0
        for i in range(start, end):
            weight += classes[i]
        return self.finish(weight, self.gather(classes, start, end))

    def of_two_sides(self, left: Floats, first: int, both: Floats, n_classes: int) -> float:
        """The impurity that remains when `left[first:]` is split off from `both`. Sets `left_weight`."""
        left_weight = right_weight = left_gathered = right_gathered = 0.0
        for i in range(n_classes):
            weight = left[first + i]
            left_weight += weight
            right_weight += both[i] - weight
            left_gathered = self.with_class(left_gathered, weight)
            right_gathered = self.with_class(right_gathered, both[i] - weight)
        self.left_weight = left_weight
        return self.finish(left_weight, left_gathered) + self.finish(right_weight, right_gathered)

    def of_slots(self, table: Floats, first: int, n_slots: int, stride: int, n_classes: int) -> None:
        """Under a table with a row for each class, fill in three more: weight, its n·log n, and impurity."""
        totals = first + n_classes * stride
        for slot in range(n_slots):
            weight = gathered = 0.0
            for place in range(n_classes):
                cell = table[first + place * stride + slot]
                weight += cell
                gathered = self.with_class(gathered, cell)
            table[totals + slot] = weight
            table[totals + stride + slot] = self.n_log_n(weight)
            table[totals + 2 * stride + slot] = self.finish(weight, gathered)

    def gain(self, drop: float, known: float, weight: float) -> float:
        """Gain = (known / weight) · (impurity before - after), where `drop` is that difference times `known`.

        `known` would cancel out, but J48 rounds to zero before it divides.
        """
        scaled = known / weight * drop
        return scaled / known if scaled >= self.negligible else 0.0

    def split_info(self, branch_logs: float, known: float, weight: float) -> float:
        """The entropy of the branch weights, from their Σ n·log n. Gaps count as one more branch."""
        scaled = self.n_log_n(weight) - branch_logs - self.n_log_n(weight - known)
        return scaled / weight if scaled >= self.negligible else 0.0

    def ratio(self, gain: float, split_info: float) -> float:
        return gain / split_info if split_info > 0 else 0.0
