import inspect

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import stats

from course import chapter, numbers, solved
from linlab import least_squares, standard_errors, with_intercept
from prose import assert_prose


@pytest.fixture(scope="module")
def c():
    return chapter(13)


def by_chance(surveys, share=0.95):
    """Three and a half standard deviations of a share that is counted in so many surveys."""
    return 3.5 * np.sqrt(share * (1 - share) / surveys)


def test_the_prose(c):
    fit = sm.OLS(c.food, c.engel).fit()
    slope, classical, robust = fit.params[1], fit.bse[1], fit.HC3_se[1]
    acid = c.table(c.settings, c.plant["stack_loss"])[3]
    assert acid[4] < -0.4 and acid[5] > 0
    mean, new = numbers(c.two_intervals, N=6)[1:]
    copies = np.sum(c.drawn == c.income.argmax(), axis=1)
    without, twice = (c.refits[copies == k, 1].mean() for k in (0, 2))
    bootstrap = c.refits[:, 1].std()
    assert 3 < bootstrap / classical < 4
    leverage = numbers(c.one_household, extra=(4, 1.9))[4]
    covers = numbers(c.funnel)
    reach = c.t_star(235, 2) * robust
    assert slope + reach > 0.6
    assert_prose(
        13,
        [
            f"spend {slope:.3f} of each extra franc",
            "would he have found 0.48, or 0.6?",
            f"his {len(c.food)} households",
            f"Remember this {classical:.3f}",
            f"within {stats.norm.ppf(0.975):.2f} standard deviations",
            f"survey it {len(c.results[4]):,} times",
            f"the coverage is only about {round(2 * stats.t.cdf(1.96, 2) - 1, 1):.0%}",
            f"on {len(c.plant)} days",
            "p < 0.05",
            f"For the acid, p = {acid[3]:.2f}",
            "but also -0.4",
            f"from 10 to {len(c.mass)}",
            f"at 20 cm to ±{mean:.2f} kg, but one bird's mass only to ±{new:.2f} kg",
            f"a standard error of {classical:.3f} predicts",
            f"The bootstrap's standard error is about {bootstrap:.2f}",
            f"near {without:.2f} without it, and near {twice:.2f} with two copies",
            "Try the place (4, 1.9)",
            f"At (4, 1.9) the leverage is {leverage:.2f}",
            f"each of {c.bells.shape[1]:,} surveys",
            f"only about {covers[0]:.0f}% of the time, the bootstrap's {covers[1]:.0f}% "
            f"and HC3's {covers[-1]:.0f}%",
            f"standard error of {robust:.3f}, Engel's slope is {slope:.2f} ± {reach:.2f}",
            f"from about {slope - reach:.2f} to {slope + reach:.2f}, so a survey that found 0.6",
            f"Here t = {3 / 2}",
            f"from about {3 - 1.96 * 2:.0f} to {3 + 1.96 * 2:.0f} points",
        ],
    )


def test_the_tables_are_those_of_statsmodels(c):
    for Phi, y in (c.engel, c.food), (c.settings, c.plant["stack_loss"]):
        fit = sm.OLS(y, Phi).fit()
        columns = fit.params, fit.bse, fit.tvalues, fit.pvalues, fit.conf_int()
        assert c.table(Phi, y) == approx(np.column_stack(columns), rel=1e-8, abs=0)
        influence = fit.get_influence()
        expected = np.array([influence.hat_matrix_diag, influence.cooks_distance[0]])
        assert np.array(c.influence(Phi, y)) == approx(expected)
        y_hat, mean, new = c.intervals(Phi, y, 1.1 * Phi)
        prediction = fit.get_prediction(1.1 * Phi)
        assert y_hat + mean == approx(prediction.conf_int()[:, 1])
        assert y_hat - new == approx(prediction.conf_int(obs=True)[:, 0])
    assert (fit.pvalues[1:] < 0.05).tolist() == [True, True, False]


def test_the_derived_formulas(c):
    Phi, y = with_intercept(c.x10), c.y10
    w, s, C = c.fit(Phi, y)
    assert standard_errors(Phi, y)[1] == approx(s / np.sqrt(10) / c.x10.std())
    h, D = c.influence(Phi, y)
    for n in range(10):
        d = w - least_squares(np.delete(Phi, n, 0), np.delete(y, n))
        assert d == approx(C @ Phi[n] * (y - Phi @ w)[n] / (1 - h[n]))
        assert D[n] == approx(np.sum((Phi @ d) ** 2) / (2 * s**2))


@pytest.mark.parametrize("N", [4, 10, 40])
def test_the_slopes_interval_misses_one_time_in_twenty(c, N):
    slopes, errors = c.results[N].T
    t = (slopes - 0.5) / errors
    assert np.mean(abs(t) < c.t_star(N, 2)) == approx(0.95, abs=by_chance(2000))
    assert stats.kstest(t, stats.t(N - 2).cdf).pvalue > 0.001
    if N == 4:
        assert np.mean(abs(t) < 1.96) == approx(0.8, abs=by_chance(2000, 0.8))


