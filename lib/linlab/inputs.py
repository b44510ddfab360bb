"""Turn what a caller passes into float arrays, or say what is wrong with it."""

import numpy as np
from numpy.typing import ArrayLike

Array = np.ndarray


def numbers(name: str, value: ArrayLike) -> Array:
    """Finite floats, in any shape. The result may be the caller's own array: never write to it."""
    try:
        array = np.asarray(value)
        if array.dtype.kind in "cmM":  # numpy would cast these, and lose their meaning
            raise TypeError(f"it holds {array.dtype}")
        array = array.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold real numbers, in rows of one length: {error}") from None
    if array.size == 0:
        raise ValueError(f"{name} is empty: pass at least one value.")
    if not np.isfinite(array).all() or np.ma.is_masked(value):
        bad = np.atleast_1d(~np.isfinite(array) | np.ma.getmask(value))
        raise ValueError(
            f"{name} has a missing value (NaN) or infinity, first in row {np.argwhere(bad)[0, 0]}: "
            "leave out such rows, or fill them in."
        )
    return array


def vector(name: str, value: ArrayLike) -> Array:
    """Shape (N,). A column is flattened, since it would broadcast against a row into N×N."""
    array = numbers(name, value)
    if array.shape[1:] not in [(), (1,)]:
        raise ValueError(f"{name} has shape {array.shape}: pass a single column, of shape (N,).")
    return array.reshape(-1)


def matrix(name: str, value: ArrayLike) -> Array:
    """Shape (N, M)."""
    array = numbers(name, value)
    if array.ndim != 2:
        raise ValueError(
            f"{name} has shape {array.shape}, but needs a row for each point and a column for "
            "each weight: build it with with_intercept(x) or a basis."
        )
    return array


def problem(Phi: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """A design matrix and its targets."""
    Phi, y = matrix("Phi", Phi), vector("y", y)
    if len(Phi) != len(y):
        raise ValueError(f"Phi has {len(Phi)} rows but y has {len(y)}: pass one target a row.")
    return Phi, y


def weights(name: str, value: ArrayLike, M: int, many: bool = False) -> Array:
    """Shape (M,), or (..., M) if there may be many."""
    w = numbers(name, value)
    if not many or w.ndim == 0 or (M > 1 and w.shape == (M, 1)):
        w = vector(name, w)
    if w.shape[-1] != M:
        raise ValueError(
            f"{name} has {w.shape[-1]} weights but Phi has {M} columns: pass one weight a column. "
            "Does Phi have its column of ones?"
        )
    return w


def count(name: str, value: int, least: int) -> int:
    """A whole number, `least` or more."""
    if not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def positive(name: str, value: float, or_zero: bool = False) -> float:
    """One finite number above zero."""
    number = numbers(name, value)
    if number.ndim or number < 0 or (number == 0 and not or_zero):
        bound = "0 or more" if or_zero else "above 0"
        raise ValueError(f"{name} must be a single number, {bound}, not {value!r}.")
    return float(number)
