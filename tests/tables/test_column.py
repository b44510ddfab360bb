import datetime as dt
import pickle
import re

import pytest

from linlab.tables import read_table
from tabular import days, read


def test_words_are_a_category_only_when_asked(save):
    path = save("tree,height⏎oak,1.5⏎None,2⏎NA,3⏎ash,4⏎oak,5")
    with pytest.raises(ValueError, match=re.escape("categories=['tree']")):
        read(path, "tree", "height")
    tree, height = read_table(path, "tree", "height", categories=["tree"])
    assert (tree.levels, height.levels) == (("None", "ash", "oak"), ())
    assert [tree.spell(code) for code in tree.values] == ["oak", "None", "ash", "oak"]
    name, values, is_date = copy = pickle.loads(pickle.dumps(tree))
    assert (name, values.tolist(), is_date, copy.levels) == (
        "tree",
        [2, 0, 1, 2],
        False,
        tree.levels,
    )
    with pytest.raises(ValueError, match="'tree' is in categories=.*among the columns"):
        read(path, "height", categories=["tree"])


def test_numbered_groups_are_in_order(save):
    (size,) = read_table(save("size,y⏎10,1⏎2,2⏎10,3"), 0, categories=[0])
    assert (size.levels, size.value_of(10)) == (("2", "10"), 1)


def test_values_as_the_file_writes_them(save):
    path = save("day;price;sold⏎15/03/2024;1,5;TRUE⏎16/03/2024;2,5;FALSE")
    day, price, sold = read_table(path, 0, 1, 2, categories=["sold"])
    assert [day.value_of("01/02/2024"), day.value_of("2024-02-01")] == days((2024, 2, 1)) * 2
    assert day.value_of(dt.date(2024, 2, 1)) == day.value_of(day.spell(days((2024, 2, 1))[0]))
    assert [price.value_of(entry) for entry in ("1,25", 1.234, 7)] == [1.25, 1.234, 7]
    assert [sold.value_of(entry) for entry in ("TRUE", "false", True)] == [1, 0, 1]
    for column, cure in (day, '"2024-03-15"'), (price, "a number"), (sold, "'FALSE', 'TRUE'"):
        with pytest.raises(ValueError, match=f"'maybe' is not a value of.*{cure}"):
            column.value_of("maybe")


def test_a_date_without_its_quotes(save):
    iso, compact = read_table(save("a,b⏎2024-03-15,20240315⏎2024-03-16,20240316"), "a", "b")
    for entry in (2024 - 3 - 15, 2024.5):
        with pytest.raises(ValueError, match="a date in quotes"):
            iso.value_of(entry)
    assert [compact.value_of(20240317)] == days((2024, 3, 17))
    assert iso.spell(1e20) == "1e+20"


def test_plus_and_minus_are_levels(save):
    (sign,) = read_table(save("sign,y⏎+,1⏎-,2⏎,3"), "sign", categories=["sign"])
    assert sign.levels == ("+", "-") and len(sign.values) == 2


def test_very_small_and_large_values_are_spelt_with_an_exponent(save):
    (x,) = read_table(save("x⏎1⏎2"), "x")
    assert [x.spell(v) for v in (6.6e-34, 5e14, 0, 1234567.5)] == [
        "6.6e-34",
        "5e+14",
        "0",
        "1234567.5",
    ]
