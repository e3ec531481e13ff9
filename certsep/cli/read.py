"""The commands that read certificates: verify, explain, table and plot; figure and schema."""

import json
from collections.abc import Callable
from typing import Any

import click

import certsep

from .console import (
    BAD_INPUT,
    NOT_PROVED,
    PROVED,
    complain,
    example,
    jobs_option,
    json_option,
    progress,
)

# A shell completes these. The reader reports one that is missing.
_PATH = click.Path(readable=False, allow_dash=True)
paths_argument = click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=_PATH)
_TRUSTED = (
    "Still trusted: the lemmas' proofs, the checker's code, MPFR and Python. "
    "To read the proof, run: certsep explain FILE"
)
_fragment_option = click.option(
    "--fragment", is_flag=True, help="With --format latex: no preamble, for \\input."
)
_picture_option = click.option(
    "--out", required=True, metavar="FILE", help="A .png, .svg or .pdf file."
)
_size_option = click.option("--size", metavar="WxH", help="The width and the height, in inches.")


def _format_option(*choices: str) -> Callable[[Any], Any]:
    return click.option("--format", type=click.Choice(choices), default="text", help="The markup.")


def _record(checked: "certsep.Checked") -> dict[str, object]:
    result = checked.verification
    return {
        "path": checked.name,
        "ok": bool(checked),
        "accepted": result is not None and result.accepted,
        "findings": [] if result is None else result.findings,
        "problems": [checked.error] if result is None else result.problems,
    }


def _account(name: str, result: "certsep.Verification") -> str:
    status = "verified" if result.ok else "NOT PROVED" if result.accepted else "REJECTED"
    return "\n  ".join([f"{name}: {status}", *result.findings, *result.problems])


@click.command(epilog=example("verify certificates", "verify certificates/depth-100.json --json"))
@paths_argument
@json_option
@jobs_option
def verify(paths: tuple[str, ...], as_json: bool, jobs: str | None) -> int:
    """Re-prove certificates with the independent checker.

    A PATH is a file, a folder of certificates, or - for standard input.
    """
    codes, records = [], []
    with progress(certsep.verify_files(paths, jobs=jobs)) as (results, show):
        for checked in results:
            if checked.verification is None:
                complain(str(checked.error))
            elif not as_json:
                show(_account(checked.name, checked.verification))
            if as_json:
                records.append(_record(checked))
            codes.append(PROVED if checked else BAD_INPUT if checked.error else NOT_PROVED)
    if as_json:
        print(json.dumps({"ok": max(codes) == PROVED, "results": records}, indent=2))
        return max(codes)
    if PROVED in codes:
        print(_TRUSTED)
    if len(codes) > 1:
        print(f"{codes.count(PROVED)} of {len(codes)} verified")
    return max(codes)


@click.command(epilog=example("explain certificates/depth-100.json --format latex > proof.tex"))
@click.argument("file", type=_PATH)
@_format_option("text", "markdown", "latex")
@click.option("--brief", is_flag=True, help="Leave out the proofs of the lemmas.")
@_fragment_option
def explain(file: str, format: str, brief: bool, fragment: bool) -> None:
    """Verify a certificate, and write out its proof."""
    print(certsep.explain(file, format, brief=brief, fragment=fragment).rstrip("\n"))


@click.command(
    epilog=example(
        "table certificates --format csv > distances.csv",
        "table certificates --columns D2,D3_lower,separation --format latex --fragment",
    )
)
@paths_argument
@_format_option("text", "csv", "markdown", "latex")
@click.option("--digits", default="6", metavar="N", help="Digits to show, rounded outward.")
@click.option(
    "--columns",
    multiple=True,
    metavar="NAMES",
    help="Quantities (D2, D3_lower), ids of claims, separation, or claims for your own.",
)
@_fragment_option
@jobs_option
def table(paths: tuple[str, ...], columns: tuple[str, ...], **options: Any) -> None:
    """Verify certificates, and list their bounds and verdicts."""
    print(certsep.table(paths, columns=columns or None, **options).rstrip("\n"))


@click.command(
    epilog=example(
        "plot certificates --out distances.png",
        "plot certificates --series D2,D3,rates --size 6.5x4 --out distances.pdf",
    )
)
@paths_argument
@_picture_option
@_size_option
@click.option(
    "--series",
    multiple=True,
    metavar="NAMES",
    help="Quantities (D2, value), ids of claims, separation, rates, or claims for your own.",
)
@jobs_option
def plot(paths: tuple[str, ...], series: tuple[str, ...], **options: Any) -> None:
    """Verify certificates, and draw their bounds."""
    certsep.plot(paths, series=series or None, **options)


@click.command(epilog=example("figure 1 --out densities.pdf"))
@click.argument("number")
@_picture_option
@_size_option
def figure(number: str, out: str, size: str | None) -> None:
    """Draw one of the paper's Figures 1 to 4, as corrected."""
    certsep.paper_figure(number, out, size=size)


@click.command(epilog=example("schema > certsep.schema.json"))
def schema() -> None:
    """Print the JSON Schema of a certificate."""
    print(json.dumps(certsep.schema(), indent=2))


COMMANDS = [verify, explain, table, plot, figure, schema]
