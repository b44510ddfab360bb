"""Tables written from known values, in mixed styles: each is read rightly, or is refused."""

import csv
import io
import random
from contextlib import suppress

from tabular import read

NAMES = ["x", "mean temp", "price (EUR)", "size, m2", "CO2", "Test 1"]
TITLES = ["", "", "", "My data\n", "Sales 2024\n\n", "# run 3, cold\n", "Results, by year\n\n"]
WORDS = [["oak", "New York"], ["Week 1", "Week 2"], ["2024-03-15"], ["NA", "ok, fine", "see 3"]]


def numbers(pick, count, decimal):
    """The values of a column, and their text."""
    top, digits, group = pick([9, 999, 90_000]), pick([0, 1, 2]), pick(["", ","])
    values = [round(pick(range(-10 * top, 100 * top)) / 100, digits) for _ in range(count)]
    # Between commas, 1.234 is a decimal unless another cell says otherwise.
    spec = f"{group if digits or decimal == '.' else ''}.{digits}f"
    marks = str.maketrans(".,", ",." if decimal == "," else ".,")
    return values, [format(value, spec).translate(marks) for value in values]


def written(rows, sep):
    if sep == "   ":
        return "".join(sep.join(row) + "\n" for row in rows)
    csv.writer(text := io.StringIO(), delimiter=sep).writerows(rows)
    return text.getvalue()


def test_no_table_is_misread(save):
    generator, right = random.Random(0), 0
    pick = generator.choice
    for _ in range(400):
        count, decimal = pick([3, 5, 12, 40]), pick(".,")
        columns = [numbers(pick, count, decimal) for _ in range(pick([2, 3]))]
        columns += [(None, generator.choices(pick(WORDS), k=count)) for _ in range(pick([0, 1, 2]))]
        generator.shuffle(columns)
        names = generator.sample(NAMES, len(columns))
        chosen = [i for i, (values, _) in enumerate(columns) if values][:2]
        header, by_name = pick([(True, True), (True, False), (False, False)])
        rows = [names] * header + list(zip(*(text for _, text in columns)))
        table = written(rows, pick([",", ";", "\t", "|", " ", "   "]))
        path = save(pick(TITLES) + table + pick(["", "", "Source: the office\n"]))
        with suppress(ValueError):
            found = read(path, *(names[i] if by_name else i for i in chosen))
            assert found == [columns[i][0] for i in chosen], path.read_text()
            right += 1
    assert right > 360
