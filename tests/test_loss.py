import numpy as np
from pytest import approx

from exact import fractions
from linlab import gradient, hessian, mse


def test_mse_of_one_weight_vector_a_path_and_a_grid(problem, rng):
    Phi, y = problem
    grid = rng.normal(size=(2, 3, 4))
    exact = ((fractions(grid) @ fractions(Phi).T - fractions(y)) ** 2).sum(axis=-1) / 30
    assert mse(Phi, y, grid) == approx(exact.astype(float), rel=1e-13)
    assert mse(Phi, y, grid[0, 0]) == approx(float(exact[0, 0]), rel=1e-13)
    assert mse(Phi, y, grid[0, 0][:, None]) == mse(Phi, y, grid[0, 0])
    assert mse(Phi[:2], y[:2], grid[0]) == approx([mse(Phi[:2], y[:2], w) for w in grid[0]])


def test_mse_is_never_negative_and_overflows_quietly(problem):
    Phi, w = problem[0], np.array([1e8, 2, 3, 4])
    assert 0 <= mse(Phi, Phi @ w, [w, w])[0] < 1e-12
    assert (mse(*problem, [[1e308, -1e308, 1e308, 0]] * 2) == np.inf).all()


def test_gradient_and_hessian_match_finite_differences(problem, rng):
    w, nudges = rng.normal(size=4), 1e-4 * np.eye(4)
    for f, derivative in (mse, gradient(*problem, w)), (gradient, hessian(problem[0])):
        measured = [(f(*problem, w + d) - f(*problem, w - d)) / 2e-4 for d in nudges]
        assert derivative == approx(np.array(measured), rel=1e-7, abs=1e-8)
