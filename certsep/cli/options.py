"""The options that several commands share."""

from collections.abc import Callable
from typing import Any

import click

from .. import InputError

_LONGEST_LIST_FILE = 2**24  # in characters: 10⁴ entries of 1,500 places fit


def _list_text(_: click.Context, option: click.Parameter, given: str | None) -> str | None:
    """The option's text, or for @FILE that file's."""
    if given is None or not given.startswith("@"):
        return given
    where = f"--{option.name} {given}"
    try:
        with click.open_file(given[1:], encoding="utf-8-sig") as file:
            text: str = file.read(_LONGEST_LIST_FILE + 1)
    except OSError as error:
        raise InputError(f"{where}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{where}: not UTF-8 text, as numpy.savetxt writes it") from None
    if len(text) > _LONGEST_LIST_FILE:
        raise InputError(f"{where}: past the limit of {_LONGEST_LIST_FILE >> 20} MiB")
    return text


theta_option = click.option(
    "--theta",
    metavar="DIRECTION",
    callback=_list_text,
    help="diagonal, e1, d whole numbers such as 3,-4,12, a unit vector, or @FILE with the numbers."
    "  [default: diagonal (parity), e1 (sine)]",
)
centres_option = click.option(
    "--centres",
    metavar="LIST",
    callback=_list_text,
    help="Your own centres for the parity pair, such as -1,1, or @FILE.  [default: the paper's]",
)
masses_option = click.option(
    "--masses",
    metavar="LIST",
    callback=_list_text,
    help="Their signed masses, which add up to 0.  [default: the centres' signs]",
)
claim_option = click.option(
    "--claim",
    "claims",
    multiple=True,
    metavar="TEXT",
    help="An inequality of your own to prove or refute. It can be repeated.",
)
sigma_option = click.option(
    "--sigma", metavar="Q", help="The pair's sigma.  [default: the paper's sigma_d]"
)
ell_option = click.option(
    "--ell", metavar="Q", help="The sine pair's frequency.  [default: sqrt(d)]"
)
leak_option = click.option(
    "--c-minus", metavar="Q", help="Leaky ReLU, above -1: the slope 0.01 is -0.01."
)
jobs_option = click.option("--jobs", metavar="N", help="Processes to use.  [default: all cores]")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
digits_option = click.option("--digits", default="30", metavar="N", help="Significant digits.")
pair_argument = click.argument("pair", type=click.Choice(["parity", "sine"]))
out_option = click.option("--out", metavar="DIR", help="Also write a certificate into this folder.")
# A shell completes these. The reader reports one that is missing.
PATH = click.Path(readable=False, allow_dash=True)
paths_argument = click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=PATH)


def also_option(names: str) -> Callable[[Any], Any]:
    """The option for quantities on demand."""
    text = f"Further quantities: {names}. A claim that names one adds it too."
    return click.option("--also", multiple=True, metavar="NAMES", help=text)


def example(*lines: str) -> str:
    """The end of a command's help."""
    return "\b\nExample:\n" + "\n".join(f"  certsep {line}" for line in lines)
