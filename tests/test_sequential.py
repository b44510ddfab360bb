import tracemalloc
from collections import deque

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import SGDRegressor

import exact
from linlab import (
    DivergenceWarning,
    gradient,
    gradient_descent,
    polynomial,
    recursive_least_squares,
    stochastic_descent,
)

START = np.zeros(4)


def test_a_full_batch_is_gradient_descent(problem):
    path = stochastic_descent(*problem, START, 0.05, 20, batch_size=30)
    assert path == approx(gradient_descent(*problem, START, 0.05, 20))


def test_one_point_descent_is_scikit_learns_with_eta_twice_alpha(problem):
    settings = dict(penalty=None, fit_intercept=False, shuffle=False, tol=None)
    model = SGDRegressor(learning_rate="constant", eta0=0.02, max_iter=3, **settings).fit(*problem)
    assert stochastic_descent(*problem, START, 0.01, 3, shuffle=False)[-1] == approx(model.coef_)


def test_batches_decay_and_seeds(problem):
    Phi, y = problem
    path = stochastic_descent(Phi, y, START, 0.05, 1, batch_size=8, shuffle=False, decay=0.5)
    assert len(path) == 5  # the last batch has six rows
    assert path[4] == approx(path[3] - 0.05 / 2.5 * gradient(Phi[24:], y[24:], path[3]))
    first, again, other = (stochastic_descent(Phi, y, START, 0.01, 2, seed=s) for s in (1, 1, 2))
    assert (first == again).all() and not np.allclose(first, other)


@pytest.mark.parametrize("size", [1, 7, 30])
def test_divergence_warns_once_and_the_rate_that_it_names_is_stable(problem, size):
    with pytest.warns(DivergenceWarning) as caught:
        path = stochastic_descent(*problem, START, 50, 200, size)
    assert len(caught) == 1 and np.isfinite(path).all()
    named = float(str(caught[0].message).split("below ")[1].split()[0])
    assert abs(stochastic_descent(*problem, START, 0.95 * named, 200, size)).max() < 20


def test_recursive_least_squares_is_exact_after_every_row(problem):
    Phi, y = problem
    path = list(recursive_least_squares(zip(Phi, y)))
    assert len(path) == 27
    for n in (4, 11, 30):
        assert path[n - 4] == approx(exact.least_squares(Phi[:n], y[:n]), rel=1e-9)


def test_order_cannot_change_it_even_from_a_poor_first_block(rng):
    x = np.sort(np.append(np.zeros(20), rng.random(300)))
    Phi, y = polynomial(x, 7), rng.normal(size=320)
    expected = exact.least_squares(Phi, y)
    for order in np.arange(320), np.arange(320)[::-1], rng.permutation(320):
        *_, w = recursive_least_squares(zip(Phi[order], y[order]))
        assert w == approx(expected, rel=1e-8)


def test_a_stream_of_100_000_rows_takes_constant_memory():
    def peak(rows):
        rng = np.random.default_rng(0)
        blocks = ((Phi := rng.normal(size=(100, 3)), Phi @ [1, 2, 3]) for _ in range(rows // 100))
        tracemalloc.start()
        assert deque(recursive_least_squares(blocks), maxlen=1)[0] == approx([1, 2, 3])
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(100_000) < peak(1000) + 50_000


@pytest.mark.parametrize(
    "stream, message",
    [([], "ended before"), ([([1, 2], 3)] * 9, "ended before"), ([([1], 3), ([1, 2], 3)], "first")],
)
def test_streams_that_fix_no_answer(stream, message):
    with pytest.raises(ValueError, match=message):
        list(recursive_least_squares(stream))
