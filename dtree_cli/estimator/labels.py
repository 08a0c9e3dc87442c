"""`y`: the user's own objects on one side, and the names of a model's classes on the other."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils.validation import column_or_1d

from dtree_cli.core.dataset import MAX_CLASSES, Dataset
from dtree_cli.errors import DataError
from dtree_cli.files.cells import Cells
from dtree_cli.files.memory import coded_cells, texts_of

# A saved model holds names, and says which of these turns them back into what `y` held.
CLASS_TYPES: dict[str, Callable[[str], object]] = {"int": int, "float": float, "bool": "True".__eq__}


class Labels(NamedTuple):
    name: str | None
    values: NDArray[Any]  # the distinct ones
    codes: NDArray[Any]  # each row's; -1 for a gap

    @property
    def cells(self) -> Cells:
        return coded_cells(texts_of(self.values), self.codes)


class Classes(NamedTuple):
    """Sorted, as scikit-learn has them. A model has its own order, which settles tied votes."""

    values: NDArray[Any]
    labels: NDArray[np.intp]  # each one's place in the model

    @classmethod
    def of(cls, values: NDArray[Any], labels: NDArray[np.intp]) -> Classes:
        try:
            order = np.argsort(values)
        except TypeError:
            raise DataError("y mixes text and numbers.", "Make its values all of one type.") from None
        return cls(values[order], labels[order])

    @property
    def type_name(self) -> str | None:
        name = type(self.values.tolist()[0]).__name__
        return name if name in CLASS_TYPES else None

    def named(self, labels: NDArray[np.int32]) -> NDArray[Any]:
        """`None` where the tree predicts nothing, which is label -1."""
        values = np.append(self.values, [np.array(None)]) if labels.min() < 0 else self.values
        places = np.full(self.labels.max() + 2, -1)
        places[self.labels] = np.arange(len(self.labels))
        named: NDArray[Any] = values[places].take(labels)
        return named


def labels_of(y: Any, n_rows: int) -> Labels:
    if y is None:
        raise DataError("TreeClassifier requires y to be passed, but the target y is None.")
    if isinstance(y, pd.DataFrame) and y.shape[1] == 1:
        y = y.iloc[:, 0]
    name = y.name if isinstance(y, pd.Series) and isinstance(y.name, str) else None
    if not isinstance(y, (pd.Series, pd.Categorical)):
        y = _vector(y)
    if len(y) != n_rows:
        raise DataError(f"X has {n_rows:,} rows, but y has {len(y):,}.")
    if isinstance(y.dtype, pd.CategoricalDtype):
        declared = pd.Categorical(y)
        codes, values = declared.codes, declared.categories.to_numpy()
    else:
        codes, distinct = pd.factorize(y)
        values = np.asarray(distinct)
    if values.dtype == object and not all(isinstance(value, str) for value in values):
        values = pd.Series(values).infer_objects().to_numpy()
    _check(values)
    if codes.max() < 0:
        raise DataError("y is missing in every row.")
    return Labels(name, values, codes)


def _vector(y: Any) -> NDArray[Any]:
    # numpy would make text of the NaN in a list of words.
    vector: NDArray[Any] = column_or_1d(
        np.asarray(y, object if isinstance(y, (list, tuple)) else None), warn=True
    )
    return vector


def _check(values: NDArray[Any]) -> None:
    if values.dtype.kind == "c":
        raise DataError("Complex data not supported.")
    if values.dtype.kind == "f" and not (np.isfinite(values) & (values == np.round(values))).all():
        raise DataError(
            "Unknown label type: y is continuous, and dtree predicts categories.",
            "If each value is a class, give them as text.",
        )
    if len(values) > MAX_CLASSES:
        raise DataError(f"y has {len(values):,} classes; the limit is {MAX_CLASSES:,}.")


def classes_seen(labels: Labels, data: Dataset) -> Classes:
    """Those that some row has. Where several values mean one class, as ` a` and `a` do, the first stands."""
    label_of = np.full(len(labels.values) + 1, -1)
    label_of[labels.codes] = np.asarray(data.labels)
    seen, first = np.unique(label_of[:-1], return_index=True)
    return Classes.of(labels.values[first[seen >= 0]], seen[seen >= 0])


def classes_saved(names: tuple[str, ...], type_name: str | None) -> Classes:
    convert = CLASS_TYPES.get(type_name or "")
    values = np.array(names, object) if convert is None else np.array(list(map(convert, names)))
    return Classes.of(values, np.arange(len(names)))
