"""A small file is refused from its headers, and a file of another kind is named."""

import gzip
import pickle
import tracemalloc
import zipfile
from io import BytesIO

import numpy as np
import pytest

from certsep import InputError, Network

SMALL = {"theta": (1, 2), "b": (1,), "w": (1,)}


def header(shape, kind="|i1"):
    start = BytesIO()
    np.lib.format.write_array_header_1_0(
        start, {"descr": kind, "fortran_order": False, "shape": shape}
    )
    return start.getvalue()


def archive(members, method=zipfile.ZIP_DEFLATED):
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", method, compresslevel=1) as file:
        for name, data in members.items():
            file.writestr(name, data)
    return packed.getvalue()


def arrays(method=zipfile.ZIP_DEFLATED, **changes):
    """A shape stands for that header, followed by at most 30 MB of zeros."""
    members = {
        f"{name}.npy": x
        if isinstance(x, bytes)
        else header(x) + bytes(min(abs(np.prod(x, dtype=int)), 3 * 10**7))
        for name, x in (SMALL | changes).items()
    }
    return archive(members, method)


def deep(layers, width):
    later = {f"W_{k}": (width, width) for k in range(2, layers - 1)}
    later |= {f"W0_{k}": (width,) for k in range(2, layers - 1)}
    return arrays(theta=(width, 2), b=(width,), W=(width, width), W0=(width,), w=(width,), **later)


FILES = {
    "wide": (lambda: arrays(theta=(1, 19 * 10**6)), "10,000 inputs"),
    "tall": (
        lambda: arrays(theta=(4 * 10**6, 2), b=(4 * 10**6,), w=(4 * 10**6,)),
        "100,000 neurons",
    ),
    "square": (lambda: arrays(theta=(2000, 2000), b=(2000,), w=(2000,)), "in the first layer"),
    "heavy": (lambda: deep(4, 2000), "5,000,000 weights"),
    "deep": (lambda: deep(101, 1), "at most 100 layers"),
    "empty": (lambda: arrays(theta=(0, 10**12), b=(0,), w=(0,)), "10,000 inputs"),
    "negative": (lambda: arrays(theta=(1, -2)), "negative size"),
    "long bias": (lambda: arrays(b=(10**9,)), "b must have the shape"),
    "long name": (lambda: arrays(activation=header((), "<U99999999")), "one short string"),
    "long header": (lambda: arrays(b=b"\x93NUMPY\2\0\0\0\0\2" + bytes(2**25)), "not a whole array"),
    "padded": (lambda: arrays(b=header((1,)) + bytes(2**25)), "longer than its header"),
    "bfloat16": (lambda: arrays(b=header((1,), "|V2") + bytes(2)), "bfloat16"),
    "gap in layers": (lambda: arrays(W_2=(1, 1), W0_2=(1,)), "both W and W0"),
    "bzip2": (lambda: arrays(zipfile.ZIP_BZIP2), "method that NumPy never uses"),
    "lzma": (lambda: arrays(zipfile.ZIP_LZMA), "method that NumPy never uses"),
    "checkpoint": (lambda: archive({"model/data.pkl": b""}), "PyTorch file"),
    "state": (lambda: archive({"0.weight.npy": header((0,))}), "state_dict"),
    "keras": (lambda: archive({"model.weights.h5": b""}), "Keras"),
    "safetensors": (lambda: (640).to_bytes(8, "little") + b'{"0.bias":', "safetensors"),
    "pickle": (lambda: pickle.dumps({}), "pickle"),
    "npy": (lambda: header((0,)), "one array"),
    "hdf5": (lambda: b"\x89HDF\r\n", "HDF5"),
    "json": (lambda: b'{"format": "certsep/3"}', "witness_network"),
    "gzip": (lambda: gzip.compress(arrays()), "Unpack it"),
}


@pytest.mark.parametrize("name", FILES)
def test_refused_in_little_memory(tmp_path, name):
    build, cause = FILES[name]
    (tmp_path / "file").write_bytes(build())
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=f"file: .*{cause}"):
            Network.load(tmp_path / "file")
        assert tracemalloc.get_traced_memory()[1] < 2e6
    finally:
        tracemalloc.stop()


def test_within_the_limits(tmp_path):
    (tmp_path / "file").write_bytes(deep(100, 3))
    assert Network.load(tmp_path / "file").widths == (3,) * 99


def test_options_as_users_save_them(tmp_path):
    np.savez(
        tmp_path / "a.npz", theta=[[1]], b=[0], w=[1], activation="relu", c_minus=np.float32(-0.01)
    )
    assert str(Network.load(tmp_path / "a.npz").c_minus) == "-1/100"
