"""What the prose and the solutions say, where no cell prints it."""

import re

import numpy as np
import pytest
from pytest import approx

from course import chapter
from linlab import (
    DivergenceWarning,
    datasets,
    gaussian,
    gradient_descent,
    hessian,
    lasso,
    least_squares,
    log_evidence,
    mse,
    polynomial,
    posterior,
    ridge,
    stochastic_descent,
    with_intercept,
)
from linlab.exercises import all_exercises

INCOME, FOOD = datasets.engel()
PHI = with_intercept(INCOME)
BEST = least_squares(PHI, FOOD)


def solved(name):
    return all_exercises()[name].solution


def words(figure, **settings):
    """The text in a frame, for controls set to these values (or for a choice, this index)."""
    position = {
        name: round(figure.steps[name].distance(value)) if name in figure.steps else value
        for name, value in settings.items()
    }
    return " | ".join(re.findall(r">([^<>]+)</text>", figure.frame(**position)[-1]))


def numbers(figure, **settings):
    text = words(figure, **settings)
    return [float(found) for found in re.findall(r"-?[0-9]+\.?[0-9]*(?:e[+-][0-9]+)?", text)]


def test_1_the_sliders_interfere():
    c = chapter(1)
    slopes = np.arange(71) / 100
    alone = [c.line_mse(c.x, c.y, 0.4, w1) for w1 in slopes]
    assert (slopes[np.argmin(alone)], min(alone)) == approx((0.24, 0.021), abs=5e-4)
    assert least_squares(with_intercept(c.x), c.y) == approx([0.13, 0.45], abs=0.005)
    assert numbers(c.squared_errors, w0=0.13, w1=0.45)[0] == 0.0070
    assert 0.45 < solved("error_shares")(c.x, c.y, [0.4, 0.1])[c.x.argmax()] < 0.5


def test_1_the_richest_household_and_the_absolute_error():
    assert solved("mean_absolute_error")(INCOME, FOOD, chapter(1).w) == approx(0.077, abs=5e-4)
    shares = solved("error_shares")(INCOME, FOOD, chapter(1).w)
    assert shares.argmax() == INCOME.argmax() and shares.max() == approx(0.18, abs=0.005)


def test_2_five_learning_rates_on_the_parabola():
    for alpha, factor in {0.1: 0.8, 0.5: 0, 0.9: -0.8, 1: -1, 1.1: -1.2}.items():
        assert numbers(chapter(2).parabola, alpha=alpha, step=0)[-1] == approx(1 - factor)


def test_2_crawling_zigzagging_and_diverging():
    ends = [gradient_descent(PHI, FOOD, (-1, 0.3), a, 60)[-1] for a in (0.02, 0.24, 0.45)]
    crawl, floor, zigzag = np.linalg.norm(ends - BEST, axis=1)
    assert crawl > 0.5 > floor > zigzag
    assert "diverges" in words(chapter(2).descent, alpha=0.48)
    assert "diverges" not in words(chapter(2).descent, alpha=0.47)
    assert np.linalg.cond(hessian(PHI)) == approx(16.5, abs=0.05)
    assert solved("best_alpha")(PHI) == approx(0.448, abs=5e-4)


def test_2_the_loss_falls_below_the_limit_and_turns_above_it():
    assert (np.diff(mse(PHI, FOOD, gradient_descent(PHI, FOOD, (-0.45, 0.8), 0.45, 30))) < 0).all()
    with pytest.warns(DivergenceWarning):
        J = mse(PHI, FOOD, gradient_descent(PHI, FOOD, (-0.45, 0.8), 0.48, 30))
    assert 0 < J.argmin() < 15 and J[-1] > J[0]


def test_3_the_race():
    race = chapter(3).race
    steps = {a / 100: numbers(race, alpha=a / 100)[0] for a in range(1, 48)}
    assert steps[0.1] == 475
    assert min(steps.items(), key=lambda pair: pair[1]) == (0.44, 104)
    assert "not there" in words(race, alpha=0.47)
    assert (2 * 235, 104 * 4 * 235) == (470, 97_760) and len(FOOD) == 235


