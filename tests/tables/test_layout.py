import json
import re

import pytest

from linlab.tables import read_table
from tabular import ROWS, TABLE, X, Y, read


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        TABLE.replace("\n", "\r\n"),
        TABLE.replace("\n", "\r"),
        TABLE.replace("\n", ",\n"),
        TABLE.replace("\n", "\n\n"),
        TABLE.replace(",", "\t"),
        TABLE.replace(",", " | "),
        TABLE.replace(",", ", "),
        TABLE.replace(",", " "),
        TABLE.replace(",", "    "),
        TABLE.replace(",", ";").replace(".", ","),
        TABLE.replace(",", " ").replace(".", ","),
        TABLE.replace("1234.5", '"1,234.5"'),
        TABLE.upper(),
        "\ufeff" + TABLE,
        "# " + TABLE,
        "# " + TABLE.replace(",", " "),
        "year mean\n" + ROWS.replace(",", "   "),
        "sep=;\n" + TABLE.replace(",", ";"),
        "Means, by year\n2024-01-01\n\n" + TABLE,
        "Latitude,35.6\nExported,2024-01-01\n" + TABLE,
        "lat,lon,height\n35.6,139.7,40\n\n" + TABLE,
        "# one, two, three\n# four\n" + TABLE,
    ],
)
def test_layouts(save, capsys, text):
    assert read(save(text), "year", "mean") == read(save(text), 0, -1 - (",\n" in text)) == [X, Y]
    assert [column.name.lower() for column in read_table(save(text), 0, 1)] == ["year", "mean"]
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("above", ["", "My data\n", "# from 1990, 3 rows\n"])
def test_no_header(save, above):
    x, y = read_table(save(above + ROWS), 0, 1)
    assert (x.name, x.values.tolist(), y.values.tolist()) == ("column 0", X, Y)


def test_spaces_inside_aligned_cells(save):
    path = save("city       mean temp\nNew York   1.5\nRome       2.5\nOslo       3\n")
    assert read(path, "mean temp") == [[1.5, 2.5, 3]]


def test_years_as_names(save):
    path = save("Country,2019,2020\nJapan,1,2\nPeru,3,4\nChad,5,6\n")
    assert read(path, "2019", "2020") == read(path, 1, 2) == [[1, 3, 5], [2, 4, 6]]


def test_lone_column_of_decimal_commas(save):
    assert read(save("temp\n1,5\n2,5\n3,25\n"), 0) == [[1.5, 2.5, 3.25]]


def test_repeated_names(save):
    assert read(save("t,temp,temp\n,,quality\n1,2.5,8\n2,3.5,8\n"), "temp") == [[2.5, 3.5]]
    assert read(save("t,T\n1,2\n3,4\n"), "T", "t") == [[2, 4], [1, 3]]
    with pytest.raises(ValueError, match="Choose by position"):
        read(save("t,temp,temp\n1,2,3\n4,5,6\n"), "temp")


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "no numbers"),
        ("year,mean\n", "no numbers"),
        (ROWS, "no header"),
        ("yaer,mean\n" + ROWS, "Did you mean 'yaer'"),
        ("a,b\n" + ROWS, r"no column 'year'.*\['a', 'b'\]"),
        ("year,mean\n1,\n2,\n", "No row has a value in 'mean'.*formulas"),
        ("year,mean\n1,\n,2\n", r"No row has a value in all of \['year', 'mean'\]"),
        (TABLE + "1993,1,234.5\n", "Row 5 has 3 cells, not 2"),
        ("year,mean,note\n1,950,\n2,1,300,\n3,870,", "Row 3 has 4 cells, not 3"),
        ("year,mean,note\n1,950\n2,1,300\n3,870", "Row 3 has 3 cells, not 2"),
        ("year,mean\n1,1,5\n2,2,5\n", "Row 2 has 3 cells, not 2"),
        ("year mean z\n1 2 3\n4   6\n7 8 9\n1 2 3\n", "Row 3 has 2 cells, not 3"),
        (TABLE + '1993,"4\n1994,5\n', "quotation mark"),
        ("id,year,mean\na,1,2\nb,3,4\nTotal,4,6\n", "Row 4, 'Total'"),
    ],
)
def test_errors_name_the_cause(save, text, message):
    with pytest.raises(ValueError, match=message):
        read(save(text), "year", "mean")


def test_bad_arguments(save):
    for columns, options in [
        ((2,), {}),
        ((0.5,), {}),
        ((), {}),
        (([0, 1],), {}),
        ((0,), {"decimal": "comma"}),
    ]:
        with pytest.raises(ValueError, match="column|decimal"):
            read(save(TABLE), *columns, **options)


