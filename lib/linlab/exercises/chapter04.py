"""Many inputs."""

import numpy as np

from linlab import least_squares, with_intercept
from linlab.exercises.marking import design, exercise
from linlab.inputs import Array


def _table(rng: np.random.Generator, N: int) -> tuple[Array, Array]:
    Phi, y = design(rng, N)
    return Phi[:, 1:], y


def _fit(X: Array, y: Array) -> Array:
    return least_squares(with_intercept(X), y)


@exercise(
    lambda rng, N: (*_table(rng, N), rng.normal(size=(4, 2))),
    hint="Both tables need with_intercept: one for the fit, and the other for the prediction.",
    mistakes={
        "That plane goes through the origin: the column of ones is missing.": (
            lambda X, y, X_new: X_new @ least_squares(X, y)
        ),
        "You fitted an intercept, but left it out of the prediction.": (
            lambda X, y, X_new: X_new @ _fit(X, y)[1:]
        ),
        "Those are the weights. Use them to predict.": lambda X, y, X_new: _fit(X, y),
    },
)
def fit_and_predict(X: Array, y: Array, X_new: Array) -> Array:
    """New rows must be prepared just as the training rows were. The new bird weighs 4.6 kg."""
    w = least_squares(with_intercept(X), y)
    return with_intercept(X_new) @ w


@exercise(
    lambda rng, N: (_table(rng, N)[0], rng.normal(size=3)),
    hint="Write out v0 + v1·(x1 − mean1)/std1 + …, then collect the terms that have no x in them.",
    mistakes={
        "The slopes are right, but subtracting the means also changes the intercept.": (
            lambda X, v: np.append(v[0], v[1:] / X.std(axis=0))
        ),
        "The slopes are right. In the intercept, the means go with the new slopes, not with v.": (
            lambda X, v: np.append(v[0] - v[1:] @ X.mean(axis=0), v[1:] / X.std(axis=0))
        ),
        "Standardising divides by the deviations, so the slopes are divided too.": (
            lambda X, v: np.append(v[0] - (w := v[1:] * X.std(axis=0)) @ X.mean(axis=0), w)
        ),
        "X.mean() and X.std() pool all the columns. Pass axis=0, for one of each a column.": (
            lambda X, v: np.append(v[0] - v[1:].sum() * X.mean() / X.std(), v[1:] / X.std())
        ),
    },
)
def raw_weights(X: Array, v: Array) -> Array:
    """v·(x − mean)/std is (v/std)·x, less a constant that belongs in the intercept."""
    slopes = v[1:] / X.std(axis=0)
    return np.append(v[0] - slopes @ X.mean(axis=0), slopes)


def _slope_on_what_is_left(Phi: Array, X: Array, y: Array) -> float:
    return _fit(X[:, -1] - Phi @ least_squares(Phi, X[:, -1]), y)[1]


@exercise(
    _table,
    hint="There are two fits. In the first, X[:, -1] is the target and X[:, :-1] are the inputs.",
    mistakes={
        "That is the slope on the last column as it stands. First take out the others' part.": (
            lambda X, y: _fit(X[:, -1], y)[1]
        ),
        "The first fit needs its column of ones too.": (
            lambda X, y: _slope_on_what_is_left(X[:, :-1], X, y)
        ),
    },
)
def slope_on_leftover(X: Array, y: Array) -> float:
    """This is exactly the last weight of the full fit: 20 g per mm, for bill depth.

    So a weight is learnt only from the part of its input that the others cannot predict.
    Under collinearity little is left of that part, which is why the weights swing.
    """
    others = with_intercept(X[:, :-1])
    leftover = X[:, -1] - others @ least_squares(others, X[:, -1])
    return least_squares(with_intercept(leftover), y)[1]
