"""Certificates built from the oracle with the least slack that the format allows, and edits."""

import operator
import re
from decimal import Decimal
from fractions import Fraction
from functools import cache

from msgspec.structs import asdict, replace

from certsep.format.enclosure import Enclosure
from certsep.format.kinds import record
from certsep.format.kinds.depth import DepthParameters, DepthWitness
from certsep.format.kinds.features import FeaturesParameters, FeaturesWitness
from certsep.format.parts import Case, Cases, Claim, Empty
from certsep.format.scope import Scope
from certsep.results.certificate import Certificate
from tests.checker import oracle
from tests.checker.oracle import mp, real

SYMBOLS = {"D2": "two_layer", "D2b": "two_layer_with_bias", "D3": "three_layer", "DH": "mmd"}
SYMBOLS |= {"DNTK": "ntk"}
RELATIONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def moved(value, places, sign):
    """The value as a decimal, moved up or down by a hair over 10^−places of its size."""
    return Decimal(mp.nstr(value + sign * 1.001 * abs(value) / 10**places, int(places) + 8))


def around(value, places, above=None):
    return Enclosure(moved(value, places, -1), moved(value if above is None else above, places, 1))


def claim(certificate, claim_id, statement):
    """A claim about one d. Each side must be monotonic in the one or two quantities it names."""
    given = asdict(certificate.parameters).items()
    given = {k: real(x) for k, x in given if isinstance(x, int | Fraction)}
    q = certificate.quantities
    q = q | {symbol: q[name] for symbol, name in SYMBOLS.items() if name in q}
    left, relation, right = re.split(" ([<>]=?) ", statement)
    sides, fields = [], {}
    for field, text in (("left", left), ("threshold", right)):
        corners = [given]
        for name in q.keys() & set(re.findall(r"\w+", text)) - given.keys():
            ends = q[name].lower, q[name].upper
            corners = [corner | {name: real(end)} for corner in corners for end in ends]
        values = [oracle.value_of(text, **corner) for corner in corners]
        if text not in q or text in given:
            fields[field] = around(min(values), max(certificate.digits, 30) + 12, max(values))
        sides.append(fields.get(field) or q[text])
    outcomes = {
        RELATIONS[relation](x, y)
        for x in (sides[0].lower, sides[0].upper)
        for y in (sides[1].lower, sides[1].upper)
    }
    verdict = "undecided" if len(outcomes) > 1 else "proved" if True in outcomes else "refuted"
    if claim_id.endswith(".separation") and verdict == "proved":
        fields["factor"] = moved(real(sides[0].lower) / real(sides[1].upper), 70, -1)
    return Claim(claim_id, statement, verdict, (), **fields)


def reclaimed(certificate, *own):
    """The certificate with its standard claims decided anew, and these own ones."""
    texts = {each.id: each.statement for each in certificate.scope.standards.values()}
    texts |= {f"own.{number}": text for number, text in enumerate(own, 1)}
    return replace(certificate, claims=tuple(claim(certificate, *pair) for pair in texts.items()))


def truth(certificate):
    """The oracle's "below" and "above" values, for the certificate's parameters and witness."""
    p, w = certificate.parameters, certificate.witness
    if certificate.kind == "depth":
        return oracle.depth(p, w.clip, w.scaled_bias, w.neuron_bias)
    if certificate.kind == "features":
        return oracle.features(p, w.trough is not None, w.bias)
    return {"kappa": (oracle.kappa(),) * 2, "maximiser": (mp.acos(mp.mpf(1) / 3) / 2,) * 2}


def _filled(kind, parameters, digits, witness):
    bare, places = Certificate(kind, parameters, digits, {}, (), witness), max(digits, 30) + 3
    values = truth(bare).items()
    return replace(bare, quantities={k: around(low, places, high) for k, (low, high) in values})


def _exact(parameters):
    return {name: Fraction(value) for name, value in parameters.items()}


