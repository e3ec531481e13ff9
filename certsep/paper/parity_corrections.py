"""The wrong values of the paper's parity pair. docs/corrections.md has the proofs."""

import math
from collections.abc import Callable
from decimal import Decimal
from itertools import product

from flint import acb, arb, fmpz_poly

from ..prover.arithmetic.gaussian import density, oscillating_tail_moment, tail_moment
from ..results.enclosure import Enclosure
from .corrections import Correction, counterexample


def _over_centres(d: int, f: Callable[[arb], arb | acb]) -> acb:
    """The integral of f(sum of the coordinates) against the signed centres π_d of Lemma 1."""
    terms = (
        f(arb(sum(doubled)) / 2) * (1 if math.prod(doubled) > 0 else -1)
        for doubled in product((-3, -1, 1, 3), repeat=d)
    )
    return acb(2) * sum(terms, acb(0)) / arb(4) ** d


def _h(x: arb) -> arb:
    return x.cos() * (2 * x).sin()


def printed_coefficients(c_minus: arb | int = 0) -> tuple[acb, acb]:
    """A and B as Lemma 2 prints them, at α = c₊ = 1."""
    jump = 1 + arb(c_minus)
    return acb(jump / (2 * arb.pi()).sqrt()), acb(0, (arb.pi() / 2).sqrt() * jump - c_minus)


def maximum() -> Correction:
    """Lemma 10."""
    # One unit either way covers both a truncated and a rounded last digit.
    printed = Enclosure(Decimal("0.769800358917916"), Decimal("0.769800358917918"))
    return Correction(
        "Lemma 10",
        "max |cos(x)*sin(2x)| = 0.769800358917917..., at x = 0.615478880595691...",
        "the maximum is 4/sqrt(27), at x = arctan(1/sqrt(2)): see `certsep kappa`",
        counterexample("x = 0.61548", "cos(x)*sin(2x)", _h(arb(61548) / 10**5), "<=", printed),
    )


def frequencies() -> Correction:
    """(11) and (12)."""
    omega, scale = arb(1), (2 * arb.pi()).rsqrt()
    true = scale * _over_centres(1, lambda beta: acb(0, -omega * beta).exp())
    printed = acb(0, -2 * scale * _h(omega))
    return Correction(
        "(11), (12), and all that use them",
        "each coordinate gives the factor cos(w)*sin(2w)",
        "cos(w/2)*sin(w), whose maximum is the same kappa",
        counterexample(
            "d = 1, w = 1", "the Fourier transform of pi_d", true, "=", printed, "imaginary"
        ),
    )


def coefficient_a() -> Correction:
    """Lemma 2's coefficient of the principal value (C1)."""
    c, root = arb(1) / 2, (2 * arb.pi()).sqrt()
    true = root * oscillating_tail_moment(arb(0), -c, 1)
    slope = c * (c * c / -2).exp()  # of the test function, at 0
    principal_value = arb.pi() * slope * (c / arb(2).sqrt()).erfi() - root
    a, b = printed_coefficients()
    printed = -a * principal_value / acb(0, arb.pi()) - b * slope
    return Correction(
        "Lemma 2, A",
        "A = i^(alpha-1) * alpha!/sqrt(2*pi) * (c_plus - (-1)^alpha*c_minus)",
        "A = i^alpha * sqrt(pi/2) * (c_plus - (-1)^alpha*c_minus)",
        counterexample(
            "the test function exp(-(w - 1/2)^2/2)",
            "the Fourier transform of ReLU, paired with it",
            true,
            "=",
            printed,
            "imaginary",
        ),
    )


