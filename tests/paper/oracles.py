"""The definitions in mpmath, sharing no formula with certsep.paper."""

from itertools import product

from mpmath import mp, mpf

CENTRES = (-1.5, -0.5, 0.5, 1.5)


def near(enclosure, value, digits):
    """Whether both ends agree with the value to this many digits."""
    ends = (mpf(str(enclosure.lower)), mpf(str(enclosure.upper)))
    return all(abs(end - value) <= abs(value) * mpf(10) ** -digits for end in ends)


def rounds_to(enclosure, figure):
    """Whether both ends are within half a unit in the last place of a decimal figure."""
    mantissa, _, exponent = figure.partition("e")
    unit = mpf(10) ** (int(exponent or 0) - len(mantissa.partition(".")[2]))
    ends = (mpf(str(enclosure.lower)), mpf(str(enclosure.upper)))
    return all(abs(end - mpf(figure)) <= unit / 2 for end in ends)


def quad(f, *points):
    return mp.quad(f, points, method="gauss-legendre")


def parity_sigma(d):
    def equation(s):
        return 1 / (128 * s * s) - mp.log(64 * d * s / mp.sqrt(2 * mp.pi))

    return mp.findroot(equation, (0.015, 0.15), solver="anderson")


def sine_sigma(d):
    def equation(s):
        return 1 / (2 * s * s) - mp.log(mp.sqrt(2 / mp.pi) * d * d * s)

    return mp.findroot(equation, (0.1, 1), solver="anderson")


def parity_factor(x, sigma):
    """One coordinate's factor of (9), which is twice the product of these."""
    return sum(mp.sign(c) * mp.npdf(x, c, sigma) for c in CENTRES) / 4


def parity_diagonal(d, b, sigma):
    """g on the diagonal, by quadrature over the law of the projection."""
    centres = [(mp.sign(mp.fprod(c)), sum(c) / mp.sqrt(d)) for c in product(CENTRES, repeat=d)]

    def integrand(y):
        return (y - b) * sum(sign * mp.npdf(y, mean, sigma) for sign, mean in centres)

    return 2 * quad(integrand, *mp.linspace(b, max(b, 2) + 12 * sigma, 12)) / 4**d


def sine_neuron(theta1, b, sigma, ell):
    """g of the sine pair: given the projection y, x₁ is Gaussian with mean θ₁y."""

    def integrand(y):
        return (y - b) * mp.sin(ell * theta1 * y) * mp.npdf(y, 0, 1 / sigma)

    damping = mp.exp(-(ell**2) * (1 - theta1**2) / (2 * sigma**2))
    return 2 * damping * quad(integrand, *mp.linspace(b, 12 / sigma, 8 + int(ell / sigma)))


def v_integral(theta1, b, sigma, ell, start, end):
    """The integral of v as Lemma 14 defines it."""

    def v(t):
        minus, plus = (t * t + s * 2 * t * ell * theta1 + ell * ell for s in (-1, 1))
        bumps = mp.exp(-minus / (2 * sigma**2)) - mp.exp(-plus / (2 * sigma**2))
        return mp.sin(t * b) * bumps / t**2

    return quad(v, *mp.linspace(start, end, 5))
