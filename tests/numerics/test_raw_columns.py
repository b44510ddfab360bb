"""Every function that takes Φ, on columns as people have them: prices, years and Unix time."""

import numpy as np
import pytest
from pytest import approx

import exact
import linlab
from linlab import polynomial, with_intercept

PRICES, YEARS = np.linspace(2e4, 2e5, 40), np.arange(1980.0, 2020)
TIME, PARABOLA = 1.7e9 + 60 * np.arange(40), (np.arange(40.0) - 20) ** 2
RAW = {  # Φ, and the digits that its predictions can have
    "powers of a price": (polynomial(PRICES, 5), 11),
    "powers of a year": (polynomial(YEARS, 4), 9),
    "a line in Unix time": (polynomial(TIME, 2), 8),
    "a parabola in Unix time": (polynomial(TIME, 3), 3),
    "more weights than points": (polynomial(PRICES[::13], 8), 9),
    "a dozen powers of a price": (polynomial(PRICES[::7], 12), 7),
    "the same, from zero": (polynomial([0, 1e5, 2e5], 7), 9),
    "a repeated column": (with_intercept(np.c_[PRICES**3, 2 * PRICES**3, YEARS]), 11),
    "a constant column": (with_intercept(np.c_[np.full(40, 41.8), PRICES]), 11),
}
each_design = pytest.mark.parametrize("Phi, digits", RAW.values(), ids=RAW)


def streamed(Phi, y):
    *_, w = linlab.recursive_least_squares(zip(Phi, y))
    return w


def targets(N):
    return np.sqrt(np.linspace(2e4, 2e5, N)) / 10 + np.random.default_rng(0).normal(size=N)


def test_the_predictive_mean_and_the_evidence_on_prices():
    Phi, y = polynomial(PRICES, 5), np.sqrt(PRICES) / 10
    assert linlab.predictive(Phi, y, 0.01, 1, Phi)[0][0] == approx(14.18, abs=0.005)
    assert linlab.log_evidence(Phi, y, 0.01, 1) == approx(-165.9, abs=0.05)


@each_design
@pytest.mark.parametrize("tau, beta", [(0.01, 1), (1e-30, 4), (1e12, 0.1)])
def test_the_posterior_is_that_of_exact_arithmetic(Phi, digits, tau, beta):
    y = targets(len(Phi))
    m, S, mean, deviation, evidence = exact.bayes(Phi, y, tau, beta)
    ours = linlab.posterior(Phi, y, tau, beta)
    spread = np.sqrt(S.diagonal())
    assert (abs(ours[0] - m) <= 1e-7 * (abs(m) + spread)).all()
    assert (abs(ours[1] - S) <= 1e-7 * np.outer(spread, spread)).all()
    predicted = np.array(linlab.predictive(Phi, y, tau, beta, Phi))
    assert predicted == approx(np.array([mean, deviation]), rel=10.0**-digits)
    assert linlab.log_evidence(Phi, y, tau, beta) == approx(evidence, rel=1e-9)


def test_a_new_row_that_the_data_say_nothing_about_has_the_doubt_of_the_prior():
    Phi, new = polynomial(PRICES[::13], 8), polynomial([5e4], 8)
    F, row = exact.fractions(Phi), exact.fractions(new[0])
    S, _ = exact.inverse(exact.fractions(np.eye(8)) + F.T @ F)
    assert linlab.predictive(Phi, targets(4), 1, 1, new)[1] ** 2 == approx(float(1 + row @ S @ row))


def test_a_width_that_the_last_bit_of_a_row_decides_is_refused():
    Phi = with_intercept(np.c_[PRICES**4, 2 * PRICES**4])
    new = with_intercept([[1e5**4, 2 * 1e5**4]])
    with pytest.raises(ValueError, match="Round-off hides the answer for row 1 of Phi_new"):
        linlab.predictive(Phi, targets(40), 0.01, 1, np.vstack([Phi[:1], new]))


