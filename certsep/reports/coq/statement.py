"""Trusted: what a certificate says, as a statement in Coq.

Only numbers from the file reach the text. Whatever this module does not know is left out and named.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from msgspec import Struct, structs

from ...format.certificate import Certificate
from ...format.decimals import to_text
from ...format.enclosure import Enclosure
from ...format.errors import InputError
from ...format.expressions import Node, Tree, names, parse
from ...format.kinds.kappa import MAXIMUM, OWN_MAXIMUM
from ...format.parts import Claim
from ...format.scope import FROM_D

HEADER = """From Coq Require Import Reals QArith Qreals List.
From Certsep Require Import Statements Meaning.
Import ListNotations.
Local Open Scope R_scope.
"""
_MODULUS = """Definition modulus (f : list (Q * Q)) (u : R) : R :=
  sqrt (sum_of (fun p => Q2R (snd p) * cos (u * Q2R (fst p))) f ^ 2
        + sum_of (fun p => Q2R (snd p) * sin (u * Q2R (fst p))) f ^ 2).

"""
_PARITY = "(parity d sigma)"
_OWN_PAIR = "(product (map (fun p => (Q2R (fst p), Q2R (snd p))) factor) sigma)"
# For each kind of file about every d: the numbers that it has at each d, and what they are.
_EVERY_D = {
    "depth": {
        "sigma": "parity_width d sigma",
        "D2": "is_D2 (Q2R 0) d {rho} D2",
        "D3": "is_D3 (Q2R 0) d {rho} D3",
    },
    "features": {
        "sigma": "sine_width d sigma",
        "D2": "is_D2 0 d (sine d sigma) D2",
        "D2b": "is_D2b 0 d (sine d sigma) D2b",
        "DH": "is_DH 0 d (sine d sigma) DH",
        "DNTK": "is_DNTK d (sine d sigma) DNTK",
    },
}

# For each kind and quantity: its name in Coq, and its definition in Meaning.v.
_D2 = "D2", "is_D2 c_minus d {rho} D2"
_D3 = "D3", "is_D3 c_minus d {rho} D3"
_KAPPA = "kappa", "is_kappa kappa"
_OWN_KAPPA = (
    "kappa",
    r"((forall u, modulus factor u <= kappa) /\ exists u, modulus factor u = kappa)",
)
_QUANTITIES = {
    "kappa": {"maximiser": ("maximiser", "is_maximiser maximiser")},
    "depth": {
        "two_layer": _D2,
        "two_layer_closed_form": ("closed_form", "is_closed_form c_minus d {rho} closed_form"),
        "three_layer": _D3,
        "network_gap": ("network_gap", "is_paper_gap x0 d {rho} network_gap"),
        "path_norm": ("path_norm", "norm3_with_bias (paper_network x0 d) = path_norm"),
    },
    "features": {
        "two_layer": _D2,
        "two_layer_with_bias": ("D2b", "is_D2b c_minus d {rho} D2b"),
        "mmd": ("DH", "is_DH c_minus d {rho} DH"),
        "ntk": ("DNTK", "is_DNTK d {rho} DNTK"),
        "best_bias": ("best_bias", "is_best_bias c_minus d {rho} best_bias"),
    },
    "integral": {
        "value": ("value", "is_value power c_minus (map Q2R coordinates) b d {rho} value"),
        "principal_value": ("pv", "is_principal_value power (map Q2R coordinates) b d {rho} pv"),
    },
    "network": {
        "gap": ("network_gap", "gap d {rho} ({family}{layers} {activation} {network}) network_gap"),
        "path_norm": ("path_norm", "norm{layers}_with_bias {network} = path_norm"),
        "path_norm_without_bias": ("plain_norm", "norm{layers} {network} = plain_norm"),
        "two_layer": _D2,
        "three_layer": _D3,
    },
}
_PAPER_FACTOR_ONLY = {"maximiser", "two_layer_closed_form", "network_gap"}
# The fields that the statement accounts for, or that claim nothing.
_FIELDS = {"kind", "parameters", "quantities", "claims"}
_NOTES = {"format", "name", "digits", "witness", "certsep_version"}
_NUMBERS = "d", "power", "x0", "epsilon", "b", "c_minus"
_PARAMETERS = {
    *_NUMBERS,
    "pair",
    "sigma",
    "ell",
    "theta",
    "weights",
    "activation",
    "also",
    "centres",
    "masses",
}
_WEIGHTS = {"theta", "b", "w", "w0", "W", "W0", "deeper"}
_CLAIM = {"id", "statement", "verdict", "lemmas", "left", "threshold", "factor"}
_CLAIM_ABOUT_EVERY_D = {"id", "statement", "verdict", "lemmas", "constant"}
_CLAIM_ABOUT_EVERY_D |= {"first_d", "cutoff", "just_below"}
_FUNCTIONS = {"neg": "-", "abs": "Rabs", "sqrt": "sqrt", "log": "ln", "exp": "exp"}
_OPERATORS = {"+": ("+", 1), "-": ("-", 1), "*": ("*", 2), "/": ("/", 2), "^": ("**", 3)}


class Clause(NamedTuple):
    """One part of the statement. With a `variable`, it says that the quantity `about` exists."""

    about: str
    text: str
    variable: str | None = None


class Statement(NamedTuple):
    """The text that defines `statement`, its clauses in order, and what of the file it omits."""

    text: str
    clauses: list[Clause]
    left: list[str]


def _unknown(part: Struct, known: Collection[str]) -> list[str]:
    """The other fields that are set. One at its default is as if the file did not have it."""
    others = (field for field in structs.fields(part) if field.name not in known)
    return [field.name for field in others if getattr(part, field.name) != field.default]


def unknown_fields(certificate: Certificate) -> list[str]:
    """What could change the meaning of every quantity, and has no meaning here."""
    given = certificate.parameters
    found = _unknown(certificate, _FIELDS | _NOTES)
    found += [f"parameters.{name}" for name in _unknown(given, _PARAMETERS)]
    if hasattr(given, "weights"):
        found += [f"parameters.weights.{name}" for name in _unknown(given.weights, _WEIGHTS)]
        for layer in given.weights.deeper or ():
            found += [f"parameters.weights.deeper.{name}" for name in _unknown(layer, {"W", "W0"})]
    if certificate.kind not in _QUANTITIES:
        found.append("this kind of certificate")
    if getattr(given, "pair", "sine") not in ("parity", "sine"):
        found.append("parameters.pair")
    if certificate.d == "all":
        free = {x: getattr(given, x) for x in ("also", "centres", "masses") if hasattr(given, x)}
        if certificate.kind not in _EVERY_D or given != type(given)(d="all", **free):
            found.append("these claims about every d")
    return found


def is_sine(certificate: Certificate) -> bool:
    """Whether the file is about the sine pair."""
    return certificate.kind == "features" or getattr(certificate.parameters, "pair", "") == "sine"


def _rational(value: Any) -> str:
    """A fraction, or tuples and lists of them."""
    if isinstance(value, list):
        return f"[{'; '.join(map(_rational, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(_rational, value))})"
    return f"{value.numerator:d} # {value.denominator:d}"


def _list(rows: Iterable[Any]) -> str:
    return "[" + ";\n    ".join(map(_rational, rows)) + "]"


def _decimal(value: Decimal) -> str:
    return f"({to_text(value)})" if value < 0 else to_text(value)


def _between(bounds: Enclosure, text: str) -> str:
    return f"{_decimal(bounds.lower)} <= {text} <= {_decimal(bounds.upper)}"


def _arrays(given: Any) -> tuple[dict[str, str], dict[str, str]]:
    """The lists of numbers among the parameters, and the words that the definitions need."""
    if hasattr(given, "weights"):
        net, theta = given.weights, map(list, given.weights.theta)
        w0 = f"({_rational(net.w0)})"
        if net.W is None:
            rows = list(zip(net.w, theta, net.b, strict=True))
            return {"rows": _list(rows)}, {"layers": "2", "network": f"(network2 rows {w0})"}
        first = list(zip(theta, net.b, strict=True))
        later = (_list(zip(map(list, W), W0, strict=True)) for W, W0 in net.layers)
        arrays = {
            "first_layer": _list(first),
            "later_layers": "[" + ";\n   ".join(later) + "]",
            "output": _rational((list(net.w), net.w0)),
        }
        return arrays, {"layers": "_deep", "network": f"(Build_deep {' '.join(arrays)})"}
    if not hasattr(given, "theta"):
        return {}, {}
    named = {"diagonal": f"repeat 1 {given.d:d}", "e1": f"1 :: repeat 0 {given.d - 1:d}"}
    return {
        "coordinates": named[given.theta] if isinstance(given.theta, str) else _list(given.theta)
    }, {}


def _definitions(certificate: Certificate, words: dict[str, str]) -> dict[str, tuple[str, str]]:
    given, sine = certificate.parameters, is_sine(certificate)
    found = {"kappa": _KAPPA}
    if certificate.kind != "kappa":
        own = "x0 epsilon" if hasattr(given, "x0") else "(Q2R (1 # 8)) (Q2R (1 # 8))"
        width = "sine_width d sigma" if sine else f"parity_width_at {own} d sigma"
        if given.sigma is not None:
            width = f"sigma = Q2R ({_rational(given.sigma)})"
        found["sigma"] = "sigma", width
    if sine:
        frequency = "sqrt (INR d)" if given.ell is None else f"Q2R ({_rational(given.ell)})"
        found["ell"] = "ell", f"ell = {frequency}"
    rho = "(sine_at ell d sigma)" if sine else _PARITY
    if own_factor := getattr(given, "centres", None):
        rho = _OWN_PAIR
        found["kappa"] = _OWN_KAPPA
    words = words | {"family": "leaky", "activation": "c_minus"}
    if getattr(given, "activation", None):
        words |= {"family": "smooth", "activation": given.neuron.name.capitalize()}
    for name, (variable, text) in _QUANTITIES[certificate.kind].items():
        found[name] = variable, text.format(rho=rho, **words)
    return {name: found[name] for name in found if not (own_factor and name in _PAPER_FACTOR_ONLY)}


def _formula(tree: Tree, scope: dict[str, str], least: int = 0) -> str:
    """The tree in Coq, in brackets if its operator's level is below `least`."""
    if isinstance(tree, str):
        return scope[tree]
    if not isinstance(tree, Node):
        return _decimal(Decimal(str(tree)))
    if tree.operation in _FUNCTIONS:
        text = f"{_FUNCTIONS[tree.operation]} {_formula(tree.operands[0], scope, 5)}"
        return f"({text})" if least > (0 if tree.operation == "neg" else 2) else text
    (symbol, level), (left, right) = _OPERATORS[tree.operation], tree.operands
    text = f"{_formula(left, scope, level + (level == 3))} {symbol} "
    text += _formula(right, scope, level + 1)
    return f"({text})" if level < least else text


