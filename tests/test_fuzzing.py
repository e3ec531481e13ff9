"""The fuzzer runs, and reaches the checker and the reports."""

import random
import runpy
from contextlib import suppress
from pathlib import Path

import certsep
from tests.format.samples import sample

TOOL = runpy.run_path(str(Path(__file__).parents[1] / "tools/fuzz_reader.py"))


def test_the_fuzzer_meets_every_outcome():
    data, generator = sample("smooth").to_json().encode(), random.Random(0)
    outcomes = {TOOL["outcome"](data)}
    for _ in range(60):
        with suppress(certsep.FormatError):
            outcomes.add(TOOL["outcome"](TOOL["mutated"](data, generator)))
    assert outcomes == {"accepted", "rejected"}
