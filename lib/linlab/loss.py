"""The loss J = ‖Φw − y‖²/N, with its slope and its curvature."""

import numpy as np
from numpy.typing import ArrayLike

from linlab import inputs
from linlab.inputs import Array


def mse(Phi: ArrayLike, y: ArrayLike, w: ArrayLike) -> Array:
    """The mean squared error at w. A path or grid of weights, (..., M), gives one for each."""
    Phi, y = inputs.problem(Phi, y)
    N, M = Phi.shape
    w = inputs.weights("w", w, M, many=True)
    if w.ndim > 1:
        # Q keeps lengths, so the few rows of R give the same errors as all N rows of [Φ y].
        R = np.asarray(np.linalg.qr(np.column_stack([Phi, y]), mode="r"))
        Phi, y = R[:, :-1], R[:, -1]
    with np.errstate(over="ignore", invalid="ignore"):  # the end of a diverging path overflows
        J = np.sum((w @ Phi.T - y) ** 2, axis=-1) / N
    return np.fmin(J, np.inf)  # overflow may leave ∞ − ∞ = NaN, which fmin turns into ∞


def gradient(Phi: ArrayLike, y: ArrayLike, w: ArrayLike) -> Array:
    """∇J = (2/N) Φᵀ(Φw − y), which points uphill."""
    Phi, y = inputs.problem(Phi, y)
    w = inputs.weights("w", w, Phi.shape[1])
    return 2 / len(y) * (Phi.T @ (Phi @ w - y))


def hessian(Phi: ArrayLike) -> Array:
    """H = (2/N) ΦᵀΦ. Its eigenvalues are the bowl's curvatures, the same at every w."""
    Phi = inputs.matrix("Phi", Phi)
    with np.errstate(over="ignore", invalid="ignore"):
        H = 2 / len(Phi) * (Phi.T @ Phi)
    if not np.isfinite(H).all():
        raise ValueError("Phi is so large that ΦᵀΦ overflows: rescale x.")
    return H
