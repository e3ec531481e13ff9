"""The paper's Figures 1 to 4, drawn from the functions that the caller gives."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import CenteredNorm, LinearSegmentedColormap
from matplotlib.figure import Figure
from numpy.typing import NDArray

from .style import BLUE, ORANGE, Size, new_figure, shrink, zoom_to_fit

Function = Callable[[NDArray[np.float64]], NDArray[np.float64]]

_TEXT_WIDTH = 6.5  # inches, of an article with 1-inch margins
_LEAST_PANEL = (2.0, 1.7)  # at the usual size of type
_CURVE_POINTS, _IMAGE_POINTS = 2001, 401
KAPPA = 4 / math.sqrt(27)  # L1
_CENTRES = (-1.5, -0.5, 0.5, 1.5)
_SIGNS = LinearSegmentedColormap.from_list("signs", [ORANGE, "white", BLUE], 255)


def _row(count: int, inches: Size | None, height: float) -> tuple[Figure, list[Axes]]:
    figure = new_figure(inches or (_TEXT_WIDTH, height))
    return figure, [figure.add_subplot(1, count, place + 1) for place in range(count)]


def _fitted(figure: Figure, panel: Size = _LEAST_PANEL) -> float:
    """Shrink the type if the panels are smaller than this, and return the zoom."""
    inches, width = (figure.get_figwidth(), figure.get_figheight()), len(figure.axes) * panel[0]
    zoom = zoom_to_fit(inches, lambda size: size[0] >= width and size[1] >= panel[1])
    shrink(figure, zoom)
    return zoom


def _frame(axes: Axes, title: str, reach: float) -> None:
    axes.axhline(0, color="0.6", linewidth=0.6)
    axes.set(xlabel="$x$", xlim=(-reach, reach))
    axes.set_title(title, fontsize=9)


def _curve(axes: Axes, function: Function, title: str, reach: float) -> None:
    _frame(axes, title, reach)
    x = np.linspace(-reach, reach, _CURVE_POINTS)
    axes.plot(x, function(x), color=BLUE, linewidth=1.2)


def _densities(line: Axes, plane: Axes, density: Function, setting: str, reach: float) -> None:
    """ρ₁ as a curve, and ρ₂ as an image with a pixel centred at each point."""
    _curve(line, lambda x: density(x[:, None]), rf"$\rho_1$, {setting}", reach)
    x, step = np.linspace(-reach, reach, _IMAGE_POINTS, retstep=True)
    values = density(np.stack(np.meshgrid(x, x), axis=-1).reshape(-1, 2)).reshape(len(x), -1)
    edge = reach + float(step) / 2
    look: dict[str, Any] = {"cmap": _SIGNS, "norm": CenteredNorm(), "origin": "lower"}
    shown = plane.imshow(values, extent=(-edge, edge, -edge, edge), **look)
    plane.set(xlabel="$x_1$", ylabel="$x_2$")
    plane.set_title(rf"$\rho_2$, {setting}", fontsize=9)
    plane.grid(False)
    plane.figure.colorbar(shown, cax=plane.inset_axes((1.05, 0, 0.05, 1)))


def parity_densities(density: Function, setting: str, inches: Size | None) -> Figure:
    """Figure 1. The masses of π₁ are ±2/4."""
    figure, (line, plane, masses) = _row(3, inches, 2.1)
    _densities(line, plane, density, setting, 2.2)
    _frame(masses, r"$\pi_1$", 2.2)
    for centre in _CENTRES:
        arrow = {"arrowstyle": "-|>", "shrinkA": 0, "shrinkB": 0, "linewidth": 1.2}
        tip, colour = (centre, math.copysign(0.5, centre)), BLUE if centre > 0 else ORANGE
        masses.annotate("", tip, (centre, 0), arrowprops=arrow | {"color": colour})
    masses.set(ylim=(-0.6, 0.6), yticks=[-0.5, 0, 0.5])
    for axes in (line, plane, masses):
        axes.set_xticks([-2, -1, 0, 1, 2])
    _fitted(figure)
    return figure


def layers(
    first: Function, setting: str, second: dict[int, Function], inches: Size | None
) -> Figure:
    """Figure 2: f₁, and f₂ in each of these dimensions."""
    figure, (bumps, *zigzags) = _row(1 + len(second), inches, 2.0)
    _curve(bumps, first, f"$f_1$, {setting}", 2)
    bumps.set(xticks=_CENTRES, yticks=[-1, 0, 1])
    for axes, (d, function) in zip(zigzags, second.items(), strict=True):
        _curve(axes, function, f"$f_2$, $d = {d}$", d + 1.5)
        axes.set(xticks=range(-d, d + 1, 2), yticks=[-1, 0, 1])
    _fitted(figure)
    return figure


def sine_densities(density: Function, setting: str, inches: Size | None) -> Figure:
    """Figure 3."""
    figure, (line, plane) = _row(2, inches, 2.7)
    _densities(line, plane, density, setting, 16)
    _fitted(figure)
    return figure


def kappa(inches: Size | None) -> Figure:
    """Figure 4, with the maximum and the maximiser of L1."""
    figure, (axes,) = _row(1, inches, 2.6)
    _curve(axes, lambda x: np.cos(x) * np.sin(2 * x), r"$\cos x\,\sin 2x$", math.pi)
    name = r"$\pm\kappa = \pm 4/\sqrt{27}$"
    axes.hlines([-KAPPA, KAPPA], -math.pi, math.pi, ORANGE, "dashed", linewidth=1, label=name)
    name = r"$x = \arctan(1/\sqrt{2})$"
    axes.plot([math.atan(0.5**0.5)], [KAPPA], "o", color=ORANGE, markersize=4, label=name)
    ticks = [r"$-\pi$", r"$-\pi/2$", "$0$", r"$\pi/2$", r"$\pi$"]
    axes.set_xticks(np.linspace(-math.pi, math.pi, len(ticks)), ticks)
    axes.set_ylim(-1, 1)
    points = 8 * _fitted(figure, (4.2, 2.2))
    axes.legend(loc="center right", bbox_to_anchor=(1, 0.29), frameon=False, fontsize=points)
    return figure
