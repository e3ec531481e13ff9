"""Limits on parameters and files. docs/format.md and docs/commands.md list them."""

from fractions import Fraction

MAX_D = 10**9
MAX_DIGITS = 1000
MAX_KAPPA_DIGITS = 10**6
DEFAULT_DIGITS = 30
DEFAULT_X0 = DEFAULT_EPSILON = Fraction(1, 8)
# Numerators and denominators of x0, epsilon and a claim's constant are at most 10 to this power.
MAX_RATIONAL_PLACES = 40

MAX_FILE_BYTES = 16 * 2**20
MAX_FILE_ITEMS = 20_000
MAX_NESTING = 8
# A number in a file may be this many characters longer than its kind's largest `digits`.
SPARE_CHARACTERS = 200
MAX_EXPONENT = 10**9
MAX_WITNESS_EXPONENT = 50
MAX_CUTOFF = 200

MAX_DIMENSIONS = 10**5
MAX_THETA_ENTRIES = 10**4
MAX_POWER = 100
# An integral's b, sigma, ell, c_minus and entries of theta. Every float fits in this many places,
# and so does each end of a certificate's sigma, as a decimal or as `to_mpmath` gives it.
MAX_PARAMETER_PLACES = 1500
MAX_MAGNITUDE = 10**9
