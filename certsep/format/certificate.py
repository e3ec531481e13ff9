"""A certificate's fields, and the rule for being ok. Users get the subclass in `results`."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct, structs

from .enclosure import Enclosure
from .kinds import record
from .parts import Claim
from .scope import Scope
from .version import FORMAT, VERSION


class Certificate(Struct, frozen=True):
    """Bounds, claims and a witness. Nothing in it is known to be true until it is verified."""

    kind: str
    parameters: Any  # of the types in the kind's record
    digits: int
    quantities: Mapping[str, Enclosure]
    claims: tuple[Claim, ...]
    witness: Any
    certsep_version: str = VERSION
    name: str | None = None  # A network's label. It claims nothing.
    format: str = FORMAT  # A released file stays certsep/2, whose limits are wider.

    @property
    def d(self) -> int | Literal["all"] | None:
        """The dimension, or None for κ."""
        return getattr(self.parameters, "d", None)

    @property
    def scope(self) -> Scope:
        """What statements mean in this certificate."""
        constants = {claim.id: claim.constant for claim in self.claims}
        return Scope(record(self.kind), self.parameters, constants)

    @property
    def title(self) -> str:
        """The kind and the parameters in a few words, and any name, in quotes."""
        words = [self.kind]
        for name, value in structs.asdict(self.parameters).items():
            if isinstance(value, tuple):
                value = f"({', '.join(map(str, value[:12]))}{', ...' * (len(value) > 12)})"
            if value:
                words.append(f"{name} = {value}")
        return ", ".join(words + [f"named {self.name!r}"] * (self.name is not None))

    @property
    def shortfalls(self) -> list[str]:
        """The rule for being ok: why a certificate that is true proves less than is needed."""
        found, standards = [], self.scope.standards
        for claim in self.claims:
            if claim.id in standards and standards[claim.id].separation:
                continue
            if claim.verdict != "proved":
                found.append(f"claims[{claim.id}].verdict is '{claim.verdict}'")
            elif claim.id in standards and claim.first_d not in (None, 2):
                found.append(f"claims[{claim.id}] starts at d = {claim.first_d}, not at 2")
        return found

    def __bool__(self) -> bool:
        return not self.shortfalls
