"""Chapter 12, with its one line changed."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pytest import approx

from own_data import DOSES, SHAPES, coverage, draw_rows, numbers_only, with_figures


@pytest.fixture
def workbench(tmp_path):
    def workbench(columns, new=None, options="", title=""):
        path = tmp_path / "mine.csv"
        path.write_text(title + pd.DataFrame(columns).to_csv(index=False), "utf-8")
        c = with_figures(f"{str(path)!r}, *{list(columns)}, {options}", new)
        for figure in c.workbench, c.beyond:
            for end in (0, 1):
                ends = {name: end * (s.count - 1) for name, s in figure.steps.items()}
                assert not figure.frame(**ends).warnings
        assert "nan" not in c.printed
        return c

    return workbench


def fitted(columns, **options):
    return numbers_only(pd.DataFrame(columns), **options)


def still(figure):
    return "".join(figure.frames.scene.still)


def answer(c, *new):
    """The prediction for this new row, and any reasons to give it no margin."""
    row = c.as_row(list(new))
    return c.prediction(row)[0], list(c.doubts(row))


@pytest.mark.parametrize("N, tables", [(10, 120), (25, 60), (100, 20)])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_margin_covers_90_to_99_new_rows_in_100(shape, N, tables):
    covered, given = coverage(shape, N, tables)
    assert 0.90 <= covered <= 0.99
    assert given > (N - 1) / (N + 1) - 0.07  # that share falls within the range of the data


def test_a_curve_is_chosen_where_there_clearly_is_one(rng):
    assert numbers_only(draw_rows("curve", rng, 20)).M > 2


def test_between_few_levels(rng):
    dose = np.repeat(DOSES, 20)
    c = fitted({"dose": dose, "y": 100 * dose / (dose + 8) + rng.normal(0, 3, 140)})
    for x in range(1, 101):
        assert answer(c, x)[0] == approx(100 * x / (x + 8), abs=5)
    assert not any(answer(c, x)[1] for x in (1, 3.5, 15, 30, 60, 100))
    assert answer(c, 75)[1] == ["dose is in a wide gap between the data"]
    assert answer(c, 101)[1] == answer(c, 0.9)[1] == ["dose is outside the range of the data"]


@pytest.mark.parametrize("jitter", [0, 0.01])
def test_the_margin_allows_for_a_bend_between_two_levels(rng, jitter):
    inside = []
    for _ in range(20):
        x = np.repeat([0, 5, 10, 20, 40, 60, 80, 100], 3) + rng.normal(0, jitter, 24)
        c = fitted({"x": x, "y": 100 * x / (x + 8) + rng.normal(size=24)})
        for new in 2.5, 7.5, 15, 30:
            y_hat, margin = c.prediction(np.array([new]))
            inside.append(abs(100 * new / (new + 8) + rng.normal(size=50) - y_hat) <= margin)
    assert np.mean(inside) > 0.85


def test_at_a_level_the_margin_is_the_textbook_one(rng):
    dose = np.repeat(DOSES, 20)
    y = 100 * dose / (dose + 8) + rng.normal(0, 0.1, 140)
    c, fit = fitted({"dose": dose, "y": y}), sm.OLS(y, 1.0 * (dose[:, None] == DOSES)).fit()
    ((low, high),) = fit.get_prediction([1.0 * (DOSES == 20)]).conf_int(obs=True)
    assert c.prediction(np.array([20.0])) == approx([(low + high) / 2, (high - low) / 2])
    assert c.M == max(c.Ms) == len(DOSES)


def test_a_fine_curve_needs_nearer_data(rng):
    day = np.delete(np.arange(180), range(70, 110))
    c = fitted({"day": day, "y": np.sin(day / 5) + rng.normal(0, 0.05, 140)})
    assert answer(c, 90)[1] == ["day is in a wide gap between the data"]
    assert not answer(c, 30.5)[1]


def test_a_fine_curve_in_one_input_asks_no_more_of_a_coarse_one(rng):
    day, price = np.arange(400), rng.choice([2, 2.5, 3, 3.5, 4], 400)
    c = fitted({"day": day, "price": price, "y": np.sin(day / 9) - price + rng.normal(0, 0.1, 400)})
    assert c.M >= 20 and not answer(c, 200, 3.2)[1]


def test_a_time_of_day_as_the_input(workbench):
    c = workbench(
        {"t": [f"{hour}:00" for hour in range(8, 13)], "y": [2, 3, 4, 5, 6]},
        options='date_format="%H:%M"',
    )
    assert "y = -6 + 24 × t (in days since 00:00:00)" in c.printed
    assert "at t = 10:00:00\ny = 4" in c.printed


def test_one_test_row_is_no_test():
    assert "RMSE on" not in fitted({"x": np.arange(5), "y": [0, 15, 30, 46, 60]}).printed


def test_one_far_row_hides_no_gap(rng):
    x = np.concatenate([rng.uniform(0, 1, 30), rng.uniform(9, 10, 30), [500]])
    c = fitted({"x": x, "y": np.sqrt(x) + rng.normal(0, 0.05, 61)})
    assert answer(c, 5)[1] == answer(c, 70)[1] == ["x is in a wide gap between the data"]
    assert not answer(c, 9.5)[1]


def test_guessing_the_mean_ignores_a_category():
    y = np.tile([1, 2, 101, 102], 5)
    c = fitted({"g": list("aabb") * 5, "y": y}, categories=["g"])
    printed = re.search(r"guessing the mean: (\S+)", c.printed)[1]
    errors = y[c.test] - y[c.train].mean()
    assert float(printed) == approx(np.sqrt(np.mean(errors**2)), rel=1e-3)


def test_copies_of_rows_seldom_earn_a_curve_and_never_a_margin_of_zero(rng):
    tables = [pd.concat([draw_rows("line", rng, 10)] * 3) for _ in range(20)]
    chapters = [numbers_only(table) for table in tables]
    assert sum(c.M > 2 for c in chapters) <= 4
    assert all("Only 10 rows are different" in c.printed and c.s > 0.01 for c in chapters)


def test_a_mistyped_input_is_noticed(rng):
    table = draw_rows("line", rng, 30)
    c = numbers_only(table)
    table.loc[c.train[0], "x"] = 900
    assert "mistyped" in numbers_only(table).printed and "mistyped" not in c.printed


def test_tied_rows_do_not_make_a_weight_certain():
    g, y = list("aabbcc"), [1, 1, 5, 5.5, 9, 9]
    fit = sm.OLS(y, sm.add_constant(pd.get_dummies(g, drop_first=True, dtype=float))).fit()
    low, high = fit.conf_int().loc["c"]
    assert (
        f"[g is c]: 8.00 ± {(high - low) / 2:.2f}"
        in fitted({"g": g, "y": y}, categories="g").printed
    )


def test_beyond_the_data_a_curve_comes_with_the_line(workbench):
    x = np.arange(40)
    y = (x - 15) ** 2 + np.random.default_rng(0).normal(0, 5, 40)
    line = re.search(r"line gives (\S+)\.\n", workbench({"x": x, "y": y}, new=[60]).printed)[1]
    assert float(line) == approx(np.polyval(np.polyfit(x, y, 1), 60), abs=1)


@pytest.mark.parametrize(
    "unit, printed",
    [("D", r"2024-01-\d\d ± \d\.\d days"), ("m", r"2024-01-01 00:\d\d:00 ± \d\.\d minutes")],
)
def test_a_date_as_the_target_is_rounded_to_its_margin(rng, unit, printed):
    steps = (np.arange(30) + rng.normal(0, 2, 30)).round().astype(f"m8[{unit}]")
    c = fitted({"x": np.arange(30), "when": np.datetime64("2024-01-01") + steps})
    assert re.search(rf"\nwhen = {printed}\n", c.printed)


def test_inputs_that_never_occur_together_get_no_margin(rng):
    height = rng.normal(170, 8, 200)
    c = fitted({"height": height, "span": height + rng.normal(0, 2, 200), "y": rng.random(200)})
    assert answer(c, 158, 182)[1] == [
        "this combination of inputs is in a wide gap between the data"
    ]
    assert not answer(c, 158, 159)[1]


@pytest.mark.parametrize("N, D", [(15, 2), (30, 5), (300, 8)])
def test_rows_like_the_tables_are_seldom_called_an_unseen_combination(rng, N, D):
    reasons = []
    for _ in range(10):
        c = fitted(dict(zip("abcdefghy", rng.normal(size=(D + 1, N)))))
        reasons += [reason for row in rng.normal(size=(30, D)) for reason in c.doubts(row)]
    assert sum("combination" in reason for reason in reasons) <= 6


def test_the_printed_equation_can_be_used_when_its_terms_nearly_cancel(rng):
    seconds = pd.date_range("2024-03-01 10:00", periods=30, freq="s")
    c = fitted({"t": seconds, "y": 20 + 0.1 * np.arange(30) + rng.normal(0, 0.1, 30)})
    w0, w1 = map(float, re.search(r"\ny = (\S+) \+ (\S+) ×", c.printed).groups())
    assert w0 + w1 * c.X[:, 0] == approx(c.Phi @ c.w, abs=0.01)
    assert "Model: the straight line" in c.printed


def test_no_margin_is_printed_beyond_the_data(workbench):
    c = workbench({"x": [1, 2, 4], "y": [3, 5, 9]}, new=[10])
    assert "y = 1 + 2 × x" in c.printed and "too little to judge" in c.printed
    assert "at x = 10\ny = 21\nNo margin can be given: x is outside the range" in c.printed


@pytest.mark.parametrize(
    "x",
    [
        np.arange(1900, 2000),
        1_700_000_000 + 60 * np.arange(100),
        pd.date_range("2020-01-01", periods=100),
    ],
    ids=["years", "Unix time", "dates"],
)
def test_time_as_the_input(x):
    truth = np.linspace(-1, 2, 100) ** 2
    c = fitted({"t": x, "y": truth + np.random.default_rng(0).normal(0, 0.05, 100)})
    assert c.Phi @ c.w == approx(truth, abs=0.06)
    assert ("latest rows" in c.printed) == c.inputs[0].is_date


def test_the_error_on_the_latest_rows(rng):
    day = rng.permutation(50)
    y = np.minimum(day, 40) + rng.normal(0, 0.1, 50)
    c = fitted({"t": np.datetime64("2024-01-01") + day, "y": y})
    errors = (y - np.polyval(np.polyfit(day[day < 40], y[day < 40], 1), day))[day >= 40]
    printed = re.search(r"latest rows.*?straight line: (\S+)", c.printed, re.DOTALL)[1]
    assert float(printed) == approx(np.sqrt(np.mean(errors**2)), rel=1e-3)


def test_dates_and_categories_as_the_file_writes_them(workbench):
    rng, day = np.random.default_rng(0), np.arange(60)
    offer, shop = rng.choice(["TRUE", "FALSE"], 60), rng.choice(["east", "north", "west"], 60)
    sales = 2 * day + 40 * (offer == "TRUE") - 15 * (shop == "west") + rng.normal(0, 1, 60)
    days = pd.date_range("2024-01-01", periods=60).strftime("%d/%m/%Y")
    c = workbench(
        {"day": days, "offer": offer, "shop": shop, "sales": sales},
        new=["01/02/2024", "TRUE", "west"],
        options='categories=["offer", "shop"]',
    )
    Phi = np.column_stack([np.ones(60), day, offer == "TRUE", shop == "north", shop == "west"])
    fit = sm.OLS(sales, Phi).fit()
    ((low, high),) = fit.get_prediction([[1, 31, 1, 0, 1]]).conf_int(obs=True)
    assert f"west\nsales = {(low + high) / 2:.1f} ± {(high - low) / 2:.1f}\n" in c.printed
    assert f"[shop is west]: {fit.params[4]:.2f} ± " in c.printed
    with pytest.raises(
        ValueError, match=r"one value for each of \['day', 'offer', 'shop'\].*has 1"
    ):
        c.as_row(["01/02/2024"])


def test_the_prediction_is_rounded_to_its_margin():
    c = fitted({"x": np.arange(50), "y": 1234567.56 + np.random.default_rng(0).normal(0, 0.01, 50)})
    assert re.search(r"\ny = 1234567\.56\d ± 0\.0\d\d\n", c.printed)
    assert c.plus_minus(3906.95, 732.6) == "3910 ± 730"
    assert c.plus_minus(6.60505e-34, 1.5e-35) == "(6.61 ± 0.15) × 10^-34"
    assert c.plus_minus(-0.001, 0.996) == "0.0 ± 1.0"


def test_a_second_input_with_few_levels_leaves_the_curve_among_the_points(workbench):
    rng = np.random.default_rng(0)
    x, dose = rng.random(90), rng.choice([1, 2, 100], 90)
    y = np.sin(5 * x) + 30 * np.log(dose) + rng.normal(0, 0.05, 90)
    c = workbench({"x": x, "dose": dose, "y": y}, title="A title\n\n")
    assert c.typical[1] in (1, 2, 100) and "No margin" not in c.printed
    assert c.adjusted == approx(np.sin(5 * x[c.sample]) + 30 * np.log(c.typical[1]), abs=0.2)
    low, high = c.left.get_ylim()
    assert low < c.adjusted.min() and c.adjusted.max() < high < low + 3
    assert c.axes[2].lines[0].get_xdata().tolist() == (c.sample + 4).tolist()  # the file's rows


def test_several_inputs_and_many_rows():
    a, b, noise = np.random.default_rng(0).random((3, 20_000))
    truth = 3 * a - 2 * b**2 + 1
    c = fitted({"a": a, "b": 1e6 * b, "c": 7, "y": truth + 0.1 * (noise - 0.5)})
    assert c.Phi @ c.w == approx(truth, abs=0.01)


def test_seasons_over_many_years_are_found():
    months = np.arange(230)
    noise = np.random.default_rng(0).normal(size=230)
    c = fitted({"month": months, "y": 10 * np.sin(months * np.pi / 6) + noise})
    assert c.s < 1.5 and "largest M" in c.printed


@pytest.mark.parametrize("columns", [{"x": 7, "y": [1, 2, 6]}, {"x": [1, 2, 6], "y": 3}])
def test_a_constant_is_explained(workbench, columns):
    c = workbench(columns)
    assert "It never varies" in c.printed and c.Phi @ c.w == approx([3, 3, 3])


@pytest.mark.parametrize(
    "columns, categories, message",
    [
        ({"x": [1, 2, 3]}, [], "Only 'x' was named.*Name an input"),
        ({"x": [1], "y": [2]}, [], "1 usable row,.*at least 3.*Add rows"),
        ({"x": [1, 2, 3], "y": list("aba")}, ["y"], "'y' is a category.*numbers last"),
        ({"id": [f"n{n}" for n in range(60)], "y": 1}, ["id"], "60 levels.*Leave it out"),
        ({"a": [1, 2, 3, 5], "b": [2, 4, 6, 10], "y": [1, 3, 2, 5]}, [], "Leave one of them out"),
    ],
)
def test_a_table_that_cannot_be_fitted_gets_a_cause_and_a_cure(columns, categories, message):
    with pytest.raises(ValueError, match=message):
        fitted(columns, categories=categories)


def test_names_show_as_typed(workbench):
    x = np.arange(30)
    c = workbench({"日最高気温の平均(℃)": x, "<b>$ per $100": x % 7})
    for figure in c.first_look, c.workbench, c.beyond:
        assert ">日最高気温の平均(℃)<" in still(figure) and ">&lt;b&gt;$ per $100<" in still(figure)


def test_a_category_as_the_first_input_is_named_on_the_axis(workbench):
    c = workbench(
        {"plan": ["$1 or $2", "無料"] * 6, "y": np.arange(12)}, options='categories="plan"'
    )
    assert ">$1 or $2<" in still(c.workbench) and ">無料<" in still(c.first_look)
