"""The bowl of the loss, and walks on it."""

from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from numpy.typing import ArrayLike

from linlab import inputs, least_squares, mse
from linlab.draw.looks import plot

CONTOUR: dict[str, Any] = {"colors": "#8fa9bd", "linewidths": 1, "linestyles": "-", "zorder": 1}


def bowl(ax: Any, Phi: ArrayLike, y: ArrayLike, levels: ArrayLike | None = None) -> Any:
    """J over (w₀, w₁), as contours or on 3-D axes as a surface, with a star at the bottom.

    It fills the axes' limits, or if none are set, the surroundings of the bottom.
    """
    Phi, y = inputs.problem(Phi, y)
    if Phi.shape[1] != 2:
        raise ValueError(f"A bowl is drawn over two weights, but Phi has {Phi.shape[1]} columns.")
    best = least_squares(Phi, y)
    around = best[:, None] + np.array([-1, 1]) * (2 * np.abs(best).max() or 1)
    if ax.get_autoscalex_on():
        ax.set_xlim(around[0])
    if ax.get_autoscaley_on():
        ax.set_ylim(around[1])
    if not ax.get_xlabel():
        ax.set(xlabel="intercept w₀", ylabel="slope w₁")
    if ax.name == "3d":
        return _surface(ax, Phi, y, best)
    if levels is None:
        corners = np.stack(np.meshgrid(ax.get_xlim(), ax.get_ylim()), axis=-1)
        rise = mse(Phi, y, corners).max() - mse(Phi, y, best)
        levels = mse(Phi, y, best) + rise * np.geomspace(2.0**-10, 0.5, 10)
    plot(ax, "best", *best)
    return ax.contour(*_survey(ax, lambda w: mse(Phi, y, w)), np.unique(levels), **CONTOUR)


def contours(ax: Axes, height: Any, levels: ArrayLike, **look: Any) -> None:
    """Level curves of a function that takes weights of shape (..., 2), across the axes.

    Unlike the bowl's they cannot be labelled, which makes them quick enough for a frame.
    """
    tracer: Any = contour_generator(*_survey(ax, height))
    curves = [curve for level in np.unique(levels) for curve in tracer.lines(level)]
    ax.add_collection(LineCollection(curves, **CONTOUR | look), autolim=False)


def _survey(ax: Axes, height: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    w0, w1 = np.meshgrid(np.linspace(*ax.get_xlim(), 90), np.linspace(*ax.get_ylim(), 90))
    return w0, w1, height(np.stack([w0, w1], axis=-1))


def _surface(ax: Any, Phi: np.ndarray, y: np.ndarray, best: np.ndarray) -> None:
    """Contours lifted to their heights, and ribs. Lines turn far quicker than facets."""
    floor = mse(Phi, y, best)
    curvatures, directions = np.linalg.eigh(Phi.T @ Phi / len(y))
    if curvatures[0] <= 1e-12 * curvatures[1]:
        raise ValueError("The bowl is a trough with no rim: the two columns of Phi are parallel.")
    spokes = directions / np.sqrt(curvatures)  # a step along one raises J by 1
    room = np.abs(np.array([ax.get_xlim(), ax.get_ylim()]) - best[:, None]).min(axis=1)
    radius = np.linspace(0, (room / np.linalg.norm(spokes, axis=1)).min(), 11)[:, None]
    angle = np.linspace(0, 2 * np.pi, 49)
    w0, w1 = best[:, None, None] + radius * (spokes @ [np.cos(angle), np.sin(angle)])[:, None]
    J = floor + radius**2 + 0 * angle
    ax.set(zlim=(0, J.max()), zlabel="J")
    plot(ax, "loss", w0.T, w1.T, J.T, lw=1, alpha=0.6)
    plot(ax, "loss", w0[:, ::2], w1[:, ::2], J[:, ::2], lw=0.6, alpha=0.4)
    plot(ax, "guide", w0[2::2].T, w1[2::2].T, 0 * J[2::2].T, color="#8fa9bd", zorder=1)
    plot(ax, "best", *best, floor)


def path(ax: Axes, rows: ArrayLike, meaning: str = "path", **look: Any) -> None:
    """The steps of a descent, a row each, with a dot where it has got to."""
    rows = np.asarray(rows, float)
    plot(ax, meaning, *rows.T, **look)
    plot(ax, "weights", *rows[-1])


def stalk(ax: Any, w: Any, J: float) -> None:
    """On 3-D axes, the weights as a dot at height J, on a stalk that ends at the ceiling."""
    ceiling = ax.get_zlim()[1]
    plot(ax, "fit", [w[0]] * 2, [w[1]] * 2, [0, min(J, ceiling)], lw=1.5)
    plot(ax, "weights", *w, min(J, ceiling), marker="o" if ceiling >= J else "^")


def losses(ax: Axes, J: ArrayLike) -> None:
    """The loss against the step, with a dot at the latest."""
    path(ax, np.column_stack([np.arange(np.size(J)), J]), "loss")


def gauge(ax: Axes, alpha: float, limit: float) -> None:
    """Above the axes, a bar that shows how near α is to the stable limit."""
    above: dict[str, Any] = {"transform": ax.transAxes, "clip_on": False}
    bar: dict[str, Any] = above | {"lw": 8, "solid_capstyle": "butt"}
    notch: dict[str, Any] = {"marker": "|", "markevery": [1], "ms": 18, "mew": 2, "mec": "black"}
    plot(ax, "guide", [0, 0.8, 1], [1.04] * 3, color="#dddddd", **bar, **notch)
    plot(ax, "path", [0, min(0.8 * alpha / limit, 1)], [1.04] * 2, marker="", **bar)
    ax.text(0, 1.09, f"α = {alpha:.3g}", **above)
    ax.text(0.8, 1.09, f"limit {limit:.3g}", ha="center", **above)
