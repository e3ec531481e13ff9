"""Limits on parameters and files. docs/format.md and docs/commands.md list them."""

from fractions import Fraction

MAX_D = 10**9
MAX_DIGITS = 1000
MAX_KAPPA_DIGITS = 10**6
DEFAULT_DIGITS = 30
DEFAULT_X0 = DEFAULT_EPSILON = Fraction(1, 8)
# Numerators and denominators of x0 and epsilon are at most 10 to this power.
MAX_RATIONAL_PLACES = 40

MAX_CENTRES = 64
# The common denominators of a factor's centres and of its masses are at most 10 to this power.
MAX_FACTOR_PLACES = 100
MAX_KAPPA_STEPS = 1000
MAX_NAME_CHARACTERS = 200

MAX_FILE_BYTES = 16 * 2**20
MAX_FILE_ITEMS = 400_000
MAX_FILE_BRACKETS = 30_000
MAX_NESTING = 8
# A number in a file may be this many characters longer than its kind's largest `digits`.
SPARE_CHARACTERS = 200
MAX_EXPONENT = 10**10
MAX_WITNESS_EXPONENT = 50
# The tangent kernel's series is summed up to this (ℓ/σ)².
MAX_NTK_K_SQUARED = 400_000
MAX_CASES = 2000
# The checker's work on one file, in units of about a microsecond.
MAX_WORK = 400_000_000
MAX_WITNESS_NETWORK_D = 24
# The fine and the coarse reach of a sum over centres; docs/format.md has the rule.
MAX_CENTRE_NEURONS = 1_500_000
MAX_CENTRE_PRODUCTS = 400_000_000
MAX_COARSE_NEURONS = 10**9
MAX_COARSE_PRODUCTS = 5 * 10**9
# The same two where no certificate is written: about 15 s on one core.
MAX_SUMMED_NEURONS = 10**10
MAX_SUMMED_PRODUCTS = 10**11

MAX_OWN_CLAIMS = 50
MAX_STATEMENT_CHARACTERS = 2000
MAX_STATEMENT_TOKENS = 200
MAX_STATEMENT_NESTING = 30

MAX_DIMENSIONS = 10**5
MAX_THETA_ENTRIES = 10**4
MAX_POWER = 100
# An integral's b, sigma, ell, c_minus and entries of theta. Every float fits in this many places,
# and so does each end of a certificate's sigma, as a decimal or as `to_mpmath` gives it.
MAX_PARAMETER_PLACES = 1500
MAX_MAGNITUDE = 10**9

# A two-layer gap takes about 5 µs for each weight, and 50 µs for each neuron.
MAX_FIRST_LAYER_WEIGHTS = 2 * 10**6
MAX_NETWORK_NEURONS = 10**5
MAX_NETWORK_WEIGHTS = 5 * 10**6
MAX_NETWORK_LAYERS = 100
MAX_ONNX_NODES = 2000
MAX_ONNX_AXES = 8
# In one run of an ONNX graph: the entries that are held at once, and that are read or written.
MAX_ONNX_ENTRIES = 16 * 10**6
MAX_ONNX_WORK = 5 * 10**8
MAX_NETWORK_FILE_BYTES = 200 * 2**20
DEFAULT_GAP_DIGITS = 10