EUROSTAT = "unit,geo→2001 →2002 →2003 ⏎X,AA→: →12 →13 ⏎X,BB→20 →21 b→23 ⏎X,CC→30 →31 b→34 "


@pytest.mark.parametrize(
    "text, names, positions, expected",
    [
        ("week,a,b⏎Week 1,29,502⏎Week 2,31,540", "ab", (1, 2), [[29, 31], [502, 540]]),
        ("week no,a,b⏎Week 1,29,502⏎Week 2,31,540", "ab", (1, 2), [[29, 31], [502, 540]]),
        ("Week 1,29,502⏎Week 2,31,540", "", (1, 2), [[29, 31], [502, 540]]),
        ('"x" "y"⏎"1" 10 21⏎"2" 20 39', "xy", (1, 2), [[10, 20], [21, 39]]),
        ('"x"→"y"⏎"Mazda RX4"→10→21⏎"Fiat"→20→39', "xy", (1, 2), [[10, 20], [21, 39]]),
        ('"","x","y"⏎"1",10,21⏎"2",20,39', "xy", (1, 2), [[10, 20], [21, 39]]),
        (EUROSTAT, ["2001", "2003"], (1, 3), [[20, 30], [23, 34]]),
        ("id,2019,2020⏎1,5,6⏎2,7,8", ["2019", "2020"], (1, 2), [[5, 7], [6, 8]]),
        (",GDP,GDP⏎Land,2019,2020⏎A,1,2⏎B,2,3", ["2019"], (1,), [[1, 2]]),
        ("name,born,died⏎A,1900,1980⏎B,500,600", ["born"], (1,), [[1900, 500]]),
        ("name;city;price, EUR⏎A;B;1,5⏎C;D;2,5", ["price, EUR"], (2,), [[1.5, 2.5]]),
        ("film,genres,r⏎A,x|y,3⏎B,x|z,4", "r", (2,), [[3, 4]]),
        ("| x | y |⏎|---|---|⏎| 1 | 2 |⏎| 3 | 4 |", "xy", (1, 2), [[1, 3], [2, 4]]),
        ("x,y,note⏎1,2⏎3,4⏎5,6,ok", "xy", (0, 1), [[1, 3, 5], [2, 4, 6]]),
        ("# of rooms,y⏎1,2⏎3,4", ["# of rooms", "y"], (0, 1), [[1, 3], [2, 4]]),
        ("#,x,y⏎1,5,6⏎2,7,8", "xy", (1, 2), [[5, 7], [6, 8]]),
        ('s,x⏎"two⏎lines",1⏎5" pipe,7', "x", (1,), [[1, 7]]),
        ("1990,7⏎1991,8⏎Source: the office", "", (0, 1), [[1990, 1991], [7, 8]]),
        ("Sales 2024⏎⏎5 1 8⏎6 2 4", "", (0, 2), [[5, 6], [8, 4]]),
        ("My data⏎1→→5⏎2→→6", "", (0, 2), [[1, 2], [5, 6]]),
        ("a;b⏎1;2,5⏎2;3,5⏎© Amt, 2024⏎Stand: 01.02.2024", "ab", (0, 1), [[1, 2], [2.5, 3.5]]),
        (
            '"","x","y"⏎"1",58,115⏎"2",59,117⏎"3",60,120',
            "xy",
            (1, 2),
            [[58, 59, 60], [115, 117, 120]],
        ),
        (" 9  81  729⏎10 100 1000⏎ 8  64  512", "", (0, 2), [[9, 10, 8], [729, 1000, 512]]),
        ("a,   7 , -0.5   ,  3⏎b,   8 , 2.5   ,  1", "", (1, 2), [[7, 8], [-0.5, 2.5]]),
        ("Week 1   50   7⏎Week 2   56   9", "", (1, 2), [[50, 56], [7, 9]]),
        ("x,y,note⏎1,2,100 total⏎3,4,", "xy", (0, 1), [[1, 3], [2, 4]]),
        ("1 Jan,3,30⏎2 Jan,4,41", "", (1, 2), [[3, 4], [30, 41]]),
        ("1 Jan 2024,30⏎2 Jan 2024,41", "", (1,), [[30, 41]]),
        ("week,units sold⏎Week 1,30⏎Week 2,41", ["units sold"], (1,), [[30, 41]]),
        ("1,2⏎2,4⏎3,6", "", (0, 1), [[1, 2, 3], [2, 4, 6]]),
        ("1990 1,5⏎1991 2,5", "", (0, 1), [[1990, 1991], [1.5, 2.5]]),
    ],
)
def test_odd_but_ordinary_files(save, text, names, positions, expected):
    assert read(save(text), *positions) == read(save(text), *(names or positions)) == expected


