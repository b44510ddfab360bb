"""The weights of least error, in closed form: as the textbook writes it, and accurately."""

import numpy as np
from numpy.typing import ArrayLike

from linlab import inputs, roundoff
from linlab.inputs import Array


def normal_equation(Phi: ArrayLike, y: ArrayLike) -> Array:
    """The w that solves ΦᵀΦw = Φᵀy. Raises ValueError where ΦᵀΦ has no usable inverse."""
    Phi, y = inputs.problem(Phi, y)
    scale = roundoff.column_scales(Phi)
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
    scale = roundoff.column_scales(A)
    A /= scale  # so that the cut-off does not depend on the units of a column
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    rank = np.count_nonzero(s > roundoff.CUTOFF * s[0])
    U, s, Vt = U[:, :rank], s[:rank], Vt[:rank]
    w = Vt.T @ (U.T @ y / s)  # the pseudo-inverse, applied to y
    w, r = roundoff.refine(A, y, w, U, s, Vt)
    if rank < len(w):
        shortest = roundoff.shortest(w, Vt, scale)
        # Columns that only nearly tie, like x²⁹ and x³⁰ in years, can make shortness cost accuracy.
        if np.abs(y - Phi @ shortest - r).max() <= 1e-5 * np.abs(y).max():
            return shortest
    return w / scale
