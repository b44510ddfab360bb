"""Targets as Φw plus Gaussian noise of precision β, and weights with a prior of precision τ."""

import numpy as np
from numpy.typing import ArrayLike

from linlab import inputs
from linlab.inputs import Array
from linlab.loss import mse


def log_likelihood(Phi: ArrayLike, y: ArrayLike, w: ArrayLike, beta: float) -> Array:
    """ln p(y | w, β) = (N/2)(ln β − ln 2π − βJ). Like mse, it takes many w at once."""
    beta = inputs.positive("beta", beta)
    return np.size(y) / 2 * (np.log(beta / (2 * np.pi)) - beta * mse(Phi, y, w))


def posterior(Phi: ArrayLike, y: ArrayLike, tau: float, beta: float) -> tuple[Array, Array]:
    """The mean m = βSΦᵀy and the covariance S = (τI + βΦᵀΦ)⁻¹ of the weights, given the data."""
    m, V, precisions = _posterior_axes(Phi, y, tau, beta)
    return m, (V / precisions) @ V.T


def predictive(
    Phi: ArrayLike, y: ArrayLike, tau: float, beta: float, Phi_new: ArrayLike
) -> tuple[Array, Array]:
    """The mean φᵀm and the standard deviation √(1/β + φᵀSφ) of a new target, for each new row."""
    m, V, precisions = _posterior_axes(Phi, y, tau, beta)
    Phi_new = inputs.matrix("Phi_new", Phi_new)
    if Phi_new.shape[1] != len(m):
        raise ValueError(f"Phi_new has {Phi_new.shape[1]} columns, not {len(m)}: use Phi's basis.")
    return Phi_new @ m, np.sqrt(1 / beta + np.sum((Phi_new @ V) ** 2 / precisions, axis=1))


def log_evidence(Phi: ArrayLike, y: ArrayLike, tau: float, beta: float) -> float:
    """ln p(y | τ, β): the likelihood, averaged over all the weights that the prior allows."""
    m, _, precisions = _posterior_axes(Phi, y, tau, beta)
    narrowing = np.sum(np.log(precisions) - np.log(tau))
    return float(log_likelihood(Phi, y, m, beta) - tau / 2 * m @ m - narrowing / 2)


def _posterior_axes(
    Phi: ArrayLike, y: ArrayLike, tau: float, beta: float
) -> tuple[Array, Array, Array]:
    """m, the eigenvectors of S as columns, and the precision along each, without forming ΦᵀΦ."""
    Phi, y = inputs.problem(Phi, y)
    tau, beta = inputs.positive("tau", tau), inputs.positive("beta", beta)
    N, M = Phi.shape
    U, s, Vt = np.linalg.svd(Phi, full_matrices=M > N)
    s[s < 1e-15 * s[0]] = 0  # round-off, which a feeble prior would take for data
    m = Vt[: len(s)].T @ (beta * s * (U.T @ y) / (tau + beta * s**2))
    return m, Vt.T, tau + beta * np.pad(s, (0, M - len(s))) ** 2
