"""Rows that sum up the others, and would be fitted as if they were data."""

import re
from typing import NoReturn

import numpy as np

from linlab.tables.body import Body
from linlab.tables.spelling import Row, is_word

TOTAL = re.compile(
    r"((?i:(grand |sub-?)?total[es]?|totaal|sum|summe|suma|gesamt|insgesamt|итого|всего)"
    r"|合計|小計|総計|総数|計|合计|总计|합계|.+ Total|Total \(.*\))\s*:?"
)
# Ordinary things have these names too, so they count only in the first or the last row.
FIRST = r"(?i:total\b.*|.* total|overall)|All|World|Ensemble|全国"
LAST = FIRST + r"|(?i:average|avg|mean|median|min|max|s\.?d|std|stdev)[.:]?|平均値?"
LABEL = re.compile(rf"\s*({TOTAL.pattern}|{LAST})\s*")


def labels_of(rows: dict[int, Row]) -> dict[int, str]:
    """For the rows that may be totals, the label. It is "" where the first cell is empty."""
    words = {cell for row in rows.values() for cell in row if not cell[-1:].isdigit()}
    labels = {number: "" for number, row in rows.items() if not row[0]} if "" in words else {}
    if found := set(filter(LABEL.fullmatch, words)):
        for number, row in rows.items():
            for cell in found.intersection(row):
                if TOTAL.fullmatch(cell.strip()) or cell == next(filter(is_word, row), None):
                    labels[number] = cell.strip()
    return labels


def check_labels(body: Body, groups: set[int]) -> None:
    """Refuse a row that is labelled as a total. `groups` are the columns of categories."""
    ends = dict(zip(body.numbers[[0, -1]], [FIRST, LAST])) if len(body.numbers) > 1 else {}
    for number in body.numbers[np.isin(body.numbers, list(body.labels))].tolist():
        label = body.labels[number]
        at_end = number in ends and re.fullmatch(ends[number], label)
        if TOTAL.fullmatch(label) or (at_end and not _is_level(label, body, groups)):
            _refuse(f"Row {number}, {label!r},", f"Pass missing=[{label!r}] to leave it out")


def _is_level(label: str, body: Body, groups: set[int]) -> bool:
    """Like the rating "Average". No summary comes twice running, or twice in a category."""
    rows = {number for number, other in body.labels.items() if other == label}
    twice_running = any(number + 1 in rows for number in rows)
    return twice_running or any(np.sum(body.cells[i] == label) > 1 for i in groups)


def check_sums(body: Body) -> None:
    """Refuse a first or last row that is the sum or the mean of the others."""
    if len(body.numbers) < 3:
        return
    # Less evidence is needed for a row that an empty first cell, or a blank row, sets apart.
    first, last = (
        number in body.labels or not (beside in body.numbers or beside in body.left_out)
        for number, beside in zip(body.numbers[[0, -1]], body.numbers[[0, -1]] + [1, -1])
    )
    for end, apart in (0, first and not last), (-1, last and not first):
        if _is_sum(body.numeric(), end, apart) or (apart and _is_mean(body.numeric(), end)):
            _refuse(f"Row {body.numbers[end]}", "Delete it")


def _is_sum(columns: list[np.ndarray], end: int, apart: bool) -> bool:
    """Exactly, or in one column so nearly and to so many digits that it is no chance."""
    sums, counting = 0, 0
    for values in columns:
        value, others = values[end], np.delete(values, end)
        miss, many_digits = abs(others.sum() - value), float(f"{value:.2g}") != value
        # A series like 1, 2, 4, 8 nearly adds up too, but ends at only twice its last part.
        if many_digits and miss < 0.002 * value and value > 2.1 * others.max():
            return True
        if value > others.max() and miss < 1e-12 * value:
            sums += 1
            counting += np.ptp(np.diff(values)) == 0  # 1, 2, 3 adds up by chance
    return sums > 1 or sums > counting if apart else sums - counting > 1


def _is_mean(columns: list[np.ndarray], end: int) -> bool:
    others = [np.delete(values, end) for values in columns]
    return len(columns) > 1 and all(
        abs(rest.mean() - values[end]) < 0.05 * rest.std() for values, rest in zip(columns, others)
    )


def _refuse(row: str, cure: str) -> NoReturn:
    raise ValueError(
        f"{row} seems to be a total that sums up the others. {cure}. If it is an ordinary row, "
        "read the file with pandas, and pass a DataFrame of the columns to be read, with no labels."
    )