@pytest.mark.parametrize("M", range(3, 17))
@pytest.mark.parametrize("gap", [30, 60, 3600, 86_400])
def test_the_evidence_is_that_of_the_unrounded_powers_or_is_refused(gap, M):
    x, y = 1.7e9 + gap * np.arange(3), targets(3)
    powers = exact.fractions(x)[:, None] ** np.arange(M).astype(object)
    precision, log_det = exact.inverse(exact.fractions(np.eye(3)) + powers @ powers.T)
    misfit = exact.fractions(y) @ precision @ exact.fractions(y)
    try:
        evidence = linlab.log_evidence(polynomial(x, M), y, 1, 1)
    except ValueError as error:
        assert gap <= 60 and "span" in str(error)
    else:
        assert evidence == approx(-(3 * np.log(2 * np.pi) + log_det + misfit) / 2, abs=0.01)


def test_rows_that_vanish_beside_the_others_are_refused():
    Phi = polynomial([-19, 0.4, 1.1, 14, 22, 35], 16)
    with pytest.raises(ValueError, match="differ too much in size"):
        linlab.log_evidence(Phi, targets(6), 0.01, 1)


@pytest.mark.parametrize(
    "x, M",
    [(1.7e9 + 5 * np.arange(40), 3), (-1.7e9 - np.arange(40), 3), (YEARS, 12), (PRICES, 25)],
)
@pytest.mark.parametrize(
    "use",
    [
        lambda Phi: linlab.least_squares(Phi, PARABOLA),
        lambda Phi: linlab.least_squares(Phi[:, ::-1], PARABOLA),
        lambda Phi: linlab.least_squares(np.c_[Phi, np.arange(40) % 2], PARABOLA),
        lambda Phi: linlab.normal_equation(Phi, PARABOLA),
        lambda Phi: linlab.ridge(Phi, PARABOLA, 1e-30),
        lambda Phi: linlab.log_evidence(Phi, PARABOLA, 1e-40, 1),
        lambda Phi: linlab.standard_errors(Phi, PARABOLA),
        linlab.leverage,
    ],
)
def test_powers_that_round_off_hides_are_refused_and_a_span_is_the_cure(x, M, use):
    with pytest.raises(ValueError, match=rf"up to x\^{M - 1} .* span="):
        use(polynomial(x, M))
    assert np.isfinite(use(polynomial(x, M, (x.min(), x.max())))).all()


@pytest.mark.parametrize("values", [[2019], [2019, 2020], [0.3, 0.1 + 0.2, 1, 2]])
def test_powers_that_tie_for_lack_of_distinct_points_are_not(values):
    x = np.repeat(values, 5)
    Phi = polynomial(x, 5)
    assert Phi @ linlab.least_squares(Phi, np.cos(x)) == approx(np.cos(x))


@each_design
@pytest.mark.parametrize("lam", [0.01, 1e-30])
def test_ridge_is_that_of_exact_arithmetic(Phi, digits, lam):
    y = targets(len(Phi))
    expected = exact.least_squares(Phi, y, lam * (np.arange(Phi.shape[1]) > 0))
    sizes = abs(Phi).max(axis=0)
    assert linlab.ridge(Phi, y, lam) * sizes == approx(expected * sizes, rel=1e-7, abs=1e-9)


@each_design
@pytest.mark.parametrize("lam", [1, 1e-3])
def test_no_move_of_one_weight_or_to_ridge_improves_on_the_lasso(Phi, digits, lam):
    def cost(w):
        return exact.mse(Phi, y, w) + lam * abs(w[1:]).sum()

    y = targets(len(Phi))
    w = linlab.lasso(Phi, y, lam)
    moves = np.diag(0.01 / abs(Phi).max(axis=0))
    rivals = [*(w + moves), *(w - moves), linlab.ridge(Phi, y, lam), linlab.least_squares(Phi, y)]
    assert cost(w) <= min(map(cost, rivals)) + 1e-6


@pytest.mark.parametrize("M", [8, 12])
def test_a_lasso_that_round_off_would_decide_is_refused(M):
    Phi, y = polynomial(YEARS, M), 10 * np.sin(YEARS / 3)
    with pytest.raises(ValueError, match="round-off would decide the lasso"):
        linlab.lasso(Phi, y, 0.001)


