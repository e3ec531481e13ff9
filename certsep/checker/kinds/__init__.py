"""One module for each kind, whose `derive` proves its quantities. Each is imported on demand."""

from collections.abc import Mapping
from importlib import import_module

from certsep.format.enclosure import Enclosure

from ..obligations import Derived


def derive(
    kind: str, parameters: object, witness: object, digits: int, stated: Mapping[str, Enclosure]
) -> dict[str, Derived]:
    """Bounds on the format's "below" and "above" values. The file's own, `stated`, only plan."""
    module = import_module(f".{kind}", __name__)
    return dict(module.derive(parameters, witness, digits, stated))
