"""Read columns of numbers or dates from a table, as people save it.

Cells stay text until their whole column has been seen, because "1,234" or "01/02/2024" alone
does not say what it means. Whatever cannot be read in exactly one way is an error.
"""

import csv
import re
import unicodedata
import zipfile
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from itertools import chain, islice, takewhile
from pathlib import Path
from statistics import mode
from typing import Any, NamedTuple, NoReturn

import chardet
import numpy as np
import openpyxl
import pandas as pd

MAX_BYTES = 100_000_000
TOP = 1000  # the layout is judged from this many rows
# Such lines say nothing of the encoding, and drown a header. Those of UTF-16 hold zeros, so stay.
ASCII_LINE = re.compile(rb"(?<![^\r\n])[\t -~]+(\r\n?|\n|\Z)")
SEPARATORS = ["\t", ";", "|", ",", "  ", " "]
BLANKS = "na n/a n.a. nan nat null none missing #n/a #div/0! #value! #num! #ref! <na> ? – — × ///"
MISSING = {case(word) for word in BLANKS.split() for case in (str.lower, str.upper, str.title)}
MISSING |= {"NaN", "NaT"} | {mark * n for mark in "-.*" for n in range(8)}
TOTALS = {"total", "totals", "grand total", "sum", "average", "mean", "合計", "計", "平均"}
PLAIN = str.maketrans(
    "−–－＋．，／：％０１２３４５６７８９’\xa0\u2009\u202f", "---+.,/:%0123456789'   "
)

NUMBER = {  # by decimal mark; groups of two are the Indian 12,34,567
    point: re.compile(
        rf"[-+]?(?=[{point}]?\d)(\d*|[1-9]\d{{0,2}}([{group} ']\d{{3}})+|[1-9]\d?(,\d\d)+,\d{{3}})"
        rf"([{point}]\d*)?(?<!,)([eE][-+]?\d+)?"
    )
    for point, group in (".,", ",.")
}
UNIT = re.compile(r" ?[$€£¥￥₹円%] ?")
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
DATE = re.compile(
    rf"(\d+([-/.])\d\d?\2\d+|\d{{4}}[-/]\d\d?|\d\d?[-/]\d{{4}}|\d{{4}}年[\d月日]+"
    rf"|(\d\d?[- ])?{MONTH}[- ](\d\d?,? )?\d+)([ T]\d\d?:[\d:.+\-Z]+( [AP]M)?)?",
    re.IGNORECASE,
)
COMPACT_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")
YEARS = " ".join(map(str, range(1799, 2102)))
NUMERIC = re.compile(rf"\W*(\d|inf$)|{MONTH}[- ]\d", re.I)  # meant as a value, readable or not
DAYS = [f.replace("/", s) for f in ("%d/%m/%Y", "%m/%d/%Y", "%m/%Y") for s in "/-."]
DAYS += [f.replace("/", s) for f in ("%d/%m/%y", "%m/%d/%y", "%y/%m/%d") for s in "/-."]
DAYS += [f.replace("b", b) for f in ("%d %b %Y", "%b %d, %Y", "%b %d %Y", "%b %Y") for b in "bB"]
DAYS += ["%d-%b-%Y", "%d-%b-%y", "%b-%Y", "%Y年%m月%d日", "%Y年%m月", "%Y年"]
TIMES = [" %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p"]

Row = list[str]


class Column(NamedTuple):
    name: str  # as the file spells it; "column 0" where it has none
    values: np.ndarray
    is_date: bool  # if so, the values are days since 1970-01-01

    def spell(self, value: float, digits: int = 10) -> str:
        """A value of this column, as people write it."""
        if self.is_date:
            return str(pd.Timestamp(value, unit="D").round("s")).removesuffix(" 00:00:00")
        return np.format_float_positional(value, digits, fractional=False, trim="-")

    def size(self, difference: float) -> str:
        """A difference between values, such as an error, to four digits. Round-off is 0."""
        if difference < 1e-12 * np.abs(self.values[:TOP]).max():
            return "0"
        return f"{float(f'{difference:.4g}'):,.12g}" + " days" * self.is_date


def read_columns(path: str | Path, *columns: str | int, **options: Any) -> tuple[np.ndarray, ...]:
    """A float array for each column, chosen by name or position. The options are read_table's."""
    return tuple(column.values for column in read_table(path, *columns, **options))


