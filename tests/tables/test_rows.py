import re

import numpy as np
import pandas as pd
import pytest

from linlab.tables import read_columns, read_table
from tabular import read


def test_missing_values_are_counted(save, capsys):
    path = save("id,x,y,z\na,NA,,1\nb,1,2,\nc,2,***,1\nd,3\ne,4,5,1\n,,,\nf,nan,1,1\ng,6,7,1\n")
    assert read(path, "x", "y") == [[1, 4, 6], [2, 5, 7]]
    assert capsys.readouterr().out == "Left out 4 of 7 rows for a missing value (row 2, 4, 5, 8).\n"


def test_the_last_of_many_rows_counts(save):
    text = "x\ty\n" + "".join(f"{n}\t1,000\n" for n in range(60_000))
    x, y = read_columns(save(text + "60000\t2,5\n"), "x", "y")
    assert np.array_equal(x, np.arange(60_001))
    assert (y[0], y[-1]) == (1, 2.5)
    with pytest.raises(ValueError, match="Row 60002"):
        read(save(text + "60000\t2k\n"), "x", "y")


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


@pytest.mark.parametrize(
    "text, row",
    [
        ("x,y⏎unknown,unknown⏎1,2⏎3,4", 2),
        ("x,y⏎(a),(kg/m3)⏎1,2⏎3,4", 2),
        ("x,y⏎s,1/s⏎1,2⏎3,4", 2),
        ("x   y⏎--- ---⏎1   2⏎3   4", 2),
        ("x,y⏎1,2⏎# checked, twice⏎3,4", 3),
        ("x,y⏎1,2⏎Europe,⏎3,4", 3),
        ("x,y⏎1,2⏎3,4⏎⏎Source: the office, Tokyo, Japan", 5),
        ("NA,NA⏎1,2⏎3,4", 1),
        ("7,NA⏎1,2⏎3,4", 1),
    ],
)
def test_a_row_that_is_not_data_is_counted_aloud(save, capsys, text, row):
    assert read(save(text), 0, 1) == [[1, 3], [2, 4]]
    assert capsys.readouterr().out == f"Left out 1 of 3 rows for a missing value (row {row}).\n"


def test_further_marks_of_a_missing_value(save, capsys):
    path = save("x,y⏎1,-999.00⏎2,5⏎3,-999⏎4,n.d.⏎5,6")
    with pytest.raises(ValueError, match=re.escape("missing=['n.d.']")):
        read(path, "x", "y")
    x, y = read_table(path, "x", "y", missing=[-999, "n.d."])
    assert (x.values.tolist(), y.values.tolist(), y.rows.tolist()) == ([2, 5], [5, 6], [3, 6])
    assert capsys.readouterr().out == "Left out 3 of 5 rows for a missing value (row 2, 4, 5).\n"


@pytest.mark.parametrize(
    "text, row, second",
    [
        (",a,b⏎202001,1.0,2.0⏎202002,2.0,4.1⏎Annual⏎,a,b⏎2020,30.0,9.0", 5, [30]),
        ("x,y⏎1,2⏎3,4⏎x,y⏎5,6", 4, [6]),
        ("x,y⏎1,2⏎3,4⏎⏎a,b,c⏎5,6,7⏎8,9,1⏎2,3,4⏎5,5,5", 5, [6, 9, 3, 5]),
        ("Land,2019,2020⏎A,1,2⏎B,3,4⏎⏎Land,2021,2022⏎A,5,6", 5, [5]),
        ("Men,2019,2020⏎A,1,2⏎B,3,4⏎⏎Women,2019,2020⏎A,5,6", 5, [5]),
        ("# x y⏎3 30⏎4 41⏎⏎# a b⏎9 77", 5, [77]),
        ("x,y⏎" + "1,2⏎" * 1200 + "a,b⏎5,6", 1202, [6]),
    ],
    ids=range(7),
)
def test_two_tables_are_never_merged(save, text, row, second):
    with pytest.raises(ValueError, match=f"Row {row}.*second table.*header={row}"):
        read(save(text), 0, 1)
    assert read(save(text), 1, header=row) == [second]