def test_3_a_point_above_the_centre_cannot_tilt_the_line():
    c = chapter(3)
    low, high = (numbers(c.one_more_point, extra=(c.x10.mean(), y))[-2:] for y in (0, 2.5))
    assert low[0] < high[0] and low[1] == high[1]
    assert solved("slope_through_origin")(INCOME, FOOD) == approx(0.60, abs=0.005)


def test_4_penguins():
    c = chapter(4)
    assert numbers(c.plane, w1=44, w2=0)[0] < 400 < numbers(c.plane, w1=0, w2=40)[0]
    assert least_squares(with_intercept(c.X[:, 2]), c.y)[1] == approx(-192, abs=0.5)
    assert least_squares(with_intercept(c.X[c.gentoo, 2]), c.y[c.gentoo])[1] == approx(369, abs=0.5)
    species = c.birds["species"]
    means = {s: (c.y[species == s].mean(), -c.X[species == s, 2].mean()) for s in set(species)}
    assert (np.max(list(means.values()), axis=0) == means["Gentoo"]).all()
    assert solved("fit_and_predict")(c.X, c.y, [[210, 45, 15]]) == approx([4600], abs=50)
    assert solved("slope_on_leftover")(c.X, c.y) == approx(c.w[-1])


def test_4_rounding_and_swinging():
    c = chapter(4)
    assert numbers(c.rounding, centred=1, scaled=1) == [1, 1]
    assert numbers(c.rounding, centred=0, scaled=1)[1] > numbers(c.rounding)[1] > 1
    surveys = np.array([numbers(c.swinging, rho=6, survey=i) for i in range(40)])
    assert np.mean(surveys[:, :2].min(axis=1) < 0) == approx(0.45, abs=0.04)
    assert np.corrcoef(c.settings.T)[0, 1] == approx(0.78, abs=0.005)
    assert surveys[:, 2].std() < 0.25 < 1 < surveys[:, 0].std()


def test_5_every_family_count_and_width_draws_a_sound_fit():
    c = chapter(5)
    for family in c.families.values():
        for M in range(1, 17):
            for width in np.logspace(-2, 0.5, 26):
                Phi = family(c.x, M, (0, 1), width)
                w = least_squares(Phi, c.y)
                assert np.isfinite(family(c.grid, M, (0, 1), width) @ w).all()
                assert mse(Phi, c.y, w) <= c.y.var() * (1 + 1e-6)
    assert [numbers(c.weighted_bases, family=i, M=10)[0] > 0 for i in range(3)] == [1, 0, 0]
    assert np.linalg.matrix_rank(gaussian(c.x, 10, (0, 1), 0.08)) == 9
    assert numbers(c.weighted_bases, M=11)[0] == 0


def test_5_overfitting_and_its_cure():
    c = chapter(5)
    train, test = c.table[10].T
    assert (np.diff(train) < 1e-9).all() and test[:3].min() > 0.55
    assert test[3:8].max() < 0.38 and test[8:].min() > 0.6 and train[8] < 0.3
    assert c.table[100][9] == approx([0.3, 0.3], abs=0.03)


def test_5_the_walk():
    c = chapter(5)

    def excess(M, steps):
        Phi = c.Phis[M]
        return mse(Phi, c.y, c.ends[M][steps]) / mse(Phi, c.y, least_squares(Phi, c.y)) - 1

    assert excess(2, 100) < 1e-6 and excess(4, 3000) > 0.1 and excess(4, 30_000) < 0.001
    kappas = np.array(list(c.kappas.values()))
    assert (kappas[1:] / kappas[:-1]).min() > 20 and 1e14 < kappas[-1] < 1e15
    cubic, tenth = (np.linalg.cond(hessian(polynomial(c.x, M, (0, 1)))) for M in (4, 10))
    assert (kappas[2], cubic) == approx((10_000, 50), rel=0.03) and 1e7 < tenth < 1e8
    fits = [c.ends[10][30_000], least_squares(c.Phis[10], c.y)]
    walked, exact = mse(polynomial(c.grid, 10), np.sin(2 * np.pi * c.grid), fits)
    assert walked < exact / 10


