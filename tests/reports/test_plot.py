"""Plots: what is drawn, and the file that holds it."""

import decimal
import itertools
import math
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import matplotlib
import pytest
from matplotlib.figure import Figure
from msgspec.structs import replace

import certsep
from certsep import Enclosure, InputError
from certsep.cli import run
from certsep.reports.plots.plot import MAX_PANELS, plot

from .own_samples import NAMES, own
from .samples import COMMITTED, ROOT, UNUSUAL, certify

pytestmark = pytest.mark.filterwarnings("error")


def line(axes, label):
    (found,) = (line for line in axes.lines if label in line.get_label())
    return dict(zip(found.get_xdata(), found.get_ydata(), strict=True))


def marks(axes, markers):
    """The points that are drawn with any of these markers."""
    drawn = (line for line in axes.lines if line.get_marker() in tuple(markers))
    return sorted((x, y) for line in drawn for x, y in line.get_xydata())


def legend(figure):
    legends = (axes.get_legend() for axes in figure.axes)
    return [text.get_text() for each in legends if each for text in each.get_texts()]


def ticks(axes):
    """The height of each labelled power of ten, by its exponent."""
    labels = (label.get_text()[5:-2].replace("{,}", "") for label in axes.get_yticklabels())
    return dict(zip(map(int, labels), axes.get_yticks(), strict=True))


@pytest.mark.parametrize(
    ("suffix", "start"), [("png", b"\x89PNG"), ("SVG", b"<?xml"), ("pdf", b"%PDF")]
)
def test_the_same_bytes_each_time(suffix, start, tmp_path, monkeypatch):
    certificates = [COMMITTED[f"depth-{d}"] for d in (11, 12, "all")]
    out = tmp_path / f"a.{suffix}"
    plot(certificates, out)
    first = out.read_bytes()
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1")
    traps = list(decimal.getcontext().traps)
    with (
        matplotlib.rc_context({"font.size": 30, "text.usetex": True}),
        decimal.localcontext(prec=1, Emin=-1, Emax=1, traps=traps),
    ):
        plot(certificates[::-1] * 2, out)
        assert matplotlib.rcParams["font.size"] == 30
    assert first.startswith(start)
    assert out.read_bytes() == first
    assert list(tmp_path.iterdir()) == [out]


def test_threads_draw_the_same_picture(tmp_path):
    paths = [tmp_path / f"{n}.svg" for n in range(3)]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda path: plot([COMMITTED["depth-2"]], path, series="D2"), paths))
    assert len({path.read_bytes() for path in paths}) == 1


def test_the_figure_is_returned_and_needs_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    figure = certsep.plot(ROOT / "certificates/depth-2.json", size=(4, 4.5), series=["D3"])
    assert isinstance(figure, Figure)
    assert list(figure.get_size_inches()) == [4, 4.5]
    assert legend(figure) == ["$D_3$, the three-layer distance"]
    assert figure._repr_png_().startswith(b"\x89PNG")
    assert not list(tmp_path.iterdir())


def test_the_command_takes_a_size_and_series(tmp_path):
    path, out = own()["mixed"][1].save_in(tmp_path), tmp_path / "a.svg"
    assert run(["plot", path, "--out", str(out), "--size", "5x4", "--series", "D2,claims"]) == 0
    text = out.read_text()
    assert 'width="360pt" height="288pt"' in text
    assert "refuted: D2 &lt;= 1e-12" in text
    assert "three-layer" not in text


def test_heights_are_the_logarithms_of_the_bounds():
    certificates = [COMMITTED[f"depth-{d}"] for d in (3, 11, 38)]
    axes = plot(certificates).axes[0]
    assert all(exponent == height for exponent, height in ticks(axes).items())
    dots, caps = [], []
    for c in certificates:
        for q in (c.quantities["two_layer"], c.quantities["three_layer"]):
            ends = [(c.d, pytest.approx(math.log10(end))) for end in (q.lower, q.upper)]
            dots += ends[:1] if q.digits > 20 else []
            caps += ends if q.digits < 3 else []
    assert marks(axes, "osd^") == dots != []
    assert len(marks(axes, "_")) == len(caps)
    assert all(cap in marks(axes, "_") for cap in caps)
    for index, label in enumerate((r"claim: $D_2", r"claim: $D_3")):
        levels = {c.d: math.log10(c.claims[index].threshold.upper) for c in certificates}
        assert line(axes, label) == pytest.approx(levels)


