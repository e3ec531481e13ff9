"""In any mode of the processor, each public call gives a true result or says why it cannot."""

import ctypes
import inspect
import math
import platform
import subprocess
import sys
import warnings
from contextlib import contextmanager
from pathlib import Path
from types import CodeType

import numpy as np
import pytest

import certsep
from certsep.system import parallel

pytestmark = pytest.mark.skipif(
    (platform.machine(), platform.libc_ver()[0]) != ("x86_64", "glibc"),
    reason="sets the modes through glibc's fenv_t",
)
ROOT = Path(__file__).parents[1]
FILE = ROOT / "certificates/depth-12.json"
# The word of fenv_t, and its bits: word 7 is SSE's, and word 0 the x87's.
MODES = {
    "down": (7, 0x2000),
    "up": (7, 0x4000),
    "toward zero": (7, 0x6000),
    "flush to zero": (7, 0x8000),
    "denormals are zero": (7, 0x40),
}
X87_MODES = {"x87 up": (0, 0x800), "x87 down": (0, 0x400), "x87 single": (0, 0x300)}
CAUSE = "not round to nearest.*fesetround|flushes subnormal.*set_flush_denormal"


def toggle(name):
    library, words = ctypes.CDLL("libm.so.6"), (ctypes.c_uint32 * 8)()
    word, bits = (MODES | X87_MODES)[name]
    assert library.fegetenv(words) == 0
    words[word] ^= bits
    assert library.fesetenv(words) == 0


@contextmanager
def mode(name):
    toggle(name)
    try:
        yield
    finally:
        toggle(name)


def hard_integral():
    """It goes through the doubles, and then through fixed point."""
    return certsep.integral("parity", 20, list(range(1, 21)), "0.3")


TRUE_DIGITS = "-6.15182024948270647"
NETWORK = certsep.Network(np.arange(1.0, 25).reshape(2, 12), [0.5, 0.25], w=[1.0, -1.0])
CERTIFICATE, ENCLOSURE = certsep.load(FILE), certsep.kappa()
TINY = np.array([[1e-40, 1]], np.float32)
REFUSED = {
    "Enclosure": lambda: certsep.Enclosure(0.1, 0.2),
    "Enclosure.float": lambda: float(ENCLOSURE),
    "Enclosure.in": lambda: 5e-324 in ENCLOSURE,
    "Enclosure.less": lambda: TINY[0, 0] > ENCLOSURE,
    "Network": lambda: certsep.Network(TINY, [0], w=[1]),
    "Network.from_layers": lambda: certsep.Network.from_layers([([*TINY], None), ([1], None)]),
    "as_network": lambda: certsep.as_network(NETWORK),
    "audit": certsep.audit,
    "certify": lambda: certsep.certify("features", 3),
    "certify_files": lambda: list(certsep.certify_files(3)),
    "certify_integral": lambda: certsep.certify_integral("sine", 3),
    "certify_network": lambda: certsep.certify_network("parity", NETWORK),
    "density": lambda: certsep.density("parity", "mu", [1, 2]),
    "explain": lambda: certsep.explain(FILE),
    "gap": lambda: certsep.gap("parity", NETWORK),
    "gap_parameters": lambda: certsep.gap_parameters("parity", NETWORK),
    "integral": hard_integral,
    "integral_parameters": lambda: certsep.integral_parameters("sine", 3),
    "integrals": lambda: certsep.integrals("parity", [[1, 2], [3, 4]], [0.5, 1]),
    "kappa": certsep.kappa,
    "one_neuron_network": lambda: certsep.one_neuron_network(3),
    "paper_figure": lambda: certsep.paper_figure(4),
    "paper_network": lambda: certsep.paper_network(3),
    "path_norms": lambda: certsep.path_norms(NETWORK),
    "plot": lambda: certsep.plot(FILE),
    "sample": lambda: certsep.sample("sine", "mu", 2, 1),
    "table": lambda: certsep.table(FILE),
    "to_arb": lambda: certsep.to_arb(ENCLOSURE),
    "to_mpmath": lambda: certsep.to_mpmath(ENCLOSURE),
    "verify": lambda: certsep.verify(FILE),
    "verify_files": lambda: list(certsep.verify_files(FILE)),
    "witness_network": lambda: certsep.witness_network(CERTIFICATE),
}
UNCHANGED = {
    "Enclosure.format": lambda: (f"{ENCLOSURE:.3e}", repr(ENCLOSURE), ENCLOSURE.digits),
    "Enclosure.in": lambda: ("0.77" in ENCLOSURE, ENCLOSURE < 1, ENCLOSURE.shortened(3)),
    "load": lambda: certsep.load(FILE).to_json(),
    "printable": lambda: certsep.printable("\n"),
    "schema": certsep.schema,
    "summary": lambda: certsep.summary(CERTIFICATE),
}


