"""The command verify."""

import json
from typing import Any

import click

import certsep

from .console import BAD_INPUT, NOT_PROVED, PROVED, complain, progress
from .options import (
    example,
    jobs_option,
    json_option,
    paths_argument,
)

_TRUSTED = (
    "Still trusted: the lemmas' proofs, the checker's code, MPFR, MPC and Python. "
    "To read the proof, run: certsep explain FILE"
)
_TRUSTED_WITH_COQ = (
    "Still trusted: Coq, the definitions in Statements.v and Meaning.v, and the printed theorem. "
    "To read it, run: certsep explain FILE --format coq"
)


def _record(checked: "certsep.Checked") -> dict[str, object]:
    result = checked.verification
    return {
        "path": checked.name,
        "name": None if result is None else result.name,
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
@click.option("--coq", is_flag=True, help="Have Coq prove each file too, from the definitions.")
@click.option("--timeout", metavar="SECONDS", help="Coq's time for each file.  [default: 600]")
@json_option
@jobs_option
def verify(paths: tuple[str, ...], as_json: bool, **options: Any) -> int:
    """Re-prove certificates with the independent checker.

    A PATH is a file, a folder of certificates, or - for standard input.
    """
    codes, records = [], []
    with progress(certsep.verify_files(paths, **options)) as (results, show):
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
        print(_TRUSTED_WITH_COQ if options["coq"] else _TRUSTED)
    if len(codes) > 1:
        print(f"{codes.count(PROVED)} of {len(codes)} verified")
    return max(codes)
