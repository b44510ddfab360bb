"""Read columns of numbers, dates or categories from a table, as people save it.

`read` takes these steps, a file each:

1. `cells`: from a file to rows of text, cut at its `separator`.
2. `header`: which row names the columns, which may be the `first_row` of numbers.
3. `rows`: each row below it is data, or is left out and counted. `frames` gives a DataFrame's.
4. `numbers` and `dates`: from text to values, a whole column at once, because 1,234 or 01/02/2024
   alone does not say what it means.
5. `totals`: no row may sum up the others.

A step that can read the table in two ways raises an error, which names the option to settle it.
The steps share `spelling` (what one cell looks like), `top` (what the first rows show) and `body`
(the rows kept so far). `names` finds a column, and `column` is the result.
"""

from linlab.tables.column import Column
from linlab.tables.read import read_columns, read_table

__all__ = ["Column", "read_columns", "read_table"]
