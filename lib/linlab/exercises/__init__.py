"""Checks, hints and solutions. An exercise is found by the name of its function."""

import ast
import inspect
import pkgutil
from collections.abc import Callable
from importlib import import_module

from linlab.exercises.marking import Exercise


def check(attempt: Callable) -> None:
    """Try your function on several inputs, and say what is wrong with it, if anything."""
    if not callable(attempt):
        raise TypeError("Pass the function itself, without calling it: check(name).")
    print(_find(attempt).mark(attempt))


def hint(exercise: Callable | str) -> None:
    """Print a nudge."""
    print(_find(exercise).hint)


def solution(exercise: Callable | str) -> None:
    """Print a worked answer."""
    definition = ast.parse(inspect.getsource(_find(exercise).solution)).body[0]
    assert isinstance(definition, ast.FunctionDef)
    # Without the decorator and the annotations, it can be pasted into the notebook.
    definition.decorator_list, definition.returns = [], None
    for parameter in definition.args.args:
        parameter.annotation = None
    print(ast.unparse(definition))


def all_exercises() -> dict[str, Exercise]:
    """Every exercise by name, in the order of the course."""
    names = [found.name for found in pkgutil.iter_modules(__path__) if "chapter" in found.name]
    chapters = [import_module(f"{__name__}.{name}") for name in sorted(names)]
    return {
        name: value
        for chapter in chapters
        for name, value in vars(chapter).items()
        if isinstance(value, Exercise)
    }


def _find(exercise: Callable | str) -> Exercise:
    name, known = str(getattr(exercise, "__name__", exercise)), all_exercises()
    if name not in known:
        raise ValueError(
            f"There is no exercise called {name}. Keep the name that the notebook gave the "
            f"function, one of: {', '.join(known)}."
        )
    return known[name]
