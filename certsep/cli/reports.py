"""The commands that write for a reader: explain, table, plot, figure, audit and schema."""

import json
from collections.abc import Callable
from typing import Any

import click

import certsep

from .console import NOT_PROVED, PROVED
from .options import (
    PATH,
    example,
    jobs_option,
    json_option,
    paths_argument,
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


@click.command(
    epilog=example(
        "explain certificates/depth-100.json --format latex > proof.tex",
        "explain certificates/depth-100.json --claim depth.separation --brief",
    )
)
@click.argument("file", type=PATH)
@_format_option("text", "markdown", "latex", "coq")
@click.option("--claim", metavar="ID", help="Prove only the claim with this id, such as own.1.")
@click.option("--brief", is_flag=True, help="State the lemmas that the steps cite, without proofs.")
@_fragment_option
def explain(file: str, **options: Any) -> None:
    """Verify a certificate, and write out its proof."""
    print(certsep.explain(file, **options).rstrip("\n"))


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


@click.command(epilog=example("audit", "audit --d 100 --json"))
@click.option("--d", metavar="D", help="Compare the paper's repaired bounds with the truth at D.")
@json_option
def audit(d: str | None, as_json: bool) -> int:
    """Prove which of the paper's formulas are wrong as printed."""
    report = certsep.audit(d)
    print((report.to_json() if as_json else report.to_text()).rstrip("\n"))
    return PROVED if report.ok else NOT_PROVED


@click.command(epilog=example("schema > certsep.schema.json"))
def schema() -> None:
    """Print the JSON Schema of a certificate."""
    print(json.dumps(certsep.schema(), indent=2))


COMMANDS = [explain, table, plot, figure, audit, schema]
