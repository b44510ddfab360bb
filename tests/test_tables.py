import datetime as dt
import zipfile

import numpy as np
import openpyxl
import pytest

from linlab import tables
from linlab.tables import read_columns, read_table

X, Y = [1990, 1991, 1992], [1.5, -2.25, 1234.5]
ROWS = "1990,1.5\n1991,-2.25\n1992,1234.5\n"
TABLE = "year,mean\n" + ROWS


@pytest.fixture
def save(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "table.csv").write_bytes(text.encode(encoding))
        return tmp_path / "table.csv"

    return save


@pytest.fixture
def workbook(tmp_path):
    def workbook(**sheets):
        book = openpyxl.Workbook()
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "table.xlsx")
        return tmp_path / "table.xlsx"

    return workbook


def read(*args, **options):
    return [column.tolist() for column in read_columns(*args, **options)]


def beside_counter(cells, sep="\t"):
    return f"n{sep}v\n" + "".join(f"{n}{sep}{cell}\n" for n, cell in enumerate(cells))


def days(*dates):
    return [(dt.datetime(*date) - dt.datetime(1970, 1, 1)) / dt.timedelta(1) for date in dates]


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
        TABLE.replace("1991", "# checked, twice\n1991"),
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
        "year,mean\n(a),(kg/m3)\n" + ROWS,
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_names_stay_as_typed(save, encoding):
    path = save("年月の番号,平均気温 $<b>$\n" + ROWS, encoding)
    x, y = read_table(path, "年月の番号", 1)
    assert (x.name, y.name, y.values.tolist()) == ("年月の番号", "平均気温 $<b>$", Y)


@pytest.mark.parametrize("names", [["日付", "売上高"], ["Größe", "日付"], ["上海上", "č"]])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_whose_bytes_look_like_line_ends_or_surrogates(tmp_path, names, encoding):
    path = tmp_path / "unicode.txt"
    path.write_bytes(("\ufeff" + "\t".join(names) + "\r\n1\t2\r\n3\t4\r\n").encode(encoding))
    assert read(path, *names) == [[1, 3], [2, 4]]


def test_a_long_file_whose_first_accent_comes_late(save):
    path = save("x,y\n" + "1,2.5\n" * 20_000 + "3,−4.5\n")
    assert read(path, "y")[0][-1] == -4.5


def test_explicit_encoding_and_separator(save):
    assert read(save("é:ß\n1:2\n3:4\n", "cp850"), "é", "ß", encoding="cp850", sep=":") == [
        [1, 3],
        [2, 4],
    ]


def test_repeated_names(save):
    assert read(save("t,temp,temp\n,,quality\n1,2.5,8\n2,3.5,8\n"), "temp") == [[2.5, 3.5]]
    assert read(save("t,T\n1,2\n3,4\n"), "T", "t") == [[2, 4], [1, 3]]
    with pytest.raises(ValueError, match="Choose by position"):
        read(save("t,temp,temp\n1,2,3\n4,5,6\n"), "temp")


@pytest.mark.parametrize(
    "cells, expected",
    [
        (["-.31", "+2", "1e3"], [-0.31, 2, 1000]),
        (["1.234", "2.345"], [1.234, 2.345]),
        (["0,123", "1,234"], [0.123, 1.234]),
        (["545.47", "2,568.76"], [545.47, 2568.76]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1.234.567", "1.234"], [1234567, 1234]),
        (["1\u202f234,5", "2 000"], [1234.5, 2000]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["−1.5", "１２．５"], [-1.5, 12.5]),
        (["$1,200.50", "-$3"], [1200.5, -3]),
        (["0,5 %", "12 %"], [0.5, 12]),
        (["1700000000", "0.30000000000000004"], [1.7e9, 0.1 + 0.2]),
    ],
)
def test_numbers(save, cells, expected):
    (column,) = read_table(save(beside_counter(cells)), "v")
    assert (column.values.tolist(), column.values.dtype, column.is_date) == (expected, float, False)


@pytest.mark.parametrize(
    "cells, sep, point, comma",
    [
        (["1,234", "5"], "\t", 1234, 1.234),
        (["1.234", "5"], ";", 1.234, 1234),
        (["1.234", "987"], "\t", 1.234, 1234),
    ],
)
def test_two_way_numbers(save, cells, sep, point, comma):
    path = save(beside_counter(cells, sep))
    with pytest.raises(ValueError, match="Row 2 of column 'v'.*decimal="):
        read(path, "v")
    assert read(path, "v", decimal=".")[0][0] == point
    assert read(path, "v", decimal=",")[0][0] == comma


def test_another_column_shows_the_decimal_mark(save):
    assert read(save("a;b\n1,5;1.234\n2,5;2.345\n"), "b") == [[1234, 2345]]


@pytest.mark.parametrize("row", [0, 1, 2])
@pytest.mark.parametrize("cell", ["3.5B", "about 5", "<0.1", "inf", "1e999", "1_0", "10²"])
def test_odd_spelling_is_never_dropped(save, row, cell):
    lines = ["Japan,1.5", "Peru,2.5", "Chad,3.5"]
    lines[row] = f"Fiji,{cell}"
    with pytest.raises(ValueError, match=f"Row {row + 2} of column 'v' holds '{cell}'"):
        read(save("\n".join(["land,v", *lines])), "v")


@pytest.mark.parametrize("cells", [["1.5", "2,5"], ["$1", "€2"], ["5%", "0.05"], ["1", "2%"]])
def test_mixed_spellings(save, cells):
    with pytest.raises(ValueError, match="Row 3 of column 'v'"):
        read(save(beside_counter(cells)), "v")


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


def test_missing_values_are_counted(save, capsys):
    path = save("id,x,y,z\na,NA,,1\nb,1,2,\nc,2,***,1\nd,3\ne,4,5,1\n,,,\nf,nan,1,1\ng,6,7,1\n")
    assert read(path, "x", "y") == [[1, 4, 6], [2, 5, 7]]
    assert capsys.readouterr().out == "Left out 4 of 7 rows for a missing value (row 2, 4, 5, 8).\n"


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "no numbers"),
        ("year,mean\n", "no numbers"),
        (ROWS, "no header"),
        ("a,b\n" + ROWS, r"no column 'year'.*\['a', 'b'\]"),
        ("year,mean\n1,\n2,\n", "No row has a value"),
        (TABLE + "1993,1,234.5\n", "Row 5 has 3 cells, not 2"),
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
    for columns, options in [((2,), {}), ((0.5,), {}), ((), {}), ((0,), {"decimal": "comma"})]:
        with pytest.raises(ValueError, match="column|decimal"):
            read(save(TABLE), *columns, **options)


