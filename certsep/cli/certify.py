"""The commands certify and kappa."""

from typing import Any

import click

import certsep

from .console import BAD_INPUT, NOT_PROVED, PROVED, complain, progress
from .options import (
    also_option,
    centres_option,
    claim_option,
    digits_option,
    ell_option,
    example,
    jobs_option,
    leak_option,
    masses_option,
    out_option,
    sigma_option,
)


@click.command(
    epilog=example(
        "certify 100",
        "certify 2..200 1e6 all --only depth --out proofs",
        'certify all --claim "D3 >= 1000*D2"',
        "certify 4 --only features --sigma 0.2 --ell 1",
        "certify 100 --centres=-1,1",
    )
)
@click.argument("dims", nargs=-1, required=True)
@click.option("--only", type=click.Choice(["depth", "features"]), help="Write one kind only.")
@claim_option
@digits_option
@click.option("--out", default="certificates", metavar="DIR", help="The folder to write to.")
@click.option("--x0", metavar="Q", help="The parity pair's x0, below 1/4.  [default: 1/8]")
@click.option(
    "--epsilon", metavar="Q", help="The parity pair's epsilon, below 1/4.  [default: 1/8]"
)
@sigma_option
@ell_option
@leak_option
@centres_option
@masses_option
@also_option("DNTK, the tangent kernel's distance")
@jobs_option
def certify(**options: Any) -> int:
    """Prove Theorem 4 and Proposition 5, decide your own claims, and write certificates.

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
@centres_option
@masses_option
@digits_option
@out_option
def kappa(out: str | None, **options: Any) -> None:
    """Enclose the maximum of |cos x sin 2x| and its maximiser, or your own factor's kappa."""
    certificate = certsep.certify("kappa", **options)
    if out is not None:
        certificate.save_in(out)
    for name, enclosure in certificate.quantities.items():
        print(f"{name:<9} in {enclosure}")
    for claim in certificate.claims:
        print(f"{claim.statement}: {claim.verdict}")


COMMANDS = [certify, kappa]
