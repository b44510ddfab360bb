import pytest

from linlab.tables import read_table
from tabular import beside_counter, days, read


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-02-01", "2024-03-15"],
        ["2024/2/1", "2024/3/15"],
        ["20240201", "20240315"],
        ["2024年2月1日", "2024年3月15日"],
        ["01-02-2024", "15-03-2024"],
        ["1.2.2024", "15.3.2024"],
        ["2/1/2024", "3/15/2024"],
        ["2/1/24", "3/15/24"],
        ["Feb 1, 2024", "Mar 15, 2024"],
        ["1 February 2024", "15 March 2024"],
        ["1-Feb-24", "15-Mar-24"],
        ["2/1/2024 12:00 AM", "3/15/2024 12:00 AM"],
        ["2024-01-31 19:00:00 -0500", "2024-03-14 20:00:00 -0400"],
        ["2024-02-01T09:00+09:00", "2024-03-15T00:00Z"],
    ],
)
def test_dates(save, cells):
    (column,) = read_table(save(beside_counter(cells)), "v")
    assert column.is_date
    assert column.values.tolist() == days((2024, 2, 1), (2024, 3, 15))


def test_months_and_times(save):
    assert read(save(beside_counter(["1960/1", "1960/12"])), 1) == [
        days((1960, 1, 1), (1960, 12, 1))
    ]
    assert read(save(beside_counter(["1970-01-02 06:00", "1970-01-03"])), 1) == [[1.25, 2]]


def test_two_way_dates(save):
    path = save(beside_counter(["01/01/2024", "01/02/2024"]))
    with pytest.raises(ValueError, match="Row 3.*01/02/2024.*dayfirst=True"):
        read(path, "v")
    assert read(path, "v", dayfirst=True) == [days((2024, 1, 1), (2024, 2, 1))]
    assert read(path, "v", dayfirst=False) == [days((2024, 1, 1), (2024, 1, 2))]
    path = save(beside_counter(["24/01/15", "24/01/16"]))
    with pytest.raises(ValueError, match='date_format="%y/%m/%d"'):
        read(path, "v")
    assert read(path, 0, 1, date_format="%y/%m/%d") == [[0, 1], days((2024, 1, 15), (2024, 1, 16))]


@pytest.mark.parametrize(
    "cells", [["2024-02-01", "2024-02-30"], ["13/01/2024", "01/13/2024"], ["1/15/99", "1/15/68"]]
)
def test_bad_dates(save, cells):
    with pytest.raises(ValueError, match=f"Row 3 of column 'v' holds '{cells[1]}'"):
        read(save(beside_counter(cells)), "v")


def test_months_that_look_like_something_else(save):
    assert read(save(beside_counter(["01.2024", "11.2024"])), 1) == [
        days((2024, 1, 1), (2024, 11, 1))
    ]
    path = save(beside_counter(["2001-02", "2002-03"]))
    with pytest.raises(ValueError, match='pair of years.*date_format="%Y-%m"'):
        read(path, 1)
    assert read(path, 1, date_format="%Y-%m") == [days((2001, 2, 1), (2002, 3, 1))]


def test_months_that_run_into_their_years(save):
    path = save(beside_counter(["202311", "202312", "202401"]))
    with pytest.raises(ValueError, match='could be a month.*date_format="%Y%m"'):
        read(path, "v")
    assert read(path, "v", date_format="%Y%m") == [days((2023, 11, 1), (2023, 12, 1), (2024, 1, 1))]


def test_short_years_are_not_spread_over_two_centuries(save):
    with pytest.raises(ValueError, match="Jan-68.*century"):
        read(save(beside_counter(["Jan-68", "Jan-69"])), "v", date_format="%b-%y")


def test_months_behind_a_point(save):
    path = save(beside_counter(["2024.09", "2024.10", "2024.11"]))
    with pytest.raises(ValueError, match='could be a month.*date_format="%Y.%m".*decimal="."'):
        read(path, "v")
    assert read(path, "v", date_format="%Y.%m") == [
        days((2024, 9, 1), (2024, 10, 1), (2024, 11, 1))
    ]
    assert read(path, "v", decimal=".") == [[2024.09, 2024.1, 2024.11]]
    with pytest.raises(ValueError, match="write the months like 2024-10"):
        read(save(beside_counter(["2024.09", "2024.1", "2024.11"])), "v")
    assert read(save(beside_counter(["2024.04", "2024.12", "2024.21"])), "v") == [
        [2024.04, 2024.12, 2024.21]
    ]


@pytest.mark.parametrize(
    "cell, form, moment",
    [
        ("Jan-24", "%b-%y", (2024, 1, 1)),
        ("2024M03", "%YM%m", (2024, 3, 1)),
        ("06:00:00", "%H:%M:%S", (1970, 1, 1, 6)),
    ],
)
def test_the_forms_that_an_error_offers_work(save, cell, form, moment):
    path = save(beside_counter([cell, cell]))
    with pytest.raises(ValueError, match=f'date_format=.*"{form}"'):
        read(path, "v")
    assert read(path, "v", date_format=form) == [days(moment, moment)]


def test_a_clock_counts_from_midnight(save):
    path = save(beside_counter(["12:00:00", "00:00:00", "06:00:00", "03:00:00", "01:30:00"]))
    (time,) = read_table(path, "v", date_format="%H:%M:%S")
    assert time.values.tolist() == [0.5, 0, 0.25, 0.125, 0.0625]
    assert list(map(time.spell, [0, 1.25, -1 / 96])) == ["00:00:00", "30:00:00", "-00:15:00"]


@pytest.mark.parametrize(
    "cell, form", [("09:30", "%H:%M"), ("27:10", "%M:%S"), ("2:15 PM", "%I:%M %p")]
)
def test_a_time_can_be_typed_as_the_file_writes_it_or_as_it_is_printed(save, cell, form):
    (time,) = read_table(save(beside_counter([cell, cell])), "v", date_format=form)
    assert time.value_of(cell) == time.value_of(time.spell(time.values[0])) == time.values[0]


def test_a_log_of_several_nights(save):
    path = save(beside_counter([f"{hour % 24:02}:00" for hour in range(20, 60, 2)]))
    with pytest.raises(ValueError, match="Row 4.*another day"):
        read(path, "v", date_format="%H:%M")


@pytest.mark.parametrize("order", [1, -1], ids=["oldest first", "newest first"])
@pytest.mark.parametrize(
    "cells, form, period",
    [
        (["23:50", "23:55", "00:00", "00:05"], "%H:%M", "day"),
        (["30-Dec", "31-Dec", "1-Jan", "2-Jan"], "%d-%b", "year"),
    ],
)
def test_a_log_that_passes_midnight_or_new_year(save, order, cells, form, period):
    with pytest.raises(ValueError, match=f"Row 4.*another {period}.*sort"):
        read(save(beside_counter(cells[::order])), "v", date_format=form)
    (values,) = read(save(beside_counter((cells[2:] + cells[:2])[::order])), "v", date_format=form)
    assert values[::order] == sorted(values)


def test_days_that_look_like_decimals(save):
    path = save("day;kg⏎28.09;70,2⏎30.09;70,1⏎02.10;69,8")
    with pytest.raises(ValueError, match='day and a month.*add the year.*decimal="."'):
        read(path, 0, 1)
    assert read(path, 0, decimal=".") == [[28.09, 30.09, 2.1]]
    assert read(save(beside_counter(["10.01", "10.03", "10.12"])), 1) == [[10.01, 10.03, 10.12]]
