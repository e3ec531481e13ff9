"""The paper's figures show the paper's formulas, as corrected."""

import numpy as np
import pytest

import certsep
from certsep.cli import run

pytestmark = pytest.mark.filterwarnings("error")
CENTRES = (-1.5, -0.5, 0.5, 1.5)


def curve(axes):
    return max(axes.lines, key=lambda line: len(line.get_xdata())).get_data()


def pixels(axes):
    """The coordinates of each pixel's centre, and its value."""
    (image,) = axes.images
    values, (left, right, _, _) = image.get_array(), image.get_extent()
    assert image.origin == "lower"
    x = left + (np.arange(len(values)) + 0.5) * (right - left) / len(values)
    return x[None, :], x[:, None], values


def plus(x):
    return np.maximum(x, 0)


def test_figure_1():
    line, plane, masses = certsep.paper_figure(1).axes

    def signed(x):
        bumps = (np.sign(c) * np.exp(-((x - c) ** 2) / 0.02) for c in CENTRES)
        return sum(bumps) / (4 * np.sqrt(0.02 * np.pi))

    x, y = curve(line)
    assert np.allclose(y, 2 * signed(x))
    first, second, values = pixels(plane)
    assert np.allclose(values, 2 * signed(first) * signed(second))
    assert [arrow.xy for arrow in masses.texts] == [(c, np.sign(c) * 2 / 4) for c in CENTRES]


def test_figure_2():
    bumps, even, odd = certsep.paper_figure(2).axes
    x, y = curve(bumps)
    ramps = ((-0.2, 1), (-0.1, -1), (0.1, -1), (0.2, 1))
    terms = (np.sign(c) / 0.1 * sign * plus(x - c - at) for c in CENTRES for at, sign in ramps)
    assert np.allclose(y, sum(terms))
    x, y = curve(even)  # (24)
    size = np.abs(x)
    assert np.allclose(y, 1 - size - plus(size - 4) + 2 * plus(size - 2))
    x, y = curve(odd)  # (25)
    odd_part = {t: plus(-x - t) - plus(x - t) for t in (1, 3, 5)}
    assert np.allclose(y, x + odd_part[5] + 2 * odd_part[1] - 2 * odd_part[3])


def test_figure_3():
    line, plane = certsep.paper_figure(3).axes

    def gaussian(x):
        return 0.2 / np.sqrt(2 * np.pi) * np.exp(-((0.2 * x) ** 2) / 2)

    x, y = curve(line)
    assert np.allclose(y, 2 * gaussian(x) * np.sin(x))
    first, second, values = pixels(plane)
    assert np.allclose(values, 2 * gaussian(first) * gaussian(second) * np.sin(first))


def test_figure_4():
    (axes,) = certsep.paper_figure(4).axes
    x, y = curve(axes)
    assert np.allclose(y, np.cos(x) * np.sin(2 * x))
    exact = certsep.certify("kappa").quantities
    point = [float(exact["maximiser"]), float(exact["kappa"])]
    assert list(axes.lines[-1].get_xydata()[0]) == pytest.approx(point, rel=1e-14)


def test_the_command_writes_the_same_file(tmp_path):
    assert run(["figure", "2", "--out", str(tmp_path / "a.pdf"), "--size", "6x2"]) == 0
    certsep.paper_figure(2, tmp_path / "b.pdf", size=(6, 2))
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_a_figure_fits_one_column_of_two(number, tmp_path):
    figure = certsep.paper_figure(number, tmp_path / "a.png", size=(3.25, 1.5))
    box = figure.get_tightbbox()
    assert min(box.x0, box.y0, 3.25 - box.x1, 1.5 - box.y1) > -0.03


@pytest.mark.parametrize(
    ("number", "size", "message"),
    [(0, None, "1, 2, 3 or 4"), ("5", None, "1, 2, 3 or 4"), (1, "2x2", "size is too small")],
)
def test_bad_input_is_refused(number, size, message):
    with pytest.raises(certsep.InputError, match=message):
        certsep.paper_figure(number, size=size)
