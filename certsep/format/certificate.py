"""A certificate in memory."""

from os import PathLike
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
    quantities: dict[str, Enclosure]
    claims: tuple[Claim, ...]
    witness: Any
    certsep_version: str = VERSION

    @property
    def format(self) -> str:
        """The version of the format. A file in an older one is migrated when it is read."""
        return FORMAT

    @property
    def d(self) -> int | Literal["all"] | None:
        """The dimension, or None for κ."""
        return getattr(self.parameters, "d", None)

    @property
    def scope(self) -> Scope:
        """What statements mean in this certificate."""
        return Scope(record(self.kind), self.parameters)

    @property
    def title(self) -> str:
        """The kind and the parameters, in a few words."""
        words = [self.kind]
        for name, value in structs.asdict(self.parameters).items():
            if isinstance(value, tuple):
                value = f"({', '.join(map(str, value[:12]))}{', ...' * (len(value) > 12)})"
            if value:
                words.append(f"{name} = {value}")
        return ", ".join(words)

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

    def claim(self, claim_id: str) -> Claim:
        """The claim with this id."""
        return {claim.id: claim for claim in self.claims}[claim_id]

    @property
    def file_name(self) -> str:
        """A name that differs whenever the kind, parameters, digits or own claims do."""
        from ..results.writing import file_name

        return file_name(self)

    def to_json(self) -> str:
        """The text of the certificate's file."""
        from ..results.writing import to_json

        return to_json({"format": FORMAT, **structs.asdict(self)})

    def save(self, path: str | PathLike[str]) -> None:
        """Write the certificate. The file appears whole or not at all."""
        from ..results.files import write_whole

        write_whole(path, self.to_json().encode())

    def save_in(self, folder: str | PathLike[str]) -> str:
        """Write it under its `file_name`, but over no other question's file. Returns the path."""
        from ..results.writing import save_in

        return save_in(self, folder)

    def __repr__(self) -> str:
        from ..results.notebook import as_text

        return as_text(self)

    def _repr_html_(self) -> str:
        from ..results.notebook import as_html

        return as_html(self)
