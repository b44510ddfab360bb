import pytest

from linlab.tables import read_columns, read_table
from tabular import beside_counter, read


@pytest.mark.parametrize(
    "cells, expected",
    [
        (["-.31", "+2", "1e3"], [-0.31, 2, 1000]),
        (["0.123", "2.345"], [0.123, 2.345]),
        (["0,123", "1,234"], [0.123, 1.234]),
        (["545.47", "2,568.76"], [545.47, 2568.76]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1.234.567", "1.234"], [1234567, 1234]),
        (["1\u202f234,5", "2 000"], [1234.5, 2000]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["2,50,000", "5"], [250000, 5]),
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
        (["1.200", "85", "12.500"], "\t", 1.2, 1200),
        (["1.200", "85"], ",", 1.2, 1200),
        (["1.200", "12.500"], "\t", 1.2, 1200),
        (["1.234", "2.345"], "|", 1.234, 1234),
        (["1.234", "2.345"], " ", 1.234, 1234),
        (['"11,636"', '"12,401"'], ",", 11636, 11.636),
    ],
)
def test_two_way_numbers(save, cells, sep, point, comma):
    path = save(beside_counter(cells, sep))
    with pytest.raises(ValueError, match=f"Row 2 of column 'v'.*decimal=.* means {point} or"):
        read(path, "v")
    assert read(path, "v", decimal=".")[0][0] == point
    assert read(path, "v", decimal=",")[0][0] == comma


def test_section_numbers_do_not_outweigh_semicolons(save):
    with pytest.raises(ValueError, match="decimal="):
        read(save("code;b⏎1.1;1.200⏎1.2;1.300"), "b")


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


@pytest.mark.parametrize("last", ["1500,25", "1.500,25"])
def test_a_long_table_with_decimal_commas(tmp_path, last):
    path = tmp_path / "long.csv"
    path.write_text("y;x\n" + "".join(f"7;{n},25\n" for n in range(1500)) + f"7;{last}")
    assert read_columns(path, "x")[0].tolist() == [n + 0.25 for n in range(1501)]


def test_where_commas_separate_the_decimal_mark_is_a_point(save):
    assert read(save('x,y⏎542,683⏎"1,443","1,210"'), "x", "y") == [[542, 1443], [683, 1210]]
    assert read(save("x,y⏎1,1.234⏎2,2.500"), "y") == [[1.234, 2.5]]
    assert read(save("x,y⏎1,1⏎2,1.414⏎4,2"), "y") == [[1, 1.414, 2]]
    assert read(save('x,y⏎"1,5","1,443"⏎"2,5","1,210"'), "y") == [[1.443, 1.21]]
