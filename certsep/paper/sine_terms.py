"""The terms of the paper's Appendix C that its printed and its repaired bounds share."""

from flint import acb, arb, ctx

from ..prover.arithmetic.balls import within


def decay(a: arb, sigma: arb) -> arb:
    """E(a) = exp(−a²/2σ²)."""
    return (a * a / (-2 * sigma * sigma)).exp()


def middle_bound(ell: arb, sigma: arb) -> arb:
    """Lemma 14's second bound, over θ₁²."""
    return ell * ell * decay(ell - 1, sigma) / (4 * sigma**4)


def cap_bound(d: int, ell: arb, sigma: arb) -> arb:
    """The right side of (84), which covers half of the sphere."""
    ratio = ((arb(d) / 2).lgamma() - (arb(d - 1) / 2).lgamma()).exp()
    return arb.const_sqrt_pi() / 4 * ratio * (arb((1, 2 - d)).sqrt() + decay(ell, sigma))


def v_integral(
    theta1: arb, b: arb, sigma: arb, ell: arb, end: arb | None = None, terms: int | None = None
) -> arb:
    """The integral of Lemma 14's v from 0 to `end` > 0, or to infinity, by the series of C4.

    The ball is true for any number of terms, and NaN if they are too few to bound the rest.
    """
    terms = ctx.prec // 2 if terms is None else terms
    width = 2 * sigma * sigma
    y = acb(ell * theta1 / (sigma * sigma), b) ** 2 * width
    total, power = arb(0), acb(1)  # yⁿ/(2n)!
    for n in range(1, terms + 1):
        power *= y / (2 * n * (2 * n - 1))
        order = arb(2 * n - 1) / 2
        moment = order.gamma() if end is None else (end * end / width).gamma_lower(order)
        total += power.imag * moment
    size, n = abs(y).upper(), terms + 1
    ratio = size / (4 * n + 4)
    if not ratio < 1:
        return arb.nan()
    rest = size**n * (arb(2 * n - 1) / 2).gamma() / arb.fac_ui(2 * n) / (1 - ratio)
    return decay(ell, sigma) * (total + within(rest)) / width.sqrt()