def read_table(
    path: str | Path,
    *columns: str | int,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    date_format: str | None = None,
    sheet: str | None = None,
    sep: str | None = None,
    encoding: str | None = None,
) -> tuple[Column, ...]:
    """The chosen columns of a text or xlsx table, each as a (name, values, is_date).

    Rows with a missing value are left out and counted aloud. No option is needed until an
    error asks for it.
    """
    path = Path(path).expanduser()
    if decimal not in (None, ".", ",") or (sep and len(sep) > 1 and sep != "  "):
        raise ValueError('decimal must be "." or ",", and sep a single character.')
    _check_size(path, path.stat().st_size)
    with ExitStack() as files:
        if zipfile.is_zipfile(path) or path.suffix.lower() in (".xlsx", ".xls"):
            rows, sep = _sheet_rows(path, sheet, files), ""
        else:
            with path.open("rb") as raw:
                telling = ASCII_LINE.sub(b"", raw.read(65536) + raw.readline(4096))
            # Repeated, because Colab's chardet wants six accents before it believes in UTF-8.
            encoding = encoding or chardet.detect((telling * 6)[:4096])["encoding"]
            text = files.enter_context(path.open(encoding=encoding, errors="replace"))
            lines = list(islice(text, TOP))
            name, *body = [line.strip() for line in lines if line.strip()] or [""]
            lone = len(columns) == 1 and _is_word(name) and "," not in name
            if not sep and lone and all(_is_value(line) and " " not in line for line in body):
                sep = "\t"  # one name over 1,5 and 2,5 is one column, not to be cut at its commas
            sep = sep or max(SEPARATORS, key=lambda sep: _separator_score(lines, sep))
            rows = _split(chain(lines, text), sep, strict=True)
        top = list(islice(rows, TOP))
        names, notes, start = _layout(top, columns, sep)
        chosen = [_position(column, names, notes) for column in columns or [""]]
        labels = [names[i] or f"column {i}" for i in chosen]

        # One column may show which decimal mark another, such as 1,234 and 5,678, is using.
        marks = {_decimal_mark(cell) for row in top[start:] for cell in row} - {None}
        if decimal is None and len(marks) == 1:
            decimal = marks.pop()
        may_be_dates = date_format or any(COMPACT_DATE.match(cell.strip()) for cell in top[-1])
        if len(top) == TOP and decimal and sep not in ("", "  ", decimal) and not may_be_dates:
            with suppress(ValueError):
                grid = _bare_numbers(path, encoding, sep, decimal, start, len(names))
                return tuple(Column(n, grid[:, i].copy(), False) for n, i in zip(labels, chosen))
        row_numbers, cells = _collect(chain(top[start:], rows), start, names, chosen, sep)

    trust_point = sep != ";" and "," not in marks
    table = []
    for label in labels:
        column = pd.Series(cells.pop(0).astype(object), row_numbers, object, label)
        dates = _dates(column, dayfirst, date_format)
        values = _numbers(column, decimal, trust_point) if dates is None else dates
        table.append(Column(label, values, dates is not None))
    return tuple(table)


def _bare_numbers(
    path: Path, encoding: str | None, sep: str, decimal: str, start: int, width: int
) -> np.ndarray:
    """The quick way for a long table of nothing but numbers. Anything else is a ValueError."""
    with path.open(encoding=encoding) as text:
        swapped = (line.replace(".", "?").replace(",", ".") for line in text)
        lines = swapped if decimal == "," else text
        grid = np.loadtxt(lines, float, None, sep.strip(" ") or None, skiprows=start, ndmin=2)
    if grid.shape[1] != width or not np.isfinite(grid).all():
        raise ValueError
    return grid


def _check_size(path: Path, size: int, state: str = "") -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"{path.name} is {size / 1e6:.1f} MB{state}, past the limit of 100 MB. "
            "Save only the rows and columns you need, as CSV."
        )


