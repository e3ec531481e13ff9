"""Plots: what is drawn, and the file that holds it."""

import math
import subprocess
import sys

import matplotlib
import pytest
from matplotlib.figure import Figure

from certsep import InputError
from certsep.reports.plot import MAX_PANELS, check_plot, plot

from .samples import COMMITTED, UNUSUAL, certify


@pytest.fixture
def panels(monkeypatch, tmp_path):
    """The axes that `plot` would save."""

    def draw(certificates):
        figures = []
        monkeypatch.setattr(Figure, "savefig", lambda figure, *_, **__: figures.append(figure))
        plot(certificates, tmp_path / "plot.png")
        return figures[0].axes

    return draw


def line(axes, label):
    (found,) = (line for line in axes.lines if label in line.get_label())
    return found


def ticks(axes):
    """The height of each labelled power of ten, by its exponent."""
    labels = (label.get_text()[5:-2].replace("{,}", "") for label in axes.get_yticklabels())
    return dict(zip(map(int, labels), axes.get_yticks(), strict=True))


@pytest.mark.parametrize(
    ("suffix", "start"), [("png", b"\x89PNG"), ("SVG", b"<?xml"), ("pdf", b"%PDF")]
)
def test_the_same_bytes_each_time(suffix, start, tmp_path, monkeypatch):
    certificates, out = [COMMITTED["depth-11"], COMMITTED["depth-12"]], tmp_path / f"a.{suffix}"
    plot(certificates, out)
    first = out.read_bytes()
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1")
    with matplotlib.rc_context({"font.size": 30, "text.usetex": True}):
        plot(certificates[::-1] * 2, out)
        assert matplotlib.rcParams["font.size"] == 30
    assert first.startswith(start)
    assert out.read_bytes() == first
    assert list(tmp_path.iterdir()) == [out]


def test_heights_are_the_logarithms_of_the_bounds(panels):
    certificates = [COMMITTED[f"depth-{d}"] for d in (3, 11, 38)]
    (axes,) = panels(certificates)
    assert all(exponent == height for exponent, height in ticks(axes).items())
    drawn = [list(line.get_ydata()) for line in axes.lines]
    enclosures = [[c.quantities[n] for c in certificates] for n in ("two_layer", "three_layer")]
    enclosures += [[c.claims[i].threshold for c in certificates] for i in (0, 1)]
    for band in enclosures:
        assert pytest.approx([math.log10(q.lower) for q in band]) in drawn
        assert pytest.approx([math.log10(q.upper) for q in band]) in drawn


def test_values_far_below_a_float_sit_between_the_right_ticks(panels):
    _, features = panels(COMMITTED.values())
    kernel, at = line(features, "the kernel"), ticks(features)
    heights = dict(zip(kernel.get_xdata(), kernel.get_ydata(), strict=True))
    assert at[-(10**9)] < heights[10**9] < at[-(10**8)]
    assert at[-1000] < heights[1000] < at[-100]


def test_only_a_claim_about_every_d_says_that_the_separation_lasts(panels):
    some = [COMMITTED[f"depth-{d}"] for d in (11, 38, 100)]
    assert line(panels(some)[0], "first $d$ here").get_xdata()[0] == 38
    assert line(panels([*some, COMMITTED["depth-all"]])[0], "for all").get_xdata()[0] == 12
    assert not any(">" in line.get_label() for line in panels(some[:1])[0].lines)


def test_each_setting_has_a_panel(panels):
    titles = [axes.get_title() for axes in panels([UNUSUAL["settings"], COMMITTED["depth-2"]])]
    assert ["1 / 7" in title for title in titles] == [False, True]


@pytest.mark.parametrize("name", ["zero", "negative", "tiny"])
def test_absurd_bounds_run_off_the_panel(name, panels):
    (axes,) = panels([UNUSUAL[name]])
    bottom, top = axes.get_ylim()
    lower, upper = (line.get_ydata()[0] for line in axes.lines[:2])
    assert -math.inf < lower < bottom < top < upper < math.inf
    assert not any("claim" in line.get_label() for line in axes.lines)


def test_bad_input_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"must end in \.png, \.svg or \.pdf"):
        check_plot(tmp_path / "plot.jpg")
    with pytest.raises(InputError, match="nothing to plot"):
        plot([COMMITTED["kappa"], COMMITTED["depth-all"]], tmp_path / "plot.png")
    many = [certify("depth", 2, x0=f"1/{5 + k}") for k in range(MAX_PANELS + 1)]
    with pytest.raises(InputError, match=f"limit of {MAX_PANELS} panels"):
        plot(many, tmp_path / "plot.png")
    assert not list(tmp_path.iterdir())


def test_without_matplotlib_the_message_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(InputError, match="pip install matplotlib"):
        check_plot("plot.png")


def test_importing_the_reports_loads_no_large_library():
    code = (
        "import sys, certsep.reports.explain, certsep.reports.table, certsep.reports.plot\n"
        "assert not {'matplotlib', 'numpy', 'flint', 'gmpy2'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
