"""Certificates built from the oracle with the least slack that the format allows, and edits."""

from decimal import Decimal
from fractions import Fraction
from functools import cache

from msgspec.structs import replace

from certsep.format.certificate import Certificate
from certsep.format.enclosure import Enclosure
from certsep.format.parts import (
    Claim,
    DepthCase,
    DepthCases,
    DepthParameters,
    DepthWitness,
    Empty,
    FeaturesCase,
    FeaturesCases,
    FeaturesParameters,
    FeaturesWitness,
)
from tests.checker import oracle
from tests.checker.oracle import EIGHTH, mp, real


def moved(value, places, sign):
    """The value as a decimal, moved up or down by a hair over 10^−places of its size."""
    return Decimal(mp.nstr(value + sign * 1.001 * abs(value) / 10**places, int(places) + 8))


def around(value, places, above=None):
    return Enclosure(moved(value, places, -1), moved(value if above is None else above, places, 1))


def lemmas(*numbers):
    return tuple(f"L{number}" for number in numbers)


@cache
def kappa(digits=30):
    values = {"kappa": oracle.kappa(), "maximiser": mp.acos(mp.mpf(1) / 3) / 2}
    quantities = {name: around(value, max(digits, 30) + 3) for name, value in values.items()}
    statement = "max abs(cos(x)*sin(2*x)) = kappa, attained at x = maximiser"
    claims = (Claim("kappa.maximum", statement, "proved", lemmas(1)),)
    return Certificate("kappa", Empty(), digits, quantities, claims, Empty())


def _separation(name, statement, numbers, large, small):
    if large.lower > small.upper:
        factor = moved(real(large.lower) / real(small.upper), 70, -1)
        return Claim(name, statement, "proved", lemmas(*numbers), factor=factor)
    verdict = "refuted" if large.upper <= small.lower else "undecided"
    return Claim(name, statement, verdict, lemmas(*numbers))


def depth_witness(d, x0=EIGHTH, epsilon=EIGHTH, digits=30, clip="0.389", beta="1.3", spare=18):
    sigma = around(oracle.parity_sigma(d, x0, epsilon), digits + 2 * len(str(d)) + spare)
    return DepthWitness(sigma, Decimal(clip), Decimal(beta if d % 2 else 0))


def features_witness(d, spare=18, trough_places=39):
    sigma = around(oracle.sine_sigma(d), 30 + 2 * len(str(d)) + spare)
    return FeaturesWitness(sigma, around(oracle.trough(d), trough_places))


def truth(certificate):
    """The oracle's "below" and "above" values, for the certificate's parameters and witness."""
    p, w = certificate.parameters, certificate.witness
    if certificate.kind == "depth":
        return oracle.depth(p.d, p.x0, p.epsilon, w.clip, w.scaled_bias)
    if certificate.kind == "features":
        return oracle.features(p.d)
    return {"kappa": (oracle.kappa(),) * 2, "maximiser": (mp.acos(mp.mpf(1) / 3) / 2,) * 2}


@cache
def depth(d, x0=EIGHTH, epsilon=EIGHTH, digits=30, **choices):
    places = max(digits, 30) + 3
    witness = depth_witness(d, x0, epsilon, places - 3, **choices)
    values = oracle.depth(d, x0, epsilon, witness.clip, witness.scaled_bias)
    q = {name: around(below, places, above) for name, (below, above) in values.items()}
    statement = "D3 >= (2 - 8*epsilon)/((64/x0 + 1)*d^2 + 64*d/x0 + 1)"
    if x0 == epsilon == EIGHTH:
        statement = "D3 >= 1/(513*d^2 + 512*d + 1)"
    claims = [
        Claim(name, text, "proved", numbers, around(oracle.threshold(name, d, x0, epsilon), places))
        for name, text, numbers in [
            ("theorem4.two_layer", "D2 <= kappa^d*d^2", lemmas(1, 4, 5)),
            ("theorem4.three_layer", statement, lemmas(2, 3, 10, 11)),
        ]
    ]
    last = _separation(
        "depth.separation", "D3 > D2", range(1, 13), q["three_layer"], q["two_layer"]
    )
    return Certificate(
        "depth", DepthParameters(d, x0, epsilon), digits, q, (*claims, last), witness
    )


