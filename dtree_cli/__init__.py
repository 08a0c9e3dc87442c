"""Decision trees (ID3, C4.5, CART) with the working shown."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dtree_cli.estimator import TreeClassifier
    from dtree_cli.library import read

__all__ = ["TreeClassifier", "__version__", "read"]
__version__ = "1.0.0"

# Imported on first use, so that the command line never pays for pandas or scikit-learn.
# A `lazy import` would print a note of its own under the advice below.
_HOMES = {"TreeClassifier": "dtree_cli.estimator", "read": "dtree_cli.library"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'dtree_cli' has no attribute '{name}'")
    try:
        return getattr(import_module(_HOMES[name]), name)
    except ModuleNotFoundError as error:
        if not str(error.name).startswith("sklearn"):
            raise
        raise ImportError(f"{name} needs scikit-learn: pip install scikit-learn") from None


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
