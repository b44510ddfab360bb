"""From a column of text to moments in time."""

import re

import numpy as np
import pandas as pd

from linlab.tables.spelling import DATE, PLAIN, Cells

FORMS = (
    'give a form that fits the whole cell, such as date_format="%b-%y" for Jan-24, '
    '"%YM%m" for 2024M03 or "%H:%M:%S" for 10:00:01'
)
COMPACT = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")
MONTH_DOT_YEAR = re.compile(r"(0[1-9]|1[0-2])\.(19|20)\d\d")
DAYS = [f.replace("/", s) for f in ("%d/%m/%Y", "%m/%d/%Y", "%m/%Y") for s in "/-."]
DAYS += [f.replace("/", s) for f in ("%d/%m/%y", "%m/%d/%y", "%y/%m/%d") for s in "/-."]
DAYS += [f.replace("b", b) for f in ("%d %b %Y", "%b %d, %Y", "%b %d %Y", "%b %Y") for b in "bB"]
DAYS += ["%d-%b-%Y", "%d-%b-%y", "%b-%Y", "%Y年%m月%d日", "%Y年%m月", "%Y年"]
TIMES = [" %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p"]


def read_dates(
    cells: Cells, dayfirst: bool | None, date_format: str | None
) -> tuple[np.ndarray, str] | None:
    """The moments and their form, or None if the column does not start with a date."""
    if not (forms := _forms(cells, date_format)):
        return None
    column = pd.Series([c if c.isascii() else c.translate(PLAIN) for c in cells.text], dtype=object)
    # Every row gets the same form: guessing row by row would swap some days and months.
    forms = [form for form in forms if _fits(column[:1], form)]
    spread = column[:: len(column) // 1000 + 1]  # rules out most wrong forms cheaply
    readings = {f: parse(column, f) for f in [f for f in forms if _fits(spread, f)] or forms}
    whole = {form: days for form, days in readings.items() if not np.isnat(days).any()}
    if not whole:
        at = max((np.isnat(days).argmax() for days in readings.values()), default=0)
        alike = "Write them all alike and in full, like 2024-02-29 or 01:02:45"
        cure = alike if at else f"To read it, {FORMS}"
        cells.refuse(at, f"which cannot be read as a date or a time. {cure}")
    if dayfirst is not None:
        whole = {f: d for f, d in whole.items() if f[:2] == ("%d" if dayfirst else "%m")} or whole
    (form, days), *others = whole.items()
    for other, rival in others:
        if (days != rival).any():
            cure = " or ".join(f'date_format="{f}"' for f in whole)
            if "%y" not in (form[:2], other[:2]):
                cure = "dayfirst=True if the day comes before the month, or dayfirst=False"
            cells.refuse((days != rival).argmax(), f"which could be two dates. Pass {cure}")
    if "%y" in form:
        _check_century(cells, days, form, bool(date_format))
    elif form != "ISO8601" and "%Y" not in form:
        _check_no_new_start(cells, days, form)
    return days, form


def is_clock(form: str) -> bool:
    """Whether a form has only a time of day, or a duration."""
    return "%" in form and not re.search("%[^HIMSfpaA]", form)


def parse(column: pd.Series, form: str) -> np.ndarray:
    """In UTC, and NaT for a cell that is not of this form."""
    column = column.mask(column.isin(["now", "today"]))  # which pandas would look up
    moments = pd.to_datetime(column, format=form, errors="coerce", utc=True)
    if is_clock(form):  # so that it counts from midnight, where pandas would put it in 1900
        moments += pd.Timestamp("1970") - pd.Timestamp("1900")
    return moments.dt.tz_localize(None).to_numpy("M8[us]")


def spell(days: float, form: str) -> str:
    """To the second, as a date, or for a clock's form as hours that may pass 24."""
    seconds = round(days * 86_400)
    if not is_clock(form):
        return str(np.datetime64(seconds, "s")).replace("T", " ").removesuffix(" 00:00:00")
    minutes, second = divmod(abs(seconds), 60)
    return "-" * (seconds < 0) + f"{minutes // 60:02}:{minutes % 60:02}:{second:02}"


def _check_century(cells: Cells, days: np.ndarray, form: str, was_given: bool) -> None:
    if days.max() >= np.datetime64("today", "Y") + 1:
        if days.min() < np.datetime64("2000"):  # 65 beside 75 is hardly 2065
            cells.refuse(days.argmax(), "whose century is unclear. Write the years in full")
        if not was_given:
            cure = f'Write the years in full, or pass date_format="{form}" for 1969 to 2068'
            cells.refuse(days.argmax(), f"whose century is unclear. {cure}")


def _check_no_new_start(cells: Cells, days: np.ndarray, form: str) -> None:
    """Rows in order, oldest or newest first, but for leaps back at midnight or New Year."""
    period, hours = ("day", 24) if is_clock(form) else ("year", 365 * 24)
    forwards = np.diff(days) / np.timedelta64(hours, "h")
    for steps in forwards, -forwards:
        if (steps % 1 < 0.5).all() and (steps < 0).any() and (steps > 0).any():
            cure = f"Write whole dates. If the {period} does not matter, sort by this column"
            cells.refuse((steps < 0).argmax() + 1, f"which seems to be in another {period}. {cure}")


def _fits(column: pd.Series, form: str) -> bool:
    return not np.isnat(parse(column, form)).any()


def _forms(cells: Cells, date_format: str | None) -> list[str]:
    """Those worth trying, to judge by the first cell."""
    text, first = cells.text, cells.text[0].translate(PLAIN)
    if date_format and _fits(pd.Series([first]), date_format):
        return [date_format]
    if all(map(COMPACT.fullmatch, text)):
        return ["%Y%m%d"]
    if all(map(MONTH_DOT_YEAR.fullmatch, text)) and min(text) < "1":  # no number starts with 0
        return ["%m.%Y"]
    if not DATE.fullmatch(first):
        return []
    if all(re.fullmatch(r"\d{4}[-/]\d\d", c) and int(c[2:4]) + 1 == int(c[5:]) for c in text):
        cure = f'Write one year in each cell, or for months pass date_format="%Y{first[4]}%m"'
        cells.refuse(0, f"which could be a month or a pair of years. {cure}")
    if re.match(r"\d{4}[-/.]", first):
        return ["ISO8601"]
    return [day + time for day in DAYS for time in (TIMES if ":" in first else [""])]
