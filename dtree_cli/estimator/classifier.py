"""`TreeClassifier`: dtree's learner behind scikit-learn's interface."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from dtree_cli.core.cautions import light_weights, pruned_root
from dtree_cli.core.dataset import Dataset
from dtree_cli.core.importance import importances
from dtree_cli.core.model import Model
from dtree_cli.core.predict import accuracy, predict
from dtree_cli.errors import DataError, ModelError, SettingsError
from dtree_cli.estimator import inputs
from dtree_cli.estimator.labels import classes_saved, classes_seen, labels_of
from dtree_cli.estimator.parameters import NOT_PARAMETERS, Parameters, parameters_of
from dtree_cli.estimator.training import Training
from dtree_cli.files.atomic import write_file
from dtree_cli.files.model_json import load_model, save_model
from dtree_cli.files.origin import Origin
from dtree_cli.library import python_errors, warn
from dtree_cli.views.rules import model_rules
from dtree_cli.views.text import tree_lines
from dtree_cli.views.working.notation import DIGITS, MOST_DIGITS
lazy from dtree_cli.estimator.explanation import explanation
lazy from dtree_cli.views import drawing
lazy from dtree_cli.views.picture import picture_of, picture_outline


class TreeClassifier(Parameters, ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A decision tree (ID3, C4.5 or CART) that takes text, categories and gaps with no encoding step.

    The parameters are the options of `dtree train`, with `_` for `-`: `algo` ("id3", "c45" or "cart") picks
    a preset, and any other that is not None overrules it. `ignore`, `keep`, `nominal` and `numeric` take
    columns by name, or by position from 0.

    After `fit` it has `classes_`, `n_features_in_`, `feature_names_in_` (if X has names),
    `feature_importances_` and `model_`.
    """

    def fit(
        self, X: Any, y: Any, sample_weight: Any = None, *, validation: tuple[Any, Any] | None = None
    ) -> TreeClassifier:
        """A weight counts as so many rows. `validation` is an (X, y) for `pre_prune`, "rep" or "ccp"."""
        with python_errors(NOT_PARAMETERS):
            settings = self._settings()
            if validation is not None and not settings.uses_validation:
                raise SettingsError(
                    'validation serves pre_prune, prune="rep", and prune="ccp" without alpha.'
                )
            grid = inputs.grid_of(X)
            given = inputs.names_of(grid)
            names = given or inputs.generated_names(grid.shape[1])
            labels = labels_of(y, len(grid))
            data, notices, options = inputs.to_learn_from(grid, labels, self._options(names))
            warn(notices, names, NOT_PARAMETERS)
            columns = inputs.Columns(names, given is not None, None if given else inputs.numbering_of(grid))
            checks = None
            if validation is not None:
                checks, notices = inputs.to_match(*validation, columns, data.schema, options)
                warn(notices, names, NOT_PARAMETERS)
            training = Training(inputs.weighted(data, sample_weight), checks)
            self._classes = classes_seen(labels, data)
            model = training.learn(settings, self._jobs())[1].model
            warn([*light_weights(training.data, settings), *pruned_root(model)])
        self._hold(model, Origin(options, class_type=self._classes.type_name), columns)
        self._training: Training | None = training
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        """A DataFrame's columns are matched by name, and any other's by position."""
        data = self._rows(X)
        return self._classes.named(np.asarray(predict(self.model_, data, jobs=self._jobs()).labels))

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """A column for each of `classes_`."""
        data = self._rows(X)
        shares = predict(self.model_, data, probabilities=True, jobs=self._jobs()).probabilities
        chosen: NDArray[np.float64] = (
            np.asarray(shares).reshape(data.n_rows, -1).take(self._classes.labels, 1)
        )
        if self.model_.settings.laplace:  # which also gives a share to a category that no row had
            chosen /= chosen.sum(axis=1, keepdims=True).clip(np.finfo(float).tiny)
        return chosen

    def predict_log_proba(self, X: Any) -> NDArray[np.float64]:
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy over the rows that have a class. `1` and `"1"` are the same class."""
        if y is None:
            raise DataError("score needs y.")
        data = inputs.weighted(self._rows(X, y), sample_weight)
        return accuracy(self.model_, data, jobs=self._jobs())

    @property
    def feature_importances_(self) -> NDArray[np.float64]:
        """For each column of X, its share of all that the tree's tests gain."""
        check_is_fitted(self)
        gains = np.zeros(self.n_features_in_)
        gains[self._columns.places(self.model_.schema)] = np.maximum(importances(self.model_), 0)
        return gains / (gains.sum() or 1.0)

    def text(self) -> str:
        """The tree as `dtree train` prints it, but never shortened."""
        check_is_fitted(self)
        return "\n".join(tree_lines(self.model_))

    def rules(self) -> list[str]:
        """An if-then rule for each leaf."""
        check_is_fitted(self)
        return model_rules(self.model_)

    def explain(
        self,
        node: str | None = None,
        *,
        all: bool = False,
        steps: bool = False,
        pruning: bool = False,
        digits: int = DIGITS,
        data: tuple[Any, ...] | None = None,
    ) -> str:
        """The gain table at the root, or at a `node` such as "Outlook=Sunny", as `dtree explain` has it.

        A pickled or saved tree holds no rows, so give it `data=(X, y)` or `(X, y, sample_weight)`.
        """
        check_is_fitted(self)
        if digits not in range(1, MOST_DIGITS + 1):
            raise SettingsError(f"digits must be from 1 to {MOST_DIGITS}, not {digits!r}.")
        with python_errors(NOT_PARAMETERS):
            training = self._training_rows(*data) if data else self._training
            if training is None:
                raise ModelError("This tree does not hold its training rows.", "Give them: data=(X, y).")
            learner, fit = training.learn(self.model_.settings, self._jobs(), record=True)
            if fit.model.tree != self.model_.tree:
                raise ModelError("These rows do not give this tree.", "Use those that it was fitted on.")
            return explanation(learner, fit, node, all, steps, pruning, digits)

    def draw(self, path: str | os.PathLike[str]) -> None:
        """The picture, as .pdf, .svg or .png."""
        check_is_fitted(self)
        draw = {".pdf": drawing.pdf, ".svg": drawing.svg, ".png": drawing.png}.get(Path(path).suffix.lower())
        if draw is None:
            raise SettingsError(f"{path}: name a picture .pdf, .svg or .png.")
        picture = picture_of(picture_outline(self.model_))
        warn(filter(None, [drawing.font_advice(picture)]))
        write_file(os.fspath(path), draw(picture))

    def save(self, path: str | os.PathLike[str]) -> None:
        """As JSON, which `load` and every command read."""
        check_is_fitted(self)
        save_model(self.model_, os.fspath(path), self._origin)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> TreeClassifier:
        """A model that `save` or `dtree train` wrote."""
        model, origin = load_model(path)
        tree = cls(**parameters_of(model, origin.options))
        names = [attribute.name for attribute in model.schema.attributes]
        tree._classes = classes_saved(model.schema.classes, origin.class_type)
        tree._hold(model, origin, inputs.Columns(names, names != inputs.generated_names(len(names))))
        tree._training = None
        return tree

    def _hold(self, model: Model, origin: Origin, columns: inputs.Columns) -> None:
        self.model_, self._origin, self._columns = model, origin, columns
        self.classes_, self.n_features_in_ = self._classes.values, len(columns.names)
        self.__dict__.pop("feature_names_in_", None)
        if columns.are_given:
            self.feature_names_in_ = np.array(columns.names, object)

    def _rows(self, x: Any, y: Any = None) -> Dataset:
        check_is_fitted(self)
        model = self.model_
        with python_errors(NOT_PARAMETERS):
            data, notices = inputs.to_match(
                x, y, self._columns, model.schema, self._origin.options, model.tree.tested
            )
        warn(notices, self._columns.names, NOT_PARAMETERS, depth=2)
        return data

    def _training_rows(self, x: Any, y: Any, sample_weight: Any = None) -> Training:
        data, _ = inputs.to_match(x, y, self._columns, self.model_.schema, self._origin.options)
        return Training(inputs.weighted(data, sample_weight), None)

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds the tree, and none of the training rows."""
        state = dict(super().__getstate__())
        return {**state, "_training": None} if "_training" in state else state

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.categorical = True
        return tags

    def _repr_mimebundle_(self, **options: Any) -> Any:
        if not hasattr(self, "model_"):
            return super()._repr_mimebundle_(**options)
        return {"text/plain": repr(self), "image/svg+xml": self._repr_svg_()}

    def _repr_svg_(self) -> str | None:
        return drawing.model_svg(self.model_) if hasattr(self, "model_") else None

    @property
    def _repr_html_(self) -> Any:
        """Jupyter prefers HTML to a picture, so a fitted tree has none."""
        if hasattr(self, "model_"):
            raise AttributeError("A fitted TreeClassifier shows as SVG.")
        return super()._repr_html_
