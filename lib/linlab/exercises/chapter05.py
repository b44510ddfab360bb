"""Basis functions."""

import numpy as np

from linlab import gaussian, least_squares, mse
from linlab.exercises.marking import exercise, scatter
from linlab.inputs import Array


def _waves(angle: Array) -> Array:
    return np.column_stack([np.ones(len(angle)), np.sin(angle), np.cos(angle)])


@exercise(
    lambda rng, N: (rng.uniform(0, 10, N), rng.uniform(2, 5)),
    hint="np.column_stack takes a list of three arrays, each as long as x.",
    mistakes={
        "The column of ones is missing.": lambda x, T: _waves(2 * np.pi * x / T)[:, 1:],
        "Those repeat every 2π periods: the factor 2π is lost.": lambda x, T: _waves(x / T),
        "That is the transpose: Φ has a row for each point.": (
            lambda x, T: _waves(2 * np.pi * x / T).T
        ),
    },
)
def waves(x: Array, period: float) -> Array:
    """This basis goes on cycling after 1980, so it beats the bumps there.

    Within the training years it is worse: real cycles differ in height and in length.
    """
    angle = 2 * np.pi * x / period
    return np.column_stack([np.ones(len(x)), np.sin(angle), np.cos(angle)])


def _score(x: Array, y: Array, x_new: Array, y_new: Array, M: int, *sources: Array) -> Array:
    """The RMSE when the spans for fitting and for predicting come from these arrays."""
    fitting, predicting = ((source.min(), source.max()) for source in sources)
    w = least_squares(gaussian(x, M, fitting), y)
    return np.sqrt(mse(gaussian(x_new, M, predicting), y_new, w))


@exercise(
    lambda rng, N: (*scatter(rng, N), *scatter(rng, 9), 4),
    hint="Work out one span, from x_train, and pass it to both calls of gaussian.",
    mistakes={
        "The test points got a span of their own, so the weights met the wrong bumps.": (
            lambda *a: _score(*a, a[0], a[2])
        ),
        "The span has seen the test points. They must play no part until the scoring.": (
            lambda *a: _score(*a, np.append(a[0], a[2]), np.append(a[0], a[2]))
        ),
        "That is the training error.": lambda x, y, _, __, M: _score(x, y, x, y, M, x, x),
        "That is the MSE: take its square root.": lambda *a: _score(*a, a[0], a[0]) ** 2,
    },
)
def held_out_rmse(x_train: Array, y_train: Array, x_test: Array, y_test: Array, M: int) -> float:
    """The span is part of the model, so it is learnt from the training rows, like the weights."""
    span = x_train.min(), x_train.max()
    w = least_squares(gaussian(x_train, M, span), y_train)
    return np.sqrt(mse(gaussian(x_test, M, span), y_test, w))


def _wave_weights(x: Array, y: Array, period: float) -> Array:
    return least_squares(_waves(2 * np.pi * x / period), y)


@exercise(
    lambda rng, N: (*scatter(rng, N), rng.uniform(1, 2)),
    hint="A·sin(u + θ) = (A·cos θ)·sin u + (A·sin θ)·cos u. The two brackets are plain weights.",
    mistakes={
        "That is the sine's weight alone, which is A·cos θ. The cosine has the rest.": (
            lambda *a: abs(_wave_weights(*a)[1])
        ),
        "The constant c is no part of the amplitude.": lambda *a: np.linalg.norm(_wave_weights(*a)),
        "That is A²: take the square root.": lambda *a: np.sum(_wave_weights(*a)[1:] ** 2),
    },
)
def amplitude(x: Array, y: Array, period: float) -> float:
    """The model is linear in w1 = A·cos θ and w2 = A·sin θ, and w1² + w2² = A²."""
    angle = 2 * np.pi * x / period
    w = least_squares(np.column_stack([np.ones(len(x)), np.sin(angle), np.cos(angle)]), y)
    return np.hypot(w[1], w[2])
