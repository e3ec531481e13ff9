"""Hypothesis profiles: seeded and quick by default, deeper with HYPOTHESIS_PROFILE=deep."""

import os

from hypothesis import HealthCheck, settings

_UNTIMED = {"deadline": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=30, derandomize=True, database=None, **_UNTIMED)
settings.register_profile("deep", max_examples=1000, **_UNTIMED)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))
