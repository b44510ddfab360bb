"""Which row is the header: the one with the names asked for, or else the words above the data."""

from typing import Literal, NamedTuple, NoReturn

from linlab.tables.first_row import is_name_then_years, may_be_header
from linlab.tables.spelling import Row, is_comment, is_value, values_in, words_in
from linlab.tables.top import Top

Header = int | None | Literal["find"]


class Layout(NamedTuple):
    names: Row  # empty strings, if there is no header
    start: int  # how many rows are titles and header
    data: Top  # the rows below them


def find_layout(top: Top, wanted: set[str], header: Header) -> Layout:
    """`wanted` holds the names that were asked for."""
    if header != "find":
        n = None if header is None else header - 1
    elif (n := top.row_named(wanted)) is None and top.numeric:
        n = _header_by_look(top)
    start = _first_in_cells(top) if n is None else n + 1
    data = Top(top.rows[start:], top.sep)
    if not data.numeric:
        raise ValueError(
            "Found no numbers: the table is empty, or is all words. If it has numbers, name its "
            "separator with sep=, or its encoding with encoding=."
        )
    names = [""] * data.width if n is None else top.names(n) or [""]
    if names[0] not in ("#", *wanted):  # the mark of a comment is no part of a name
        names = [names[0].lstrip("# "), *names[1:]]
    if not top.sep:  # in a workbook a cell cannot slip into the wrong column, so it needs no name
        names = names + [""] * (max(map(len, data.rows)) - len(names))
    return Layout(names, start, data)


def _header_by_look(top: Top) -> int | None:
    """The row of words, if it names every column. If not, the first row of numbers may."""
    words = _row_of_words(top)
    if words is None or len(top.values[words] & top.numeric) >= _named(top, words):
        return _header_of_numbers(top, None)  # id,2019,2020 is no more words than numbers
    if sum(len(values) > 1 for values in top.values[:words]) > 1:
        refuse_second_table(words + 1, top.rows[words])
    # pandas and R give no name to their first column, which numbers the rows.
    needed = top.numeric if top.names(words)[0] else top.numeric - {0}
    return words if _named(top, words) == len(needed) else _header_of_numbers(top, words)


def _header_of_numbers(top: Top, words: int | None) -> int | None:
    """The first row of numbers under the row of `words`, or `words` if that row is plainly data."""
    data = [n for n in top.data if words is None or n > words][:100]
    first, *rest = rows = [top.rows[n] for n in data]
    if rest and is_name_then_years(first) and not is_name_then_years(rest[0]):
        return data[0]
    places = [i for i in sorted(top.numeric) if i or first[0]][:50]  # a header's corner is empty
    if places and may_be_header([[row[i] for i in places] for row in rows], not is_value(first[0])):
        number, otherwise = data[0] + 1, None if words is None else words + 1
        raise ValueError(
            f"Row {number}, {first[:8]}, could be the header or could be data. "
            f"Pass header={number} if it names the columns, or header={otherwise} if not."
        )
    return words


def _row_of_words(top: Top) -> int | None:
    """Of the rows just above the data, the one that names the most columns, or the highest."""
    found: list[int] = []
    for n in reversed(range(top.first)):
        row, names = top.rows[n], top.names(n)
        if found and (is_comment(row) or not any(row)):
            break
        if is_comment(row):
            fits = top.fits(names) and not values_in(row)
        else:  # too few names, straight above the data, may mean that 1 200 has been cut in two
            fits = top.fits(names) or (len(names) < top.width and n == top.first - 1)
        if fits and _named(top, n) and (top.width == 1 or any(names[1:])):
            found.append(n)
    return max(reversed(found), key=lambda n: _named(top, n), default=None)


def _named(top: Top, n: int) -> int:
    """How many different names row n gives to the columns of values."""
    names = top.names(n)
    return len({names[i] for i in words_in(names) & top.numeric})


def _first_in_cells(top: Top) -> int:
    """Where a table with no header starts. A title has one cell, or is a line of prose."""
    rows = (n for n, row in enumerate(top.rows) if any(row[1:]) and not is_comment(row))
    starts = (n for n in rows if len(top.rows[n]) == top.width or len(top.values[n]) > 1)
    return min(top.first, next(starts, top.first))


def refuse_second_table(number: int, row: Row) -> NoReturn:
    raise ValueError(
        f"Row {number}, {row[:8]}, looks like the header of a second table. Pass header={number} "
        "to read that table, or save the first in a file of its own. If the row is only a note, "
        "delete it."
    )