def _claim(claim: Claim, scope: dict[str, str], own_factor: bool) -> list[str] | None:
    """All that a claim asserts, or None if that cannot be said."""
    if _unknown(claim, _CLAIM):
        return None
    numbers = claim.left, claim.threshold, claim.factor
    if claim.verdict == "undecided" and numbers == (None, None, None):
        return []
    plain = claim.verdict == "proved" and numbers == (None, None, None)
    if claim.statement == OWN_MAXIMUM.statement:
        return [_OWN_KAPPA[1]] if plain and own_factor and "kappa" in scope else None
    if claim.statement == MAXIMUM.statement:
        text = "((forall x, swing x <= kappa) /\\ swing maximiser = kappa)"
        return [text] if plain and {"kappa", "maximiser"} <= scope.keys() else None
    try:
        left, relation, right = parse(claim.statement)
    except InputError:  # Some standard claims are outside the grammar.
        return None
    if not (names(left) | names(right)).issubset(scope):
        return None
    first, second = _formula(left, scope), _formula(right, scope)
    text = f"{first} {relation} {second}"
    said = {"proved": [text], "refuted": [f"~ ({text})"], "undecided": []}[claim.verdict]
    sides = (claim.left, first), (claim.threshold, second)
    said += [_between(bounds, side) for bounds, side in sides if bounds is not None]
    if claim.factor is not None:
        if relation != ">":
            return None
        factor = _decimal(claim.factor)
        said += [f"1 <= {factor}", f"{first} >= {factor} * {_formula(right, scope, 3)}"]
    return said