@pytest.mark.parametrize(
    "fit",
    [
        linlab.least_squares,
        linlab.normal_equation,
        streamed,
        lambda Phi, y: linlab.ridge(Phi, y, 1e-30),
        lambda Phi, y: linlab.lasso(Phi, y, 1e-12),
        lambda Phi, y: linlab.posterior(Phi, y, 1e-40, 1)[0],
    ],
)
def test_a_parabola_in_unix_time(fit):
    # Terms near 10¹⁵ cancel, so rounding the exact weights alone leaves an error of about 0.01.
    Phi = polynomial(TIME, 3)
    assert exact.mse(Phi, PARABOLA, fit(Phi, PARABOLA)) < 0.1


@pytest.mark.parametrize(
    "Phi",
    [
        polynomial(TIME, 3),
        polynomial(TIME, 3)[:, ::-1],
        polynomial(-1000 * TIME, 3),
        np.c_[np.eye(2)[np.arange(40) % 2], TIME, TIME**2],
        polynomial(TIME, 3) * 2.0 ** (np.arange(40) % 3)[:, None],
    ],
    ids=["ones first", "ones last", "milliseconds, negative", "groups for ones", "weighted rows"],
)
def test_the_parabola_is_found_whatever_stands_for_the_ones(Phi):
    expected = exact.least_squares(Phi, PARABOLA)
    assert linlab.least_squares(Phi, PARABOLA) == approx(expected, rel=1e-7, abs=0)


@pytest.mark.parametrize("N", [3, 100, 1000, 30_000])
@pytest.mark.parametrize(
    "columns",
    [
        lambda x: np.full(len(x), 41.8),
        lambda x: np.full(len(x), 1.7e9 + 0.1),
        lambda x: np.where(x > 0.5, 0.1 + 0.2, 0.3),
        lambda x: np.c_[x, x / 25.4],
        lambda x: np.c_[20 * x, 20 * x + 273.15],
        lambda x: np.c_[1.7e9 + 2400 * x, (1.7e9 + 2400 * x) / 86_400],
        lambda x: np.c_[x, [float(f"{value / 7:.15g}") for value in x]],
    ],
    ids=["constant", "far", "but for round-off", "inches", "kelvin", "days", "15 digits"],
)
def test_round_off_is_never_taken_for_an_independent_column(columns, N):
    x = np.linspace(0, 1, N)
    Phi, y = with_intercept(columns(x)), np.cos(7 * x)
    with pytest.raises(ValueError, match="no inverse"):
        linlab.normal_equation(Phi, y)
    with pytest.raises(ValueError, match="ended before"):
        streamed(Phi[:: 1 + N // 1000], y[:: 1 + N // 1000])
    assert linlab.leverage(Phi).sum() == approx(Phi.shape[1] - 1)
    fewer = Phi[:, :-1] @ linlab.least_squares(Phi[:, :-1], y)
    assert Phi @ linlab.least_squares(Phi, y) == approx(fewer, abs=1e-6)


@pytest.mark.parametrize(
    "Phi",
    [
        polynomial(np.geomspace(1000, 0.01, 60), 5),
        np.c_[np.arange(1.0, 61), 1000 + np.cos(np.arange(60)), np.ones(60)],
        polynomial(100 + np.arange(60.0) ** 1.5, 3),
    ],
    ids=["the first row is far away", "a column only starts with 1", "x leaves its origin"],
)
def test_a_stream_does_not_depend_on_its_first_row(Phi):
    y = targets(60)
    assert streamed(Phi, y) == approx(exact.least_squares(Phi, y), rel=1e-8, abs=0)


@pytest.mark.parametrize("M", [2, 7])
def test_many_rows_give_what_their_few_distinct_rows_give(M):
    Phi, y = polynomial(PRICES, M), targets(40)
    many = np.tile(Phi, (131, 1)), np.tile(y, 131)
    w = exact.least_squares(Phi, y)
    assert linlab.least_squares(*many) == approx(w, rel=1e-12, abs=0)
    assert linlab.mse(*many, [w, 2 * w]) == approx([exact.mse(Phi, y, v) for v in (w, 2 * w)])
    for tau in 1, 1e12:
        expected = exact.bayes(Phi, y, tau, 131)[2]
        assert linlab.predictive(*many, tau, 1, Phi)[0] == approx(expected, rel=1e-9)
