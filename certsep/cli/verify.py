"""The command verify."""

import json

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
    "Still trusted: the lemmas' proofs, the checker's code, MPFR and Python. "
    "To read the proof, run: certsep explain FILE"
)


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