def test_the_intervals_for_a_mean_and_a_new_point_cover_and_p_values_are_fair(c):
    rng, Phi, new_row = np.random.default_rng(1), with_intercept(np.arange(6)), np.array([[1, 8]])
    hits = []
    for noise in rng.normal(size=(3000, 7)):  # the truth is y = 3, so the slope is zero
        (y_hat,), (mean,), (new,) = c.intervals(Phi, 3 + noise[:6], new_row)
        p = c.table(Phi, 3 + noise[:6])[1, 3]
        hits.append([abs(y_hat - 3) < mean, abs(y_hat - 3 - noise[6]) < new, p > 0.05])
    assert np.mean(hits, axis=0) == approx(0.95, abs=by_chance(3000))


@pytest.mark.parametrize("q", [0, 1])
def test_the_funnels_coverage_with_the_library_and_a_fresh_bootstrap_for_each_survey(c, q):
    rng, x, hits = np.random.default_rng(2), c.income, []
    for _ in range(1500):
        y = 0.15 + 0.5 * x + 0.1 * x**q * rng.normal(size=235)
        rows = rng.integers(235, size=(100, 235))
        centred = x[rows] - x[rows].mean(axis=1, keepdims=True)
        bootstrap = np.std(np.vecdot(centred, y[rows]) / np.vecdot(centred, centred), ddof=1)
        classical, hc3 = (standard_errors(c.engel, y, robust)[1] for robust in (False, True))
        miss = abs(least_squares(c.engel, y)[1] - 0.5)
        hits.append(miss < c.t_star(235, 2) * np.array([classical, bootstrap, hc3]))
    for measured, shown in zip(np.mean(hits, axis=0), c.covered[235][4 * q] / 100):
        assert measured == approx(shown, abs=by_chance(1 / (1 / 1500 + 1 / 4000), shown))


def test_what_the_funnel_shows(c):
    for N in 30, 235:
        assert c.covered[N][0] == approx(95, abs=1.5)
    assert c.covered[30][4, 0] > c.covered[235][4, 0] and c.income[:30].max() < c.income.max() / 3
    log_noise = np.log(abs(c.food - c.engel @ least_squares(c.engel, c.food)))
    assert least_squares(with_intercept(np.log(c.income)), log_noise)[1] == approx(1, abs=0.15)


def test_what_the_two_bands_show(c):
    Phi, on_grid = with_intercept(c.flipper), with_intercept(c.grid)
    _, few_mean, few_new = c.intervals(Phi[:10], c.mass[:10], on_grid)
    _, mean, new = c.intervals(Phi, c.mass, on_grid)
    assert mean.argmin() == new.argmin() == abs(c.grid - c.flipper.mean()).argmin()
    assert c.grid[14] == 20 and mean[14] < few_mean[14] / 5 and new[14] > 0.9 * few_new[14]
    assert c.intervals(Phi[:5], c.mass[:5], on_grid)[2][14] < new[14]
    assert c.fit(Phi[:5], c.mass[:5])[1] < c.fit(Phi, c.mass)[1] / 2


def test_what_the_dragged_household_shows(c):
    alone = least_squares(with_intercept(c.x10), c.y10)[1]
    far, agreeing, central = (
        numbers(c.one_household, extra=place)[2:] for place in [(4, 1), (4, 1.9), (1, 1.5)]
    )
    assert numbers(c.one_household, extra=(4, 1.9))[:2] == approx([4, 1.9])
    assert far[2] == agreeing[2] and agreeing[3] < 0.2 and far[3] > 10 and far[0] < alone / 2
    assert far[1] == approx(alone, abs=0.005)
    assert [agreeing[0], central[0]] == approx([alone, alone], abs=0.02)


def test_what_the_solutions_say(c):
    low, high = solved("slope_interval")(c.x10, c.y10, t := c.t_star(10, 2))
    said = f"t* is {t:.2f}, and the interval runs from {low:.2f} to {high:.2f}"
    assert said in inspect.getdoc(solved("slope_interval"))

    Phi, y, groups = c.settings, c.plant["stack_loss"], np.arange(21) // 3
    difference = sm.OLS(y, Phi).fit().t_test([0, 1, -1, 0]).sd.item()
    assert solved("difference_error")(Phi, y, 1, 2) == approx(difference)

    options = {"groups": groups, "use_correction": False}
    expected = sm.OLS(y, Phi).fit(cov_type="cluster", cov_kwds=options).bse
    twice = np.tile(Phi, (2, 1)), np.tile(y, 2)
    assert solved("grouped_errors")(Phi, y, groups) == approx(expected)
    assert solved("grouped_errors")(*twice, np.tile(groups, 2)) == approx(expected)
    assert standard_errors(Phi, y) / standard_errors(*twice) == approx(2**0.5, rel=0.06)
