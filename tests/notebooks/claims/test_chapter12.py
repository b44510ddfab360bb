import numpy as np
import pandas as pd
import statsmodels.api as sm
from pytest import approx

from course import chapter, solved, words
from linlab import cross_validate, datasets, gaussian, least_squares, polynomial, sigmoid
from linlab.tables import read_table
from own_data import coverage, draw_rows, numbers_only
from prose import assert_prose

BIRDS = datasets.penguins()


def test_the_prose():
    c = chapter(12)
    x, y = datasets.anscombe()[2]
    slopes = np.polyfit(x, y, 1)[0], np.polyfit(np.delete(x, 2), np.delete(y, 2), 1)[0]
    flipper, mass, species = BIRDS["flipper_length_mm"], BIRDS["body_mass_g"], BIRDS["species"]
    line = sm.OLS(mass, sm.add_constant(flipper)).fit()
    assert line.bse[1] > line.HC3_se[1]  # so the plain one is the larger
    low, high = line.conf_int()[1]
    assert f"flipper_length_mm: {line.params[1]:.1f} ± {(high - low) / 2:.1f}" in c.printed
    Phi = np.column_stack([flipper, species == "Chinstrap", species == "Gentoo"])
    _, within, chinstrap, gentoo = sm.OLS(mass, sm.add_constant(Phi)).fit().params
    assert within < low  # "The slope for flipper length has fallen"
    means = [c.response[c.dose == dose].mean() for dose in c.doses]
    smooth = np.polynomial.Polynomial.fit(c.doses, means, 6)(75)
    broken = np.interp(75, c.doses, means)
    assert f"polynomial {smooth:.0f}, broken line {broken:.0f}" in words(c.gaps, M=7)
    first_chinstrap = 2 + np.argmax(species == "Chinstrap")
    assert set(species[first_chinstrap - 2 :]) == {"Chinstrap"}
    assert c.r[c.target.rows[c.sample] >= first_chinstrap].mean() < -100

    (day,) = read_table(pd.DataFrame({"day": ["2024-03-15"]}), "day")
    origin = pd.Timestamp("2024-03-15") - pd.Timedelta(days=day.values[0])

    rng = np.random.default_rng(0)
    kept = np.mean([numbers_only(draw_rows("line", rng, 15)).M == 2 for _ in range(100)])
    assert kept > 0.9
    assert 0.9 <= coverage("line", 10, tables=40)[0] <= 0.99  # test_own_data.py has every shape
    assert_prose(
        12,
        [
            "A height of 1,800 m is a mistake, and −999 usually",
            "missing=[-999]",
            f"A date counts as days since {origin.year},",
            "In 1973 the statistician",
            "its slope falls from {:.2f} to {:.2f}".format(*slopes),
            f"between {low:.0f} and {high:.0f} g heavier",
            f"a Chinstrap is about {round(-chinstrap, -1):.0f} g lighter",
            f"a Gentoo about {round(gentoo, -1):.0f} g heavier",
            f"the polynomial predicts {smooth:,.0f}, and the broken line {broken:.0f}",
            "on 15 rows from a true line, it keeps the line in more than nine tables of ten",
            "more than $1.01 + 5/N$ times",
            "between 90 and 99 of 100 new rows",
            "further from every row than 15% of the input's",
            'new = ["2024-03-15", 4.5, "yes"]',
            "new = [210]",
            f"from row {first_chinstrap} on",
        ],
    )


def test_anscombes_sets():
    c = chapter(12)
    assert words(c.anscombe).count("ŷ = 3.0 + 0.50x") == 4
    errors = [np.std(y - np.polyval(np.polyfit(x, y, 1), x)) for x, y in datasets.anscombe()]
    assert np.ptp(errors) < 0.002
    assert "0.35x" in words(c.anscombe, out=3) and "no slope" in words(c.anscombe, out=8)


def test_cross_validation_cannot_tell_the_two_dose_curves_apart():
    c = chapter(12)
    errors = [
        cross_validate(lambda Phi, y, new: new @ least_squares(Phi, y), Phi, c.response)
        for Phi in (polynomial(c.dose, 7, (1, 100)), c.broken_line(c.dose, 7, c.doses))
    ]
    assert errors[0] == approx(errors[1])


def test_the_penguins_curve():
    c = chapter(12)
    constant, line, bend, *_ = c.scores["polynomial", 0]
    assert (c.name, c.M) == ("polynomial", 3) and line / constant == approx(0.5, abs=0.02)
    assert min(map(min, c.scores.values())) > 0.98 * bend  # "after that nothing helps"
    forty = [c.scores["Gaussian", lam][c.counts.index(40)] for lam in c.lams]
    assert forty[0] > 2 * constant and bend < min(forty) <= forty[1] < 1.1 * bend


def test_the_prediction_interval_agrees_with_statsmodels():
    c = chapter(12)
    fit = sm.OLS(c.y, np.vander(c.X[:, 0] - 200, 3)).fit()
    ((low, high),) = fit.get_prediction([[100, 10, 1]]).conf_int(obs=True)
    assert c.prediction(np.array([210.0])) == approx([(low + high) / 2, (high - low) / 2])


def test_a_gentoo_with_the_shortest_flipper_gets_no_margin():
    birds = pd.DataFrame(BIRDS)[["flipper_length_mm", "species", "body_mass_g"]]
    c, shortest = numbers_only(birds, categories=["species"]), birds.flipper_length_mm.min()
    assert "combination" in c.doubts(c.as_row([shortest, "Gentoo"]))[0]
    assert not c.doubts(c.as_row([shortest, "Adelie"]))


def test_far_from_the_data():
    c, far = chapter(12), np.array([500.0, 600.0])
    power, bells, steps = (
        c.along_first_input(c.model(family, 6, 1e-8), far)
        for family in (polynomial, gaussian, sigmoid)
    )
    assert abs(power).min() > 1e5 and np.ptp(bells) < 1 and np.ptp(steps) < 1


def test_engels_power_law():
    assert solved("power_law")(*datasets.engel())[1] == approx(0.86, abs=0.005)
