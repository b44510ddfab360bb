"""A change of columns, like standardising, after which a formula with ΦᵀΦ in it loses no digits."""

import numpy as np

from linlab.numerics import Array
from linlab.numerics.factors import CUTOFF, decompose, factorise, independent
from linlab.numerics.ties import untied

TOO_RAW = "Standardise x, or give polynomial a span."


def rounded_bowl(Phi: Array) -> tuple[Array, Array]:
    """ΦT and T. The columns of ΦT give the same fits as those of Φ, but are safe to square."""
    factors = independent(Phi)
    return factors.U, factors.root / factors.scale[:, None]


class SafeColumns:
    """The same for ΦᵀΦ + penalty·I, where I has zeros for the first `spared` weights.

    In new weights v, with w = Tv, Φ becomes `Phi` = ΦT, and I becomes `identity` = TᵀIT. Directions
    of w that change no fitted value may be left out of T. They are the columns of `unseen`.
    """

    Phi: Array
    T: Array

    def __init__(self, Phi: Array, penalty: float, spared: int = 0) -> None:
        if not 1e-305 < penalty < 1e305:
            raise ValueError(f"The penalty, Nλ or τ/β, is {penalty:g}: keep it within 10^±300.")
        (N, M), self._old, self._root = Phi.shape, Phi, penalty**0.5
        self.unseen, self._error = np.empty((M, 0)), np.finfo(float).eps  # the relative error of T
        if M > N and not spared and abs(Phi).max() < 1e5 * self._root:  # only to save time
            Q, R = np.linalg.qr(Phi.T, mode="complete")
            self._stack(R[:N].T, spared)
            self.T, self.unseen = Q[:, :N] @ self.T, Q[:, N:]
        elif not self._stack(Phi, spared):  # columns tie, and the penalty is lost in round-off
            seen, Q, self.unseen = untied(Phi, factorise(Phi), spared)
            settled = self._stack(seen, spared, cutoff=1e-18)
            self.T = Q @ self.T
            self._error += self._measured_error()
            if not settled or self._error > 1e-5:
                raise ValueError(f"The entries of Phi differ too much in size. {TOO_RAW}")
        self.identity = self.T[spared:].T @ self.T[spared:]

    def log_det(self) -> float:
        """ln det(ΦᵀΦ/penalty + I), in the old columns. Raises if the last bits of Φ decide it."""
        if self._factors.s.min(initial=1) < 1e-9:  # only to save time
            sway = np.vdot(abs(self.Phi), abs(self._old) @ abs(self.T))  # per relative change in Φ
            if sway * np.finfo(float).eps > 0.1:
                raise ValueError(f"Round-off in Phi would decide the evidence. {TOO_RAW}")
        return 2 * np.log([self._factors.s, self._factors.scale / self._root]).sum()

    def old_weights(self, v: Array, y: Array) -> Array:
        """Tv, with its last digits mended, if v is the penalised fit to y."""
        w, zeros = self.T @ v, np.zeros(len(self._factors.U) - len(y))
        return w if self._rotated else self._factors.refined(w, np.concatenate([y, zeros]))[0]

    def new_rows(self, rows: Array) -> tuple[Array, Array]:
        """φT for each row φ, and its part along `unseen`. Raises if these are mostly round-off."""
        both, K = np.column_stack([self.T, self.unseen / self._root]), self.T.shape[1]
        new, noise = rows @ both, self._error * (abs(rows) @ abs(both))
        doubtful = np.flatnonzero(noise.max(axis=1) > 0.003 * (1 + abs(new).max(axis=1)))
        known = dict(zip(map(tuple, self._old), self.Phi)) if len(doubtful) else {}
        for n in doubtful:
            if tuple(rows[n]) not in known:
                raise ValueError(f"Round-off hides the answer for row {n} of Phi_new. {TOO_RAW}")
            new[n, :K], new[n, K:] = known[tuple(rows[n])], 0
        return new[:, :K], new[:, K:] * self._root

    def _stack(self, Phi: Array, spared: int, cutoff: float = CUTOFF) -> bool:
        """Factorise Φ over rows that each ask for a zero weight. True if that fixes all of them."""
        factors = decompose(Phi, self._root * np.eye(Phi.shape[1])[spared:], cutoff)
        self.Phi, self.T = factors.U[: len(Phi)], factors.root / factors.scale[:, None]
        self._factors, self._rotated = factors, Phi is not self._old
        return factors.rank == Phi.shape[1]

    def _measured_error(self) -> float:
        both = np.column_stack([self.T, self.unseen / self._root])
        errors = self._old @ both
        errors[:, : self.T.shape[1]] -= self.Phi
        return (abs(errors) / (1 + abs(self._old) @ abs(both))).max()