@pytest.mark.parametrize("tiny", ["0.1", "1e-30"])
def test_an_enclosure_that_holds_zero_is_a_bar_that_reaches_zero(tiny):
    gaps = [Enclosure("-2.15", "2.15"), *[Enclosure(tiny, tiny)] * 3]
    pairs = zip(own()["networks"], gaps, strict=True)
    figure = plot([replace(c, quantities=c.quantities | {"gap": q}, claims=()) for c, q in pairs])
    (axes,) = figure.axes
    (place, lower), (_, upper) = marks(axes, "_")
    assert place not in dict(marks(axes, "o"))
    assert len(marks(axes, "o")) == 3
    assert "a broken bar: it may be 0" in legend(figure)
    if tiny == "0.1":
        assert (lower, upper) == (-2.15, 2.15)
    else:
        at = {label.get_text(): label.get_position()[1] for label in axes.get_yticklabels()}
        assert (lower, upper) == (at["$0$"], pytest.approx(math.log10(2.15)))
        assert axes.get_ylim()[0] < lower < -30


@pytest.mark.parametrize("suffix", ["png", "pdf"])
def test_names_label_the_rows_as_text(suffix, tmp_path):
    (axes,) = plot(own()["named"], tmp_path / f"a.{suffix}").axes
    labels = {" ".join(label.get_text().split()) for label in axes.get_xticklabels()}
    assert {NAMES[0].replace("$", r"\$"), "=1+1", "net-9"} <= labels
    assert any(label.startswith("[U+6A21][U+578B] é") for label in labels)


@pytest.mark.parametrize("size", [None, "3.2x3.6"])
@pytest.mark.parametrize("group", ["beside", "networks"])
def test_the_names_of_rows_do_not_overlap(group, size, tmp_path):
    labels = plot(own()[group], tmp_path / "a.png", size=size).axes[0].get_xticklabels()
    boxes = [label.get_window_extent() for label in labels]
    assert len(boxes) == len(own()[group])
    assert not any(a.overlaps(b) for a, b in itertools.pairwise(boxes))


def test_a_networks_ratios_are_drawn_beside_the_distances():
    figure, last = plot(own()["beside"]), own()["beside"][-1].quantities
    assert [text.split(",")[0] for text in legend(figure)][:4] == [
        "$D_2$",
        r"$|\mathrm{gap}|/N$",
        "$D_3$",
        r"$|\mathrm{gap}|/N_b$",
    ]
    heights = [[*line(figure.axes[0], label).values()][-1] for label in ("$D_2$", "/N$")]
    ratio = abs(float(last["gap"])) / float(last["path_norm_without_bias"])
    assert heights == pytest.approx([math.log10(last["two_layer"]), math.log10(ratio)])


def test_values_far_below_a_float_sit_between_the_right_ticks():
    features = plot(COMMITTED.values()).axes[1]
    heights, at = line(features, "the kernel"), ticks(features)
    assert at[-(10**9)] < heights[10**9] < at[-(10**8)]
    assert at[-1000] < heights[1000] < at[-100]
    assert at[-(10**8)] < line(features, "(6/5)")[10**9] < at[-(10**7)]


def test_the_rates_are_drawn_from_their_statements():
    depth, features = plot(own()["every-d"]).axes
    kappa = 4 / 27**0.5
    for axes, label, first, rate in [
        (depth, "179", 2, lambda d: 1.79 * kappa**d / d),
        (depth, "(1/8)", 2, lambda d: d**-1.5 / 8),
        (depth, "sqrt{5}", 2, lambda d: 5**0.5 / d),
        (depth, "0.8^d", 29, lambda d: 0.8**d / 100),
        (features, "log", 2, lambda d: 1 / (2 * d * math.log(d))),
        (features, "16", 2, lambda d: d * math.exp(-((d**0.5 - 1) ** 2) / 16)),
    ]:
        heights = line(axes, label)
        assert (min(heights), max(heights)) == (first, 100)
        assert heights == pytest.approx({d: math.log10(rate(d)) for d in heights})
    assert list(line(depth, "1000*D2")) == [41]
    assert not line(depth, "undecided for large d: D2 >= 1/d")