def coefficient_b() -> Correction:
    """Lemma 2's coefficient of the delta function (C2)."""
    c_minus = arb(-3) / 10
    true = acb(0, (1 - c_minus) * (2 * arb.pi()).sqrt() * tail_moment(arb(0), 2))
    _, printed = printed_coefficients(c_minus)
    return Correction(
        "Lemma 2, B (right for ReLU)",
        "B = i^alpha * sqrt(pi/2) * (c_plus - (-1)^alpha*c_minus) + (-i)^alpha*c_minus",
        "B = i^alpha * sqrt(pi/2) * (c_plus + (-1)^alpha*c_minus)",
        counterexample(
            "alpha = 1, c_plus = 1, c_minus = -0.3", "B", true, "=", printed, "imaginary"
        ),
    )


def sign() -> Correction:
    """(14) and (17). The product in (14) is a square here, so its frequencies set no sign."""
    d, sigma = 2, arb(1) / 10
    step, noise = arb(d).rsqrt(), (sigma * sigma / -2).exp()
    true = noise * _over_centres(d, lambda x: acb(0, step * x).exp()) / (2 * arb.pi()).sqrt()
    printed = -(acb(0, -1) ** d) * (2 / arb.pi()).sqrt() * noise * _h(step) ** d
    return Correction(
        "(14), (17)",
        "the prefactor -(-i)^d, and exp(+i*t*b) in (14)",
        "i^d, which has the other sign for even d, and exp(-i*t*b)",
        counterexample(
            "d = 2, diagonal theta, sigma = 0.1, t = 1, b = 0", "(14)", true, "=", printed, "real"
        ),
    )


def first_moment() -> Correction:
    """(18) and Lemma 12. The noise has mean 0, so only the centres count."""
    true = _over_centres(1, lambda beta: beta).real
    return Correction(
        "(18), Lemma 12",
        "the integral of x*rho(x) is 0, and so is (18), for every d",
        "both need d >= 2; at d = 1 the integral is 2",
        counterexample("d = 1, any sigma", "the integral of x*rho(x)", true, "=", arb(0)),
    )


def large_bias() -> Correction:
    """Lemma 4 (C3)."""
    d, sigma = 2, arb(1) / 2
    root = arb(d).sqrt()
    b = d + root + arb(1) / 100
    true = abs(_over_centres(d, lambda x: sigma * tail_moment((b - x / root) / sigma)))
    return Correction(
        "Lemma 4",
        "|g| <= sigma*E(d)/sqrt(2*pi) once |b| > d + sqrt(d)",
        "it needs d >= 2 and |b| > d + 1.5*sqrt(d): a centre has norm up to 1.5*sqrt(d)",
        counterexample(
            "d = 2, diagonal theta, sigma = 0.5, b = 2 + sqrt(2) + 0.01",
            "|g|",
            true,
            "<=",
            sigma * density(d / sigma),
        ),
    )


def two_centres() -> Correction:
    """Section 5's remark (C10). The sums of d centres, less the knots of f₂, are d − 2n."""
    d = 1000
    spread = arb(d).sqrt() / arb(d).log()
    knots = fmpz_poly([-1, *(2 * (-1) ** (k + 1) for k in range(1, d // 2)), -((-1) ** (d // 2))])
    weights = (fmpz_poly([1, -1]) ** d * knots).coeffs()
    terms = (weight * tail_moment((2 * n - d) / spread) for n, weight in enumerate(weights))
    true = abs(4 * spread * sum(terms, arb(0)) / 2**d)
    return Correction(
        "Section 5, the centres +-1",
        "f_2(x_1 + ... + x_d) discriminates if sigma = O(1/log(d))",
        "at sigma = 1/log(d), every two-layer gap falls faster than any power of d",
        counterexample(
            "d = 1000, sigma = 1/log(d), taking Theorem 4's bound (30) as enough to discriminate",
            "the gap of f_2(x_1 + ... + x_d), not even divided by its path norm",
            true,
            ">=",
            1 / arb(513 * d * d + 512 * d + 1),
        ),
    )


ROWS = (
    maximum,
    frequencies,
    coefficient_a,
    coefficient_b,
    sign,
    first_moment,
    large_bias,
    two_centres,
)
