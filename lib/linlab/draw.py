"""Drawing by meaning, so that a thing looks the same in every chapter."""

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib import dates, font_manager
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator
from mpl_toolkits.mplot3d.art3d import Poly3DCollection
from numpy.typing import ArrayLike

from linlab import inputs, least_squares, mse

if TYPE_CHECKING:  # importing it would load pandas
    from linlab.tables import Column

# Okabe and Ito's colour-blind-safe colours, each backed by a marker or a dash.
LOOKS: dict[str, dict[str, Any]] = {
    "data": dict(color="#0072b2", marker="o", ms=6, ls="", mew=0, zorder=3),
    "test": dict(color="#222222", marker="s", ms=5, ls="", mfc="none", zorder=3),
    "fit": dict(color="#d55e00", lw=2.5, zorder=4),
    "weights": dict(color="#d55e00", marker="o", ms=9, ls="", mec="white", zorder=6),
    "sample": dict(color="#d55e00", lw=1, alpha=0.4),
    "residual": dict(color="#e69f00", lw=1.5),
    "path": dict(color="#aa3377", lw=1.5, marker=".", ms=6, zorder=5),
    "best": dict(color="#009e73", marker="*", ms=15, ls="", mec="white", mew=0.6, zorder=5),
    "best_fit": dict(color="#009e73", lw=2, ls="--", zorder=4),
    "truth": dict(color="#222222", lw=1.5, ls=":"),
    "loss": dict(color="#0072b2", lw=2),
    "test_loss": dict(color="#222222", lw=2, ls="--"),
    "part": dict(color="#56b4e9", lw=1.5),
    "other": dict(color="#555555", lw=1.5, ls="-."),
    "guide": dict(color="#999999", lw=1),
}
JAPANESE_FONTS = ["Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic", "Meiryo", "IPAexGothic"]
FAR = 1e100  # beyond this, the renderers' own arithmetic may overflow


def panels(
    count: int = 1, solid: int | None = None, height: float = 4.2, widths: list | None = None
) -> tuple[Figure, Any]:
    """A figure with a row of axes (or just one), of which number `solid` is in 3-D."""
    plt.style.use(Path(__file__).with_name("course.mplstyle"))
    fig = plt.figure(figsize=(7 if count == 1 else 8 + count, height), layout="constrained")
    grid = fig.add_gridspec(1, count, width_ratios=widths)
    axes: list[Any] = []
    for i in range(count):
        if i == solid:
            axes.append(_solid_axes(fig, grid[i]))
        else:
            axes.append(fig.add_subplot(grid[i]))
    return fig, axes[0] if count == 1 else axes


def _solid_axes(fig: Figure, place: Any) -> Any:
    ax: Any = fig.add_subplot(place, projection="3d", computed_zorder=False, proj_type="ortho")
    ax.set_box_aspect((1, 1, 0.9), zoom=0.9)  # room for the labels at any angle
    ax.locator_params(nbins=3)
    ax.tick_params(pad=1, labelsize=10)
    ax.zaxis.set_rotate_label(False)
    return ax


def plot(
    ax: Axes, meaning: str, *coordinates: ArrayLike, rescale: bool = True, **look: Any
) -> None:
    """Plot x, y (and z) in the look of a meaning. If y is 2-D, each column is a curve."""
    arrays = [np.clip(np.asarray(values, float), -FAR, FAR) for values in coordinates]
    if any(a.ndim == 2 for a in arrays):  # as one line with gaps, which is far quicker than many
        curves = np.broadcast_arrays(*(a.T for a in arrays))
        arrays = [np.column_stack([a, np.full(len(a), np.nan)]).ravel() for a in curves]
    look = _look(meaning) | look
    rescale = rescale and (ax.get_autoscalex_on() or ax.get_autoscaley_on())
    if len(arrays) == 2 and not rescale:
        ax.add_artist(Line2D(*map(np.ravel, arrays), **look))  # as in a frame: twice as quick
    else:
        ax.plot(*arrays, **look)


def points(ax: Axes, *coordinates: ArrayLike, meaning: str = "data") -> None:
    """Data, in smaller and fainter dots the more of them there are."""
    crowd = max(np.size(coordinates[0]) / 40, 1)
    size, alpha = _look(meaning)["ms"] / crowd**0.2, max(crowd**-0.25, 0.25)
    plot(ax, meaning, *coordinates, ms=size, alpha=alpha)


def line(ax: Axes, w: ArrayLike, meaning: str = "fit", **look: Any) -> None:
    """The line w₀ + w₁x, right across the axes. Several rows of w give several lines."""
    x = np.array(ax.get_xlim())
    w0, w1 = np.clip(np.asarray(w, float), -FAR, FAR).T
    ends = w0 + np.multiply.outer(x, w1)
    low, high = sorted(ax.get_ylim())
    plot(ax, meaning, x, ends, rescale=False, **look)
    if ends.min() > high or ends.max() < low:
        height, words = (
            (0.93, "↑ off the chart") if ends.min() > high else (0.04, "↓ off the chart")
        )
        ax.text(
            0.5, height, words, ha="center", color=_look(meaning)["color"], transform=ax.transAxes
        )


