"""The one test that doubles behave as L38 and L39 suppose.

Another library can change the processor's modes at any time, and each thread has its own. So the
test runs after a caller's code has last run, and before any float is converted or computed with.
"""

from math import ldexp

from ..format.errors import InputError

# These are exact in every mode, and as variables they are never folded into a constant.
_ONE, _HALF = ldexp(1, 0), ldexp(1, -1)
_QUARTER_STEP, _THREE_QUARTERS, _STEP = ldexp(1, -54), ldexp(3, -54), ldexp(1, -52)
_LEAST_NORMAL = ldexp(1, -1022)


def require_default_modes() -> None:
    """Refuse unless this thread rounds to nearest, and both writes and reads subnormal numbers."""
    if _ONE + _QUARTER_STEP != _ONE or _ONE + _THREE_QUARTERS != _ONE + _STEP:
        raise InputError(
            "the processor does not round to nearest, so floats would give false bounds: a library "
            "such as codac changed its mode. Restore it with C's fesetround(FE_TONEAREST), or call "
            "certsep in a process without that library"
        )
    if _LEAST_NORMAL * _HALF / _HALF != _LEAST_NORMAL:
        raise InputError(
            "the processor flushes subnormal floats to zero, which would change numbers and "
            "bounds: call torch.set_flush_denormal(False), or call certsep in a process without "
            "the library that set this mode, such as one built with -ffast-math"
        )