def test_xlsx(workbook):
    rows = [[dt.date(2024, 2, 1), 1.234, "1,5"], [dt.datetime(2024, 2, 2, 6), 987, "2,5"]]
    path = workbook(notes=[["Read me"]], data=[["Title"], [], ["日付", "y", "z"], *rows])
    assert read(path, "日付", "y", 2) == [
        days((2024, 2, 1), (2024, 2, 2, 6)),
        [1.234, 987],
        [1.5, 2.5],
    ]


def test_several_sheets(workbook):
    path = workbook(one=[["x"], [1]], two=[["x"], [2]])
    for sheet in (None, "three"):
        with pytest.raises(ValueError, match="'one', 'two'.*sheet="):
            read(path, "x", sheet=sheet)
    assert read(path, "x", sheet="two") == [[2]]


def test_not_a_workbook(tmp_path):
    (tmp_path / "old.xls").write_bytes(b"\xd0\xcf\x11\xe0")
    with zipfile.ZipFile(tmp_path / "table.zip", "w") as archive:
        archive.writestr("table.csv", TABLE)
    for name in ("old.xls", "table.zip"):
        with pytest.raises(ValueError, match="not an xlsx workbook"):
            read(tmp_path / name, 0)


def test_size_limit(tmp_path, workbook, monkeypatch):
    with open(tmp_path / "big.csv", "wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(ValueError, match="limit of 100 MB"):
        read(tmp_path / "big.csv", 0)
    path = workbook(data=[[1, 2]] * 100)
    monkeypatch.setattr(tables, "MAX_BYTES", path.stat().st_size)
    with pytest.raises(ValueError, match="unpacked"):
        read(path, 0)


def test_the_last_of_many_rows_counts(save):
    text = "x\ty\n" + "".join(f"{n}\t1,000\n" for n in range(60_000))
    x, y = read_columns(save(text + "60000\t2,5\n"), "x", "y")
    assert np.array_equal(x, np.arange(60_001))
    assert (y[0], y[-1]) == (1, 2.5)
    with pytest.raises(ValueError, match="Row 60002"):
        read(save(text + "60000\t2k\n"), "x", "y")


@pytest.mark.parametrize("last", ["1500,25", "1.500,25"])
def test_a_long_table_with_decimal_commas(tmp_path, last):
    path = tmp_path / "long.csv"
    path.write_text("y;x\n" + "".join(f"7;{n},25\n" for n in range(1500)) + f"7;{last}")
    assert read_columns(path, "x")[0].tolist() == [n + 0.25 for n in range(1501)]


@pytest.mark.parametrize("last", ["1500.25,7", "1500.25,NA", "1,500.25,7"])
def test_a_long_table_of_bare_numbers_is_read_as_carefully_as_any(tmp_path, last, capsys):
    path = tmp_path / "long.csv"
    path.write_text("Title\nx,y\n" + "".join(f"{n}.25,7\n" for n in range(1500)) + last)
    if last.count(",") == 2:
        with pytest.raises(ValueError, match="Row 1503 has 3 cells"):
            read_columns(path, "y", "x")
        return
    y, x = read_columns(path, "y", "x")
    assert x.tolist() == [n + 0.25 for n in range(1500 + ("NA" not in last))] and set(y) == {7}
    assert ("Left out 1 of" in capsys.readouterr().out) == ("NA" in last)


def test_a_column_of_categories_is_told_how_to_become_numbers(save):
    with pytest.raises(ValueError, match="'oak'.*1 for it and 0 for the others"):
        read(save("tree,height\noak,1.5\nash,2\n"), "tree", "height")
