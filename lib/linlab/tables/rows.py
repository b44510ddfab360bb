"""Account for every row under the header: it is data, or left out and counted, or an error."""

import re
from array import array
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from linlab.tables.body import Body
from linlab.tables.header import Layout, refuse_second_table
from linlab.tables.spelling import SPACES, Row, is_comment, is_value, is_word, words_in
from linlab.tables.totals import labels_of

THOUSANDS = re.compile(r"(^|,)[-$€£¥]?[1-9]\d{0,2},\d{3}(\.\d+)?(,|$)")


def body_of(rows: Iterable[Row], layout: Layout, chosen: dict[int, str]) -> Body:
    numbers, labels, left_out = array("q"), dict[int, str](), list[int]()
    blocks = {i: [np.array([], "T")] for i in chosen}
    data = _data_rows(rows, layout, left_out)
    # A block at a time, since numpy packs text far tighter than Python does.
    while block := dict(islice(data, 1 + 2000 // len(layout.names))):
        numbers.extend(block)
        labels |= labels_of(block)
        for i in blocks:
            blocks[i].append(np.array([row[i].strip() for row in block.values()], "T"))
    cells = {i: np.concatenate(blocks[i]) for i in chosen}
    return Body(chosen, np.array(numbers), cells, labels, left_out)


def _data_rows(
    rows: Iterable[Row], layout: Layout, left_out: list[int]
) -> Iterator[tuple[int, Row]]:
    """Numbered, and as wide as the header. Units, comments and footnotes go to `left_out`."""
    names, usual, probe = layout.names, layout.data.width, max(layout.data.numeric)
    last = 0  # the latest row of data
    heading = None  # a row of words since then: a footnote, unless more data follow it
    for number, row in enumerate(rows, layout.start + 1):
        # Most rows are plainly data, and skip the slower questions.
        if not (len(row) == usual and row[probe][-1:].isdigit() and row[0][:1] != "#"):
            if not "".join(row).strip():
                continue
            comment = is_comment(row) or (row[0][:1] == "#" and len(row) != len(names))
            if comment or _is_text(row, layout, started=last > 0):
                after_blank = number > max([last, *left_out[-1:]]) + 1
                if last and (not comment or (after_blank and _could_head(row, layout))):
                    heading = number, row
                left_out.append(number)
                continue
        if not len(row) == usual == len(names):
            row = _full_width(number, row, layout)
        if last and (row[0] == names[0] or row[-1] == names[-1]) and _repeats(row, names):
            heading = number, row
        if heading:
            refuse_second_table(*heading)
        last = number
        yield number, row


def _could_head(comment: Row, layout: Layout) -> bool:
    """As gnuplot and numpy write a header: behind a #, a word for each column."""
    return len(words_in(comment)) - (comment[0] == "#") == len(layout.names) > 1


def _repeats(row: Row, names: Row) -> bool:
    """Whether the header has come again. One of years may keep only its years or its corner."""
    same_corner = row[0] == names[0] and is_word(names[0]) and is_value(names[-1])
    return same_corner or (row[1:] == names[1:] and any(names[1:]) and not is_value(row[0]))


def _is_text(row: Row, layout: Layout, started: bool) -> bool:
    """Whether a row is units, a heading or a footnote, and not data with a slip in it."""
    if any(map(is_value, row)):
        return False
    words = {row[i] for i in words_in(row) & layout.data.numeric}
    # "about 5" is a value gone wrong, and no unit.
    units = not started and any(not re.search(r" [-\d.,]+$", word) for word in words)
    return units or len(words) > 1 or _has_slipped(row, layout)


def _has_slipped(row: Row, layout: Layout) -> bool:
    """Whether the row's cells cannot be matched to the columns."""
    sep, width = layout.data.sep, len(layout.names)
    if sep == "," and len(row) > layout.data.width and THOUSANDS.search(",".join(row)):
        return True  # an unquoted 1,300 may have pushed its neighbours into an empty column
    return bool(sep and "".join(row[width:]).strip()) or (sep in SPACES and len(row) < width)


def _full_width(number: int, row: Row, layout: Layout) -> Row:
    width = len(layout.names)
    if _has_slipped(row, layout):
        usual = layout.data.width if len(row) == width else width
        other_cure = " If the header is at fault, pass header=None and choose columns by position."
        raise ValueError(
            f"Row {number} has {len(row)} cells, not {usual}: {row[:20]}. Put quotes round a value "
            "that holds the separator, write NA for a missing one, and put a note on a line of "
            'its own, after "# ".' + other_cure * (layout.data.sep in SPACES)
        )
    return row + [""] * (width - len(row))
