import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import LeaveOneOut, cross_val_predict

import exact
from linlab import (
    cross_validate,
    gaussian,
    gradient,
    lasso,
    least_squares,
    polynomial,
    ridge,
    sigmoid,
    with_intercept,
)


@pytest.mark.parametrize("lam", [0.01, 0.5, 30])
def test_against_scikit_learn(problem, lam):
    Phi, y = problem
    for fit, model in (ridge, Ridge(30 * lam)), (lasso, Lasso(lam / 2, tol=1e-13, max_iter=10**5)):
        model.fit(Phi[:, 1:], y)
        assert fit(Phi, y, lam) == approx([model.intercept_, *model.coef_], abs=1e-9)
    assert ((lasso(Phi, y, lam)[1:] == 0) == (model.coef_ == 0)).all()


@pytest.mark.parametrize("lam", [1e-16, 1e-8, 1, 1e12])
def test_ridge_with_more_weights_than_points_is_exact(lam, rng):
    Phi, y = gaussian(rng.random(6), 12, (0, 1)), rng.normal(size=6)
    expected = exact.least_squares(Phi, y, lam * (np.arange(12) > 0))
    assert ridge(Phi, y, lam) == approx(expected, rel=1e-7)


@pytest.mark.parametrize("family", [polynomial, gaussian, sigmoid])
@pytest.mark.parametrize("lam", [1e-7, 1e-4, 0.01, 1])
@pytest.mark.parametrize("N, M", [(8, 25), (40, 12)])
def test_the_lasso_meets_the_conditions_for_a_minimum(family, lam, N, M, rng):
    Phi, y = family(rng.random(N), M, (0, 1)), rng.normal(size=N)
    Phi = np.column_stack([Phi, Phi[:, 3], np.full(N, 0.1)])
    w = lasso(Phi, y, lam)
    slopes, used = gradient(Phi, y, w)[1:] / lam, w[1:] != 0
    assert np.mean(Phi @ w - y) == approx(0, abs=1e-9) and w[-1] == 0
    assert slopes[used] == approx(-np.sign(w[1:][used]), abs=0.01)
    assert (abs(slopes[~used]) < 1.01).all()


@pytest.mark.parametrize("fit", [ridge, lasso])
def test_both_ends_of_lambda_and_the_free_intercept(fit, problem):
    Phi, y = problem
    for lam in 0, 1e-300:
        assert fit(Phi, y, lam) == approx(least_squares(Phi, y))
    assert fit(Phi, y, 1e300) == approx([y.mean(), 0, 0, 0])
    assert fit(Phi, y + 100, 0.3) == approx(fit(Phi, y, 0.3) + [100, 0, 0, 0])
    assert fit(Phi[:, :1], y, 1) == approx([y.mean()])
    assert Phi[:3] @ fit(Phi[:3], y[:3], 1e-14) == approx(y[:3])


def test_leaving_one_out_matches_scikit_learn(problem):
    def predict(x, y, x_new):
        assert not np.isin(x_new, x).any()
        line = with_intercept(x_new) @ least_squares(with_intercept(x), y)
        return np.column_stack([line, np.zeros(len(x_new))])

    X, y = problem[0][:, 1:], problem[1]
    expected = np.mean((cross_val_predict(LinearRegression(), X, y, cv=LeaveOneOut()) - y) ** 2)
    assert cross_validate(predict, X, y, folds=30) == approx([expected, np.mean(y**2)])
    assert cross_validate(predict, X, y, folds=7)[1] == approx(np.mean(y**2))
    with pytest.raises(ValueError, match="31 folds"):
        cross_validate(predict, X, y, folds=31)
    with pytest.raises(ValueError, match="a row for each"):
        cross_validate(lambda x, y, x_new: y, X, y)