@pytest.mark.parametrize(
    "rows, row",
    [
        ("1,A,3,30⏎2,B,4,41⏎,Total,7,71", 4),
        ("1,A,3,30⏎,小計,3,30⏎2,B,4,41", 3),
        ("1,A,3,30⏎2,B,4,41⏎,Average,3.5,35.5⏎Source: the shops", 4),
        ("1,A,3,30⏎2,B,4,41⏎,,7,71", 4),
        ("1,A,3,30⏎2,B,4,41⏎3,C,9,77⏎4,Mittelwert,5.3,49.3⏎5,Spannweite,6,47", 5),
        ("1,A,3,30⏎2,B,4,41⏎3,C,9,77⏎4,D,16,148⏎5,E,5.33,49.33", 5),
        ("1,A,3,30⏎2,B,4,41⏎,,7,71⏎3,C,9,77⏎4,D,2,20⏎,,11,97", 4),
        ("1,A,3,30⏎2,B,4,41⏎,,7,71⏎" + "3,C,9,77⏎" * 6 + ",,54,462", 11),
        ("1,A,10,100⏎2,B,20,200⏎,,30,300", 4),
        ("1,A,3,30⏎2,B,4,NA⏎3,C,5,41⏎,,12,71", 5),
        ("1,A,3,30⏎2,B,4,41⏎3,C,9,45⏎,,5.3,38.7", 5),
        ("1,A,3,30⏎,Average,3,30⏎2,B,4,41⏎,Average,4,41", 5),
        ("1,A,3,30⏎2,B,4,41⏎⏎3,both,7,71", 5),
        ("0,World,12,80⏎1,A,3,30⏎2,B,4,41⏎3,C,5,9", 2),
        ("1,A,3,30⏎2,B,4,41⏎3,C,5,9⏎4,Yhteensä,12,80", 5),
        ("1,A,3,30⏎,North Total,3,30⏎2,B,4,41", 3),
        ("1,A,3,30⏎,Total  ,3,30⏎2,B,4,41", 3),
        ("0,全国,126,378⏎1,A,5,83⏎2,B,1,9", 2),
        ("0,United States,33.1,210.4⏎1,A,10,70.1⏎2,B,12,80.1⏎3,C,11,60.1", 2),
        ("1,A,1013,7.1⏎2,B,1207,8.1⏎3,C,655,3.1⏎4,Kaikki,2875,6.2", 5),
        ("1,A,3,30⏎2,B,4,41⏎,Mean,3.5,35.5⏎,S.D.,0.7,7.8", 4),
        ("1,A,3,30⏎2,B,4,41⏎3,C,,70⏎,Mean,3.5,47⏎,SD,0.7,20.7⏎,n,2,3", 5),
        ("1,A,3,30⏎2,B,5,42⏎3,Class Average,4,36", 4),
        ("1,A,3,30⏎2,B,5,42⏎3,Moyenne,4,36⏎4,Effectif,2,2", 4),
        ("1,A,3,30⏎2,B,5,42⏎3,Highest,5,42⏎4,Lowest,3,30", 5),
        (",  Points Possible,10,100⏎1,A,3,30⏎2,B,5,42", 2),
        ("1,Vietnam,97,328⏎2,World,7800,35000⏎3,Yemen,32,11", 3),
    ],
)
def test_a_total_is_never_fitted(save, rows, row):
    with pytest.raises(ValueError, match=f"Row {row}.*sums up the others"):
        read(save("no,shop,ads,sales⏎" + rows), "ads", "sales")


@pytest.mark.parametrize("source", [str, pd.read_csv], ids=["file", "DataFrame"])
@pytest.mark.parametrize("label", ["Total", "Average"])
def test_the_cure_for_a_total_leaves_out_only_that_row(save, capsys, source, label):
    table = source(save(f"shop,x,y⏎unknown,1,5⏎B,3,6⏎{label},4,11"))
    with pytest.raises(ValueError, match=re.escape(f"missing=['{label}']")):
        read(table, "x", "y")
    assert read(table, "x", "y", missing=[label, "unknown"]) == [[1, 3], [5, 6]]
    assert "Left out 1 of 3 rows" in capsys.readouterr().out