def test_5_waves_beat_bumps_only_after_1980():
    c = chapter(5)
    errors = []
    for Phi in solved("waves")(c.years, 10.6), gaussian(c.years, 40, c.span):
        w = least_squares(Phi[c.train], c.spots[c.train])
        errors.append([mse(Phi[rows], c.spots[rows], w) for rows in (c.train, c.later)])
    assert errors[0][0] > errors[1][0] and errors[0][1] < errors[1][1] and c.w[0] < 0
    assert np.sqrt(errors)[:, 1] == approx([27, 500], rel=0.05)


def test_6_bias_and_outlier():
    c = chapter(6)
    for N, M in (10, 1), (10, 2), (10, 8), (80, 8):
        assert c.variance_estimates(N, M).mean() == approx((N - M) / N, abs=0.015)
    (slope, sigma), (bad_slope, bad_sigma) = (numbers(c.outlier, bird=(2.5, y)) for y in (5.4, 0))
    assert len(c.x15) == 15
    assert solved("margin")(c.design, c.mass, np.ones(2)) == approx([3.9, 5.4], abs=0.05)
    assert (bad_slope / slope, bad_sigma / sigma) == approx((0.6, 2.8), rel=0.05)


def test_7_right_angles():
    c = chapter(7)
    assert numbers(c.two_points, y=(1, 3), w0=2) == [2, 90]
    assert numbers(c.three_points, w0=1.5, w1=0.5) == [1.5, 0, 0]
    assert words(c.shadow, out=-1) == words(c.shadow, out=1) != words(c.shadow, across=0)


def test_7_inverting_loses_digits_twice_as_fast():
    inverse, solved, svd, refined = chapter(7).digits[0].T
    assert 1.5 < (16 - inverse[7]) / (16 - svd[7]) < 3
    assert inverse[-1] < 1 and solved[-1] < 3 < chapter(7).digits[-8][-1, 0] and refined.min() > 13


def test_8_jitter_decay_and_order():
    c = chapter(8)
    assert 1 / (1 + INCOME[::24][:6].max() ** 2) < 0.25

    def excess(alpha, size=1, decay=0):
        path = stochastic_descent(PHI, FOOD, c.start, alpha, 4, size, decay=decay)
        return mse(PHI, FOOD, path) - c.floor

    one_point = excess(0.03)
    assert len(one_point) == 941 and one_point[:236].min() < 1e-4 < 0.1 < excess(0.03, 235)[-1]
    late = [np.median(excess(*settings)[-20:]) for settings in [(0.15, 10), (0.15, 1, 0.05)]]
    assert max(late) < np.median(excess(0.15)[-235:]) / 5
    assert np.median(excess(0.03, 1, 0.05)[-235:]) > 3 * np.median(one_point[-235:])
    rng = np.random.default_rng(0)
    rows = np.concatenate([rng.permutation(235) for _ in range(4)])
    assert rows[np.diff(one_point).argmax()] == INCOME.argmax()
    in_order, shuffled = numbers(c.order_matters)[1::2]
    assert in_order > 3 * shuffled


def test_9_choosing_lambda():
    c = chapter(9)
    lams = np.logspace(-6, 2, 33)
    five = [numbers(c.ridge_path, i=i)[-1] for i in range(33)]
    one = [solved("leave_one_out")(c.Phi, c.y, lam) for lam in lams]
    assert lams[np.argmin(five)] == approx(0.056, abs=0.001)
    assert np.argmin(one) == np.argmin(five)
    fresh = np.sqrt(mse(c.Phi_fresh, c.y_fresh, ridge(c.Phi, c.y, lams[0])))
    assert (five[0], fresh) == approx((1.9, 0.4), abs=0.05)
    in_use, _, held_out = np.array([numbers(c.lasso_path, i=i) for i in range(21)]).T
    assert in_use[[0, 13, -1]].tolist() == [14, 6, 0] and held_out[13] < 0.42