def _sheet_rows(path: Path, sheet: str | None, files: ExitStack) -> Iterator[Row]:
    """The rows of the workbook's one sheet with numbers in it, as text."""

    def rows(name: str) -> Iterator[Row]:
        book[name].reset_dimensions()  # some programs state too small a size, which hides rows
        for row in book[name].iter_rows(values_only=True):
            # With an exponent, a stored 1.234 cannot be mistaken for 1234.
            yield [f"{c:.16e}" if type(c) is float else "" if c is None else str(c) for c in row]

    try:
        with zipfile.ZipFile(path) as archive:
            _check_size(path, sum(part.file_size for part in archive.infolist()), " unpacked")
        file = files.enter_context(path.open("rb"))
        book = openpyxl.load_workbook(file, read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError) as error:
        raise ValueError(f"{path.name} is not an xlsx workbook. Save it as xlsx or CSV.") from error
    titles = [page.title for page in book.worksheets]
    found = [t for t in titles if any(map(_is_value, chain(*islice(rows(t), TOP))))] or titles[:1]
    if sheet not in titles and (sheet is not None or len(found) > 1):
        raise ValueError(f"{path.name} has the sheets {titles}. Choose one: sheet={found[0]!r}.")
    return rows(sheet or found[0])


def _split(lines: Iterable[str], sep: str, strict: bool = False) -> Iterator[Row]:
    """Lines as rows. One space as sep means any run of spaces; two, a run of two or more."""
    if sep == "  ":
        lines, sep = (re.sub(r"\s{2,}", "\t", line.strip()) for line in lines), "\t"
    elif sep == " ":
        lines = (line.strip().replace("\t", " ") for line in lines)
    reader = csv.reader(lines, delimiter=sep, skipinitialspace=True, strict=strict)
    try:
        yield from reader
    except csv.Error as error:
        if strict:
            raise ValueError(
                f"The file is not a text table, or has a stray quotation mark by line "
                f"{reader.line_num} ({error}). Remove the mark, or save the table as CSV."
            ) from error


def _is_value(cell: str) -> bool:
    cell = UNIT.sub("", cell.strip().translate(PLAIN))
    return any(form.fullmatch(cell) for form in (*NUMBER.values(), DATE))


def _is_word(cell: str) -> bool:
    """True of "CO2" and "PM2.5", but not of "about 5" or "NA"."""
    return cell not in MISSING and not NUMERIC.match(cell) and not re.search(r" [-\d.,]+$", cell)


def _decimal_mark(cell: str) -> str | None:
    """The decimal mark of a number that can be read in only one way."""
    fits = [mark for mark, form in NUMBER.items() if form.fullmatch(UNIT.sub("", cell.strip()))]
    return fits[0] if len(fits) == 1 and "e" not in cell else None


def _separator_score(lines: list[str], sep: str) -> tuple[int, int]:
    """The right separator leaves the most text in whole values, then the most rows alike."""
    rows = [row for row in _split(lines, sep) if len(row) > 1]
    in_values = sum(len(cell.strip()) for row in rows for cell in row[:50] if _is_value(cell))
    return in_values, max(Counter(map(len, rows)).values(), default=0)


