"""The hypotheses of the tail lemmas L21 to L25, at a cut-off n."""

from flint import arb, fmpz_poly

from .constants import kappa, parity_sigma, sine_sigma
from .gaussian import density
from .parity.two_layer import closed_form


def two_layer_rate(n: int, c: arb) -> bool:
    """L21: D₂ ≤ cκ^d/d for d ≥ n."""
    d = fmpz_poly([n, 1])
    larger = 16 * d**3 * ((3 * d + 2) * (3 * d + 4)) ** 2
    smaller = 81 * (d + 2) * ((d - 1) * (2 * d + 1) * (2 * d + 3)) ** 2
    falls = all(coefficient >= 0 for coefficient in (larger - smaller).coeffs())
    return falls and all(closed_form(k) * k <= c * kappa() ** k for k in (n, n + 1))


def three_layer_rate(n: int, c: arb) -> bool:
    """L22: D₃ ≥ c/d^(3/2) for d ≥ n."""
    z_squared = 1 / (8 * parity_sigma(n)) ** 2
    noise = 225 * arb(n).sqrt() * (z_squared * -7 / 18).exp() / (25088 * z_squared)
    return c <= ((2 / arb.pi()).sqrt() - 3 * noise) / arb(40).sqrt()


def implies_upper_bound(n: int, c2: arb) -> bool:
    """L23 (a): the first rate gives (29) for d ≥ n."""
    return c2 <= n**3


def implies_lower_bound(n: int, c3: arb) -> bool:
    """L23 (b): the second rate gives (30) for d ≥ n."""
    return 513 * c3 * arb(n).sqrt() >= 1


def implies_separation(n: int, c2: arb, c3: arb) -> bool:
    """L23 (c): the two rates give D₃ > D₂ for d ≥ n."""
    return c2 * kappa() ** n * arb(n).sqrt() < c3


def biased_rate(n: int, c: arb) -> bool:
    """L24: D₂ᵇ ≥ c/(d log d) for d ≥ n."""
    sigma, pi = sine_sigma(n), arb.pi()
    k = arb(n).sqrt() / sigma
    z = pi / (2 * k)
    tau = (z / k) ** 2
    bracket = (1 - tau) / (1 + tau) ** 2 - 18 / (5 * k)
    bound = 2 * sigma * arb(n).log() * density(z) * bracket / (1 + pi * pi / (4 * n)).sqrt()
    return tau < 1 and c > 0 and c <= bound


def mmd_rate(n: int, c: arb) -> bool:
    """L25: D_H ≤ c·d·exp(−(√d−1)²/16) for d ≥ n."""
    d = arb(n)
    bound = (-d).exp() + (d / -2).exp() + arb((1, n - 1)).rsqrt()
    return c > 0 and bound * (d / 8).exp() <= (c * n) ** 2