def test_9_fences():
    fences = chapter(9).fences
    assert numbers(fences, penalty=1, lam=0.65)[1] < 0 == numbers(fences, penalty=1, lam=0.7)[1]
    assert numbers(fences, penalty=0, lam=1)[1] < 0
    shared, picked = (fit(chapter(9).twins, chapter(9).flipper, 0.1)[1:] for fit in (ridge, lasso))
    assert shared[0] == approx(shared[1], abs=0.02) and np.count_nonzero(picked) == 1


def test_10_the_trade():
    c = chapter(10)
    assert c.lams[c.tables[20].sum(axis=1).argmin()] == approx(0.03, abs=0.005)
    assert c.lams[c.tables[6].sum(axis=1).argmin()] < 0.003
    fits = c.all_fits(*c.bases[20], 0.1)
    assert c.all_fits(*c.bases[20], 0.1, c.crowd)[:, 20] == approx(fits.mean(axis=1))
    assert numbers(c.against_lambda, lam=0.1)[:2] == approx(c.parts(fits, c.truth), abs=1e-4)
    bias2, variance = c.table.T
    assert bias2[1] == approx(bias2[2], abs=1e-4) and bias2[2] - bias2[3] == approx(0.2, abs=0.01)
    assert bias2[3] - bias2[5] == approx(0.005, abs=0.0005)
    assert c.Ms[(bias2 + variance).argmin()] == 4 and (np.diff(variance) > 0).all()
    assert variance[-1] > c.sigma**2 * 15 / c.N and variance[3] < c.sigma**2 * 4 / c.N
    deviation = solved("exact_variance")(*c.powers[12], c.sigma) ** 0.5
    assert (deviation[0], deviation.max()) == approx((0.30, 0.35), abs=0.005)


def test_11_the_evidence():
    c = chapter(11)
    assert [numbers(c.evidence, tau=tau)[0] for tau in (1e-4, 0.1)] == [4, 4]
    assert numbers(c.evidence, tau=10)[0] > 4
    vague, usual = (
        np.subtract(*(log_evidence(c.Phis[M], c.y, tau, 1 / 0.09) for M in (3, 11)))
        for tau in (1e-4, 0.1)
    )
    assert vague > usual > 0
    slope = posterior(PHI[::7], FOOD[::7], 4, 1 / 0.11**2)[0][1]
    assert slope == approx(BEST[1], abs=0.07)
    beliefs = (c.belief(c.rows[:n], c.bills[:n], 4, c.beta_food) for n in range(1, 10))
    sure = np.array([solved("chance_positive")(m, S, 1) for m, S in beliefs])
    assert sure[1] == approx(0.996, abs=5e-4) and np.argmax(sure > 0.9999) + 1 == 8


def test_12_the_penguins():
    c = chapter(12)
    constant, line, bend, *more = (row[0] for row in c.table["polynomial"].values())
    assert (c.name, c.M) == ("polynomial", 3)
    assert line / constant == approx(0.5, abs=0.02) and 0.99 * bend < min(more) and bend < line
    X, y, fold = c.X[c.sample], c.y[c.sample], np.random.default_rng(0).permutation(274) % 5
    squares = np.empty(274)
    for out in fold == np.arange(5)[:, None]:
        w = ridge(c.design(X[~out], X[~out], gaussian, 40), y[~out], 1e-8)
        squares[out] = (c.design(X[out], X[~out], gaussian, 40) @ w - y[out]) ** 2
    assert squares.max() > 0.9 * squares.sum() and c.table["Gaussian"][40][0] > 1.3 * constant
    assert list(datasets.penguins()["species"][-69:]) == ["Gentoo"] + ["Chinstrap"] * 68
    assert c.r[c.sample >= 342 - 68].mean() < -100
    assert len({words(c.anscombe, number=n) for n in (1, 2, 3, 4)}) == 1
    assert solved("power_law")(INCOME, FOOD)[1] == approx(0.86, abs=0.005)
    Phi = c.design(c.X[c.train], c.X[c.train], polynomial, 3)
    assert c.w == approx(ridge(Phi, c.y[c.train], c.lam))