def residuals(ax: Axes, *coordinates: ArrayLike) -> None:
    """Sticks from the targets to the predictions. Pass x, y, ŷ, or in 3-D x₁, x₂, y, ŷ."""
    *places, y, y_hat = map(np.ravel, coordinates)
    plot(ax, "residual", *([place, place] for place in places), [y, y_hat])


def residual_plot(ax: Axes, x: np.ndarray, r: np.ndarray) -> None:
    """Residuals against x, and their average in each of six groups if there are enough."""
    points(ax, x, r)
    ax.axhline(0, **LOOKS["guide"])
    ax.locator_params("x", nbins=3)
    if len(x) >= 100 and np.ptp(x):
        groups = np.array_split(np.argsort(x), 6)
        plot(ax, "fit", [x[g].mean() for g in groups], [r[g].mean() for g in groups])


def squares(ax: Axes, x: ArrayLike, y: ArrayLike, y_hat: ArrayLike) -> None:
    """A square on each residual. They look square where the axes have equal scales."""
    x, y, y_hat = map(np.ravel, (x, y, y_hat))
    far = x - (y_hat - y)  # on the side away from a rising line
    corners = np.array([[x, y], [x, y_hat], [far, y_hat], [far, y]]).transpose(2, 0, 1)
    colour = LOOKS["residual"]["color"]
    tiles = PolyCollection(list(corners), facecolor=(colour, 0.2), edgecolor=colour)
    ax.add_collection(tiles, autolim=False)


def band(ax: Axes, x: ArrayLike, centre: np.ndarray, reach: Any) -> None:
    """A shaded strip, this far above and below a curve."""
    ax.fill_between(
        x, centre - reach, centre + reach, color=LOOKS["fit"]["color"], alpha=0.15, lw=0
    )


def wave(ax: Axes, reach: float = 2) -> None:
    """Axes for `datasets.sine`, with the true curve on them."""
    x = np.linspace(0, 1, 101)
    plot(ax, "truth", x, np.sin(2 * np.pi * x))
    ax.set(xlabel="x", ylabel="y", xlim=(-0.03, 1.03), ylim=(-reach, reach))


def matrix_axes(ax: Any, rows: int, columns: int) -> None:
    """Axes and a colour bar for a design matrix of up to this size."""
    ax.set(xlabel="column j", ylabel="row n", title="Φ", xticks=range(0, columns, 3))
    ax.set(xlim=(-0.5, columns - 0.5), ylim=(rows + 0.5, 0.5), yticks=range(1, rows + 1, 3))
    ax.figure.colorbar(ScalarMappable(Normalize(-1, 1), "RdBu"), ax=ax, ticks=[-1, 0, 1])


def matrix(ax: Axes, Phi: np.ndarray) -> None:
    """A design matrix as a picture, on `matrix_axes`."""
    extent = -0.5, Phi.shape[1] - 0.5, len(Phi) + 0.5, 0.5
    ax.imshow(Phi, "RdBu", vmin=-1, vmax=1, extent=extent, aspect="auto", interpolation="none")


def sheet(ax: Any, *coordinates: np.ndarray, meaning: str = "fit") -> None:
    """On 3-D axes, a tinted plane that is ruled through a grid of points."""
    corners = np.stack(coordinates, axis=-1)[[0, 0, -1, -1], [0, -1, -1, 0]]
    tint = Poly3DCollection([corners], color=_look(meaning)["color"], alpha=0.15, zorder=0.5)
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


def path(ax: Axes, rows: ArrayLike, meaning: str = "path", **look: Any) -> None:
    """The steps of a descent, a row each, with a dot where it has got to."""
    rows = np.asarray(rows, float)
    plot(ax, meaning, *rows.T, **look)
    plot(ax, "weights", *rows[-1])


def losses(ax: Axes, J: ArrayLike) -> None:
    """The loss against the step, with a dot at the latest."""
    path(ax, np.column_stack([np.arange(np.size(J)), J]), "loss")


def gauge(ax: Axes, alpha: float, limit: float) -> None:
    """Above the axes, a bar that shows how near α is to the stable limit."""
    above: dict[str, Any] = {"transform": ax.transAxes, "clip_on": False}
    plot(ax, "guide", [0, 1], [1.04, 1.04], lw=8, solid_capstyle="butt", color="#dddddd", **above)
    plot(
        ax,
        "path",
        [0, min(0.8 * alpha / limit, 1)],
        [1.04, 1.04],
        lw=8,
        solid_capstyle="butt",
        marker="",
        **above,
    )
    plot(ax, "truth", 0.8, 1.04, marker="|", ms=16, mew=2, zorder=6, **above)
    ax.text(0, 1.09, f"α = {alpha:.3g}", **above)
    ax.text(0.8, 1.09, f"limit {limit:.3g}", ha="center", **above)