def test_factors_share_a_panel_and_each_curve_has_its_own_kappa():
    two, three = plot(own()["factors"]).axes
    assert ["$D_2$" in two.get_title(), "$D_3$" in three.get_title()] == [True, True]
    constant = float(own()["factors"][-1].claim("factor.two_layer_rate").constant)
    for label, rate in [
        ("paper: $D_2", lambda d: 1.79 * (4 / 27**0.5) ** d / d),
        ("F2: $D_2", lambda d: constant * 0.584965677**d / d**0.5),
    ]:
        heights = line(two, label)
        assert heights == pytest.approx({d: math.log10(rate(d)) for d in heights})
    expected = math.log10(own()["factors"][1].quantities["two_layer"])
    assert line(two, "F1: $\\kappa")[4] == pytest.approx(expected)
    heights = line(plot(own()["kappas"]).axes[0], "the maximum")
    assert list(heights.values()) == pytest.approx([4 / 27**0.5, 0.8946045, 0.5849657])


def test_a_rate_that_names_a_quantity_is_drawn_where_the_rows_have_it():
    some = [COMMITTED[f"depth-{d}"] for d in (10, 100, "all")]
    two = {c.d: float(c.quantities["two_layer"]) for c in some[:2]}
    ceiling = {d: math.log10(0.671 * (1 + 0.84 / d) / d + two[d]) for d in two}
    assert line(plot(some).axes[0], "0.671") == pytest.approx(ceiling)
    assert not any("0.671" in text for text in legend(plot(some[2:])))


def test_the_sine_pairs_close_series_are_apart_in_a_strip():
    certificates = [COMMITTED[f"features-{d}"] for d in (2, 10, 38)]
    _, strip = plot(certificates).axes
    at_ten = sorted({round(y, 3) for ln in strip.lines for x, y in ln.get_xydata() if x == 10})[
        ::-1
    ]
    ten = certificates[1]
    levels = ten.quantities["two_layer_with_bias"].lower, ten.claim("proposition5").threshold.upper
    assert at_ten[:3] == [
        1,
        *(round(float(x / ten.quantities["two_layer"].upper), 3) for x in levels),
    ]
    bottom, top = strip.get_ylim()
    assert bottom < at_ten[2] < at_ten[1] - 0.1 * (top - bottom) < 1 - 0.2 * (top - bottom)


def test_only_a_claim_about_every_d_says_that_the_separation_lasts():
    some = [COMMITTED[f"depth-{d}"] for d in (2, 38, 100)]
    assert list(line(plot(some).axes[0], "first proved here")) == [38]
    assert list(line(plot([*some, COMMITTED["depth-all"]]).axes[0], "> D_2$ for all")) == [3]
    assert "refuted" in legend(plot(some[:1]))


def test_own_claims_have_their_own_levels_and_verdicts():
    figure = plot(own()["mixed"])
    axes = figure.axes[0]
    assert line(axes, "proved: D2 <= 1e-10") == pytest.approx({80: -10})
    assert line(axes, "refuted: D2 <= 1e-12") == pytest.approx({80: -12})
    crosses = [line for line in axes.lines if line.get_marker() == "x" and len(line.get_xdata())]
    assert [(*line.get_xdata(), round(*line.get_ydata())) for line in crosses] == [(80, -12)]
    assert not any("$" in text for text in legend(figure) if text.startswith("proved:"))


def test_the_parameter_that_varies_is_the_axis():
    (axes,) = plot(own()["biases"]).axes
    values = {float(c.parameters.b): float(c.quantities["value"]) for c in own()["biases"]}
    assert (axes.get_xlabel(), line(axes, "value,")) == ("$b$", pytest.approx(values))
    labels = [axes.get_xlabel() for axes in plot(own()["sigmas"]).axes]
    assert labels == ["dimension $d$", r"$\sigma$", r"$\ell$"]
    assert len(dict(marks(plot(own()["networks"], series="gap").axes[0], "o_"))) == 4


def test_negative_values_on_a_log_scale_are_hollow():
    (axes,) = plot(own()["decay"]).axes
    values = {c.d: float(c.quantities["value"]) for c in own()["decay"]}
    sizes = {d: math.log10(abs(value)) for d, value in values.items()}
    assert line(axes, "value,") == pytest.approx(sizes, abs=1e-5)
    (hollow,) = (line for line in axes.lines if line.get_markerfacecolor() == "white")
    assert list(hollow.get_xdata()) == [d for d, value in values.items() if value < 0]


