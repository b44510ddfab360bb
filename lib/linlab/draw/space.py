"""Planes in three dimensions."""

from typing import Any

import numpy as np
from mpl_toolkits.mplot3d.art3d import Poly3DCollection

from linlab.draw.looks import look_of, plot


def sheet(ax: Any, *coordinates: np.ndarray, meaning: str = "fit") -> None:
    """On 3-D axes, a tinted plane that is ruled through a grid of points."""
    corners = np.stack(coordinates, axis=-1)[[0, 0, -1, -1], [0, -1, -1, 0]]
    tint = Poly3DCollection([corners], color=look_of(meaning)["color"], alpha=0.15, zorder=0.5)
    ax.add_collection(tint, autolim=False)
    plot(ax, meaning, *coordinates, lw=1, alpha=0.7, zorder=1)
    plot(ax, meaning, *(grid.T for grid in coordinates), lw=1, alpha=0.7, zorder=1)


def column_space(ax: Any, Phi: np.ndarray, names: list[str]) -> np.ndarray:
    """Target space for three points, with the plane of Φ's two columns as a level floor.

    Returns the rotation that makes it level: apply it to whatever else is drawn there.
    """
    along = Phi[:, 0] / np.linalg.norm(Phi[:, 0])
    up = np.cross(Phi[:, 0], Phi[:, 1])
    up = -up / np.linalg.norm(up)
    level = np.array([along, np.cross(up, along), up])
    ax.set(xlim=(-0.2, 4.4), ylim=(-1.5, 1.5), zlim=(-1.2, 1.6))
    ax.set_box_aspect((4.6, 3, 2.8), zoom=1.3)  # equal scales, or right angles would not look right
    ax.set_axis_off()
    mesh = np.stack(np.meshgrid(np.linspace(0, 2.5, 6), np.linspace(-1, 1, 5)), axis=-1)
    sheet(ax, *(mesh @ (level @ Phi).T).T, meaning="part")
    for tip, name in zip(1.3 * level.T, "ABC"):
        plot(ax, "guide", *np.transpose([0 * tip, tip]))
        ax.text(*1.1 * tip, name, color="#666666", ha="center", va="center")
    for tip, name in zip((level @ Phi).T, names):
        ax.quiver(0, 0, 0, *tip, color="black", arrow_length_ratio=0.12)
        ax.text(*tip - [0, 0, 0.25], name, ha="center", va="center", weight="bold")
    ax.text(-0.15, 0, 0, "0", ha="center", va="center")
    for artist in [*ax.lines, *ax.collections]:
        artist.set_clip_on(False)  # 3-D axes are square, and the floor is wider
    return level


def shadow(ax: Any, y: np.ndarray, y_hat: np.ndarray) -> None:
    """Over a level floor: y, a prediction, and the right angle at the point beneath y."""
    foot = y * [1, 1, 0]
    plot(ax, "guide", *np.transpose([y, foot, y_hat]), ls="--", color="#555555")
    way = -foot if np.allclose(foot, y_hat) else y_hat - foot
    a, b = (0.22 * side / max(np.linalg.norm(side), 0.22) for side in (y - foot, way))
    plot(ax, "guide", *(foot + np.array([a, a + b, b, 0 * b])).T, color="black")
    plot(ax, "residual", *np.transpose([y, y_hat]), lw=3.5)
    plot(ax, "data", *y, ms=11)
    plot(ax, "weights", *y_hat, ms=11)
    ax.text(*y, "y   ", ha="right")
    ax.text(*y_hat, "   ŷ")
