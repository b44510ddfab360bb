"""Which mark separates the cells of a text file. Each is tried, and the unlikely are dropped."""

from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from linlab.tables.cells import split
from linlab.tables.spelling import MISSING, SPACES, Row, is_value, is_word
from linlab.tables.top import Top, starts_quoted

RARE = ("\t", ";", "|")  # seldom inside a cell, unlike a comma or a space


class Cut(Top):
    """The first lines, cut at one mark as far as their quotation marks allow."""

    def __init__(self, lines: list[str], sep: str) -> None:
        rows: list[Row] = []
        with suppress(ValueError):
            rows.extend(split(lines, sep))
        super().__init__(rows, sep, starts_quoted(lines))
        # A few rows show whether the cut leaves values, or scraps such as 5;2.
        glance = [[c for c in self.rows[n][:50] if c not in MISSING] for n in self.data[-50:]]
        self.glance = [row for row in glance if any(map(is_value, row))]

    def count(self) -> int:
        return sum(is_value(cell) for row in self.glance for cell in row)

    def is_mostly(self, test: Callable[[str], bool]) -> bool:
        return 2 * sum(all(map(test, row)) for row in self.glance) > len(self.glance)

    def has_names(self, wanted: set[str]) -> bool:
        n = self.row_named(wanted)
        return n is not None and self.fits(self.names(n))

    def is_headed(self) -> bool:
        """Whether the last line of words above the data is cut as they are."""
        above = [n for n in range(self.first) if not self.values[n]]
        above = [n for n in above if any(map(str.isalpha, "".join(self.rows[n])))]
        names = self.names(above[-1]) if above else []
        return self.fits(names) and (self.sep not in SPACES or all(map(_is_whole, names)))


def find_separator(lines: list[str], wanted: set[str], has_header: bool, columns: int) -> str:
    """`wanted` holds the names asked for, and `columns` is how many were asked for."""
    cuts = _possible(lines, wanted)
    headed = [cut for cut in cuts if has_header and cut.is_headed()]
    # Any line of words could head a single column, so a header of several names comes first.
    likely = _those(headed, lambda cut: cut.width > 1) or cuts
    rare = next((cut for cut in cuts if cut.sep in RARE and cut.width > 1), None)
    if not rare:
        return _commas_or_spaces(_those(likely, lambda cut: cut.width >= columns)).sep
    if headed and likely[0].sep == ",":
        _ask(rare, likely[0])
    return rare.sep


def _possible(lines: list[str], wanted: set[str]) -> list[Cut]:
    """The cuts that give values in most rows, and the names asked for. A tab may cut nothing."""
    marks = [sep for sep in (*RARE, ",", *SPACES) if sep == "\t" or any(sep in s for s in lines)]
    cuts = _those([Cut(lines, sep) for sep in marks], lambda cut: bool(cut.glance))
    cuts = _those(cuts, lambda cut: cut.has_names(wanted))
    most = max(len(cut.glance) for cut in cuts)
    return _those(cuts, lambda cut: 2 * len(cut.glance) > most)


def _commas_or_spaces(cuts: list[Cut]) -> Cut:
    """Either may stand inside a number, so take the first that leaves no scraps, or else ask."""
    # In lined-up columns, wide numbers may be one space apart, and a name may have a space in it.
    most = max((len(cut.data) for cut in cuts if cut.sep in SPACES), default=0)
    cuts = [cut for cut in cuts if cut.sep not in SPACES or len(cut.data) == most]
    best, *others = _those(cuts, lambda cut: cut.is_mostly(_is_whole))
    for other in others:
        close = best.sep == "," and not best.is_mostly(is_value) and other.count() >= best.count()
        if (close or other.is_mostly(is_value)) and other.glance[-1:] != best.glance[-1:]:
            _ask(best, other)
    return best


def _those(cuts: list[Cut], test: Callable[[Cut], bool]) -> list[Cut]:
    """Those that pass the test, unless none does."""
    return list(filter(test, cuts)) or cuts


def _is_whole(cell: str) -> bool:
    """In a word, a comma is followed by a space."""
    return is_value(cell) or (is_word(cell) and "," not in cell.replace(", ", ""))


def _ask(*cuts: Cut) -> NoReturn:
    ways = (
        f'sep="{cut.sep if cut.width > 1 else ";"}" for {(cut.glance or cut.rows)[-1][:6]}'
        for cut in cuts
    )
    cure = ", or ".join(ways).replace("\t", r"\t")
    raise ValueError(f"The lines can be cut into cells in two ways. Pass {cure}.")