def _fold(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def _layout(top: list[Row], columns: tuple[str | int, ...], sep: str) -> tuple[Row, Row, int]:
    """The column names, the notes (such as units) under them, and the index of the first row."""
    top = [[cell.strip() for cell in row] for row in top]
    values = [{i for i, cell in enumerate(row) if NUMERIC.match(cell)} for row in top]
    words = [{i for i, cell in enumerate(row) if _is_word(cell)} for row in top]
    data = [n for n, row in enumerate(top) if values[n] and not row[0].startswith("# ")]
    if not data:
        raise ValueError("Found no numbers: the file is empty, no table, or needs encoding=.")
    # Rows well clear of any titles show what data look like; then find the first row like them.
    late = [n for n in data[len(data) // 2 :] if len(top[n]) > 1] or data
    width = mode(len(top[n]) for n in late) if sep else max(map(len, top))
    numeric = {i for i in range(width) if 2 * sum(i in values[n] for n in late) >= len(late)}
    alike = (n for n in data if values[n] >= numeric and (len(top[n]) == width or not sep))
    first = next(alike, late[0])
    run = [top[first][i] for i in sorted(values[first])]
    if 0 in words[first] and len(run) > 1 and f" {' '.join(run)} " in YEARS:
        values[first] = set()  # no data after all, but a header such as Country,2019,2020
        first += 1

    # The header is the row up to there with the names asked for, or else with the most words.
    wanted = {_fold(column) for column in columns if isinstance(column, str)}
    headers = []
    for n, row in enumerate(top[: first + 1]):
        count = len({row[i] for i in words[n] if row[i][0] not in "(["})
        comment = bool(row) and row[0].startswith("#") and (row[0] != "#" or len(row) > width)
        if comment:  # numpy.savetxt writes its header as one
            row = row[1:] if row[0] == "#" else [row[0].lstrip("# "), *row[1:]]
        named = bool(wanted) and wanted <= set(map(_fold, row))
        wordy = n < first and count and (not values[n] or words[n] & numeric)
        prose = len(row) != width and (comment or sep in (" ", "  ") or len(row) == 1)
        if (named or wordy) and not prose:
            headers.append((named, min(count, width), n, row))
    if not headers:
        start = next(n for n in data if n == first or len(top[n]) == width or len(values[n]) > 1)
        return [""] * width, [""] * width, start
    *_, n, names = max(headers)
    names = names if sep else names + [""] * (width - len(names))
    notes, start = [""] * len(names), n + 1
    while start < first and words[start] & numeric and not values[start]:
        notes = [a + b for a, b in zip(notes, top[start] + [""] * len(names))]
        start += 1
    return names, notes, start


def _position(column: str | int, names: Row, notes: Row) -> int:
    if isinstance(column, int | np.integer) and -len(names) <= column < len(names):
        return int(column) % len(names)
    found = [i for i, name in enumerate(names) if name and _fold(name) == _fold(str(column))]
    found = [i for i in found if names[i] == column] or found
    found = [i for i in found if not notes[i]] or found  # a note marks a side column, like a flag
    if len(found) == 1 and isinstance(column, str):
        return found[0]
    if len(found) > 1:
        raise ValueError(f"The columns at {found} are all named {column!r}. Choose by position.")
    known = f"The columns are {names}" if any(names) else "The file has no header"
    problem = f"There is no column {column!r}. {known}; their positions are 0 to {len(names) - 1}."
    if not problem.isascii():
        problem += ' If garbled, pass encoding="cp932" or its like.'
    raise ValueError(problem)


def _collect(
    rows: Iterable[Row], start: int, names: Row, chosen: list[int], sep: str
) -> tuple[np.ndarray, list[np.ndarray]]:
    """The numbers of the complete rows, and the text of each chosen column in those rows."""
    kept, left_out, width = array("l"), array("l"), len(names)
    numbered, blocks, label = enumerate(rows, start + 1), [], ""
    while True:  # a block at a time, since numpy packs text far tighter than Python does
        cells, number = [], 0
        for number, row in islice(numbered, 50_000):
            if len(row) != width or row[0][:1] == "#":
                if not row or (row[0][:1] == "#" and (len(row) != width or row[0][:2] == "# ")):
                    continue
                shifted = any(row[width:]) or (sep in (" ", "  ") and len(row) < width)
                if shifted and not any(map(_is_value, row)):  # a footnote
                    row = ["?"] * width
                elif sep and shifted:
                    raise ValueError(
                        f"Row {number} has {len(row)} cells, not {width}: {row[:20]}. Put quotes "
                        "round a value that holds the separator, write NA for a missing one, "
                        'and start a note with "# ".'
                    )
                row = row + [""] * width
            picked = [row[i].strip() for i in chosen]
            if MISSING.isdisjoint(picked):
                cells += picked
                kept.append(number)
                label = row[0]
            elif "".join(row).strip():
                left_out.append(number)
        if not number:
            break
        blocks.append(np.array(cells, dtype="T").reshape(-1, len(chosen)))
    if not kept:
        raise ValueError(f"No row has a value in all of {[names[i] or i for i in chosen]}.")
    if label.strip(" :").lower() in TOTALS:
        raise ValueError(f"Row {kept[-1]}, {label!r}, sums up the others. Delete it from the file.")
    if left_out:
        shown = ", ".join(map(str, left_out[:5])) + ", …" * (len(left_out) > 5)
        total = len(kept) + len(left_out)
        print(f"Left out {len(left_out):,} of {total:,} rows for a missing value (row {shown}).")
    return np.array(kept), [np.concatenate([b[:, i] for b in blocks]) for i in range(len(chosen))]


def _stop(column: pd.Series, at: Any, problem: str) -> NoReturn:
    cell = column.iloc[at][:60]
    raise ValueError(f"Row {column.index[at]} of column {column.name!r} holds {cell!r}, {problem}.")


def _numbers(column: pd.Series, decimal: str | None, trust_point: bool) -> np.ndarray:
    cells = column.tolist()
    # 1.234 is taken at face value, unless the file or a neighbour like 987 speaks against it.
    trust_point = trust_point and not any(len(c) == 3 and c.isdigit() for c in cells)
    if decimal == "." or (trust_point and decimal is None):
        with suppress(ValueError):  # the usual case, many times faster than what follows
            values = np.array(cells, float)
            if np.isfinite(values).all() and "_" not in "".join(cells):
                return values
    if not all(map(str.isascii, cells)):
        cells = [cell.translate(PLAIN) for cell in cells]
    if unit := UNIT.search(cells[0]):  # only one unit goes: $5 and €5 are not the same
        symbol = unit[0].strip()
        for at in (at for at, cell in enumerate(cells) if symbol not in cell):
            _stop(column, at, f"without the {symbol} of the rows above. Write them all alike")
        cells = [cell.replace(symbol, "").strip() for cell in cells]
    # For each decimal mark, how far down the column it makes sense.
    reach = {mark: sum(1 for _ in takewhile(NUMBER[mark].fullmatch, cells)) for mark in ".,"}
    marks = [mark for mark in ".," if reach[mark] == len(cells)]
    if not marks:
        cure = "Write it as a plain number like the others, or leave the cell empty"
        cure += '; for dates, give their form, as in date_format="%d/%m/%Y"'
        if all(map(_is_word, cells[:TOP])):
            cure = "For a category, add a column that is 1 for it and 0 for the others"
        _stop(column, max(reach.values()), f"which cannot be read as a number. {cure}")
    mark = decimal if decimal in marks else marks[0]
    if len(marks) == 2 and decimal is None:
        for at in (at for at, c in enumerate(cells) if "," in c or (not trust_point and "." in c)):
            cure = 'Name the decimal mark: decimal="." or decimal=","'
            _stop(column, at, f"where the mark could be for decimals or for thousands. {cure}")
    plain = str.maketrans(mark, ".", " '" + ".,".replace(mark, ""))
    cells = "\n".join(cells).translate(plain).split()  # one long string is quicker than many
    values = np.array(cells, float)
    if np.isinf(values).any():
        _stop(column, np.isinf(values).argmax(), "which is too large. Use a larger unit")
    return values


def _dates(column: pd.Series, dayfirst: bool | None, date_format: str | None) -> np.ndarray | None:
    """Days since 1970, or None if the column does not start with a date."""

    def parse(cells: pd.Series, form: str) -> pd.Series:
        return pd.to_datetime(cells, format=form, errors="coerce", utc=True)

    first = column.iloc[:1]
    if date_format and parse(first, date_format).notna().all():
        forms = [date_format]
    elif all(map(COMPACT_DATE.fullmatch, column)):
        forms = ["%Y%m%d"]
    elif DATE.fullmatch(first.iloc[0]):
        times = TIMES if ":" in first.iloc[0] else [""]
        forms = [day + time for day in DAYS for time in times]
        forms = ["ISO8601"] if re.match(r"\d{4}[-/.]", first.iloc[0]) else forms
    else:
        return None
    # Every row gets the same form: guessing row by row would swap some days and months.
    forms = [f for f in forms if parse(first, f).notna().all()]
    spread = column.iloc[:: len(column) // TOP + 1]  # rules out most wrong forms cheaply
    forms = [f for f in forms if parse(spread, f).notna().all()] or forms
    readings = {f: parse(column, f) for f in forms}
    whole = {form: dates for form, dates in readings.items() if dates.notna().all()}
    if not whole:
        at = max((dates.isna().argmax() for dates in readings.values()), default=0)
        cure = 'Write all the dates alike, or give their form, as in date_format="%d/%m/%Y"'
        _stop(column, at, f"which cannot be read as a date. {cure}")
    if dayfirst is not None:
        whole = {f: d for f, d in whole.items() if f[:2] == ("%d" if dayfirst else "%m")} or whole
    (form, dates), *others = whole.items()
    for other, rival in others:
        if (dates != rival).any():
            cure = " or ".join(f'date_format="{f}"' for f in whole)
            if "%y" not in (form[:2], other[:2]):
                cure = "dayfirst=True if the day comes before the month, or dayfirst=False"
            _stop(column, (dates != rival).argmax(), f"which could be two dates. Pass {cure}")
    if "%y" in form and not date_format and dates.max().year > pd.Timestamp.now().year:
        cure = f'Write the years in full, or pass date_format="{form}" for 1969 to 2068'
        _stop(column, dates.argmax(), f"whose century is unclear. {cure}")
    return (dates.dt.tz_localize(None).to_numpy("M8[us]").astype(float)) / 86_400e6
