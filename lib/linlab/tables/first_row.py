"""Whether a first row of numbers, like 2010,2015,2020, names the columns or is data."""

import re

import numpy as np

from linlab.tables.spelling import DATE, MISSING, Row, is_value

SIMPLE = re.compile(r"-?\d+([.,]\d+)?")


def is_name_then_years(row: Row) -> bool:
    """True of Country,2019,2020, the one row of numbers that is a header without question."""
    years = np.array([_number(cell) for cell in row if is_value(cell)])
    consecutive = len(years) > 1 and _is_year(years).all() and (np.diff(years) == 1).all()
    return bool(consecutive) and not is_value(row[0])


def may_be_header(rows: list[Row], labelled: bool) -> bool:
    """Whether the first row has some trait of a header that most of the others lack.

    `rows` has only the columns of values, and `labelled` says that a name stands before them.
    """
    numbers = np.array([[_number(cell) for cell in row] for row in rows])
    steps, count = np.diff(numbers), numbers.shape[1]
    rises = np.array([count > 1 and all(row > 0) for row in steps])
    words = np.array([[_is_no_number(cell) for cell in row] for row in rows])  # time,0.5,1.0
    years = np.all(_is_year(numbers), axis=1)
    positions = rises & (numbers == np.arange(count)).all(1)  # 0,1 as pandas writes it
    scale = rises & (count > 2) & (labelled | (np.diff(steps) == 0).all(1))  # rat,1,2,5 or 10,20,30
    traits = np.column_stack([words, years, positions, scale])
    if (traits[0] & (2 * traits[1:].sum(0) < len(rows) - 1)).any():
        return True
    full = ~np.isnan(numbers).any(1)
    whole = np.char.isdecimal(np.char.lstrip(rows, "-"))
    return rises[0] and full.sum() > 2 and _stands_apart(numbers[full], whole[full])


def _stands_apart(numbers: np.ndarray, whole: np.ndarray) -> bool:
    """Whether the first row differs from all the others in size, or in having fractions."""
    far = np.abs(numbers[1:] - numbers[0]).min(0) > 2 * np.ptp(numbers[1:], axis=0)
    spelt_apart = (whole[1:] != whole[0]).all(0)
    return bool((far | spelt_apart).all() or (whole[1:].all() and spelt_apart.any()))


def _number(cell: str) -> float:
    return float(cell.replace(",", ".")) if SIMPLE.fullmatch(cell) else np.nan


def _is_year(numbers: np.ndarray) -> np.ndarray:
    return np.isin(numbers, range(1801, 2101))


def _is_no_number(cell: str) -> bool:
    return cell not in MISSING and (bool(DATE.fullmatch(cell)) or not is_value(cell))
