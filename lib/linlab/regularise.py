"""Penalties on large weights, and cross-validation to choose them. w₀ is never penalised."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from linlab import inputs
from linlab.inputs import Array
from linlab.solve import least_squares


def ridge(Phi: ArrayLike, y: ArrayLike, lam: float) -> Array:
    """The w that minimises J + λ(w₁² + w₂² + …)."""
    Phi, y, lam = _penalised_problem(Phi, y, lam)
    N, M = Phi.shape
    wishes = np.sqrt(N) * np.sqrt(lam) * np.eye(M)[1:]  # extra rows, each asking for a zero weight
    return least_squares(np.vstack([Phi, wishes]), np.append(y, np.zeros(M - 1)))


def lasso(Phi: ArrayLike, y: ArrayLike, lam: float) -> Array:
    """The w that minimises J + λ(|w₁| + |w₂| + …). Weights that it drops are exactly zero."""
    Phi, y, lam = _penalised_problem(Phi, y, lam)
    if lam == 0 or Phi.shape[1] == 1:
        return least_squares(Phi, y)
    table = np.column_stack([Phi[:, 1:], y])
    offsets = table - table[0]  # exactly zero in a constant column
    R = np.linalg.qr(offsets - offsets.mean(axis=0), mode="r") / np.sqrt(len(y))
    w = _active_set(R[:, :-1], R[:, -1], lam)
    return np.append(np.mean(y - Phi[:, 1:] @ w), w)


def cross_validate(
    predict: Callable[[Array, Array, Array], ArrayLike],
    x: ArrayLike,
    y: ArrayLike,
    folds: int = 5,
    seed: int = 0,
) -> Array:
    """The mean squared error when each row is predicted from the rows of the other folds.

    predict(x_train, y_train, x_new) does all the learning, spans and scales included, so nothing
    leaks from x_new. It may return a column for each of several models.
    """
    x, y = np.atleast_1d(inputs.numbers("x", x)), inputs.vector("y", y)
    if len(x) != len(y):
        raise ValueError(f"x has {len(x)} rows but y has {len(y)}: pass one target a row.")
    if inputs.count("folds", folds, least=2) > len(y):
        raise ValueError(f"{folds} folds need as many rows, but there are {len(y)}: use fewer.")
    fold = np.random.default_rng(seed).permutation(len(y)) % folds
    errors = []
    for held_out in fold == np.arange(folds)[:, None]:
        y_hat = inputs.numbers("the prediction", predict(x[~held_out], y[~held_out], x[held_out]))
        if y_hat.shape[:1] != y[held_out].shape:
            raise ValueError(f"predict returned shape {y_hat.shape}: give a row for each x_new.")
        errors.append((y_hat.T - y[held_out]).T)
    return np.mean(np.concatenate(errors) ** 2, axis=0)


def _penalised_problem(Phi: ArrayLike, y: ArrayLike, lam: float) -> tuple[Array, Array, float]:
    Phi, y = inputs.problem(Phi, y)
    if (Phi[:, 0] != 1).any():
        raise ValueError("Phi must start with ones, for the unpenalised w₀: use with_intercept.")
    return Phi, y, inputs.positive("lam", lam, or_zero=True)


def _active_set(A: Array, b: Array, lam: float) -> Array:
    """Minimise ‖Aw − b‖² + λ‖w‖₁ by finding the signs: once they are known, the penalty is linear.

    Coordinate descent is shorter, but takes millions of passes where columns overlap.
    """
    M = A.shape[1]
    # A trace of ridge, so that there is one answer even where the columns in use are dependent.
    A, b = np.vstack([A, np.diag(1e-11 * np.linalg.norm(A, axis=0))]), np.append(b, np.zeros(M))
    w, tried = np.zeros(M), set()
    while True:
        signs = np.sign(w)
        pull = np.where(w == 0, 2 * A.T @ (b - A @ w), 0)
        j = np.argmax(abs(pull))
        signs[j] += np.sign(pull[j])
        if abs(pull[j]) <= lam or tuple(signs) in tried:  # only round-off can lead back
            return w
        tried.add(tuple(signs))
        while (used := signs != 0).any():
            Q, R = np.linalg.qr(A[:, used])
            goal = np.zeros(M)
            goal[used] = np.linalg.solve(R, Q.T @ b - lam / 2 * np.linalg.solve(R.T, signs[used]))
            flips = np.flatnonzero(goal * signs < 0)
            if not flips.size:
                w = goal
                break
            way = w[flips] / (w - goal)[flips]  # go only until a weight reaches zero, and drop it
            w = w + way.min() * (goal - w)
            w[flips[way.argmin()]] = signs[flips[way.argmin()]] = 0
