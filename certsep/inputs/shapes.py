"""The shapes of a network's arrays: whether they fit together, and the limits on them."""

import math
from collections.abc import Mapping, Sequence

from ..format import limits, weights
from ..format.errors import InputError

Shape = tuple[int, ...]


def hidden_names(count: int) -> list[tuple[str, str]]:
    """The names of the matrix and the bias of so many hidden layers."""
    return [("theta", "b"), *map(weights.layer_names, range(count - 1))]


def transpose_hint(matrices: Mapping[str, Shape], biases: Sequence[Shape | None]) -> str:
    """The end of a message, if the layers would lead to one output with some matrices turned."""
    turned, rows = [], 1
    for (name, shape), bias in reversed(list(zip(matrices.items(), biases, strict=True))):
        if len(shape) != 2 or rows not in shape or bias not in (None, (rows,)):
            return ""
        turned += [name] * (shape[0] != rows)
        rows = shape[shape[0] == rows]
    if not turned:
        return ""
    return (
        f". The shapes fit if you transpose {' and '.join(reversed(turned))}. "
        "Keras and Flax store every kernel transposed, the square ones too"
    )


def require_shapes(shapes: Mapping[str, Shape]) -> None:
    """Refuse arrays that make no network."""
    try:
        weights.require_shapes({**shapes, "w0": ()} if shapes.get("w0") == (1,) else shapes)
    except InputError as error:
        names = [pair for pair in hidden_names(len(shapes)) if pair[0] in shapes]
        last = shapes["w"] if len(shapes["w"]) == 2 and shapes["w"][0] > 1 else None
        matrices = {name: shapes[name] for name, _ in names}
        matrices["w"] = last or (1, math.prod(shapes["w"]))
        hint = transpose_hint(matrices, [*(shapes.get(bias) for _, bias in names), None])
        raise InputError(f"{error}{hint}") from None


def require_within_limits(matrices: Sequence[Shape]) -> None:
    """Refuse a network whose hidden layers have matrices of these shapes, if it is too large."""
    d, neurons = matrices[0][1], sum(rows for rows, _ in matrices)
    sizes = [math.prod(shape) for shape in matrices]
    if d < 1:
        raise InputError("theta must have at least one column")
    for count, limit, what in (
        (len(matrices) + 1, limits.MAX_NETWORK_LAYERS, "layers"),
        (d, limits.MAX_THETA_ENTRIES, "inputs"),
        (neurons, limits.MAX_NETWORK_NEURONS, "neurons"),
        (sizes[0], limits.MAX_FIRST_LAYER_WEIGHTS, "weights in the first layer"),
        (sum(sizes), limits.MAX_NETWORK_WEIGHTS, "weights"),
    ):
        if count > limit:
            raise InputError(f"the network is past the limit of {limit:,} {what}")