def test_every_public_function_is_tried():
    functions = {name for name in certsep.__all__ if inspect.isfunction(getattr(certsep, name))}
    # It proves nothing, and runs in its caller's own array library.
    assert functions - {"population_gap"} <= REFUSED.keys() | UNCHANGED.keys()


@pytest.mark.parametrize("name", REFUSED)
def test_a_call_with_floats_is_refused(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for each in MODES:
        with pytest.raises(certsep.InputError, match=CAUSE), mode(each):
            REFUSED[name]()


@pytest.mark.parametrize("name", UNCHANGED)
def test_a_call_without_floats_is_unchanged(name):
    for each in MODES:
        with mode(each):
            found = UNCHANGED[name]()
        assert found == UNCHANGED[name]()


@pytest.mark.parametrize("name", X87_MODES)
def test_the_x87s_modes_change_nothing(name):
    def results():
        made = certsep.certify_network("parity", NETWORK), certsep.certify("depth", 5)
        return hard_integral(), made, [certsep.verify(each) for each in made], float(ENCLOSURE)

    with mode(name):
        found = results()
    assert found == results()
    assert str(found[0]).startswith(f"[{TRUE_DIGITS}")


@pytest.mark.parametrize("name", MODES)
def test_a_mode_that_changes_midway_is_refused(name, tmp_path):
    def entries(*items):
        yield from items
        toggle(name)

    def between_files():
        for _ in certsep.certify_files("2..3", tmp_path):
            toggle(name)

    for call in (
        lambda: certsep.integral("parity", 2, entries(0.6, 0.8)),
        lambda: certsep.certify("depth", 4, claims=entries("D2 > 0")),
        lambda: certsep.certify_network("sine", NETWORK, claims=entries("gap > 0")),
        lambda: certsep.gap("parity", NETWORK, progress=lambda *_: toggle(name)),
        lambda: certsep.integrals("parity", [1, 2], entries(0.5, 0.25)),
        lambda: certsep.kappa(centres=entries(-1, 1)),
        between_files,
    ):
        try:
            with pytest.raises(certsep.InputError, match=CAUSE):
                call()
        finally:
            toggle(name)


def spoil_a_worker(item):
    if item == 999:  # The last, so no later chunk can notice.
        toggle("up")


def test_a_worker_tests_its_own_mode(monkeypatch):
    monkeypatch.setattr(parallel, "_TRIAL_SECONDS", -1)
    monkeypatch.setattr(parallel, "_WORTH_PROCESSES_SECONDS", -1)
    with pytest.raises(certsep.InputError, match=CAUSE):
        parallel.ordered_map(spoil_a_worker, range(1000), 2)


def floats(code):
    for constant in code.co_consts if isinstance(code, CodeType) else code:
        if isinstance(constant, CodeType | tuple):
            yield from floats(constant)
        elif isinstance(constant, float):
            yield constant


@pytest.mark.parametrize("room", ["prover", "checker", "inputs", "system"])
def test_no_exact_constant_depends_on_the_mode_that_compiled_it(room):
    """A .pyc file outlives the mode. Write a power of two with `ldexp`."""
    for path in (ROOT / "certsep" / room).rglob("*.py"):
        source = path.read_text("utf-8")
        usual = list(floats(compile(source, path, "exec")))
        for name in ("down", "up", "flush to zero"):
            with mode(name), warnings.catch_warnings(action="ignore"):
                code = compile(source, path, "exec")
            for x in set(floats(code)) ^ set(usual):
                # Only a decimal that no double holds may move, and only by a last bit or two.
                assert x not in usual or (math.frexp(x)[0] * 2**32) % 1, (path.name, x)
                assert any(math.isclose(x, y, rel_tol=1e-15) for y in usual), (path.name, x)


@pytest.mark.parametrize("name", ["down", "up", "flush to zero"])
def test_importing_in_another_mode_leaves_no_trace(name, tmp_path):
    """BLAS's threads keep the mode that they were started in."""
    script = f"""
import ctypes, importlib, os, pkgutil, sys
os.environ["OPENBLAS_NUM_THREADS"] = "2"
MODES, X87_MODES = {MODES}, {{}}
{inspect.getsource(toggle)}
toggle({name!r})
import numpy
sys.pycache_prefix = {str(tmp_path)!r}
import certsep.prover
for module in pkgutil.walk_packages(certsep.prover.__path__, "certsep.prover."):
    importlib.import_module(module.name)
{inspect.getsource(hard_integral)}
try:
    hard_integral()
except certsep.InputError:
    toggle({name!r})
    print(hard_integral())
"""
    found = subprocess.check_output([sys.executable, "-c", script], text=True, cwd=ROOT)
    assert found == f"{hard_integral()}\n"
    assert found.startswith(f"[{TRUE_DIGITS}")
