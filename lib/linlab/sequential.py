"""Learning from a few rows at a time."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from linlab import inputs
from linlab.descent import stable_limit, warn_of_divergence
from linlab.inputs import Array
from linlab.loss import mse
from linlab.roundoff import CUTOFF


def stochastic_descent(
    Phi: ArrayLike,
    y: ArrayLike,
    w_start: ArrayLike,
    alpha: float,
    epochs: int,
    batch_size: int = 1,
    shuffle: bool = True,
    decay: float = 0,
    seed: int = 0,
) -> Array:
    """The path of descent on one batch at a time: w_start, then a row for each step.

    An epoch uses every row once, in a new random order or as given. Step k, counted from 0, has
    the rate α/(1 + decay·k). The path ends early if it would overflow.
    """
    Phi, y = inputs.problem(Phi, y)
    w = inputs.weights("w_start", w_start, Phi.shape[1])
    alpha = inputs.positive("alpha", alpha, or_zero=True)
    decay = inputs.positive("decay", decay, or_zero=True)
    N, size = len(y), inputs.count("batch_size", batch_size, least=1)
    starts, rng, k = range(0, N, size), np.random.default_rng(seed), 0
    path = np.empty((1 + inputs.count("epochs", epochs, least=0) * len(starts), len(w)))
    path[0] = w
    with np.errstate(over="ignore", invalid="ignore"):
        for _ in range(epochs):
            order = rng.permutation(N) if shuffle else np.arange(N)
            Phi_in_order, y_in_order = Phi[order], y[order]
            for n in starts:
                rows, targets = Phi_in_order[n : n + size], y_in_order[n : n + size]
                rate = alpha / (1 + decay * k)
                k += 1
                path[k] = w = w - rate * 2 / len(rows) * (rows.dot(w) - targets).dot(rows)
    path = path[np.isfinite(path).all(axis=1)]

    # No batch is steeper than its longest row. Above that limit, the luck of the order decides.
    limit = stable_limit(Phi if size >= N else Phi[[np.argmax(np.sum(Phi**2, axis=1))]])
    if alpha > limit:
        blew_up = mse(Phi, y, path[-1]) > 100 * max(mse(Phi, y, path[0]), np.mean(y**2))
        if blew_up or (size >= N and not decay):
            warn_of_divergence(alpha, limit)
    return path


def recursive_least_squares(stream: Iterable[tuple[ArrayLike, ArrayLike]]) -> Iterator[Array]:
    """Yield the least-squares weights of all the rows so far, after each item of a stream.

    An item is one row (φ, y) or a block (Φ, y). Yielding starts once the rows fix every weight.
    All that is kept is R, from the QR of [Φ y]: unlike the inverse of ΦᵀΦ, it keeps its digits.
    """
    R: Array = np.empty(0)
    full_rank = False
    for rows, targets in stream:
        block = np.column_stack(inputs.problem(np.atleast_2d(rows), targets))
        M = block.shape[1] - 1
        if not R.size:
            R = np.zeros((M, M + 1))
        if len(R) != M:
            raise ValueError(f"A row of the stream has {M} columns, but the first had {len(R)}.")
        R = np.asarray(np.linalg.qr(np.vstack([R, block]), mode="r"))[:M]
        if not full_rank:
            sizes = np.abs(R[:, :M]).max(axis=0)
            full_rank = sizes.all() and np.linalg.matrix_rank(R[:, :M] / sizes, rtol=CUTOFF) == M
        if full_rank:
            yield np.linalg.solve(R[:, :M], R[:, M])
    if not full_rank:
        raise ValueError(
            "The stream ended before its rows fixed every weight: it has too few rows, or some "
            "column is a combination of the others. least_squares gives the shortest answer."
        )
