"""A test that needs the extra `models` is skipped without it, but not in CI."""

import importlib
import os

import pytest


def optional(name):
    if "CERTSEP_TEST_MODELS" in os.environ:
        return importlib.import_module(name)
    return pytest.importorskip(name)
