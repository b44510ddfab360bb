import math

import numpy as np
import pytest
from pytest import approx
from sklearn.preprocessing import StandardScaler

from linlab import gaussian, least_squares, polynomial, sigmoid, standardise, with_intercept

each_family = pytest.mark.parametrize("family", [polynomial, gaussian, sigmoid])


def test_values_worked_by_hand():
    assert with_intercept([2, 3]).tolist() == [[1, 2], [1, 3]]
    assert with_intercept([[2, 3]]).tolist() == [[1, 2, 3]]
    assert polynomial([2], 4).tolist() == [[1, 2, 4, 8]]
    assert polynomial([10, 25], 3, (10, 30)).tolist() == [[1, -1, 1], [1, 0.5, 0.25]]
    assert gaussian(0, 4, (0, 4))[0] == approx([1, 1, math.exp(-0.5), math.exp(-2)])
    assert gaussian(3, 2, (0, 4), width=2)[0] == approx([1, math.exp(-1 / 8)])
    assert sigmoid(0, 3, (0, 4), width=2)[0] == approx([1, 0.5, 1 / (1 + math.exp(2))])


@each_family
@pytest.mark.parametrize("M", [1, 2, 7])
def test_a_row_depends_on_its_own_x_alone(family, M, rng):
    x = rng.uniform(-1, 2, 9)
    Phi = family(x, M, (0, 1))
    assert Phi.shape == (9, M) and (Phi[:, 0] == 1).all()
    assert np.vstack([family(one, M, (0, 1)) for one in x]) == approx(Phi, rel=1e-14)


@each_family
@pytest.mark.parametrize("low, high", [(1900, 2020), (1.7e9, 1.7e9 + 86_400)])
def test_years_and_unix_time_fit_as_well_as_the_unit_interval(family, low, high, rng):
    x, y = rng.random(40), rng.normal(size=40)
    unit, far = family(x, 9, (0, 1)), family(low + (high - low) * x, 9, (low, high))
    assert far @ least_squares(far, y) == approx(unit @ least_squares(unit, y), abs=1e-7)


@pytest.mark.parametrize("family", [gaussian, sigmoid])
@pytest.mark.parametrize("width", [1e-300, 1e-3, 1e300])
def test_extreme_widths_neither_overflow_nor_warn(family, width, rng):
    Phi = family(rng.random(10), 25, (0, 1), width)
    assert ((Phi >= 0) & (Phi <= 1)).all()
    assert np.isfinite(least_squares(Phi, rng.normal(size=10))).all()


def test_standardise_learns_from_the_training_rows_alone(rng):
    train, new = rng.normal(5, 3, (20, 3)), rng.normal(size=(4, 3))
    train[:, 1] = 0.1
    assert standardise(new, train) == approx(StandardScaler().fit(train).transform(new))
    assert (standardise(train, train)[:, 1] == 0).all()
    with pytest.raises(ValueError, match="train has 3 columns"):
        standardise(new[:, :1], train)