@pytest.mark.parametrize(
    "text, as_header, as_data",
    [
        ("0,1⏎0.5,1.2⏎1.5,3.1", [1.2, 3.1], [1, 1.2, 3.1]),
        (",0,1⏎0,5,6⏎1,7,9", [5, 7], [0, 5, 7]),
        ("10,20⏎0.5,1.2⏎1.5,3.1", [1.2, 3.1], [20, 1.2, 3.1]),
        ("Country,2010,2015,2020⏎A,1,2,3⏎B,2,3,5", [1, 2], [2010, 1, 2]),
        ("Country,2020⏎A,1⏎B,2", [1, 2], [2020, 1, 2]),
        ("rat,1,2,5,10⏎a,9,7,5,2⏎b,8,6,5,1", [9, 8], [1, 9, 8]),
        ("dose,0.5,1.5⏎A,5,7⏎B,6,9", [5, 6], [0.5, 5, 6]),
        ("time,0.5,1.0⏎1,2,3⏎2,3,4", [2, 3], [0.5, 2, 3]),
        ("25,37⏎120,130⏎125,141", [130, 141], [37, 130, 141]),
    ],
)
def test_a_first_row_that_may_be_a_header_is_asked_about(save, text, as_header, as_data):
    with pytest.raises(ValueError, match="Row 1.*header=1.*header=None"):
        read(save(text), 1, -1)
    assert read(save(text), 1, -1, header=1)[0] == as_header
    assert read(save(text), 1, -1, header=None)[0] == as_data


@pytest.mark.parametrize("names", ["Land,1/22/20,1/23/20", "name,1st,2nd"])
def test_names_that_start_like_numbers(save, names):
    path = save(names + "⏎A,7,2⏎B,9,4")
    with pytest.raises(ValueError, match="Row 1.*header=1"):
        read(path, 1, 2)
    assert read(path, 1, 2, header=1) == read(path, *names.split(",")[1:]) == [[7, 9], [2, 4]]


def test_a_header_below_more_titles_than_are_searched(save):
    assert read(save("A title, in words⏎" * 1200 + "x;y⏎1;2,5⏎3;4,5"), "y", header=1201) == [
        [2.5, 4.5]
    ]


def test_a_header_that_does_not_match_the_cells(save):
    path = save("#   time  level  std dev⏎2001 1 2001.04 10.5 0.1⏎2001 2 2001.12 11.5 0.2")
    with pytest.raises(ValueError, match="Row 2 has 5 cells, not 4.*header=None"):
        read(path, "time", "level")
    assert read(path, 2, 3, header=None) == [[2001.04, 2001.12], [10.5, 11.5]]
    with pytest.raises(ValueError, match="Row 2 has 3 cells, not 2"):
        read(save("year sales⏎2001 1 200⏎2002 1 350"), 0, 1)


def test_a_lone_column_is_not_cut_at_its_decimal_commas(save):
    for name in ("height", "body height", "# height", "Class 3, spring⏎height"):
        with pytest.raises(ValueError, match="no column 1.*sep="):
            read(save(f"{name}⏎1,75⏎1,82"), 0, 1)
    with pytest.raises(ValueError, match='two ways.*sep=";".*sep=","'):
        read(save("1,75⏎1,82"), 0)
    assert read(save("1,75⏎1,82"), 0, sep=";") == [[1.75, 1.82]]
    assert read(save("1,75⏎1,82"), 0, sep=",") == [[1, 1]]


@pytest.mark.parametrize("header", [0, -1, 9, "1", True])
def test_a_header_that_is_no_row(save, header):
    with pytest.raises(ValueError, match="header.*counted from 1"):
        read(save(TABLE), 0, header=header)


@pytest.mark.parametrize(
    "text, sep, expected",
    [
        ("6.949,96 175⏎23.039,43 982", " ", [175, 982]),
        ("Week 1,29⏎Week 2,31", ",", [29, 31]),
        ("5  1 200⏎6  1 350", "  ", [1200, 1350]),
        ("id,code⏎1,3|4⏎2,5|6", "|", [4, 6]),
    ],
)
def test_lines_that_can_be_cut_in_two_ways(save, text, sep, expected):
    with pytest.raises(ValueError, match=f"two ways.*{re.escape(f'sep={json.dumps(sep)}')}"):
        read(save(text), 0, -1)
    assert read(save(text), -1, sep=sep) == [expected]
