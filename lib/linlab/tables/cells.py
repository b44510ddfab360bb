"""From a text file or a workbook to rows of text."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import chain, islice
from pathlib import Path
from typing import Any

import openpyxl
from charset_normalizer import from_bytes

from linlab.tables.spelling import Row, as_text, is_value

MAX_BYTES = 100_000_000
MAX_LINE = 1_000_000
TOP = 1000  # the layout is judged from this many rows, or from fewer if they are very wide
# With "ascii" in the list, text that reads well as UTF-8 is not weighed against the others.
ENCODINGS = ["ascii", "utf_8", "utf_16", "cp932", "cp1252", "gb18030", "cp949"]


def existing(source: str | Path) -> Path:
    """The path of a file that is there, and is small enough."""
    if not isinstance(source, str | Path):
        raise ValueError(f"Pass a file's name or a DataFrame, not a {type(source).__name__}.")
    if "://" in str(source):
        raise ValueError(f"{source} is a web address. Download the file, and pass its name.")
    path = Path(source).expanduser()
    if not path.is_file():
        alike = get_close_matches(path.name, [other.name for other in path.parent.glob("*.*")], 1)
        raise FileNotFoundError(
            f"There is no file {path.name!r} in the folder {path.parent.resolve()}. Put the file "
            "there, or give its whole path." + "".join(f" Did you mean {n!r}?" for n in alike)
        )
    _check_size(path, path.stat().st_size)
    return path


def is_workbook(path: Path) -> bool:
    return zipfile.is_zipfile(path) or path.suffix.lower() in (".xlsx", ".xls")


def top_of(items: Iterator[Any]) -> list[Any]:
    """The first lines or rows, taken out of the iterator."""
    top, size = [], 0
    for item in islice(items, TOP):
        top.append(item)
        size += len(item)
        if size > 200_000 and len(top) >= 20:
            break
    return top


def decode(path: Path, encoding: str | None) -> str:
    try:
        if encoding:
            return path.read_bytes().decode(encoding)
        return str(from_bytes(path.read_bytes(), threshold=0.5, cp_isolation=ENCODINGS)[0])
    except (UnicodeError, LookupError):
        raise ValueError(
            f"{path.name} cannot be read as {encoding or 'plain'} text. Save it as xlsx or as CSV "
            'in UTF-8, or name its encoding, as in encoding="cp1251".'
        ) from None


def lines(text: str) -> Iterator[str]:
    file = io.TextIOWrapper(io.BytesIO(text.replace("\ufeff", "").encode()), "utf-8")
    while batch := file.readlines(MAX_LINE):
        if max(map(len, batch)) > MAX_LINE:
            raise ValueError(
                f"The file has a line past the limit of {MAX_LINE:,} characters. "
                "Save only the columns that you need, with a line for each row."
            )
        yield from batch


def split(lines: Iterable[str], sep: str) -> Iterator[Row]:
    if sep == "  ":
        lines, sep = (re.sub(r"\s{2,}", "\t", line.strip()) for line in lines), "\t"
    elif sep == " ":
        lines = (line.strip().replace("\t", " ") for line in lines)
    reader, read = csv.reader(lines, delimiter=sep, skipinitialspace=True, strict=True), 0
    try:
        for row in reader:
            # Two ditto marks look like one quoted cell, which would swallow the rows between.
            if reader.line_num > read + 1 and any(c[:1] == sep and "\n" in c for c in row):
                raise csv.Error("it joins several lines into one row")
            read = reader.line_num
            yield row
    except csv.Error as error:
        raise ValueError(
            f"The file is not a text table, or has a stray quotation mark in line {read + 1} "
            f"({error}). Remove the mark, or save the table as CSV."
        ) from None


def sheet_rows(path: Path, sheet: str | None) -> Iterator[Row]:
    """The rows of the named sheet, or of the workbook's one sheet with numbers in it."""

    def rows(name: str) -> Iterator[Row]:
        book[name].reset_dimensions()  # some programs state too small a size, which hides rows
        return ([as_text(cell) for cell in row] for row in book[name].iter_rows(values_only=True))

    try:
        file = io.BytesIO(path.read_bytes())
        unpacked = sum(part.file_size for part in zipfile.ZipFile(file).infolist())
        _check_size(path, unpacked, " unpacked")
        book = openpyxl.load_workbook(file, read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError):
        raise ValueError(f"{path.name} is not an xlsx workbook. Save it as xlsx or CSV.") from None
    titles = [page.title for page in book.worksheets]
    if sheet and sheet in titles:
        return rows(sheet)
    found = [t for t in titles if any(map(is_value, chain(*top_of(rows(t)))))] or titles[:1]
    if sheet is not None or len(found) > 1:
        raise ValueError(f"{path.name} has the sheets {titles}. Choose one: sheet={found[0]!r}.")
    return rows(found[0])


def _check_size(path: Path, size: int, state: str = "") -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"{path.name} is {size / 1e6:.1f} MB{state}, past the limit of 100 MB. "
            "Save only the rows and columns you need, as CSV."
        )
