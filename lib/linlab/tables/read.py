"""The steps, in order."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from linlab.tables import cells, frames, rows
from linlab.tables.column import Column
from linlab.tables.dates import read_dates
from linlab.tables.header import Header, Layout, find_layout
from linlab.tables.names import position
from linlab.tables.numbers import read_numbers
from linlab.tables.separator import find_separator
from linlab.tables.spelling import Cells, Row, as_text
from linlab.tables.top import Top, starts_quoted
from linlab.tables.totals import check_labels, check_sums

Source: TypeAlias = str | Path | pd.DataFrame
Choice = str | int


def read_columns(source: Source, *columns: Choice, **options: Any) -> tuple[np.ndarray, ...]:
    """A float array for each column, chosen by name or position. The options are read_table's."""
    return tuple(column.values for column in read_table(source, *columns, **options))


def read_table(
    source: Source,
    *columns: Choice,
    categories: Iterable[Choice] = (),
    missing: Iterable[str | float] = (),
    header: Header = "find",
    totals: bool = True,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    date_format: str | None = None,
    sheet: str | None = None,
    sep: str | None = None,
    encoding: str | None = None,
) -> tuple[Column, ...]:
    """The chosen columns of a text file, an xlsx workbook or a DataFrame.

    Rows with a missing value are left out and counted aloud. No option is needed until an
    error asks for it.
    """
    if not columns or not all(map(np.isscalar, columns)):
        raise ValueError('Name the columns one by one, as in read_table("mine.csv", "x", "y").')
    if decimal not in (None, ".", ",") or (sep and len(sep) > 1 and sep != "  "):
        raise ValueError('decimal must be "." or ",", and sep a single character.')
    if header not in ("find", None) and not (type(header) is int and header > 0):
        raise ValueError("header must be a row's number, counted from 1, or None for no header.")
    marks = {as_text(mark).strip() for mark in _several(missing)}

    if isinstance(source, pd.DataFrame):
        layout = frames.layout_of(source)
    else:
        layout, below = _open(cells.existing(source), columns, header, sheet, sep, encoding)
    chosen = [position(column, layout) for column in columns]
    groups = {position(column, layout) for column in _several(categories)}
    if unread := [layout.names[i] or i for i in groups - set(chosen)]:
        raise ValueError(f"{unread[0]!r} is in categories=. Name it among the columns, too.")
    names = {i: layout.names[i] or f"column {i}" for i in chosen}

    if isinstance(source, pd.DataFrame):
        body = frames.body_of(source, names, groups)
    else:
        body = rows.body_of(below, layout, names)
    body.drop_missing(marks, groups)
    if totals:
        check_labels(body, groups, marks)

    forms = {}
    for i, choice in dict(zip(chosen, columns)).items():
        if i not in groups and body.cells[i].dtype.kind == "T":
            text = Cells(names[i], choice, body.cells[i].tolist(), body.rows)
            as_dates = read_dates(text, dayfirst, date_format)
            body.cells[i], forms[i] = as_dates or read_numbers(text, decimal, layout.data)
    body.drop_codes(marks)
    if totals and not isinstance(source, pd.DataFrame):  # a DataFrame's totals have labels
        check_sums(body)
    body.report()
    return tuple(Column.of(names[i], body.cells[i], body.rows, forms.get(i)) for i in chosen)


def _open(
    path: Path,
    columns: tuple[Choice, ...],
    header: Header,
    sheet: str | None,
    sep: str | None,
    encoding: str | None,
) -> tuple[Layout, Iterator[Row]]:
    """The layout, and the rows under the header."""
    wanted = {column for column in columns if isinstance(column, str)}
    titles = header - 1 if isinstance(header, int) else 0
    if cells.is_workbook(path):
        table, sep, quoted = cells.sheet_rows(path, sheet), "", False
    else:
        lines = cells.lines(cells.decode(path, encoding))
        above, first = list(islice(lines, titles)), cells.top_of(lines)
        sep = sep or find_separator(first, wanted, header is not None, len(columns))
        table, quoted = cells.split(chain(above, first, lines), sep), starts_quoted(first)
    top = cells.top_of(islice(table, titles, None))
    if isinstance(header, int) and not (top and "".join(top[0]).strip()):
        raise ValueError(f"header={header}, but that row is empty. Rows are counted from 1.")
    layout = find_layout(Top(top, sep, quoted), wanted, 1 if titles else header)
    return layout._replace(start=titles + layout.start), chain(top[layout.start :], table)


def _several(option: Any) -> list[Any]:
    """So that categories="smoker" is as good as categories=["smoker"]."""
    return [option] if np.isscalar(option) else list(() if option is None else option)
