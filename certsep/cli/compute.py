"""The commands that compute: certify, kappa, integral and audit."""

import json
import os
import warnings
from typing import Any

import click

import certsep

from .console import (
    BAD_INPUT,
    NOT_PROVED,
    PROVED,
    complain,
    digits_option,
    example,
    jobs_option,
    json_option,
    progress,
    theta_option,
)


@click.command(epilog=example("certify 100", "certify 2..200 1e6 all --only depth --out proofs"))
@click.argument("dims", nargs=-1, required=True)
@click.option("--only", type=click.Choice(["depth", "features"]), help="Write one kind only.")
@digits_option
@click.option("--out", default="certificates", metavar="DIR", help="The folder to write to.")
@click.option("--x0", default="1/8", metavar="Q", help="The parity pair's x0, below 1/4.")
@click.option("--epsilon", default="1/8", metavar="Q", help="The parity pair's epsilon, below 1/4.")
@jobs_option
def certify(**options: Any) -> int:
    """Prove Theorem 4 and Proposition 5, and write certificates.

    DIMS are dimensions from 2 to 1e9: 100, 1e6, 10^6, 1_000, 2..200, 2-200 or 12,20,50. The word
    "all" gives the statements about every d.
    """
    code = PROVED
    with progress(certsep.certify_files(**options)) as (results, show):
        for written in results:
            (complain if written.error else show)(written.summary)
            code = max(code, PROVED if written else BAD_INPUT if written.error else NOT_PROVED)
    return code


@click.command(epilog=example("kappa --digits 1000 --out certificates"))
@digits_option
@click.option("--out", metavar="DIR", help="Also write kappa.json into this folder.")
def kappa(digits: str, out: str | None) -> None:
    """Enclose the maximum of |cos x sin 2x|, and its maximiser."""
    certificate = certsep.certify("kappa", digits=digits)
    if out is not None:
        os.makedirs(out, exist_ok=True)
        certificate.save(os.path.join(out, certificate.file_name))
    for name, enclosure in certificate.quantities.items():
        print(f"{name:<9} in {enclosure}")
    for claim in certificate.claims:
        print(f"{claim.statement}: {claim.verdict}")


@click.command(
    epilog=example("integral parity --d 100", "integral sine --d 3 --theta 3,-4,12 --b -0.5")
)
@click.argument("pair", type=click.Choice(["parity", "sine"]))
@click.option("--d", required=True, metavar="D", help="The dimension, from 1 to 1e9.")
@theta_option
@click.option("--b", default="0", metavar="Q", help="The bias.")
@click.option("--sigma", metavar="Q", help="The pair's sigma.  [default: the paper's sigma_d]")
@click.option("--ell", metavar="Q", help="The sine pair's frequency.  [default: sqrt(d)]")
@click.option("--power", default="1", metavar="N", help="The activation's power, up to 100.")
@click.option("--c-minus", default="0", metavar="Q", help="The weight of its negative half.")
@digits_option
@json_option
def integral(as_json: bool, **options: Any) -> int:
    """Enclose one neuron's integral against mu - nu.

    The neuron is max(y,0)^power + c_minus*max(-y,0)^power, with y = <theta,x>/|theta| - b: theta
    is only a direction, and b is not scaled with it. Numbers are exact: 0.1, 1/8 and 1e-3 all work.
    """
    with warnings.catch_warnings(record=True) as shortfalls:
        warnings.simplefilter("ignore")
        warnings.simplefilter("always", certsep.WorkLimitWarning)
        value = certsep.integral(**options)
    if as_json:
        extra = {"digits": value.digits, "exact": value.digits is None, "ok": not shortfalls}
        print(json.dumps(value.to_strings() | extra))
    else:
        print(value if value.digits is not None else f"{value} (exact)")
    for shortfall in shortfalls:
        complain(str(shortfall.message))
    return NOT_PROVED if shortfalls else PROVED


@click.command(epilog=example("audit", "audit --d 100 --json"))
@click.option("--d", metavar="D", help="Compare the paper's repaired bounds with the truth at D.")
@json_option
def audit(d: str | None, as_json: bool) -> int:
    """Prove which of the paper's formulas are wrong as printed."""
    report = certsep.audit(d)
    print((report.to_json() if as_json else report.to_text()).rstrip("\n"))
    return PROVED if report.ok else NOT_PROVED


COMMANDS = [certify, kappa, integral, audit]
