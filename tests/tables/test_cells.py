import datetime as dt
import zipfile

import pytest

from linlab.tables import cells, read_table
from tabular import ROWS, TABLE, Y, days, read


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
    monkeypatch.setattr(cells, "MAX_BYTES", path.stat().st_size)
    with pytest.raises(ValueError, match="unpacked"):
        read(path, 0)


@pytest.mark.parametrize(
    "encoding, names",
    [
        *(("utf-8", names) for names in ["Δt,λ", "рост,вес", "Höhe,Preis €", "°C,x", "身高,体重"]),
        *(("cp1252", names) for names in ["Größe,Gewicht", "Température,Durée", "Año,Población"]),
        ("cp932", "身長,体重"),
        ("cp949", "날짜,매출"),
        ("gb18030", "年份,国内生产总值"),
    ],
)
def test_a_short_header_in_each_encoding(save, encoding, names):
    path = save(names + "".join(f"⏎{n},{n}.25" for n in range(150, 160)), encoding)
    assert [column.name for column in read_table(path, 0, 1)] == names.split(",")


def test_a_column_of_euros(save):
    text = "Stadt;Miete" + "".join(f"⏎Bonn;{n},50 €" for n in range(900, 910))
    rents = [[n + 0.5 for n in range(900, 910)]]
    assert read(save(text, "utf-8-sig"), "Miete") == read(save(text, "cp1252"), "Miete") == rents
    with pytest.raises(ValueError, match='garbled, pass encoding="utf-8"'):
        read(save(text), "Miete", encoding="cp1252")


def test_garbled_prices_are_not_taken_for_words(save):
    path = save("area,price" + "".join(f"⏎{n},£{7 * n}" for n in range(50, 60)))
    with pytest.raises(ValueError, match='garbled, pass encoding="utf-8"'):
        read(path, "price", encoding="cp949")  # as short rows may be detected
    with pytest.raises(ValueError, match="Write the column as plain numbers"):
        read(save("area,price⏎50,CHF 120⏎60,CHF 150"), "price")


def test_a_garbled_name_or_a_wrong_encoding_offers_the_cure(save):
    path = save("рост,вес⏎1,2⏎3,4", "cp1251")
    for options in ({}, {"encoding": "utf-8"}, {"encoding": "nonsense"}):
        with pytest.raises(ValueError, match="encoding="):
            read(path, "вес", **options)
    assert read(path, "вес", encoding="cp1251") == [[2, 4]]


def test_a_missing_file(save):
    with pytest.raises(FileNotFoundError, match="no file 'tabel.csv' in the folder.*'table.csv'"):
        read(save(TABLE).with_name("tabel.csv"), 0)


def test_wide_tables(save):
    names, row = ",".join(f"v{i}" for i in range(10_000)), ",".join(map(str, range(10_000)))
    assert read(save(names + f"⏎{row}" * 30), "v7", "v9999") == [[7] * 30, [9999] * 30]
    with pytest.raises(ValueError, match="line past the limit of 1,000,000 characters"):
        read(save("1," * 600_000), 0)
