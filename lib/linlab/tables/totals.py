"""Rows that sum up the others, and would be fitted as if they were data."""

import re
from collections import Counter
from typing import NoReturn

import numpy as np

from linlab.tables.body import Body
from linlab.tables.spelling import Row, is_word

TOTAL = re.compile(
    r"((?i:(grand |sub-?)?total[es]?|totaal|sum|summe|suma|gesamt|insgesamt|итого|всего)"
    r"|合計|小計|総計|総数|計|合计|总计|합계|.+ Total|Total \(.*\))\s*:?"
)
# Ordinary things have the names below too, so each kind counts only where a summary would stand.
FIRST = r"(?i:total\b.*|.* total|overall|points possible)|All|World|Ensemble|全国"
STATISTIC = (
    r"averages?|avg|means?|median|variance|st(andard|d)?\.? ?(dev|err)\w*"
    r"|mittelwert|durchschnitt|moyenne|promedio|média|\w*(平均|標準偏差|평균)\w?"
)
NEAR_END = rf"(?i:(?!above|below)(\w+ )?({STATISTIC})( (score|mark|grade|value|\(.*\)))?[.:]?)"
LAST = rf"{FIRST}|{NEAR_END}|(?i:(min|max)(imum)?|highest|lowest|range|count|s\.?d|std|sem)[.:]?"
ANYWHERE = "World"
LABEL = re.compile(rf"\s*({TOTAL.pattern}|{LAST})\s*")
END = 8  # so many rows of summaries may close a table
DELETE = "delete it, and any other such rows, like a count or a standard deviation"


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


def check_labels(body: Body, groups: set[int], marks: set[str]) -> None:
    """Refuse a row that is labelled as a total. `groups` are the columns of categories."""
    last, counts = len(body.rows) - 1, Counter(body.labels.values())
    labelled = [number for number, label in body.labels.items() if label]
    for k in np.flatnonzero(np.isin(body.rows, labelled)).tolist():
        label, closing = body.labels[body.rows[k]], k > max(last - END, 0)
        once = counts[label] == 1  # one that comes again in the middle is more likely a level
        in_place = last > 0 and (
            (k == 0 and re.fullmatch(FIRST, label))
            or (k == last and re.fullmatch(LAST, label))
            or (once and closing and re.fullmatch(NEAR_END, label))
            or (once and label == ANYWHERE)
        )
        if TOTAL.fullmatch(label) or (in_place and not _is_level(label, body, groups)):
            cure = f"pass missing={[*sorted(marks), label]} to leave it out"
            _refuse(f"Row {body.rows[k]}, {label!r},", DELETE if closing and k < last else cure)


def _is_level(label: str, body: Body, groups: set[int]) -> bool:
    """Like the rating "Average". No summary comes twice running, or twice in a category."""
    rows = {number for number, other in body.labels.items() if other == label}
    twice_running = any(number + 1 in rows for number in rows)
    return twice_running or any(np.sum(body.cells[i] == label) > 1 for i in groups)


@np.errstate(over="ignore", invalid="ignore")  # a sum that overflows is simply no row's value
def check_sums(body: Body) -> None:
    """Refuse a row that sums up the others, among the last five or as the first."""
    columns, count = body.numeric(), len(body.rows)
    if not columns or count < 3:
        return
    # A label, an empty first cell or a blank row above sets a row apart, unless many have one.
    after_blank = (np.diff(body.rows, prepend=0) > 1) & ~np.isin(body.rows - 1, body.left_out)
    after_blank[0] = after_blank[1]  # for the first row, it is a blank row below that counts
    apart = np.isin(body.rows, list(body.labels)) | after_blank
    apart &= apart[1:].mean() <= 0.5
    for k in [0, *range(max(count - 5, 2), count)]:
        since = 1 + max(np.flatnonzero(apart[:k])[-1:], default=-1)  # a subtotal's first row
        for parts in [slice(1, None)] if k == 0 else [slice(start, k) for start in {0, since}]:
            if len(body.rows[parts]) < (2 if apart[k] else 3):
                continue
            pairs = [(values[k], values[parts]) for values in columns]
            rounded = k in (0, count - 1) and any(_is_rounded_sum(*pair) for pair in pairs)
            if rounded or _is_sum(pairs, apart[k]) or _is_mean(pairs, apart[k]):
                _refuse(f"Row {body.rows[k]}", DELETE)


def _is_sum(pairs: list[tuple[float, np.ndarray]], apart: bool) -> bool:
    """Of each column's value and its parts. One exact sum may be chance, so two are needed."""
    sums = [  # the steps from row to row, in each column that adds up
        np.diff([*parts, value])
        for value, parts in pairs
        if abs(parts.sum() - value) < 1e-12 * value and value > parts.max()
    ]
    # Planned values like 5, 10, 15, 30 add up too, and so does whatever rises with them.
    planned = any(steps[0] == steps[1] for steps in sums) and all(min(steps) > 0 for steps in sums)
    if planned:
        return apart and len(sums) > 1
    return len(sums) > (0 if apart else 1)


def _is_rounded_sum(value: float, parts: np.ndarray) -> bool:
    """So nearly, and to so many digits, that one column is enough."""
    near = abs(parts.sum() - value) < 0.002 * value and float(f"{value:.2g}") != value
    return near and value > 2.1 * parts.max()  # 1, 2, 4, 8 nearly adds up, but only doubles


def _is_mean(pairs: list[tuple[float, np.ndarray]], apart: bool) -> bool:
    """An ordinary row may be near the mean too, but does not have more digits than the rest."""
    if not all(abs(parts.mean() - value) < 0.05 * parts.std() for value, parts in pairs):
        return False
    finer = (
        round(value, digits) != value and (parts.round(digits) == parts).all()
        for value, parts in pairs
        for digits in range(5)
    )
    return len(pairs) > 1 and (apart or any(finer))


def _refuse(row: str, cure: str) -> NoReturn:
    raise ValueError(
        f"{row} seems to be no data, but a row that sums up the others. If it is, {cure}. "
        "If the table has no totals, pass totals=False."
    )
