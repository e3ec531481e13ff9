"""The wrong values of the paper's Section 4 and Appendix C. docs/corrections.md has the proofs."""

from fractions import Fraction

from flint import acb, arb

from ..format.activations import Power
from ..format.limits import DEFAULT_DIGITS
from ..format.pairs import SinePair
from ..inputs.directions import direction
from ..prover.arithmetic.balls import ball, enclose
from ..prover.pairs.constants import sine_sigma
from ..prover.pairs.sine.integrals import Sine
from ..prover.pairs.sine.trough import Neuron
from ..prover.rules.neuron import integral
from .corrections import Correction, counterexample
from .parity_corrections import printed_coefficients
from .sine_terms import cap_bound, decay, middle_bound, v_integral


def _proposition5(d: int) -> tuple[arb, arb, arb]:
    """Proposition 5's b, σ and ℓ."""
    ell = arb(d).sqrt()
    return arb.pi() / (2 * ell), sine_sigma(d), ell


def _printed_first_bound(b: arb, sigma: arb, ell: arb) -> arb:
    return 2 * arb(1).cosh() * b * decay(ell, sigma)


def neuron_integral() -> Correction:
    """(33), and the bounds that are built on it."""
    theta1, bias, one = Fraction(3, 5), Fraction(1, 2), arb(1)
    theta = direction([theta1, Fraction(4, 5)], 2)
    value = integral(
        Sine(SinePair(2, Fraction(1), Fraction(1))), theta, bias, Power(), DEFAULT_DIGITS
    )
    true = enclose(value, DEFAULT_DIGITS)
    a, b = printed_coefficients()
    oscillating = v_integral(ball(theta1), ball(bias), one, one)
    printed = acb(0, (2 / arb.pi()).sqrt()) * (b * oscillating - a * ball(theta1) * decay(one, one))
    return Correction(
        "(33), (82), (83)",
        "g = i*sqrt(2/pi) * (-A*ell*theta1*E(ell)/sigma^2 + B*V), where V is the integral of "
        "Lemma 14's v over t > 0",
        "B for A, and A/pi for B; with ReLU, g = ell*theta1*E(ell)/sigma^2 - V/pi",
        counterexample(
            "ReLU, theta1 = 0.6, b = 0.5, sigma = ell = 1", "g", true, "=", printed, "real"
        ),
    )


def first_bound() -> Correction:
    """Lemma 14 near t = 0 (C5)."""
    b, sigma, ell = _proposition5(4)
    true = abs(v_integral(arb(1), b, sigma, ell, 2 * sigma * sigma / ell))
    return Correction(
        "Lemma 14, first bound",
        "|integral of v from 0 to T| <= (e + 1/e)*|b|*E(ell), where the range is split at "
        "T = 2*sigma^2/(ell*theta1)",
        "e^2 - e^-2 in place of e + 1/e: the proof halves the argument of sinh",
        counterexample(
            "theta1 = 1 and Proposition 5's b, sigma and ell for d = 4",
            "|integral of v from 0 to T|",
            true,
            "<=",
            _printed_first_bound(b, sigma, ell),
        ),
    )


def second_bound() -> Correction:
    """Lemma 14 between its two splits (C5)."""
    theta1, b, sigma, ell = arb(1) / 10, arb(1), arb(1), arb(2)
    split = 2 * sigma * sigma / (ell * theta1)
    true = abs(v_integral(theta1, b, sigma, ell, arb(1)) - v_integral(theta1, b, sigma, ell, split))
    return Correction(
        "Lemma 14, second bound",
        "|integral of v from T to 1| <= (ell*theta1)^2*E(ell - 1)/(4*sigma^4), for every "
        "theta1 and ell",
        "it needs ell >= 1, and T = min(1, 2*sigma^2/(ell*|theta1|))",
        counterexample(
            "theta1 = 0.1, b = sigma = 1, ell = 2, where T = 10",
            "|integral of v from T to 1|",
            true,
            "<=",
            theta1 * theta1 * middle_bound(ell, sigma),
        ),
    )


def sphere() -> Correction:
    """(84). In three dimensions θ₁ is uniform on [−1, 1] (C6)."""
    one = arb(1)
    true = (-one).exp() * arb.const_sqrt_pi() / 2 * one.erfi()
    return Correction(
        "(84)",
        "the colatitude runs from 0 to pi/2, which covers half of the sphere",
        "multiply the bound by 2",
        counterexample(
            "d = 3, sigma = ell = 1",
            "the mean of exp(-ell^2*(1 - theta1^2)/sigma^2) on the sphere",
            true,
            "<=",
            cap_bound(3, one, one),
        ),
    )


def lower_bound() -> Correction:
    """(89) and (90)."""
    d = 100
    bias, sigma, ell = _proposition5(d)
    epsilon = arb(d) ** -2
    bracket = (
        (1 - epsilon) * arb.const_sqrt_pi() * sigma / (ell + 1) ** 2
        - decay(2 * ell - 1, sigma) / (ell - 1) ** 2
        - _printed_first_bound(bias, sigma, ell)
        - middle_bound(ell, sigma)
        - epsilon
    )
    a, b = printed_coefficients()
    printed = (2 / arb.pi()).sqrt() * (
        abs(b) * bracket - abs(a) * ell * decay(ell, sigma) / sigma**2
    )
    return Correction(
        "(89), (90)",
        "the lower bound on D2 has the prefactor sqrt(2/pi)*|B|, which is 1 for ReLU",
        "the prefactor is 1/pi; `certsep audit --d D` evaluates the repaired bound L",
        counterexample(
            "d = 100, with Proposition 5's parameters",
            "D2 of the sine pair",
            Neuron(sigma, arb(d).sqrt() / sigma, arb(1)).first_trough()[1],
            ">=",
            printed,
        ),
    )


ROWS = (neuron_integral, first_bound, second_bound, sphere, lower_bound)