def test_the_cure_for_a_block_of_summaries_leaves_none_behind(save):
    with pytest.raises(ValueError, match="Row 4, 'Mean'.*delete it, and any other such rows"):
        read(save("name,y⏎Ann,3⏎Bob,5⏎Mean,4⏎n,2"), "y")
    path = save("name,y⏎Ann,3⏎Bob,5⏎Highest,5⏎Lowest,3")
    with pytest.raises(ValueError, match=re.escape("missing=['Lowest', 'Highest']")):
        read(path, "y", missing=["Lowest"])
    assert read(path, "y", missing=["Lowest", "Highest"]) == [[3, 5]]


def test_numbers_too_large_to_add_up(save):
    assert read(save("y⏎1e308⏎1.5e308⏎1.2e308⏎1.1e308"), "y")[0][1] == 1.5e308


def test_a_row_that_is_a_total_only_by_chance(save):
    path = save("x,y⏎1,2⏎2,4⏎5,10⏎8,16")
    with pytest.raises(ValueError, match="Row 5.*totals=False"):
        read(path, "x", "y")
    assert read(path, "x", "y", totals=False)[0] == read(pd.read_csv(path), "x")[0] == [1, 2, 5, 8]
    assert read(save("firm,y⏎Total,1⏎Eni,5"), "y", totals=False) == [[1, 5]]


def test_a_dilution_series_has_no_total(save):
    doses = [1024 / 2**n for n in range(14)]
    assert read(save("dose⏎" + "⏎".join(f"{dose:.4f}" for dose in doses)), 0) == [doses]


def test_rows_that_only_resemble_a_total(save):
    assert read(save("s,x,y⏎A,1,2⏎B,2,4⏎C,3,6"), "x", "y") == [[1, 2, 3], [2, 4, 6]]
    path = save("mark,y⏎average,1⏎good,5⏎average,2")
    assert read(path, "mark", "y", categories=["mark"]) == [[0, 1, 0], [1, 5, 2]]
    assert read(save("x,y⏎2,5⏎3,7⏎5,12"), "x", "y") == [[2, 3, 5], [5, 7, 12]]
    assert read(save("x,y⏎1,10⏎3,30⏎1,12⏎3,28⏎2,20"), "x", "y")[1] == [10, 30, 12, 28, 20]
    assert read(save("t,y⏎10,0.12⏎20,0.25⏎30,0.37⏎60,0.74"), "t", "y")[0] == [10, 20, 30, 60]
    assert read(save("s,h,w⏎A,160,55⏎B,180,80⏎C,170,67.5"), "h", "w")[0] == [160, 180, 170]
    assert read(save("name,y⏎Ann,7⏎Max,5⏎Min,9⏎Zoe,4"), "y") == [[7, 5, 9, 4]]
    assert read(save("note,y⏎fine,7⏎I do not know what it means,5⏎ok,9"), "y") == [[7, 5, 9]]
    for words in ["Sport", "World", "Tech"] * 4, ["Good", "Average", "Poor"] * 4:
        assert read(save("kind,y" + "".join(f"⏎{word},1" for word in words)), "y") == [[1] * 12]
    assert read(save("film,y⏎Up,7⏎Mean Girls,5⏎Jaws,9"), "y") == [[7, 5, 9]]
    assert read(save("health,y⏎poor,7⏎above average,5⏎good,9"), "y") == [[7, 5, 9]]
    assert read(save("sector,y⏎BNK,7⏎MIN,5⏎MIN,9"), "y") == [[7, 5, 9]]
    assert read(save("x,y⏎6,1990⏎NA,1991⏎1,1992⏎5,1993"), "x", "y")[0] == [6, 1, 5]


def test_ditto_marks_swallow_no_row(save):
    with pytest.raises(ValueError, match="quotation mark in line 3"):
        read(save('s,x,y⏎A,1,2⏎",3,4⏎",5,6⏎B,7,8'), "x", "y")