@pytest.mark.parametrize(
    ("group", "size"),
    [
        ("mixed", None),
        ("mixed", "3x7"),
        ("mixed", "4x3"),
        ("every-d", "6.5x4.5"),
        ("every-d", "5x3"),
        ("extreme", None),
        ("networks", None),
        ("named", None),
        ("factors", None),
    ],
)
def test_nothing_runs_off_the_figure(group, size, tmp_path):
    figure = plot(own()[group], tmp_path / "a.png", size=size)
    box = figure.get_tightbbox()
    assert min(box.x0, box.y0, *(figure.get_size_inches() - (box.x1, box.y1))) > -0.03


@pytest.mark.parametrize("size", [(6.5, 4), (6.5, 3), (5, 3), (4, 3)])
def test_a_papers_sizes_get_smaller_type(size, tmp_path):
    figure = plot(COMMITTED.values(), tmp_path / "a.png", size=size)
    assert tuple(figure.get_size_inches()) == size
    assert figure.axes[0].get_position().height > 0.3
    assert 4.5 <= figure.axes[0].get_yticklabels()[0].get_fontsize() < 9


def test_the_size_that_a_refusal_names_is_enough():
    with pytest.raises(InputError, match="size is too small") as refusal:
        plot(COMMITTED.values(), size="2x1")
    plot(COMMITTED.values(), size=str(refusal.value).split()[-1])


def test_every_certificate_can_be_drawn():
    zero = certsep.certify_integral("sine", 2, (0, 1))
    for certificate in (zero, COMMITTED["kappa"], *UNUSUAL.values()):
        assert all(map(math.isfinite, plot([certificate]).axes[0].get_ylim()))


def test_each_setting_has_a_panel():
    titles = [axes.get_title() for axes in plot([UNUSUAL["settings"], COMMITTED["depth-2"]]).axes]
    assert ["1/7" in title for title in titles if title] == [False, True]


@pytest.mark.parametrize("name", ["zero", "negative", "tiny"])
def test_absurd_bounds_run_off_the_panel(name):
    axes = plot([UNUSUAL[name]]).axes[0]
    bottom, top = axes.get_ylim()
    (_, lower), *_, (_, upper) = marks(axes, "_")
    assert -math.inf < lower < top < upper < math.inf
    assert (lower < bottom) == (name == "tiny"), "the others end at 0"
    assert not any("claim" in line.get_label() for line in axes.lines)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"out": "plot.jpg"}, r"must end in \.png, \.svg or \.pdf"),
        ({"out": 3}, "out must be a path"),
        ({"size": "6"}, "a width and a height"),
        ({"size": 6}, "a width and a height"),
        ({"size": (6, "tall")}, "size"),
        ({"size": (6, 1000)}, "limits of"),
        ({"series": "D4"}, "'D4' is not one of"),
    ],
)
def test_bad_options_are_refused_before_any_file_is_read(options, message):
    with pytest.raises(InputError, match=message):
        certsep.plot("missing.json", **options)


def test_what_cannot_be_drawn_is_refused(tmp_path):
    out = tmp_path / "plot.png"
    with pytest.raises(InputError, match="nothing to plot"):
        plot([COMMITTED["depth-2"]], out, series="DH")
    with pytest.raises(InputError, match="size is too small"):
        plot(COMMITTED.values(), out, size="2x1")
    many = [certify("depth", 2, x0=f"1/{5 + k}") for k in range(MAX_PANELS + 1)]
    with pytest.raises(InputError, match=f"limit of {MAX_PANELS} panels"):
        plot(many, out)
    assert not list(tmp_path.iterdir())


def test_without_matplotlib_the_message_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    for draw in (lambda: plot([]), lambda: certsep.paper_figure(1)):
        with pytest.raises(InputError, match="pip install matplotlib"):
            draw()


def test_importing_the_reports_loads_no_large_library():
    code = (
        "import sys, certsep.reports.proof.explain, certsep.reports.tables.table\n"
        "import certsep.reports.plots.plot\n"
        "assert not {'matplotlib', 'numpy', 'flint', 'gmpy2'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
