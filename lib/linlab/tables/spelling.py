"""What one cell looks like: a number, a date, a word, or a mark for a missing value."""

import re
import unicodedata
from typing import Any, NamedTuple, NoReturn

import numpy as np

Row = list[str]

SPACES = ("  ", " ")  # as separators: a run of two or more spaces, and any run

_WORDS = ["na", "n/a", "n.a.", "nan", "nat", "null", "none", "missing", "<na>"]
_WORDS += ["#n/a", "#div/0!", "#value!", "#num!", "#ref!"]
MISSING = {case(word) for word in _WORDS for case in (str.lower, str.upper, str.title)}
MISSING |= {"NaN", "NaT", "///", *"?:–—…×"} | {mark * n for mark in "-.*" for n in range(8)}

PLAIN = str.maketrans(
    "−–－＋．，／：％０１２３４５６７８９’\xa0\u2009\u202f", "---+.,/:%0123456789'   "
)
UNIT = re.compile(r" ?[$€£¥￥₹円%] ?")
NUMBER = {  # by decimal mark; groups of two are the Indian 12,34,567
    point: re.compile(
        rf"[-+]?(?=[{point}]?\d)(\d*|[1-9]\d{{0,2}}([{group} ']\d{{3}})+{indian})"
        rf"([{point}]\d*)?(?<!,)([eE][-+]?\d+)?"
    )
    for point, group, indian in [(".", ",", r"|[1-9]\d?(,\d\d)+,\d{3}"), (",", ".", "")]
}
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
DATE = re.compile(
    rf"(\d+([-/.])\d\d?\2\d+|\d{{4}}[-/]\d\d?|\d\d?[-/]\d{{4}}|\d{{4}}年[\d月日]+"
    rf"|(\d\d?[- ])?{MONTH}[- ](\d\d?,? )?\d+)([ T]\d\d?:[\d:.+\-Z]+( [AP]M| [-+][\d:]+)?)?",
    re.IGNORECASE,
)
# Meant as a value, whether or not it can be read: 5, <0.1, 12 kg, inf.
NUMERIC = re.compile(rf"\W*(\d|inf$)|{MONTH}[- ]\d", re.IGNORECASE)


def as_text(value: Any) -> str:
    """A stored value, written so that it can be read in only one way."""
    if isinstance(value, (float, np.floating)):
        text = str(value).removesuffix(".0")
        return text + "0" if text[-4:-3] == "." else text  # 1.234 might be taken for 1234
    if isinstance(value, (bool, np.bool_)):
        return str(value).upper()
    return "" if value is None else str(value)


def bare(cell: str) -> str:
    """In ASCII digits and signs, with no currency or per cent sign."""
    return UNIT.sub("", cell.strip().translate(PLAIN))


def is_value(cell: str) -> bool:
    cell = bare(cell)
    return any(form.fullmatch(cell) for form in (*NUMBER.values(), DATE))


def is_word(cell: str) -> bool:
    """True of "CO2" and "PM2.5", but not of "12 kg" or "NA"."""
    return cell.strip() not in MISSING and not NUMERIC.match(cell.strip())


def values_in(row: Row) -> set[int]:
    return {i for i, cell in enumerate(row) if NUMERIC.match(cell)}


def words_in(row: Row) -> set[int]:
    return {i for i, cell in enumerate(row) if is_word(cell)}


def is_comment(row: Row) -> bool:
    """True of "# checked", but not of the labels "#1" and "#python"."""
    return bool(row) and row[0][:2] in ("#", "# ")


def fold(name: str) -> str:
    """The same for names that differ only in case, spacing, width of letters or a leading #."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split()).lstrip("#") or name


class Cells(NamedTuple):
    """The text of one column, with what an error needs to point at a cell."""

    name: str
    choice: str | int  # the name or position by which it was asked for
    text: list[str]
    rows: np.ndarray

    def refuse(self, at: Any, problem: str) -> NoReturn:
        cell = self.text[at][:60]
        raise ValueError(f"Row {self.rows[at]} of column {self.name!r} holds {cell!r}, {problem}.")
