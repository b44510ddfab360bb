"""From a column of text to numbers."""

import re
from itertools import takewhile

import numpy as np

from linlab.tables.dates import FORMS
from linlab.tables.spelling import NUMBER, PLAIN, UNIT, Cells, Row, bare, is_value, is_word
from linlab.tables.top import Top

YEAR_MONTH = re.compile(r"(19|20)\d\d(\.?(0[1-9]|1[0-2])|\.[1-9])")
DAY_MONTH = re.compile(r"(0?[1-9]|[12]\d|3[01])\.(0[1-9]|1[0-2])")


def read_numbers(cells: Cells, decimal: str | None, table: Top) -> tuple[np.ndarray, str]:
    """The values, and the decimal mark."""
    text = _without_unit(cells)
    if not decimal and all(map(YEAR_MONTH.fullmatch, text)):
        _check_not_months(cells, text)
    if not decimal and all(map(DAY_MONTH.fullmatch, text)):
        _check_not_days(cells, text)
    # For each decimal mark, how far down the column it makes sense.
    reach = {mark: len(list(takewhile(NUMBER[mark].fullmatch, text))) for mark in ".,"}
    marks = [mark for mark in ".," if reach[mark] == len(text)]
    if not marks:
        at = max(reach.values())
        cells.refuse(at, f"which cannot be read as a number. {_cure(cells, at)}")
    mark = marks[0] if len(marks) == 1 else decimal or _likely_mark(cells, text, table)
    values = parse(text, mark)
    if np.isinf(values).any():
        cells.refuse(np.isinf(values).argmax(), "which is too large. Use a larger unit")
    return values, mark


def parse(text: list[str], mark: str) -> np.ndarray:
    plain = str.maketrans(mark, ".", " '" + ".,".replace(mark, ""))
    return np.array("\n".join(text).translate(plain).split(), float)  # one string is quickest


def _without_unit(cells: Cells) -> list[str]:
    """In ASCII, less the one sign that all the cells have: $5 and €5 are not the same."""
    text = [cell if cell.isascii() else cell.translate(PLAIN) for cell in cells.text]
    if not (unit := UNIT.search(text[0])):
        return text
    sign = unit[0].strip()
    if without := [at for at, cell in enumerate(text) if sign not in cell]:
        cells.refuse(without[0], f"without the {sign} of the rows above. Write them all alike")
    return [cell.replace(sign, "").strip() for cell in text]


def _check_not_months(cells: Cells, text: list[str]) -> None:
    """As numbers, 202312 and 202401 are 89 apart."""
    point, months = "." * ("." in text[0]), {cell[4:] for cell in text}
    if len(months) > 2 and (point or len({cell[:4] for cell in text}) > 1):
        # A spreadsheet shortens October to 2024.1, which no form of date can tell from January.
        in_full = len(set(map(len, months))) == 1 and len(text[0]) == 6 + len(point)
        cure = f'pass date_format="%Y{point}%m"' if in_full else "write the months like 2024-10"
        cells.refuse(0, f'which could be a month. If so, {cure}. If not, pass decimal="."')


def _check_not_days(cells: Cells, text: list[str]) -> None:
    """As numbers, 30.09 comes after 02.10."""
    days = {int(cell[:-3]) for cell in text}
    if min(text) < "1" or (len(days) > 3 and max(days) > 12):
        # date_format="%d.%m" would also make a date of 12.5 in another column.
        cure = 'If so, add the year, as in 28.09.2024. If not, pass decimal="."'
        cells.refuse(0, f"which could be a day and a month. {cure}")


def _marks_shown(rows: list[Row]) -> set[str]:
    """The decimal marks of those cells that can be read in only one way, like 1,5 and 1.25."""
    cells = {bare(cell) for row in rows for cell in row[:50]}
    readings = ([mark for mark in ".," if NUMBER[mark].fullmatch(cell)] for cell in cells)
    return {marks[0] for marks in readings if len(marks) == 1}


def _likely_mark(cells: Cells, text: list[str], table: Top) -> str:
    """For a column like 1,234 or 1.234, which either mark could explain."""
    doubts = [at for at, cell in enumerate(text) if "." in cell or "," in cell]
    if not doubts:
        return "."
    sep = table.sep
    shown = _marks_shown(table.rows) if sep else set()  # a stored number says nothing of typed ones
    if shown == {","} or (shown == {"."} and sep != ";"):  # semicolons go with decimal commas
        return min(shown)
    # Where commas separate the cells the mark is a point, unless the column's look denies it.
    if sep == "," and not shown:
        whole = {cell.lstrip("-+0") for cell in text if "." not in cell and "," not in cell} - {""}
        if any("," in text[at] for at in doubts):
            likely = bool(whole)  # 542 and "1,443"
        elif any(text[at][-1] == "0" for at in doubts):
            likely = not whole  # 1.200 and 3.456, but not 1.200 and 85
        else:
            likely = all(len(cell) != 3 for cell in whole)  # 1.414 and 2, but not 1.414 and 987
        if likely:
            return "."
    cell = text[doubts[0]]
    cure = " or ".join(f'decimal="{m}" if it means {parse([cell], m)[0]:g}' for m in ".,")
    cells.refuse(doubts[0], f"where the mark could be for decimals or for thousands. Pass {cure}")


def _cure(cells: Cells, at: int) -> str:
    cell, sample = cells.text[at], cells.text[:1000]
    if not re.search(r"\d", "".join(sample)):  # "Rs 500" and a garbled "£500" are no groups
        return f"If the column's words name groups, pass categories=[{cells.choice!r}]"
    if not any(map(is_value, sample)):
        cure = (
            f"Write the column as plain numbers. For dates or times, {FORMS}. "
            f"For groups, pass categories=[{cells.choice!r}]"
        )
    else:
        cure = f"Write it as a plain number, or pass missing=[{cell[:60]!r}] to leave out such rows"
        if is_word(cell) and at < len(cells.text) / 2:
            cure += f". If a table starts at that row, pass header={cells.rows[at]}"
    if cell.isascii() and cell.isprintable():
        return cure
    return f'If it looks garbled, pass encoding="utf-8" or "cp1252". {cure}'
