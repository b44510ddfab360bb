"""Planes in three dimensions."""

from typing import Any

import numpy as np
from mpl_toolkits.mplot3d.art3d import Poly3DCollection

from linlab.draw.looks import look_of, plot
from linlab.draw.solid import Names


def sheet(ax: Any, *coordinates: np.ndarray, meaning: str = "fit") -> None:
    """On 3-D axes, a tinted plane that is ruled through a grid of points."""
    corners = np.stack(coordinates, axis=-1)[[0, 0, -1, -1], [0, -1, -1, 0]]
    tint = Poly3DCollection([corners], color=look_of(meaning)["color"], alpha=0.15, zorder=0.5)
    ax.add_collection(tint, autolim=False)
    rules = (np.hstack([grid[[0, -1]], grid[:, [0, -1]].T]) for grid in coordinates)
    plot(ax, meaning, *rules, lw=1, alpha=0.7, zorder=1)


def column_space(ax: Any, Phi: np.ndarray, names: list[str]) -> np.ndarray:
    """Target space for three points, with the plane of Φ's two columns as a level floor.

    Returns the rotation that makes it level: apply it to whatever else is drawn there.
    """
    along = Phi[:, 0] / np.linalg.norm(Phi[:, 0])
    up = np.cross(Phi[:, 0], Phi[:, 1])
    up = -up / np.linalg.norm(up)
    level = np.array([along, np.cross(up, along), up])
    ax.set(xlim=(-0.2, 4.4), ylim=(-1.5, 1.5), zlim=(-1.2, 1.6))
    ax.set_box_aspect((4.6, 3, 2.8), zoom=1.55)  # equal scales, so that right angles look right
    ax.set_axis_off()
    mesh = np.stack(np.meshgrid(np.linspace(0, 2.5, 6), np.linspace(-1, 1, 5)), axis=-1)
    sheet(ax, *(mesh @ (level @ Phi).T).T, meaning="part")
    plot(ax, "guide", *np.stack([0 * level, 1.3 * level], axis=1))
    ax.add_artist(Names(1.45 * level.T, "ABC", color="#666666"))
    tips = (level @ Phi).T
    ahead = 0.2 * tips / np.linalg.norm(tips, axis=1, keepdims=True)
    aside = 0.4 * np.cross(ahead, [0, 0, 1])
    arrows = np.array([0 * tips, tips, tips - ahead + aside, tips - ahead - aside, tips])
    plot(ax, "guide", *arrows.transpose(2, 0, 1), color="black", lw=2)
    shifts = [(-22, -13), (-8, -15), (0, 0)]
    ax.add_artist(Names([*tips, [-0.15, 0, 0]], [*names, "0"], shifts))
    for artist in [*ax.lines, *ax.collections]:
        artist.set_clip_on(False)  # 3-D axes are square, and the floor is wider
    return level


def shadow(ax: Any, y: np.ndarray, y_hat: np.ndarray) -> None:
    """Over a level floor: y, a prediction, and the right angle at the point beneath y."""
    foot = y * [1, 1, 0]
    plot(ax, "guide", *np.transpose([y, foot, y_hat]), ls="--", color="#555555", clip_on=False)
    way = -foot if np.allclose(foot, y_hat) else y_hat - foot
    a, b = (0.22 * side / max(np.linalg.norm(side), 0.22) for side in (y - foot, way))
    plot(ax, "guide", *(foot + np.array([a, a + b, b, 0 * b])).T, color="black")
    plot(ax, "residual", *np.transpose([y, y_hat]), lw=3.5, clip_on=False)
    plot(ax, "data", *y, ms=11)
    plot(ax, "weights", *y_hat, ms=11, clip_on=False)
    ax.add_artist(Names([y, y_hat], "yŷ", shift=[(-14, 4), (14, 4)]))