@cache
def kappa(digits=30):
    certificate = _filled("kappa", record("kappa").parameters(), digits, Empty())
    statement = "max abs(cos(x)*sin(2*x)) = kappa, attained at x = maximiser"
    return replace(certificate, claims=(Claim("kappa.maximum", statement, "proved", ()),))


def depth_witness(pair, digits=30, clip="0.389", beta="1.3", neuron_bias=None):
    d, places = pair.d, max(digits, 30) + 2 * len(str(pair.d)) + 18
    return DepthWitness(
        sigma=None if pair.sigma else around(oracle.parity_sigma(d, pair.x0, pair.epsilon), places),
        clip=Decimal(clip),
        scaled_bias=Decimal(beta if d % 2 else 0),
        neuron_bias=neuron_bias and Decimal(neuron_bias),
    )


@cache
def depth(d, digits=30, clip="0.389", beta="1.3", neuron_bias=None, **parameters):
    pair = DepthParameters(d, **_exact(parameters))
    witness = depth_witness(pair, digits, clip, beta, neuron_bias)
    return reclaimed(_filled("depth", pair, digits, witness))


def features_witness(pair, trough_places=39, bias=None):
    sigma, ell = oracle.sine_scales(pair)
    return FeaturesWitness(
        None if pair.sigma else around(sigma, 30 + 2 * len(str(pair.d)) + 18),
        around(oracle.trough(sigma, ell), trough_places) if trough_places else None,
        bias and Decimal(bias),
    )


@cache
def features(d, trough_places=39, bias=None, also=None, **parameters):
    pair = FeaturesParameters(d, **_exact(parameters), also=also)
    return reclaimed(_filled("features", pair, 30, features_witness(pair, trough_places, bias)))


def theorem(claim_id, text, first_d, cutoff, **fields):
    statement = f"{text} for all d >= {first_d}"
    return Claim(claim_id, statement, "proved", (), first_d=first_d, cutoff=cutoff, **fields)


# The first_d and the cutoff of each required claim, where they are not 2.
_RANGES = {"depth.separation": (12, 16), "proposition5": (2, 18)}


def every_d(kind, *own, dimensions=None):
    """A certificate about every d. An own claim is a text, a first_d and a cutoff."""
    parameters, claims = record(kind).parameters, []
    for each in Scope(record(kind), parameters("all")).standards.values():
        if kind == "depth" or not each.optional:
            span = _RANGES.get(each.id, (2, 2))
            claims.append(theorem(each.id, each.statement, *span, constant=each.constant))
    claims += [theorem(f"own.{number}", *each) for number, each in enumerate(own, 1)]
    witness = depth_witness if kind == "depth" else features_witness
    dimensions = dimensions or (range(10, 17) if kind == "depth" else range(2, 18))
    cases = Cases(tuple(Case(d, witness(parameters(d))) for d in dimensions))
    return Certificate(kind, parameters("all"), 30, {}, tuple(claims), cases)


def own_only(kind, *own, dimensions=()):
    """As `every_d`, but cheap: the standard claims are undecided, and so need no cases."""
    full = every_d(kind, *own, dimensions=dimensions or [2])
    standards = full.scope.standards
    claims = (
        c
        if c.is_own
        else Claim(c.id, standards[c.id].statement, "undecided", (), constant=c.constant)
        for c in full.claims
    )
    return replace(full, claims=tuple(claims), witness=full.witness if dimensions else Cases(()))


def with_bounds(certificate, name, **ends):
    enclosure = replace(certificate.quantities[name], **ends)
    return replace(certificate, quantities=certificate.quantities | {name: enclosure})


def with_claim(certificate, claim_id, **fields):
    claims = tuple(replace(c, **fields) if c.id == claim_id else c for c in certificate.claims)
    return replace(certificate, claims=claims)


def with_witness(certificate, **fields):
    return replace(certificate, witness=replace(certificate.witness, **fields))


def with_parameters(certificate, **fields):
    return replace(certificate, parameters=replace(certificate.parameters, **fields))