@cache
def features(d, **choices):
    q = {name: around(below, 33, above) for name, (below, above) in oracle.features(d).items()}
    claims = [
        Claim(name, text, "proved", numbers, around(oracle.threshold(name, d), 33))
        for name, text, numbers in [
            ("proposition5", "D2b >= 1/(2*d*log(d))", lemmas(2, 14, 15, 16, 17)),
            ("theorem2.mmd", "DH <= d*exp(-(sqrt(d) - 1)^2/16)", lemmas(2, 4, 16, 18, 19, 20)),
        ]
    ]
    numbers = (2, 4, *range(14, 21))
    last = _separation("features.separation", "D2 > DH", numbers, q["two_layer"], q["mmd"])
    witness = features_witness(d, **choices)
    return Certificate("features", FeaturesParameters(d), 30, q, (*claims, last), witness)


# For each claim about every d: the statement, the lemmas, and a constant, first_d and cutoff.
THEOREMS = {
    "depth": {
        "depth.two_layer_rate": ("D2 <= {}*kappa^d/d", (1, 4, 5, 21), "179/100", 2, 2),
        "theorem4.two_layer": ("D2 <= kappa^d*d^2", (1, 4, 5, 21, 23), None, 2, 2),
        "depth.three_layer_rate": ("D3 >= {}/d^(3/2)", (2, 3, 10, 11, 12, 22), "1/8", 2, 2),
        "theorem4.three_layer": (
            "D3 >= 1/(513*d^2 + 512*d + 1)",
            (2, 3, 10, 11, 12, 22, 23),
            None,
            2,
            2,
        ),
        "depth.separation": ("D3 > D2", (*range(1, 13), 21, 22, 23), None, 12, 16),
    },
    "features": {
        "proposition5": ("D2b >= {}/(d*log(d))", (2, 14, 15, 16, 17, 24), "1/2", 2, 18),
        "theorem2.mmd": (
            "DH <= {}*d*exp(-(sqrt(d) - 1)^2/16)",
            (2, 4, 16, 18, 19, 20, 25),
            "1",
            2,
            2,
        ),
    },
}


def every_d(kind, changes=None, last=20):
    """A certificate about every d. `changes` maps an id to a new constant, first_d or cutoff."""
    claims = []
    for name, (text, numbers, c, first_d, cutoff) in THEOREMS[kind].items():
        fields = {"constant": c and Fraction(c), "first_d": first_d, "cutoff": cutoff}
        fields |= (changes or {}).get(name, {})
        c = str(fields["constant"])
        text = text.format(f"({c})" if "/" in c else c) + f" for all d >= {fields['first_d']}"
        claims.append(Claim(name, text, "proved", lemmas(*numbers), **fields))
    if kind == "depth":
        parameters = DepthParameters("all", EIGHTH, EIGHTH)
        witness = DepthCases(tuple(DepthCase(d, depth_witness(d)) for d in range(2, last + 1)))
    else:
        parameters = FeaturesParameters("all")
        cases = (FeaturesCase(d, features_witness(d)) for d in range(2, last + 1))
        witness = FeaturesCases(tuple(cases))
    return Certificate(kind, parameters, 30, {}, tuple(claims), witness)


def with_bounds(certificate, name, **ends):
    enclosure = replace(certificate.quantities[name], **ends)
    return replace(certificate, quantities=certificate.quantities | {name: enclosure})


def with_claim(certificate, claim_id, **fields):
    claims = tuple(replace(c, **fields) if c.id == claim_id else c for c in certificate.claims)
    return replace(certificate, claims=claims)


def with_witness(certificate, **fields):
    return replace(certificate, witness=replace(certificate.witness, **fields))
