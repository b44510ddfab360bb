"""The first rows of a table, and what they show of its data."""

from collections import Counter

from linlab.tables.spelling import SPACES, Row, fold, is_comment, values_in


def starts_quoted(lines: list[str]) -> bool:
    """Whether lines of data start with a quotation mark, which cutting them into cells removes."""
    return any(line[:1] == '"' for line in lines[len(lines) // 2 :])


class Top:
    """The data are taken to be like the kind of row that holds the most values in all.

    `sep` is "" in a workbook. `quoted` comes from `starts_quoted`.
    """

    def __init__(self, rows: list[Row], sep: str, quoted: bool = False) -> None:
        self.rows, self.sep, self.quoted = [[c.strip() for c in row] for row in rows], sep, quoted
        self.values = [frozenset(() if is_comment(r) else values_in(r)) for r in self.rows]
        kinds = list(zip(map(len, rows), self.values)) or [(0, frozenset())]
        counts = Counter(kinds)
        usual = max(counts, key=lambda kind: counts[kind] * len(kind[1]))
        self.width, self.numeric = usual  # how many cells it has, and which hold values
        self.first, self._last = kinds.index(usual), max(self.numeric, default=0)
        self.data = [n for n, row in enumerate(rows) if self.values[n] and self.fits(row)]

    def fits(self, row: Row) -> bool:
        """Whether its cells match the columns. Between spaces, no cell may be empty or extra."""
        if self.sep in SPACES or self.width == 1:
            return len(row) == self.width
        return len(row) > self._last

    def names(self, n: int) -> Row:
        """Those that row n would give the columns, if it were the header."""
        row = self.rows[n]
        if row[:1] == ["#"] and (self.sep in SPACES or len(row) > self.width):
            return row[1:]  # as numpy.savetxt writes it
        if len(row) == self.width - 1 and self._has_row_names():
            return ["", *row]
        return row

    def row_named(self, wanted: set[str]) -> int | None:
        """The first row with all these names. One that fits comes before a title that has them."""
        folded = set(map(fold, wanted))
        rows = (n for n, values in enumerate(self.values) if n <= self.first or not values)
        found = [n for n in rows if wanted and folded <= set(map(fold, self.rows[n]))]
        return min(found, key=lambda n: not self.fits(self.names(n)), default=None)

    def _has_row_names(self) -> bool:
        """R quotes a name for each row, and leaves that column out of the header."""
        row = self.rows[self.first]
        return self.quoted and bool(row[-1]) and (self.sep != "," or row[0].isdigit())
