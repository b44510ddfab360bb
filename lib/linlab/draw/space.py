"""Vectors, planes, and the projection of one onto the other."""

from typing import Any

import numpy as np
from mpl_toolkits.mplot3d.art3d import Poly3DCollection
from numpy.typing import ArrayLike

from linlab.draw.looks import look_of, plot
from linlab.draw.solid import Names


def arrow(ax: Any, meaning: str, tip: ArrayLike, name: str = "") -> None:
    """On flat axes with equal scales, a vector from the origin, with its name beyond its tip."""
    tip, head = np.asarray(tip, float), 0.035 * np.ptp(ax.get_xlim())
    plot(ax, meaning, *_outline(tip, head).T, ls="-", marker="", lw=2.5)
    if name:
        away = _direction(tip)
        place = tip + 2 * head * (away if away.any() else np.array([1, -1]))
        ax.text(*place, name, color=look_of(meaning)["color"], ha="center", va="center", size=13)


def _direction(vector: np.ndarray) -> np.ndarray:
    """Of length 1. What is zero but for round-off has no direction, and stays zero."""
    length = np.linalg.norm(vector)
    return vector / length if length > 1e-12 else 0 * vector


def _outline(tip: np.ndarray, head: float) -> np.ndarray:
    """The corners of an arrow that lies in the plane of the first two axes."""
    ahead = min(head, float(np.linalg.norm(tip))) * _direction(tip)
    aside = 0.4 * np.array([ahead[1], -ahead[0], *ahead[2:]])
    return np.array([0 * tip, tip, tip - ahead + aside, tip - ahead - aside, tip])


def sheet(ax: Any, *coordinates: np.ndarray, meaning: str = "fit") -> None:
    """On 3-D axes, a tinted plane that is ruled through a grid of points."""
    corners = np.stack(coordinates, axis=-1)[[0, 0, -1, -1], [0, -1, -1, 0]]
    tint = Poly3DCollection([corners], color=look_of(meaning)["color"], alpha=0.15, zorder=0.5)
    ax.add_collection(tint, autolim=False)
    rules = (np.hstack([grid[[0, -1]], grid[:, [0, -1]].T]) for grid in coordinates)
    plot(ax, meaning, *rules, lw=1, alpha=0.7, zorder=1)


def _levelling(Phi: np.ndarray) -> np.ndarray:
    """The rotation that lays Φ's two columns on the floor, with the first along the x axis."""
    along, up = _direction(Phi[:, 0]), _direction(np.cross(Phi[:, 1], Phi[:, 0]))
    if not up.any():
        raise ValueError("The two columns of Phi are parallel, so they do not make a plane.")
    return np.array([along, np.cross(up, along), up])


def column_space(ax: Any, Phi: np.ndarray, names: list[str]) -> np.ndarray:
    """Target space for three points, with the plane of Φ's two columns as a level floor.

    Returns the rotation that makes it level: `projection` applies it, and so must any `plot`.
    """
    level = _levelling(Phi)
    ax.set(xlim=(-0.2, 4.4), ylim=(-1.5, 1.5), zlim=(-1.2, 1.6))
    ax.set_box_aspect((4.6, 3, 2.8), zoom=1.55)  # equal scales, so that right angles look right
    ax.set_axis_off()
    mesh = np.stack(np.meshgrid(np.linspace(0, 2.5, 6), np.linspace(-1, 1, 5)), axis=-1)
    sheet(ax, *(mesh @ (level @ Phi).T).T, meaning="part")
    plot(ax, "guide", *np.stack([0 * level, 1.3 * level], axis=1))
    ax.add_artist(Names(1.45 * level.T, "ABC", color="#666666"))
    tips = (level @ Phi).T
    for tip in tips:
        plot(ax, "guide", *_outline(tip, head=0.2).T, color="black", lw=2, zorder=2.6)
    shifts = [(-14, 15), (-8, -15), (0, 0)]
    ax.add_artist(Names([*tips, [-0.15, 0, 0]], [*names, "0"], shifts))
    for artist in [*ax.lines, *ax.collections]:
        artist.set_clip_on(False)  # 3-D axes are square, and the floor is wider
    return level


def projection(ax: Any, Phi: np.ndarray, y: ArrayLike, w: ArrayLike) -> None:
    """On `column_space`: y, a star at its projection, and the way along the columns to Φw."""
    level, w = _levelling(Phi), np.asarray(w, float)
    columns, y = level @ Phi, level @ np.asarray(y, float)
    way = np.array([np.zeros(3), w[0] * columns[:, 0], columns @ w])
    plot(ax, "second", *way.T, lw=2, clip_on=False)
    plot(ax, "best", y[0], y[1], 0, clip_on=False)
    shadow(ax, y, columns @ w)


def shadow(ax: Any, y: np.ndarray, y_hat: np.ndarray) -> None:
    """Over a level floor: y, a prediction, and the right angle at the point beneath y."""
    foot = y * [1, 1, 0]
    plot(ax, "guide", *np.transpose([y, foot, y_hat]), ls="--", color="#555555", clip_on=False)
    way = -foot if np.allclose(foot, y_hat) else y_hat - foot
    a, b = (0.22 * side / max(np.linalg.norm(side), 0.22) for side in (y - foot, way))
    if not np.allclose(y, foot):  # on the floor, y has no residual to make an angle with
        plot(ax, "guide", *(foot + np.array([a, a + b, b, 0 * b])).T, color="black")
    plot(ax, "residual", *np.transpose([y, y_hat]), lw=3.5, clip_on=False)
    plot(ax, "data", *y, ms=11)
    plot(ax, "weights", *y_hat, ms=11, clip_on=False)
    ax.add_artist(Names([y, y_hat], "yŷ", shift=[(-14, 4), (14, 4)]))
