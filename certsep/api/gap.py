"""The public functions about a network's gap."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from msgspec.structs import asdict, replace

from ..format import limits
from ..format.errors import OutOfReachWarning
from ..format.kinds.network import NetworkParameters, NetworkSetting
from ..format.limits import DEFAULT_GAP_DIGITS
from ..inputs import parameters
from ..inputs.claims import ClaimsLike, demanded, statements
from ..inputs.factors import EntriesLike, fields_of, read_factor
from ..inputs.models import NetworkLike, as_network, label
from ..inputs.network import Network
from ..inputs.parameters import NumberLike
from ..prover.arithmetic.balls import enclose, precision
from ..prover.kinds import Request
from ..prover.kinds import network as prover
from ..prover.rules.layers.reach import advice
from ..results.certificate import Certificate
from ..results.enclosure import Enclosure
from ..system.parallel import ordered_map
from ..system.processor import require_default_modes
from .batch import process_count
from .proving import checkable, described, prove
from .shortfall import warn_if_short

Progress = Callable[[int, int], object]


def network_setting(
    pair: Literal["parity", "sine"],
    network: NetworkLike,
    activation: str | None = None,
    centres: EntriesLike | None = None,
    masses: EntriesLike | None = None,
    **numbers: NumberLike | None,
) -> tuple[Network, NetworkSetting]:
    """The network, and what it is measured on."""
    parameters.require_pair(pair, numbers.get("ell"))
    factor = fields_of(read_factor(centres, masses, pair))
    network = as_network(network, activation=activation, c_minus=numbers.pop("c_minus", None))
    numbers["c_minus"] = network.c_minus
    smooth: Any = None if network.activation == "relu" else network.activation
    setting = NetworkSetting(
        pair, network.d, activation=smooth, **parameters.fractions(**numbers), **factor
    )
    if network.W is not None:
        setting.require_three_layers()
    return network, setting


def _request(digits: NumberLike, jobs: NumberLike | None, progress: Progress | None) -> Request:
    spread = partial(ordered_map, processes=process_count(jobs), progress=progress)
    require_default_modes()
    return Request(parameters.integer("digits", digits, 1, limits.MAX_DIGITS), spread)


def _warn_if_out_of_reach(network: Network, setting: NetworkSetting, certified: bool) -> None:
    fitting = advice(network, len(setting.factor.centres), certified)
    if fitting:
        limit = "the limit for a certificate" if certified else "its limit"
        message = (
            f"the sum over centres is past {limit}, so the enclosure is only the bound that holds "
            f"for every network of this path norm. {fitting}"
        )
        warnings.warn(message, OutOfReachWarning, stacklevel=3)


def gap(
    pair: Literal["parity", "sine"],
    network: NetworkLike,
    *,
    sigma: NumberLike | None = None,
    ell: NumberLike | None = None,
    c_minus: NumberLike | None = None,
    activation: str | None = None,
    centres: EntriesLike | None = None,
    masses: EntriesLike | None = None,
    digits: NumberLike = DEFAULT_GAP_DIGITS,
    jobs: NumberLike | None = 1,
    progress: Progress | None = None,
) -> Enclosure:
    """Enclose the network's mean under μ, less its mean under ν. Each weight is its binary value.

    Two layers get `digits` digits. More get the bounds of L46, which are not exact. Past a limit
    on work the enclosure is true but wider, and a `WorkLimitWarning` says so. `jobs=None` uses all
    cores, and `progress` gets the pieces of work done and their total.
    """
    network, setting = network_setting(
        pair, network, activation, centres, masses, sigma=sigma, ell=ell, c_minus=c_minus
    )
    wanted = _request(digits, jobs, progress)
    value = prover.gap(setting, network, wanted)
    if network.W is None:
        return warn_if_short(value, wanted.digits)
    _warn_if_out_of_reach(network, setting, certified=False)
    return value


def path_norms(
    network: NetworkLike, digits: NumberLike = DEFAULT_GAP_DIGITS
) -> dict[str, Enclosure]:
    """Enclose both path norms, under their names in a certificate."""
    network, wanted = as_network(network), _request(digits, 1, None)
    with precision(wanted.bits):
        return {
            name: enclose(x, wanted.digits) for name, x in prover.norms(network, wanted).items()
        }


def certify_network(
    pair: Literal["parity", "sine"],
    network: NetworkLike,
    *,
    sigma: NumberLike | None = None,
    ell: NumberLike | None = None,
    c_minus: NumberLike | None = None,
    activation: str | None = None,
    centres: EntriesLike | None = None,
    masses: EntriesLike | None = None,
    digits: NumberLike = DEFAULT_GAP_DIGITS,
    claims: ClaimsLike = (),
    also: ClaimsLike = (),
    name: str | None = None,
    jobs: NumberLike | None = 1,
    progress: Progress | None = None,
) -> Certificate:
    """A certificate of `gap`'s value and of both path norms. It holds the weights.

    `also` adds the distances "D2" and "D3", and so does a claim that names one. `name` labels the
    network, by default with its file's stem.
    """
    name, own = label(network, name), statements(claims)
    more: dict[str, Any] = {"also": demanded("network", also, own)}
    network, setting = network_setting(
        pair, network, activation, centres, masses, sigma=sigma, ell=ell, c_minus=c_minus
    )
    wanted = _request(digits, jobs, progress)
    exact = NetworkParameters(**asdict(setting) | more, weights=network.to_weights())
    certificate = prove("network", exact, own, wanted.digits, wanted.spread)
    certificate = checkable(replace(certificate, name=name))
    if network.W is None:
        warn_if_short(certificate.quantities["gap"], wanted.digits)
    else:
        _warn_if_out_of_reach(network, setting, certified=True)
    return certificate


def gap_parameters(
    pair: Literal["parity", "sine"], network: NetworkLike, **options: Any
) -> dict[str, Any]:
    """What `gap` measures the network on, with the defaults, for JSON."""
    return described(network_setting(pair, network, **options)[1])
