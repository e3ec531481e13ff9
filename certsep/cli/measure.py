"""The commands that measure one discriminator: integral and gap."""

import json
import os
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import click

import certsep

from .console import NOT_PROVED, PROVED, complain, progress_callback
from .options import (
    also_option,
    centres_option,
    claim_option,
    digits_option,
    ell_option,
    example,
    jobs_option,
    json_option,
    leak_option,
    masses_option,
    out_option,
    pair_argument,
    sigma_option,
    theta_option,
)

_LONGEST_NAME = 200


@contextmanager
def _work_limits() -> Iterator[list[warnings.WarningMessage]]:
    """The warnings about limits on work, which are also printed."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("ignore")
        warnings.simplefilter("always", certsep.WorkLimitWarning)
        yield caught
    for warning in caught:
        complain(str(warning.message))


def _report(
    value: "certsep.Enclosure",
    others: Mapping[str, "certsep.Enclosure"],
    certificate: "certsep.Certificate | None",
    out: str | None,
    short: bool,
    parameters: dict[str, Any] | None,
    **labels: str,
) -> int:
    """Print the result, as JSON if there are `parameters`, and return the exit code."""
    path = None if certificate is None or out is None else certificate.save_in(out)
    ok = not short and (certificate is None or bool(certificate))
    if parameters is not None:
        record: dict[str, Any] = {"digits": value.digits, "exact": value.digits is None, "ok": ok}
        record |= {name: enclosure.to_strings() for name, enclosure in others.items()}
        record |= {**labels, "parameters": parameters}
        if certificate is not None:
            record |= {"claims": json.loads(certificate.to_json())["claims"], "path": path}
        print(json.dumps(value.to_strings() | record))
    else:
        print(value if value.digits is not None else f"{value} (exact)")
        for name, enclosure in others.items():
            print(f"{name} in {enclosure}")
        if certificate is not None:
            print(
                ("" if path is None else f"{certsep.printable(path)}: ")
                + certsep.summary(certificate)
            )
    return PROVED if ok else NOT_PROVED


@click.command(
    epilog=example(
        "integral parity --d 100",
        'integral sine --d 3 --theta 3,-4,12 --b -0.5 --claim "value > 0" --out proofs',
    )
)
@pair_argument
@click.option("--d", required=True, metavar="D", help="The dimension, from 1 to 1e9.")
@theta_option
@click.option("--b", default="0", metavar="Q", help="The bias.")
@sigma_option
@ell_option
@centres_option
@masses_option
@click.option("--power", default="1", metavar="N", help="The activation's power, up to 100.")
@click.option("--c-minus", default="0", metavar="Q", help="The weight of its negative half.")
@claim_option
@digits_option
@out_option
@json_option
def integral(
    as_json: bool, out: str | None, claims: tuple[str, ...], digits: str, **options: Any
) -> int:
    """Enclose one neuron's integral against mu - nu.

    The neuron is max(y,0)^power + c_minus*max(-y,0)^power, with y = <theta,x>/|theta| - b: theta
    is only a direction, and b is not scaled with it. Numbers are exact: 0.1, 1/8 and 1e-3 all work.
    With --out or --claim, the principal value is enclosed too.
    """
    certificate, others = None, {}
    with _work_limits() as shortfalls:
        if out is None and not claims:
            value = certsep.integral(**options, digits=digits)
        else:
            certificate = certsep.certify_integral(**options, digits=digits, claims=claims)
            value = certificate.quantities["value"]
            others = {"principal_value": certificate.quantities["principal_value"]}
    parameters = certsep.integral_parameters(**options) if as_json else None
    return _report(value, others, certificate, out, bool(shortfalls), parameters)


@click.command(
    epilog=example(
        "gap parity network.npz",
        "gap parity network.npz --name critic-7 --also D2 --out proofs",
        'gap sine network.npz --claim "gap > 0" --out proofs',
    )
)
@pair_argument
@click.argument("network", metavar="NETWORK", type=click.Path(readable=False))
@sigma_option
@ell_option
@centres_option
@masses_option
@leak_option
@click.option(
    "--activation",
    metavar="NAME",
    help="relu, gelu, tanh, sigmoid, softplus or silu, for an .npz that names none.",
)
@claim_option
@also_option("D2, and for the parity pair D3")
@click.option(
    "--name", metavar="TEXT", help="A label in the certificate.  [default: the file's stem]"
)
@click.option("--digits", default="10", metavar="N", help="Significant digits, for two layers.")
@out_option
@jobs_option
@json_option
def gap(
    as_json: bool,
    out: str | None,
    claims: tuple[str, ...],
    also: tuple[str, ...],
    name: str | None,
    digits: str,
    jobs: str | None,
    **options: Any,
) -> int:
    """Enclose a network's mean under mu, less its mean under nu, and its path norms.

    NETWORK is an .onnx file, or what numpy.savez writes. Its two layers are w.a(theta x - b) + w0,
    with the arrays theta, b, w and perhaps w0. Three are w.a(W a(theta x - b) + W0) + w0.
    """
    if name is None:  # The file is read only once, as it may be a pipe.
        name = os.path.splitext(os.path.basename(options["network"]))[0]
        name = certsep.printable(name)[:_LONGEST_NAME]
    network = options["network"] = certsep.as_network(options["network"])
    certificate, parameters = None, certsep.gap_parameters(**options) if as_json else None
    with _work_limits() as notes, progress_callback() as progress:
        options |= {"digits": digits, "jobs": jobs, "progress": progress}
        if out is None and not claims and not also:
            value, others = certsep.gap(**options), certsep.path_norms(network, digits)
        else:
            certificate = certsep.certify_network(**options, claims=claims, also=also, name=name)
            others = {key: q for key, q in certificate.quantities.items() if key != "sigma"}
            value = others.pop("gap")
    short = any(note.category is not certsep.OutOfReachWarning for note in notes)
    return _report(value, others, certificate, out, short, parameters, name=name)


COMMANDS = [integral, gap]
