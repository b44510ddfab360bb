import ast
import re

import numpy as np
import pytest

from course import NOTEBOOKS, code_cells
from linlab.exercises import all_exercises, check, hint, solution

EXERCISES = all_exercises()
each_exercise = pytest.mark.parametrize("name", EXERCISES)


@each_exercise
def test_the_printed_solution_passes_with_its_chapters_imports(name, capsys):
    solution(name)
    printed = capsys.readouterr().out
    cells = code_cells(NOTEBOOKS[list(EXERCISES).index(name) // 3])
    statements = [statement for cell in cells for statement in ast.parse(cell).body]
    imports = [ast.unparse(s) for s in statements if isinstance(s, ast.Import | ast.ImportFrom)]
    learner = {}
    exec("\n".join([*imports, printed]), learner)
    check(learner[name])
    assert "is right" in capsys.readouterr().out


@each_exercise
def test_each_mistake_gets_its_own_message(name):
    exercise = EXERCISES[name]
    assert len(exercise.mistakes) >= 2
    for message, mistake in exercise.mistakes.items():
        assert exercise.mark(mistake) == message


@each_exercise
def test_a_blank_gets_a_neutral_line_and_a_hint_is_there(name, capsys):
    assert EXERCISES[name].mark(lambda *arguments: None).startswith(f"{name} returns nothing yet")
    hint(name)
    assert capsys.readouterr().out.strip() == EXERCISES[name].hint


def test_each_chapter_sets_its_three_exercises_with_the_solutions_parameters():
    set_in_notebooks = []
    for path in NOTEBOOKS:
        cells = [cell for cell in code_cells(path) if re.search(r"^check\(", cell, re.MULTILINE)]
        assert len(cells) == 3
        for cell in cells:
            stub = ast.parse(cell).body[0]
            assert [a.arg for a in stub.args.args] == EXERCISES[stub.name]._parameters
            set_in_notebooks.append(stub.name)
    assert set_in_notebooks == list(EXERCISES)


def in_place(Phi, y, w):
    w *= 2
    return w


RIGHT = EXERCISES["quartic_gradient"].solution


@pytest.mark.parametrize(
    "attempt, words",
    [
        (lambda *a: -RIGHT(*a), "sign is flipped"),
        (lambda *a: RIGHT(*a) * 2, "factor 2 too many"),
        (lambda *a: RIGHT(*a) * len(a[1]), "1/N is lost"),
        (lambda Phi, y, w: Phi.T @ (Phi @ w - y[:, None]), "broadcast"),
        (lambda Phi, y, w: Phi[:, 1:] @ w, "column of ones"),
        (lambda Phi, y, w: w if w > 0 else -w, "np.where"),
        (in_place, "modifies its input w"),
        (lambda *a: RIGHT(*a) + 1, "but yours is"),
        (lambda *a: "three", "Return numbers"),
        (lambda *a: RIGHT(*a) * np.nan, "but yours is [nan"),
        (lambda *a: list(RIGHT(*a)), "is right"),
    ],
)
def test_mistakes_that_any_exercise_recognises(attempt, words):
    assert words in EXERCISES["quartic_gradient"].mark(attempt)


def test_misuse_is_explained():
    with pytest.raises(ValueError, match="no exercise called <lambda>.*one_step"):
        check(lambda: 0)
    with pytest.raises(TypeError, match="without calling it"):
        check(0.5)
