"""One module for each kind. Both of its functions take the parameters, the witness, the digits
and the file's own enclosures, which only choose a precision or whether to try a sharper lemma.

`derive` gives bounds on the format's "below" and "above" values, and `work` only counts its work.
"""

from importlib import import_module
from typing import Any


def module(kind: str) -> Any:
    """That of a kind which the reader has accepted. A check loads no other."""
    return import_module(f".{kind}", __name__)
