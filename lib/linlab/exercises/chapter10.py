"""Bias and variance."""

import numpy as np

from linlab.exercises.marking import design, exercise
from linlab.inputs import Array


def _error(fits: Array, truth: Array) -> float:
    return np.mean((fits - truth[:, None]) ** 2)


@exercise(
    lambda rng, N: (rng.normal(1, 1, (N, 6)), rng.normal(size=N), 3),
    hint="Averaging leaves the bias alone. What does it do to the variance of independent fits?",
    mistakes={
        "Averaging does not shrink the bias: every fit shares it.": lambda f, t, K: (
            _error(f, t) / K
        ),
        "It is the standard deviation that falls as √K. The variance falls as K.": (
            lambda f, t, K: _error(f, t) - f.var(axis=1).mean() * (1 - K**-0.5)
        ),
        "Dividing by one less than the count is sound, but here use var(), as `parts` does.": (
            lambda f, t, K: _error(f, t) - f.var(axis=1).mean() + f.var(axis=1, ddof=1).mean() / K
        ),
        "Each fit's variance is divided by K², but there are K of them to add.": (
            lambda f, t, K: _error(f, t) - f.var(axis=1).mean() * (1 - K**-2)
        ),
        "That is the error of a single fit.": lambda f, t, K: _error(f, t),
    },
)
def committee_error(fits: Array, truth: Array, K: int) -> float:
    """So a committee should be made of flexible members: their variance is what it removes."""
    bias2 = np.mean((fits.mean(axis=1) - truth) ** 2)
    return bias2 + np.mean(fits.var(axis=1)) / K


@exercise(
    lambda rng, N: (rng.uniform(1, 2), rng.uniform(2, 4), N),
    hint="c·ȳ has bias (c − 1)μ and variance c²σ²/N. Minimise bias² + variance over c.",
    mistakes={
        "That has no bias, but a little bias buys more than its cost in variance.": lambda *_: 1,
        "The mean of N targets has variance σ²/N, not σ².": lambda m, s, N: m**2 / (m**2 + s**2),
        "σ is a deviation. The variance is σ².": lambda m, s, N: m**2 / (m**2 + s / N),
        "That is 1 − c, the share that is given up.": lambda m, s, N: s**2 / (N * m**2 + s**2),
    },
)
def best_shrinkage(mu: float, sigma: float, N: int) -> float:
    """The derivative 2(c − 1)μ² + 2cσ²/N is zero at a c below 1, whenever there is any noise.

    But c depends on μ, which is what we wanted to find. Hence cross-validation.
    """
    return mu**2 / (mu**2 + sigma**2 / N)


def _gains(Phi: Array, Phi_new: Array) -> Array:
    return Phi_new @ np.linalg.pinv(Phi)


@exercise(
    lambda rng, N: (design(rng, N)[0], design(rng, 4)[0], rng.uniform(2, 3)),
    hint="The predictions are L @ y, with L = Phi_new @ pinv(Phi). Independent variances add.",
    mistakes={
        "That is the variance of a new target. The fit's own has no extra σ².": (
            lambda P, new, s: s**2 * (1 + np.sum(_gains(P, new) ** 2, axis=1))
        ),
        "The noise has variance σ², not σ.": lambda P, new, s: s * np.sum(_gains(P, new) ** 2, 1),
        "Square each entry of L before adding, not after.": (
            lambda P, new, s: s**2 * _gains(P, new).sum(axis=1) ** 2
        ),
    },
)
def exact_variance(Phi: Array, Phi_new: Array, sigma: float) -> Array:
    """This equals σ²·φᵀ(ΦᵀΦ)⁻¹φ. It needs no y: you can know it before you collect the targets.

    For M = 12 the deviation is 0.30 at the two ends, and peaks at 0.35 just inside them.
    """
    L = Phi_new @ np.linalg.pinv(Phi)
    return sigma**2 * np.sum(L**2, axis=1)
