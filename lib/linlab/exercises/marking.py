"""Compare an attempt with the solution, and with the mistakes that people usually make."""

import copy
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

Arguments = Callable[[np.random.Generator, int], tuple]

SIZES = (5, 8, 13, 21)  # N in each trial: a lost 1/N must not pass for a lost constant
FACTORS: dict[str, Callable[[int], float]] = {
    "The size is right, but the sign is flipped. Check the order of a subtraction.": lambda N: -1,
    "That is half of the answer: a factor 2 is lost.": lambda N: 0.5,
    "That is twice the answer: there is a factor 2 too many.": lambda N: 2,
    "That is N times the answer: the 1/N is lost.": lambda N: N,
    "That is 1/N of the answer: you divide by N once too often.": lambda N: 1 / N,
}


@dataclass(frozen=True)
class Exercise:
    solution: Callable
    arguments: Arguments  # of one trial, given a generator and N
    hint: str
    mistakes: dict[str, Callable]  # what to say: a function that makes the mistake

    def mark(self, attempt: Callable) -> str:
        name = self.solution.__name__
        trials = [self.arguments(np.random.default_rng(N), N) for N in SIZES]
        results = []
        for arguments in trials:
            given = copy.deepcopy(arguments)
            try:
                results.append(attempt(*given))
            except Exception as error:
                return _explain_error(name, error, self._describe(arguments))
            for parameter, old, new in zip(self._parameters, arguments, given):
                if isinstance(old, np.ndarray) and not _same(new, old):
                    return (
                        f"{name} modifies its input {parameter}, so the caller's array changes "
                        "too. Make a new array: write a = a - b, not a -= b, or use a.copy()."
                    )
        if all(result is None or result is ... for result in results):
            return f"{name} returns nothing yet. For help, run hint({name}) or solution({name})."
        return self._compare(trials, results)

    def _compare(self, trials: list[tuple], results: list[Any]) -> str:
        name = self.solution.__name__
        answers = [np.asarray(self.solution(*arguments), float) for arguments in trials]
        if all(map(_same, results, answers)):
            return (
                f"{name} is right on all {len(trials)} trials. Try any question that goes with "
                f"it, then compare with solution({name})."
            )
        for message, mistake in self.mistakes.items():
            if all(_same(got, mistake(*arguments)) for got, arguments in zip(results, trials)):
                return message
        for message, factor in FACTORS.items():
            if all(_same(got, factor(N) * a) for got, a, N in zip(results, answers, SIZES)):
                return message

        i = [*map(_same, results, answers)].index(False)
        got, answer = _as_array(results[i]), answers[i]
        if got is None:
            return f"Return numbers of shape {answer.shape}, not this: {results[i]!r:.200}"
        if got.shape == answer.shape:
            return (
                f"Not yet. With {self._describe(trials[i])}, the answer is {_brief(answer)}, but "
                f"yours is {_brief(got)}. For help, run hint({name})."
            )
        wanted = f"have shape {answer.shape}" if answer.ndim else "be one number"
        message = f"The result has shape {got.shape}, but should {wanted}."
        if got.ndim > answer.ndim and got.shape[-1:] in [(1,), (SIZES[i],)] and got.ndim > 1:
            message += " A column (N, 1) and a flat array (N,) broadcast to N×N: keep vectors flat."
        return message

    @property
    def _parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    def _describe(self, arguments: tuple) -> str:
        return ", ".join(
            f"{name} of shape {value.shape}"
            if np.ndim(value) > 1
            else f"{name} = {_brief(value) if isinstance(value, np.ndarray | float) else value}"
            for name, value in zip(self._parameters, arguments)
        )


def exercise(
    arguments: Arguments, hint: str, mistakes: dict[str, Any]
) -> Callable[[Callable], Exercise]:
    """Decorate the solution, whose docstring explains it."""
    return lambda solution: Exercise(solution, arguments, hint, mistakes)


def scatter(rng: np.random.Generator, N: int) -> tuple[np.ndarray, np.ndarray]:
    """Points near a line that misses the origin."""
    x = rng.uniform(0.5, 3, N)
    return x, 1 + 2 * x + rng.normal(size=N)


def design(rng: np.random.Generator, N: int) -> tuple[np.ndarray, np.ndarray]:
    """A design matrix of three columns, ones first, and targets."""
    Phi = np.column_stack([np.ones(N), rng.normal(1, [1, 2], (N, 2))])
    return Phi, Phi @ [1, 2, -1] + rng.normal(size=N)


def _explain_error(name: str, error: Exception, arguments: str) -> str:
    message = f"{name} raised {type(error).__name__}: {error}\nThat trial has {arguments}."
    if any(word in str(error) for word in ("broadcast", "mismatch", "aligned")):
        message += "\nTwo shapes do not fit. Is a .T missing, or the column of ones?"
        message += " To scale each row of a matrix by an entry of v, multiply by v[:, None]."
    if "truth value" in str(error):
        message += "\n`if` cannot test a whole array at once. Use np.where or np.maximum."
    return message


def _as_array(value: Any) -> np.ndarray | None:
    try:
        return None if value is None else np.asarray(value, float)
    except (TypeError, ValueError):
        return None


def _same(result: Any, answer: Any) -> bool:
    got = _as_array(result)
    if got is None or got.shape != np.shape(answer):
        return False
    return bool(np.allclose(got, answer, rtol=1e-6, atol=1e-8, equal_nan=True))


def _brief(value: Any) -> str:
    return np.array2string(np.asarray(value), precision=7, threshold=12, suppress_small=True)
