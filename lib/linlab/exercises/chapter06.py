"""Maximum likelihood."""

import numpy as np

from linlab import least_squares, mse
from linlab.exercises.marking import design, exercise
from linlab.inputs import Array


def _sum_of_squares(Phi: Array, y: Array) -> Array:
    return len(y) * mse(Phi, y, least_squares(Phi, y))


@exercise(
    design,
    hint="Phi.shape is (N, M). Divide the sum of the squared residuals by what is left of N.",
    mistakes={
        "That is 1/β_ML, the biased estimate: it divides by N.": (
            lambda Phi, y: _sum_of_squares(Phi, y) / len(y)
        ),
        "N − 1 is right when only a mean was fitted. Here M weights were.": (
            lambda Phi, y: _sum_of_squares(Phi, y) / (len(y) - 1)
        ),
        "That is σ. The variance is its square.": (
            lambda Phi, y: np.sqrt(_sum_of_squares(Phi, y) / np.subtract(*Phi.shape))
        ),
    },
)
def noise_variance(Phi: Array, y: Array) -> float:
    """The sum of squares averages (N − M)σ². M counts the intercept too."""
    N, M = Phi.shape
    residuals = y - Phi @ least_squares(Phi, y)
    return np.sum(residuals**2) / (N - M)


@exercise(
    lambda rng, N: (*design(rng, N), rng.normal(size=3)),
    hint="The log-likelihood is −N·ln(2b) − Σ|r|/b. Set its derivative in b to zero.",
    mistakes={
        "That is the Gaussian answer. There are no squares in this density.": (
            lambda *a: np.sqrt(mse(*a))
        ),
        "Positive and negative residuals have cancelled: the absolute value is lost.": (
            lambda Phi, y, w: np.mean(y - Phi @ w)
        ),
        "That is 1/b. Unlike β, b grows with the noise.": (
            lambda Phi, y, w: 1 / np.mean(abs(y - Phi @ w))
        ),
    },
)
def laplace_scale(Phi: Array, y: Array, w: Array) -> float:
    """−N/b + Σ|r|/b² is zero where b is the mean absolute error.

    The weights appear only in Σ|r|, so that is the loss. An outlier counts by its distance, not
    by the square of it, and pulls far less. The price is that there is no closed form.
    """
    return np.mean(np.abs(y - Phi @ w))


def _scaled_fit(Phi: Array, y: Array, scale: Array) -> Array:
    return least_squares(Phi * scale[:, None], y * scale)


@exercise(
    lambda rng, N: (*design(rng, N), rng.uniform(0.2, 5, N)),
    hint="You need the least Σ βₙ(yₙ − wᵀφₙ)². Move βₙ inside the bracket.",
    mistakes={
        "The precisions play no part in that answer.": lambda Phi, y, _: least_squares(Phi, y),
        "Rows scaled by β count β² times, because the error is then squared.": _scaled_fit,
        "That trusts the noisy points most. A high precision means little noise.": (
            lambda Phi, y, betas: _scaled_fit(Phi, y, betas**-0.5)
        ),
    },
)
def fit_with_precisions(Phi: Array, y: Array, betas: Array) -> Array:
    """β(y − wᵀφ)² = (√β·y − wᵀ√β·φ)², so scale each whole row, its 1 included, by √β."""
    roots = np.sqrt(betas)
    return least_squares(Phi * roots[:, None], y * roots)
