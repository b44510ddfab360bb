"""Least squares in exact fractions: the oracle for everything that must keep its digits."""

from fractions import Fraction

import numpy as np


def fractions(array):
    return np.vectorize(Fraction, otypes=[object])(np.asarray(array, float))


def solve(A, b):
    """Gauss-Jordan elimination on an invertible matrix of fractions."""
    rows = np.column_stack([A, b])
    for i in range(len(rows)):
        pivot = i + np.flatnonzero(rows[i:, i])[0]
        rows[[i, pivot]] = rows[[pivot, i]]
        unit = rows[i] / rows[i, i]
        rows = rows - np.outer(rows[:, i], unit)
        rows[i] = unit
    return rows[:, -1]


def least_squares(Phi, y, penalties=0):
    """For independent columns, or with a ridge; or the shortest answer, for independent rows."""
    Phi, y = fractions(Phi), fractions(y)
    N, M = Phi.shape
    if M > N and not np.any(penalties):
        return (Phi.T @ solve(Phi @ Phi.T, y)).astype(float)
    return solve(Phi.T @ Phi + N * fractions(np.eye(M) * penalties), Phi.T @ y).astype(float)
