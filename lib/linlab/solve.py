"""The weights of least error, in closed form: as the textbook writes it, and accurately."""

import numpy as np
from numpy.typing import ArrayLike

from linlab import inputs
from linlab.inputs import Array

CUTOFF = 1e-13  # a singular value this far below the largest is round-off, not data


def normal_equation(Phi: ArrayLike, y: ArrayLike) -> Array:
    """The w that solves ΦᵀΦw = Φᵀy. Raises ValueError where ΦᵀΦ has no usable inverse."""
    Phi, y = inputs.problem(Phi, y)
    scale = _scale(Phi)
    Phi = Phi / scale  # exact, and keeps the squares from overflowing
    gram = Phi.T @ Phi
    lengths = np.sqrt(np.where(gram.diagonal() > 0, gram.diagonal(), 1))
    rank = np.linalg.matrix_rank(gram / np.outer(lengths, lengths))
    if rank < len(gram):
        raise ValueError(
            f"ΦᵀΦ has no inverse: its rank is {rank}, below the {len(gram)} columns of Phi. Some "
            "column is, or nearly is, a combination of the others, as when x is constant or there "
            "are more weights than points. Drop that column, or use least_squares."
        )
    return np.linalg.solve(gram, Phi.T @ y) / scale


def least_squares(Phi: ArrayLike, y: ArrayLike) -> Array:
    """The w of least error, to nearly every digit. If many tie, the shortest of them."""
    Phi, y = inputs.problem(Phi, y)
    A = np.array(Phi, order="F")  # stored by column, which is how every step below reads it
    scale = _scale(A)
    A /= scale  # so that the cut-off does not depend on the units of a column
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    rank = np.count_nonzero(s > CUTOFF * s[0])
    U, s, Vt = U[:, :rank], s[:rank], Vt[:rank]
    w = Vt.T @ (U.T @ y / s)

    # Björck's refinement: see how far r = y − Aw and Aᵀr = 0 are from holding, and correct both.
    r = y - A @ w
    head, tail = _split(A, scale=1.0)
    for _ in range(2):
        exact, rest = _product(head, tail, w)
        misfit = (y - exact - r) - rest
        along = U.T @ misfit + Vt @ np.add(*_product(head.T, tail.T, r)) / s
        w = w + Vt.T @ (along / s)
        r = r + (misfit - U @ along)

    if rank < len(w):
        shortest = _shortest(w, Vt, scale)
        # Columns that only nearly tie, like x²⁹ and x³⁰ in years, can make shortness cost accuracy.
        if np.abs(y - Phi @ shortest - r).max() <= 1e-5 * np.abs(y).max():
            return shortest
    return w / scale


def _scale(A: Array) -> Array:
    """For each column, the power of two just above its entries. Dividing by it rounds nothing."""
    _, exponent = np.frexp(np.maximum(A.max(axis=0), -A.min(axis=0)))
    return np.ldexp(1.0, np.clip(exponent, -800, 1023))  # any smaller, and weights could overflow


def _split(A: Array, scale: float | Array) -> tuple[Array, Array]:
    """A = head + tail, where a head has 22 bits, so that products of heads are exact."""
    pivot = 1.5 * 2.0**30 * scale  # adding this pushes all lower bits off the end
    head = A + pivot
    head -= pivot
    return head, A - head


def _product(head: Array, tail: Array, v: Array) -> tuple[Array, Array]:
    """(head + tail) @ v, as an exact part and a small rest."""
    v_head, v_tail = _split(v, _scale(v))
    return head @ v_head, head @ v_tail + tail @ v


def _shortest(scaled: Array, Vt: Array, scale: Array) -> Array:
    """The shortest w, in the caller's units, with Vt @ (scale * w) = Vt @ scaled.

    Scales may differ by hundreds of digits. So solve each equation for its heaviest weight first:
    that leaves w[bound] + F @ w[free] = b with F of modest size, which is safe to minimise over.
    """
    rows = np.column_stack([Vt, Vt @ scaled])
    bound = np.zeros(len(rows), int)
    for i in range(len(rows)):
        E = rows[:, :-1]
        E[abs(E) < CUTOFF * abs(E).max(axis=1, keepdims=True)] = 0
        row, bound[i] = np.unravel_index(np.argmax(abs(E[i:]) * scale), E[i:].shape)
        rows[[i, i + int(row)]] = rows[[i + int(row), i]]
        pivot = rows[i] / rows[i, bound[i]]
        rows -= np.outer(rows[:, bound[i]], pivot)
        rows[i] = pivot
    F = rows[:, :-1] * scale / scale[bound, None]
    b = rows[:, -1] / scale[bound]
    w = F.T @ np.linalg.solve(F @ F.T, b)
    w[bound] = 0
    w[bound] = b - F @ w
    return w
