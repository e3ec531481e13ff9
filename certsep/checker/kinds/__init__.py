"""One module for each kind. Both of its functions take the parameters, the witness, the digits
and the file's own enclosures, which only choose a precision or whether to try a sharper lemma.

`derive` gives bounds on the format's "below" and "above" values, and `work` only counts its work.
"""

from typing import Any

from . import depth, features, integral, kappa, network

KINDS: dict[str, Any] = {
    "kappa": kappa,
    "depth": depth,
    "features": features,
    "integral": integral,
    "network": network,
}
