"""How much a test does under each profile of conftest.py."""

import os

import pytest
from hypothesis import settings

DEEP = os.environ.get("HYPOTHESIS_PROFILE") == "deep"
deep_only = pytest.mark.skipif(not DEEP, reason="needs HYPOTHESIS_PROFILE=deep")
# For tests whose examples take a tenth of a second or more.
costly = settings(max_examples=100 if DEEP else 5)
