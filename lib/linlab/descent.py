"""Gradient descent on the mean squared error."""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from linlab import inputs
from linlab.inputs import Array
from linlab.loss import hessian


class DivergenceWarning(UserWarning):
    """The learning rate is too large for these data."""


def warn_of_divergence(alpha: float, limit: float) -> None:
    message = f"Descent diverges at α = {alpha:.4g}. On these data, α below {limit:.4g} is stable."
    warnings.warn(message, DivergenceWarning, stacklevel=3)


def stable_limit(Phi: ArrayLike) -> float:
    """Descent converges for α below this: 2 over the bowl's steepest curvature."""
    return _limit(hessian(Phi))


def _limit(H: Array) -> float:
    steepest = float(np.linalg.eigvalsh(H)[-1])
    return 2 / steepest if steepest > 0 else np.inf


def gradient_descent(
    Phi: ArrayLike, y: ArrayLike, w_start: ArrayLike, alpha: float, steps: int
) -> Array:
    """The path of w ← w − α∇J: w_start, then a row for each step that does not overflow."""
    Phi, y = inputs.problem(Phi, y)
    w = inputs.weights("w_start", w_start, Phi.shape[1])
    alpha = inputs.positive("alpha", alpha, or_zero=True)
    steps = inputs.count("steps", steps, least=0)

    # ∇J = Hw − b, and neither H nor b depends on w: no step needs the N rows.
    H, b = hessian(Phi), 2 / len(y) * (Phi.T @ y)
    if alpha > (limit := _limit(H)):
        warn_of_divergence(alpha, limit)
    path = np.empty((steps + 1, len(w)))
    path[0] = w
    with np.errstate(over="ignore", invalid="ignore"):
        alpha_H, alpha_b = alpha * H, alpha * b
        for k in range(1, steps + 1):
            path[k] = w = w - (alpha_H.dot(w) - alpha_b)
    return path[np.isfinite(path).all(axis=1)]
