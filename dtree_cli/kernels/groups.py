"""Two-way tests on a nominal attribute: one value against the rest, or the best two groups of values."""

from dtree_cli.kernels import codes, order
from dtree_cli.kernels.buffers import floats, ints, octets
from dtree_cli.kernels.candidates import Candidates
from dtree_cli.kernels.tally import Tally

ALWAYS_ALL_GROUPINGS = 4  # values; up to here every grouping is tried, as a textbook lists them
MOST_FOR_ALL_GROUPINGS = 10  # where ordering the values might miss the best
MOST_NOTED_VALUES = 32


class Groups:
    """Works on the slots of the tally's open table that hold rows. A member is a position in that list."""

    def __init__(self, tally: Tally, candidates: Candidates) -> None:
        self.tally, self.candidates = tally, candidates
        self.rules, self.measure, self.census = candidates.rules, candidates.measure, candidates.census
        most, n_classes = len(tally.slot_of), len(self.census.counts)
        self.slots, self.ranked, self.keys = ints(most), ints(most), floats(most)
        self.is_left, self.is_best_left = octets(most), octets(most)
        self.both, self.left = floats(n_classes), floats(n_classes)  # class weights
        self.attribute = self.n_members = self.best_member = 0
        self.known = self.before = 0.0
        self.is_found = False
        self.best_gain = self.best_left = self.best_score = 0.0

    def search(self, attribute: int, n_slots: int, known: float, before: float) -> None:
        """`both` must hold the class weights of the first `n_slots` slots."""
        self.attribute, self.known, self.before = attribute, known, before
        self.n_members = 0
        for slot in range(n_slots):
            self.slots[self.n_members] = slot
            self.n_members += self.tally.table[self.tally.weights + slot] > 0
        self.is_found = False
        self.best_score = 0.0 if self.rules.like_j48 else -1.0
        if self.rules.nominal_test == codes.ONE_VALUE:
            self._try_each_value()
        elif self.n_members <= ALWAYS_ALL_GROUPINGS or (
            self.n_members <= MOST_FOR_ALL_GROUPINGS and not self._is_order_exact()
        ):
            self._try_every_grouping()
        else:
            # Exact for two classes (Breiman). For more, each in turn is set against the others.
            for place in range(self.census.n_classes if self.census.n_classes > 2 else 1):
                self._try_in_order_of(place)
        if self.is_found:
            self.candidates.enter(attribute, self.best_gain, 0.0, self._split_info(self.best_left))
        else:
            self.candidates.rule_out(attribute, codes.SMALL_BRANCHES)

    def branch(self, member: int) -> int:
        """In the best test. The first group is the one with the first value."""
        if self.rules.nominal_test == codes.ONE_VALUE:
            return 0 if member == self.best_member else 1
        return 0 if self.is_best_left[member] == self.is_best_left[0] else 1

    def _is_order_exact(self) -> bool:
        """Breiman's ordering finds the best groups of two classes, if no group can be too small."""
        if self.census.n_classes > 2:
            return False
        for member in range(self.n_members):
            if self.tally.table[self.tally.weights + self.slots[member]] < self.rules.min_leaf:
                return False
        return True

    def _try_each_value(self) -> None:
        for member in range(1 if self.n_members == 2 else self.n_members):
            self._empty_left()
            self._move(member, 1)
            if self._is_best(member):
                self.best_member = member

    def _try_every_grouping(self) -> None:
        """In Gray's order, where each grouping differs from the last by one value."""
        self._empty_left()
        for member in range(self.n_members):
            self.is_left[member] = False
        for step in range(1, 1 << (self.n_members - 1)):
            member = 0
            while not step >> member & 1:
                member += 1
            self.is_left[member] = not self.is_left[member]
            self._move(member, 1 if self.is_left[member] else -1)
            if self._is_best(codes.NONE):
                for other in range(self.n_members):
                    self.is_best_left[other] = self.is_left[other]

    def _try_in_order_of(self, place: int) -> None:
        """Rank the values by their share of one class, and try each cut in that order."""
        row = self.tally.first + place * self.tally.stride
        for member in range(self.n_members):
            slot = self.slots[member]
            self.keys[member] = self.tally.table[row + slot] / self.tally.table[self.tally.weights + slot]
            self.ranked[member] = member
            self.is_left[member] = False
        order.sort_by(self.ranked, 0, self.n_members, self.keys)
        self._empty_left()
        n_best = 0
        for rank in range(self.n_members - 1):
            self.is_left[self.ranked[rank]] = True
            self._move(self.ranked[rank], 1)
            if self._is_best(codes.NONE):
                n_best = rank + 1
        for rank in range(self.n_members if n_best else 0):
            self.is_best_left[self.ranked[rank]] = rank < n_best

    def _empty_left(self) -> None:
        for place in range(self.census.n_classes):
            self.left[place] = 0.0

    def _move(self, member: int, sign: float) -> None:
        cell = self.tally.first + self.slots[member]
        for place in range(self.census.n_classes):
            self.left[place] += sign * self.tally.table[cell + place * self.tally.stride]

    def _is_best(self, single: int) -> bool:
        """Judge the test that splits off `left`: the member `single`, or else those marked as left."""
        remaining = self.measure.of_two_sides(self.left, 0, self.both, self.census.n_classes)
        left = self.measure.left_weight
        if self.rules.min_leaf - min(left, self.known - left) >= self.rules.negligible:
            return False
        score = gain = self.measure.gain(self.before - remaining, self.known, self.census.weight)
        # J48 picks a single value by its ratio. Groups, like thresholds, go by their gain.
        if single != codes.NONE and self.rules.uses_ratio:
            score = self.measure.ratio(gain, self._split_info(left))
        if self.candidates.most_tried > 0:
            self._note(single, remaining, gain, score)
        if score - self.best_score > self.rules.tie:
            self.best_score = score
        elif self.is_found:
            return False
        self.is_found, self.best_gain, self.best_left = True, gain, left
        return True

    def _split_info(self, left: float) -> float:
        logs = self.measure.n_log_n(left) + self.measure.n_log_n(self.known - left)
        return self.measure.split_info(logs, self.known, self.census.weight)

    def _note(self, single: int, remaining: float, gain: float, score: float) -> None:
        routes = []
        if single != codes.NONE:
            routes.append((self.tally.value(self.slots[single]), 0))
        elif self.n_members <= MOST_NOTED_VALUES:
            for member in range(self.n_members):
                branch = 0 if self.is_left[member] == self.is_left[0] else 1
                routes.append((self.tally.value(self.slots[member]), branch))
        if routes:
            self.candidates.tried.append((self.attribute, 0.0, routes, remaining / self.known, gain, score))
