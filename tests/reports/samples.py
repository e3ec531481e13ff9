"""Accepted certificates for the reports: the committed ones, and unusual ones."""

from decimal import Decimal
from functools import cache
from pathlib import Path

from msgspec.structs import replace

import certsep
from certsep import Enclosure

ROOT = Path(__file__).parents[2]
COMMITTED = {path.stem: certsep.load(path) for path in sorted(ROOT.glob("certificates/*.json"))}
certify = cache(certsep.certify)


def accepted(certificate):
    outcome = certsep.verify(certificate)
    assert outcome.accepted, outcome.problems
    return certificate


def loosened(certificate, lower, upper):
    """Every bound and threshold is widened to these ends, so that no claim is decided."""
    wide = Enclosure(Decimal(lower), Decimal(upper))
    quantities = {n: q if n == "best_bias" else wide for n, q in certificate.quantities.items()}
    claims = tuple(
        replace(claim, verdict="undecided", factor=None, threshold=claim.threshold and wide)
        for claim in certificate.claims
        if claim.left is None  # Its divisor could now be 0.
    )
    return accepted(replace(certificate, quantities=quantities, claims=claims))


def barely_separated():
    """At d = 12, D₃'s lower bound exceeds D₂'s upper bound only in the 25th digit."""
    certificate = COMMITTED["depth-12"]
    two, three = certificate.quantities["two_layer"], certificate.quantities["three_layer"]
    close = {
        "two_layer": Enclosure(two.lower, Decimal("0.003511111111111111111111111")),
        "three_layer": Enclosure(Decimal("0.003511111111111111111111112"), three.upper),
    }
    claims = tuple(replace(c, factor=c.factor and Decimal(1)) for c in certificate.claims)
    return accepted(replace(certificate, quantities=certificate.quantities | close, claims=claims))


UNUSUAL = {
    "zero": loosened(COMMITTED["depth-100"], "0", "1e9"),
    "negative": loosened(COMMITTED["features-100"], "-5", "1e999999999"),
    "negative-gap": loosened(COMMITTED["depth-3"], "-1e999999999", "1e999999999"),
    "tiny": loosened(COMMITTED["depth-11"], "1e-999999999", "1e999999999"),
    "close": barely_separated(),
    "one-digit": certify("depth", 12, 1),
    "many-digits": certify("features", 13, 200),
    "settings": certify("depth", 20, x0="1/7", epsilon="0.01"),
}
EVERY = COMMITTED | UNUSUAL
ONE_D = {name: c for name, c in EVERY.items() if isinstance(c.d, int)}
