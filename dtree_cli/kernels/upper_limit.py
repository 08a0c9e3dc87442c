"""C4.5's estimate of the errors that a leaf will make: N·U(e, N)."""

import math


class UpperLimit:
    def __init__(self, confidence: float, z: float, negligible: float) -> None:
        """`z` is the standard normal quantile of 1 - confidence."""
        self.confidence, self.z, self.negligible = confidence, z, negligible

    def estimate(self, weight: float, errors: float) -> float:
        """The upper confidence limit on the errors of a leaf."""
        if weight < self.negligible:
            return 0.0
        return errors + self._extra(weight, errors) if self.confidence <= 0.5 else errors

    def _extra(self, weight: float, errors: float) -> float:
        if errors < 1:
            # The normal approximation fails here: go from the exact limit for no error to that for one.
            flawless = weight * (1 - math.pow(self.confidence, 1 / weight))
            return flawless + errors * (self._extra(weight, 1) - flawless) if errors > 0 else flawless
        if errors + 0.5 >= weight:
            return max(weight - errors, 0.0)
        rate, squared = (errors + 0.5) / weight, self.z * self.z
        spread = math.sqrt(rate / weight - rate * rate / weight + squared / (4 * weight * weight))
        return weight * (rate + squared / (2 * weight) + self.z * spread) / (1 + squared / weight) - errors