def _at_dimension(certificate: Certificate) -> tuple[str, str, dict[str, str]]:
    """For every d: the definition of `at_dimension`, its variables, and the names in a claim."""
    given, numbers = certificate.parameters, dict(_EVERY_D[certificate.kind])
    if not getattr(given, "also", None):
        numbers.pop("DNTK", None)
    rho, variables = _OWN_PAIR if getattr(given, "centres", None) else _PARITY, " ".join(numbers)
    parts = [*(text.format(rho=rho) for text in numbers.values()), f"claim {variables}"]
    text = f"Definition at_dimension (d : nat) (claim : {'R -> ' * len(numbers)}Prop) : Prop :=\n"
    text += f"  exists {variables}, " + "\n    /\\ ".join(parts) + ".\n\n"
    fixed = (name for name in ("x0", "epsilon", "c_minus") if hasattr(given, name))
    scope = {name: f"(Q2R ({_rational(getattr(given, name))}))" for name in fixed}
    scope |= {"d": "(INR d)"} | {name: name for name in numbers}
    quantities = certificate.scope.kind.quantities
    scope |= {each.name: each.symbol for each in quantities if each.symbol in numbers}
    return text, variables, scope | ({"ell": "(sqrt (INR d))"} if is_sine(certificate) else {})


def _claim_about_every_d(claim: Claim, scope: dict[str, str], variables: str) -> list[str] | None:
    """As `_claim`, for a claim from some d on."""
    if _unknown(claim, _CLAIM_ABOUT_EVERY_D):
        return None
    if claim.verdict == "undecided":
        return [] if claim.just_below is None else None
    inequality, _, first = claim.statement.partition(FROM_D)
    left, relation, right = parse(inequality)
    if claim.verdict != "proved" or claim.first_d is None or first != str(claim.first_d):
        return None
    if not (names(left) | names(right)).issubset(scope):
        return None
    text = f"{_formula(left, scope)} {relation} {_formula(right, scope)}"
    at = f"at_dimension d (fun {variables} =>"
    said = [f"(forall d, ({claim.first_d:d} <= d)%nat -> {at} {text}))"]
    refuted = f"(forall d, d = {claim.first_d - 1:d}%nat -> {at} ~ ({text})))"
    return said + [refuted] * (claim.just_below == "refuted")


