"""Certified bounds for the separation of two-layer, three-layer and kernel discriminators.

Each name in `__init__.pyi` is imported on first use, so that verifying never loads
the prover's library.
"""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
del attach_stub
