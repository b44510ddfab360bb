"""A DataFrame, which needs no search for its header, and whose numbers need no reading."""

import numpy as np
import pandas as pd

from linlab.tables.body import Body
from linlab.tables.header import Layout
from linlab.tables.spelling import as_text
from linlab.tables.top import Top
from linlab.tables.totals import LABEL, labels_of

FIRST_ROW = 2  # as in a spreadsheet, where the header is row 1


def layout_of(frame: pd.DataFrame) -> Layout:
    return Layout([as_text(name).strip() for name in frame.columns], 1, Top([], sep=""))


def body_of(frame: pd.DataFrame, chosen: dict[int, str], groups: set[int]) -> Body:
    cells = {i: _cells(frame.iloc[:, i], i in groups) for i in chosen}
    return Body(chosen, np.arange(len(frame)) + FIRST_ROW, cells, _labels(frame), [])


def _labels(frame: pd.DataFrame) -> dict[int, str]:
    whole = frame.reset_index(allow_duplicates=True)  # the index too may label a total
    words = whole.iloc[:, [dtype.kind == "O" for dtype in whole.dtypes]].astype(str).fillna("")
    distinct = {word for _, column in words.items() for word in column.unique()}
    labelled = words[words.isin(list(filter(LABEL.fullmatch, distinct))).any(axis=1)]
    return labels_of({n + FIRST_ROW: row for n, *row in labelled.itertuples()})


def _cells(column: pd.Series, is_category: bool) -> np.ndarray:
    """Stored numbers and dates stay as they are. All else is text, as in a file."""
    kind = "" if is_category else column.dtype.kind
    if kind in ("f", "i", "u") and not np.isinf(column).any():
        return column.to_numpy(float, na_value=np.nan)
    if kind == "M":
        return pd.to_datetime(column, utc=True).dt.tz_localize(None).to_numpy("M8[us]")
    cells = zip(column.tolist(), column.isna().tolist())
    return np.array(["" if absent else as_text(cell).strip() for cell, absent in cells], "T")