def _lines(numbers: dict[str, int | Fraction], clauses: list[Clause]) -> Iterator[str]:
    for name, value in numbers.items():
        number = f"{value:d}%nat" if name in ("d", "power") else f"Q2R ({_rational(value)})"
        yield f"let {name} := {number} in"
    for index, clause in enumerate(clauses):
        start = f"exists {clause.variable} : R, " if clause.variable else "  "
        if clause.about.startswith("claims") and (
            not index or clause.about != clauses[index - 1].about
        ):
            yield f"(* {clause.about} *)"
        yield start + clause.text + (" /\\" if index + 1 < len(clauses) else ".")


def statement(certificate: Certificate, covered: Sequence[str]) -> Statement:
    """The statement about the `covered` quantities, in that order, and the claims about them.

    In a file about every d, `covered` also has the ids of the claims to state.
    """
    if unknown := unknown_fields(certificate):
        return Statement("", [], unknown)
    given, every_d = certificate.parameters, certificate.d == "all"
    arrays, words = _arrays(given)
    if getattr(given, "centres", None):
        arrays["factor"] = _list(zip(given.centres, given.masses, strict=True))
    definitions = _definitions(certificate, words)
    numbers = {
        name: getattr(given, name) for name in _NUMBERS if hasattr(given, name) and not every_d
    }
    scope = {name: f"(INR {name})" if name in ("d", "power") else name for name in numbers}
    scope["pi"] = "PI"
    clauses, stated = [], certificate.quantities
    for name in filter(definitions.__contains__, covered):
        scope[name], text = definitions[name]
        clauses.append(Clause(name, text, scope[name]))
        if name in stated:
            clauses.append(Clause(f"quantities.{name}", _between(stated[name], scope[name])))
    left = [
        f"quantities.{name}" for name in stated if not (name in definitions and name in covered)
    ]
    symbols = certificate.scope.kind.quantities
    scope |= {
        each.symbol: scope[each.name] for each in symbols if each.symbol and each.name in scope
    }
    at_dimension, variables, at_each_d = _at_dimension(certificate) if every_d else ("", "", {})
    scope |= at_each_d
    for index, claim in enumerate(certificate.claims):
        label = claim.id if re.fullmatch(r"[a-z0-9_.]+", claim.id) else index
        if not every_d:
            said = _claim(claim, scope, "factor" in arrays)
        else:
            said = _claim_about_every_d(claim, scope, variables) if claim.id in covered else None
        clauses += [Clause(f"claims[{label}]", text) for text in said or ()]
        left += [f"claims[{label}]"] * (said is None)
    text = HEADER + "\n"
    if "factor" in arrays and "kappa" in scope:
        text += _MODULUS
    for name, rows in arrays.items():
        text += f"Definition {name} :=\n  ({rows})%Q.\n\n"
    text += at_dimension
    text += "\n  ".join(["Definition statement : Prop :=", *_lines(numbers, clauses)]) + "\n"
    return Statement(text, clauses, left)
