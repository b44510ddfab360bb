"""From the name or position that was asked for to a column of the table."""

from difflib import get_close_matches

import numpy as np

from linlab.tables.header import Layout
from linlab.tables.spelling import fold, words_in


def position(column: str | int, layout: Layout) -> int:
    names, data = layout.names, layout.data
    found = [i for i, name in enumerate(names) if name and fold(name) == fold(str(column))]
    if isinstance(column, int | np.integer) and -len(names) <= column < len(names):
        if found and not data.sep and column % len(names) not in found:
            raise ValueError(
                f'{column} could be a position or a name. Pass a name, like "{column}".'
            )
        return int(column) % len(names)
    found = [i for i in found if names[i] == column] or found
    # Where a name is repeated, a note under it, such as "quality", marks a side column.
    noted = {i for row in data.rows[: data.first] for i in words_in(row)}
    found = [i for i in found if i not in noted] or found
    if len(found) > 1:
        raise ValueError(f"The columns at {found} are all named {column!r}. Choose by position.")
    if found and isinstance(column, str):
        return found[0]
    shown = str(names[:30]) + " and more" * (len(names) > 30)
    known = f"The columns are {shown}" if any(names) else "The file has no header"
    raise ValueError(
        f"There is no column {column!r}. {known}; their positions are 0 to {len(names) - 1}. "
        + (f'A name goes in quotes: "{column}".' if found else _cure(str(column), layout))
    )


def _cure(name: str, layout: Layout) -> str:
    """For a column that is not there."""
    names, is_text = layout.names, bool(layout.data.sep)
    if alike := get_close_matches(name, names, 1):
        cure = f"Did you mean {alike[0]!r}?"
    elif not layout.data.rows:
        cure = "To use a DataFrame's index as a column, pass frame.reset_index()."
    elif is_text and len(names) == 1:
        cure = (
            f"Each row is one cell, like {layout.data.rows[layout.data.first][0][:60]!r}. If that "
            'is several values, remove any quotes round it and name the separator, as in sep=",".'
        )
    else:
        cure = "If another row is the header, pass its number, as in header=3, or header=None."
    if is_text and not (name + "".join(names)).isascii():
        cure += ' If names are garbled, pass encoding="cp1252", "cp932", "utf-8" or the like.'
    return cure
