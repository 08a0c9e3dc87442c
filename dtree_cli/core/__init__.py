"""Learning, predicting and evaluating, with no input or output."""
