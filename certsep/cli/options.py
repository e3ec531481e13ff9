"""The options that several commands share."""

import click

from .. import InputError

_LONGEST_THETA_FILE = 2**24  # in characters: 10⁴ entries of 1,500 places fit


def _theta_text(_: click.Context, __: click.Parameter, theta: str | None) -> str | None:
    """The option's text, or for @FILE that file's."""
    if theta is None or not theta.startswith("@"):
        return theta
    try:
        with click.open_file(theta[1:], encoding="utf-8-sig") as file:
            text: str = file.read(_LONGEST_THETA_FILE + 1)
    except OSError as error:
        raise InputError(f"--theta {theta}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"--theta {theta}: not UTF-8 text, as numpy.savetxt writes it") from None
    if len(text) > _LONGEST_THETA_FILE:
        raise InputError(f"--theta {theta}: past the limit of {_LONGEST_THETA_FILE >> 20} MiB")
    return text


theta_option = click.option(
    "--theta",
    metavar="DIRECTION",
    callback=_theta_text,
    help="diagonal, e1, d whole numbers such as 3,-4,12, a unit vector, or @FILE with the numbers."
    "  [default: diagonal (parity), e1 (sine)]",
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


def example(*lines: str) -> str:
    """The end of a command's help."""
    return "\b\nExample:\n" + "\n".join(f"  certsep {line}" for line in lines)