def stalk(ax: Any, w: Any, J: float) -> None:
    """On 3-D axes, the weights as a dot at height J, on a stalk that ends at the ceiling."""
    ceiling = ax.get_zlim()[1]
    plot(ax, "fit", [w[0]] * 2, [w[1]] * 2, [0, min(J, ceiling)], lw=1.5)
    plot(ax, "weights", *w, min(J, ceiling), marker="o" if ceiling >= J else "^")


def bowl(ax: Any, Phi: ArrayLike, y: ArrayLike, levels: ArrayLike | None = None) -> Any:
    """J over (w₀, w₁), as contours or on 3-D axes as a surface, with a star at the bottom.

    It fills the axes' limits, or if none are set, the surroundings of the bottom.
    """
    Phi, y = inputs.problem(Phi, y)
    if Phi.shape[1] != 2:
        raise ValueError(f"A bowl is drawn over two weights, but Phi has {Phi.shape[1]} columns.")
    best = least_squares(Phi, y)
    if ax.get_autoscalex_on():
        reach = 2 * np.abs(best).max() or 1
        ax.set(xlim=best[0] + [-reach, reach], ylim=best[1] + [-reach, reach])
    if not ax.get_xlabel():
        ax.set(xlabel="intercept w₀", ylabel="slope w₁")
    if ax.name == "3d":
        return _surface(ax, Phi, y, best)
    if levels is None:
        corners = np.stack(np.meshgrid(ax.get_xlim(), ax.get_ylim()), axis=-1)
        rise = mse(Phi, y, corners).max() - mse(Phi, y, best)
        levels = mse(Phi, y, best) + rise * np.geomspace(2.0**-10, 0.5, 10)
    plot(ax, "best", *best)
    return contours(ax, lambda w: mse(Phi, y, w), levels)


def contours(ax: Axes, height: Any, levels: ArrayLike, **look: Any) -> Any:
    """Level curves of a function that takes weights of shape (..., 2), across the axes."""
    w0, w1 = np.meshgrid(np.linspace(*ax.get_xlim(), 90), np.linspace(*ax.get_ylim(), 90))
    look = {"colors": "#8fa9bd", "linewidths": 1, "linestyles": "-", "zorder": 1, **look}
    return ax.contour(w0, w1, height(np.stack([w0, w1], axis=-1)), np.unique(levels), **look)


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
    plot(ax, "loss", w0.T, w1.T, J.T, lw=1, alpha=0.6)
    plot(ax, "loss", w0[:, ::2], w1[:, ::2], J[:, ::2], lw=0.6, alpha=0.4)
    plot(ax, "guide", w0[2::2].T, w1[2::2].T, 0 * J[2::2].T, color="#8fa9bd", zorder=1)
    plot(ax, "best", *best, floor)
    ax.set(zlim=(0, J.max()), zlabel="J")


def legend(fig: Figure, **labels: str) -> None:
    """One key under all the panels, as in legend(fig, data="households", fit="the line")."""
    handles = [Line2D([], [], **_look(meaning)) for meaning in labels]
    fig.legend(handles, labels.values(), loc="outside lower center", ncols=min(len(labels), 5))


def columns(ax: Axes, x: "Column", y: "Column | None" = None, margin: float = 0.04) -> Any:
    """Labels, limits and ticks for columns of a file. Returns the limits of x."""
    installed = font_manager.get_font_names()
    family = ["sans-serif", *(font for font in JAPANESE_FONTS if font in installed)]
    for axis, set_limits, column in (ax.xaxis, ax.set_xlim, x), (ax.yaxis, ax.set_ylim, y):
        if column is None:
            continue
        name = textwrap.fill(column.name, 40)
        axis.set_label_text(name, parse_math=False, family=family)  # so that $ is a dollar
        low, high = column.values.min(), column.values.max()
        room = margin * (high - low) or 0.01 * abs(low) or 1
        set_limits(low - room, high + room)
        if column.is_date:
            axis.set_major_locator(locator := dates.AutoDateLocator(minticks=2, maxticks=6))
            axis.set_major_formatter(dates.ConciseDateFormatter(locator))
        else:
            whole = not np.any(column.values % 1)  # no year 2007.5
            axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=whole))
    return ax.get_xlim()


def _look(meaning: str) -> dict[str, Any]:
    if meaning not in LOOKS:
        raise ValueError(f"There is no look for {meaning!r}. The meanings are {', '.join(LOOKS)}.")
    return LOOKS[meaning]
