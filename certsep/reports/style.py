"""Drawing in certsep's own style, although all threads share matplotlib's settings."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any

from matplotlib import rcParams, style

# The defaults, whatever the user's own style, and no random id in the file.
_STYLE: list[Any] = ["default", {"svg.hashsalt": "certsep", "font.size": 9}]
_lock = RLock()


def _settings() -> dict[Any, Any]:
    # Reading the backend would choose one.
    return {key: rcParams[key] for key in rcParams if key != "backend"}


@contextmanager
def own_style() -> Iterator[None]:
    """Draw and save inside this. Threads take turns, and what others set meanwhile stays set."""
    with _lock:
        theirs = _settings()
        style.use(_STYLE)
        ours = _settings()
        try:
            yield
        finally:
            for key, value in _settings().items():
                if theirs[key] != ours[key] == value:
                    rcParams[key] = theirs[key]
