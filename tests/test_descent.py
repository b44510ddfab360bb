import numpy as np
import pytest
from pytest import approx

from exact import fractions, least_squares
from linlab import DivergenceWarning, gradient_descent, mse, stable_limit


def test_the_path_is_that_of_exact_arithmetic(problem):
    Phi, y = map(fractions, problem)
    path = [fractions([1, -1, 0, 2])]
    for _ in range(5):
        path.append(path[-1] - Phi.T @ (Phi @ path[-1] - y) * 2 / 30 / 16)
    assert gradient_descent(*problem, path[0], 1 / 16, 5) == approx(np.array(path, float))
    assert gradient_descent(*problem, path[0], 1 / 16, 0).tolist() == [[1, -1, 0, 2]]


def test_the_limit_divides_converging_from_diverging(problem):
    limit, start = stable_limit(problem[0]), np.zeros(4)
    path = gradient_descent(*problem, start, 0.99 * limit, 5000)
    assert path[-1] == approx(least_squares(*problem))
    with pytest.warns(DivergenceWarning, match=f"below {limit:.4g}") as caught:
        path = gradient_descent(*problem, start, 1.01 * limit, 1000)
    assert len(caught) == 1 and len(path) == 1001 and mse(*problem, path[-1]) > 1e6


def test_an_overflowing_path_ends_at_its_last_finite_row(problem):
    with pytest.warns(DivergenceWarning) as caught:
        path = gradient_descent(*problem, np.zeros(4), 100, 1000)
        losses = mse(*problem, path)
    assert len(caught) == 1 and len(path) < 1001 and np.isfinite(path).all()
    assert abs(path[-1]).max() > 1e300 and not np.isnan(losses).any()
