"""The scikit-learn adapter, and the only importer of sklearn."""

from dtree_cli.estimator.classifier import TreeClassifier

__all__ = ["TreeClassifier"]
