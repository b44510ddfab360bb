"""The chosen columns, less the rows that lack a value, which are counted."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from linlab.tables.spelling import MISSING

FAIR_LEVELS = {"None", "none", "NONE", "-"}  # marks for a missing number that may name a group


@dataclass
class Body:
    """A row's number is its place in the file, from 1. A column's key is its position."""

    names: dict[int, str]
    rows: np.ndarray  # the numbers of those that are kept
    cells: dict[int, np.ndarray]  # text, numbers or moments in time
    labels: dict[int, str]  # by number, the rows that have the label of a total
    left_out: list[int]

    def drop_missing(self, marks: set[str], groups: set[int]) -> None:
        """`marks` are the user's own. One that labels a total counts in any column."""
        marked = [number for number, label in self.labels.items() if label and label in marks]
        gaps = np.isin(self.rows, marked)
        for i, cells in self.cells.items():
            if cells.dtype.kind == "T":
                absent = marks | (MISSING - FAIR_LEVELS if i in groups else MISSING)
                lacking = np.fromiter(map(absent.__contains__, cells.tolist()), bool, len(cells))
            else:
                lacking = np.isnan(cells)
            if lacking.all():
                raise ValueError(
                    f"No row has a value in {self.names[i]!r}. Choose another column. If it holds "
                    "formulas, save the workbook from a spreadsheet, which stores their results."
                )
            gaps |= lacking
        self._drop(gaps)

    def drop_codes(self, marks: set[str]) -> None:
        """By value, once the numbers are read, since -999 is also -999.00."""
        codes = pd.to_numeric(list(marks), errors="coerce")
        if found := [np.isin(cells, codes) for cells in self.numeric()]:
            self._drop(np.any(found, axis=0))

    def numeric(self) -> list[np.ndarray]:
        return [cells for cells in self.cells.values() if cells.dtype.kind == "f"]

    def report(self) -> None:
        if rows := sorted(self.left_out):
            shown = ", ".join(map(str, rows[:5])) + ", …" * (len(rows) > 5)
            total = len(self.rows) + len(rows)
            print(f"Left out {len(rows):,} of {total:,} rows for a missing value (row {shown}).")

    def _drop(self, gaps: np.ndarray) -> None:
        if gaps.all():
            raise ValueError(f"No row has a value in all of {list(self.names.values())}.")
        if gaps.any():
            self.left_out += self.rows[gaps].tolist()
            self.rows = self.rows[~gaps]
            self.cells = {i: cells[~gaps] for i, cells in self.cells.items()}
