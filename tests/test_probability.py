import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import DotProduct, WhiteKernel

import exact
from linlab import least_squares, log_evidence, log_likelihood, mse, posterior, predictive, ridge


def test_the_likelihood_is_a_product_of_bells(problem, rng):
    Phi, y = problem
    ws = rng.normal(size=(2, 4))
    expected = stats.norm.logpdf(y, ws @ Phi.T, 0.5).sum(axis=1)
    assert log_likelihood(Phi, y, ws, 4) == approx(expected)


def test_the_most_likely_variance_is_short_by_m_in_n(problem):
    # J is quadratic in the noise, so its mean is its sum over N unit spikes: no sampling needed.
    Phi = problem[0]
    targets = Phi @ [1, 2, 3, 4] + np.eye(30)
    assert sum(mse(Phi, y, least_squares(Phi, y)) for y in targets) == approx((30 - 4) / 30)


@pytest.mark.parametrize("N", [2, 30])
@pytest.mark.parametrize("tau", [1e-3, 2, 1e9])
def test_against_the_same_model_as_a_gaussian_process(problem, N, tau, rng):
    Phi, y, new = problem[0][:N], problem[1][:N], rng.normal(size=(5, 4))
    kernel = 1 / tau * DotProduct(0, "fixed") + WhiteKernel(1 / 3)
    process = GaussianProcessRegressor(kernel, alpha=0, optimizer=None).fit(Phi, y)
    expected = np.array(process.predict(new, return_std=True))
    assert np.array(predictive(Phi, y, tau, 3, new)) == approx(expected)
    assert log_evidence(Phi, y, tau, 3) == approx(process.log_marginal_likelihood_value_)
    mean, covariance = process.predict(np.eye(4), return_cov=True)
    m, S = posterior(Phi, y, tau, 3)
    assert m == approx(mean) and covariance - np.eye(4) / 3 == approx(S, abs=1e-7)


def test_a_feeble_prior_with_more_weights_than_points(problem):
    Phi, y = problem[0][:2], problem[1][:2]
    assert posterior(Phi, y, 1e-18, 1)[0] == approx(exact.least_squares(Phi, y, 1e-18 / 2))
    assert predictive(Phi, y, 1e-18, 1, Phi)[1] == approx([2**0.5] * 2)


def test_ridge_is_the_mode(problem):
    Phi, y = problem
    centred = Phi[:, 1:] - Phi[:, 1:].mean(axis=0)
    assert posterior(centred, y - y.mean(), 30 * 5 * 0.2, 5)[0] == approx(ridge(Phi, y, 0.2)[1:])
