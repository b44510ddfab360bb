"""A column of values that remembers how its file writes them."""

from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from linlab.tables import dates, numbers
from linlab.tables.spelling import NUMBER, as_text, bare, fold


class _Fields(NamedTuple):
    name: str  # as the file spells it; "column 0" where it has none
    values: np.ndarray
    is_date: bool  # if so, the values are days since 1970-01-01


class Column(_Fields):
    """Unpacks as (name, values, is_date)."""

    levels: tuple[str, ...] = ()  # a category's names, of which the values are the positions
    rows: np.ndarray  # each value's row in the file, from 1
    form: str = "."  # the file's decimal mark, or its form of date

    @classmethod
    def of(cls, name: str, cells: np.ndarray, rows: np.ndarray, form: str | None) -> "Column":
        """From numbers, from moments in time, or from the words of a category."""
        is_date, levels = cells.dtype.kind == "M", list[str]()
        if cells.dtype.kind == "T":
            words = cells.tolist()
            levels = sorted(set(words), key=lambda level: (level.isdigit() and len(level), level))
            cells = pd.Index(levels).get_indexer(words)
        column = cls(name, _days(cells) if is_date else cells.astype(float), is_date)
        column.levels, column.rows = tuple(levels), rows
        column.form = form or ("ISO8601" if is_date else ".")
        return column

    def spell(self, value: float, digits: int = 10) -> str:
        """A value of this column, as people write it."""
        if self.levels:
            return self.levels[round(value)]
        if self.is_date and abs(value) < 1e9:  # beyond any calendar, it stays a count of days
            return dates.spell(value, self.form)
        if value and not 1e-6 <= abs(value) < 1e13:  # nobody can count so many zeros
            return np.format_float_scientific(float(f"{value:.{digits}g}"), trim="-")
        return np.format_float_positional(value, digits, fractional=False, trim="-")

    def size(self, difference: float) -> str:
        """A difference between values, such as an error, to four digits. Round-off is 0."""
        if difference < 1e-12 * np.abs(self.values[:1000]).max():
            return "0"
        return f"{float(f'{difference:.4g}'):,.12g}" + " days" * self.is_date

    def value_of(self, entry: Any) -> float:
        """The opposite of `spell`. It also takes whatever this column of the file could hold."""
        text = as_text(entry).strip()
        if self.levels:
            alike = [level for level in self.levels if fold(level) == fold(text)]
            if text in self.levels or len(alike) == 1:
                return float(self.levels.index(text if text in self.levels else alike[0]))
            kind = f"one of {list(self.levels[:30])}"
        elif self.is_date:
            # Without its quotes, 2024-3-15 is the number 2006, which ISO8601 takes for a year.
            unquoted = isinstance(entry, Real)
            for form in (self.form, "%H:%M:%S" if dates.is_clock(self.form) else "ISO8601"):
                (moment,) = dates.parse(pd.Series([text]), form)
                if not (np.isnat(moment) or (unquoted and form == "ISO8601")):
                    return float(_days(moment))
            kind = f'a date in quotes, such as "{self.spell(self.values[0])}"'
        else:
            for mark in (self.form, ".") if isinstance(entry, str) else ".":
                if NUMBER[mark].fullmatch(bare(text)):
                    return float(numbers.parse([bare(text)], mark)[0])
            kind = "a number"
        raise ValueError(f"{entry!r} is not a value of {self.name!r}. Give {kind}.")


def _days(moments: np.ndarray) -> np.ndarray:
    return (moments - np.datetime64("1970-01-01")) / np.timedelta64(1, "D")
