"""How least_squares keeps its digits. No chapter needs what is in here."""

import numpy as np

from linlab.inputs import Array

CUTOFF = 1e-13  # a singular value this far below the largest is round-off, not data


def column_scales(A: Array) -> Array:
    """For each column, the power of two just above its entries. Dividing by it rounds nothing."""
    _, exponent = np.frexp(np.maximum(A.max(axis=0), -A.min(axis=0)))
    return np.ldexp(1.0, np.clip(exponent, -800, 1023))  # any smaller, and weights could overflow


def refine(A: Array, y: Array, w: Array, U: Array, s: Array, Vt: Array) -> tuple[Array, Array]:
    """Björck's refinement: see how far r = y − Aw and Aᵀr = 0 are from holding, and mend w and r.

    U, s and Vt are the SVD of A, whose entries must be at most 1 in size.
    """
    r = y - A @ w
    head, tail = _split(A, scale=1.0)
    for _ in range(2):
        exact, rest = _product(head, tail, w)
        misfit = (y - exact - r) - rest
        along = U.T @ misfit + Vt @ np.add(*_product(head.T, tail.T, r)) / s
        w = w + Vt.T @ (along / s)
        r = r + (misfit - U @ along)
    return w, r


def _split(A: Array, scale: float | Array) -> tuple[Array, Array]:
    """A = head + tail, where a head has 22 bits, so that products of heads are exact."""
    pivot = 1.5 * 2.0**30 * scale  # adding this pushes all lower bits off the end
    head = A + pivot
    head -= pivot
    return head, A - head


def _product(head: Array, tail: Array, v: Array) -> tuple[Array, Array]:
    """(head + tail) @ v, as an exact part and a small rest."""
    v_head, v_tail = _split(v, column_scales(v))
    return head @ v_head, head @ v_tail + tail @ v


def shortest(scaled: Array, Vt: Array, scale: Array) -> Array:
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
