"""A certificate in memory, and how it is written."""

from decimal import Decimal
from fractions import Fraction
from os import PathLike
from typing import Literal

import msgspec

from .decimals import to_text
from .enclosure import Enclosure
from .errors import printable
from .files import write_whole
from .limits import DEFAULT_DIGITS, DEFAULT_EPSILON, DEFAULT_X0
from .parts import FORMAT, Claim, DepthParameters, Empty, Kind, Parameters, Witness

_REPR_DIGITS = 12


def to_plain(value: object) -> object:
    """Parts and exact numbers as JSON's own types."""
    if isinstance(value, Decimal):
        return to_text(value)
    if isinstance(value, Fraction):
        return str(value)
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.asdict(value)
    if isinstance(value, dict):
        return {name: to_plain(item) for name, item in value.items() if item is not None}
    if isinstance(value, tuple | list):
        return [to_plain(item) for item in value]
    return value


def to_json(value: object) -> str:
    """Indented JSON, with exact numbers as strings."""
    return msgspec.json.format(msgspec.json.encode(to_plain(value)), indent=2).decode() + "\n"


class Certificate(msgspec.Struct, frozen=True):
    """Bounds, claims and a witness. Nothing in it is known to be true until it is verified."""

    kind: Kind
    parameters: Parameters
    digits: int
    quantities: dict[str, Enclosure]
    claims: tuple[Claim, ...]
    witness: Witness

    @property
    def format(self) -> str:
        """The version of the format."""
        return FORMAT

    @property
    def d(self) -> int | Literal["all"] | None:
        """The dimension, or None for κ."""
        return None if isinstance(self.parameters, Empty) else self.parameters.d

    @property
    def title(self) -> str:
        """The kind and the parameters, in a few words."""
        fields = msgspec.structs.asdict(self.parameters)
        return ", ".join([self.kind, *(f"{name} = {value}" for name, value in fields.items())])

    @property
    def file_name(self) -> str:
        """A name that differs whenever the kind, the parameters or the digits do."""
        words: list[str] = [self.kind] if self.d is None else [self.kind, str(self.d)]
        if self.d is not None and self.digits != DEFAULT_DIGITS:
            words.append(f"digits{self.digits}")
        if isinstance(self.parameters, DepthParameters):
            for name, value, default in (
                ("x0", self.parameters.x0, DEFAULT_X0),
                ("epsilon", self.parameters.epsilon, DEFAULT_EPSILON),
            ):
                if value != default:
                    words.append(f"{name}_{value.numerator}over{value.denominator}")
        return "-".join(words) + ".json"

    def claim(self, claim_id: str) -> Claim:
        """The claim with this id."""
        return {claim.id: claim for claim in self.claims}[claim_id]

    def to_json(self) -> str:
        """The text of the certificate's file."""
        return to_json({"format": FORMAT, **msgspec.structs.asdict(self)})

    def save(self, path: str | PathLike[str]) -> None:
        """Write the certificate. The file appears whole or not at all."""
        write_whole(path, self.to_json().encode())

    def _rows(self) -> list[tuple[str, str]]:
        rows = [(name, str(q.shortened(_REPR_DIGITS))) for name, q in self.quantities.items()]
        return rows + [(c.id, f"{c.statement}: {c.verdict}") for c in self.claims]

    def __repr__(self) -> str:
        rows = "".join("\n" + printable(f"  {name:<24}{text}") for name, text in self._rows())
        return f"<Certificate {self.title}, {self.digits} digits{rows}>"

    def _repr_html_(self) -> str:
        from html import escape

        rows = "".join(
            f"<tr><th>{escape(name)}</th><td><code>{escape(text)}</code></td></tr>"
            for name, text in self._rows()
        )
        return f"<table><caption>Certificate: {escape(self.title)}</caption>{rows}</table>"
