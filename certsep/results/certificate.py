"""The certificate that users hold: it saves itself, and prints itself."""

import os
from typing import Any

from msgspec import Struct, structs

from ..format import certificate, enclosure, parts, reading
from ..format.errors import InputError, as_path, printable
from ..system.files import write_unless_foreign, write_whole
from .enclosure import Bracket, Enclosure
from .writing import file_name, question, to_json

_SHOWN_DIGITS = 12


class Claim(parts.Claim, frozen=True):
    """A statement and its verdict. It is true if the verdict is "proved"."""

    left: Enclosure | None = None
    threshold: Enclosure | None = None


class Certificate(certificate.Certificate, frozen=True):
    """Bounds, claims and a witness. Nothing in it is known to be true until it is verified."""

    quantities: dict[str, Enclosure]
    claims: tuple[Claim, ...]

    def claim(self, claim_id: str) -> Claim:
        """The claim with this id."""
        return {claim.id: claim for claim in self.claims}[claim_id]

    @property
    def file_name(self) -> str:
        """A name that differs whenever the kind, parameters, digits or own claims do."""
        return file_name(*question(self))

    def to_json(self) -> str:
        """The text of the certificate's file."""
        return to_json({"format": self.format, **structs.asdict(self)})

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the certificate. The file appears whole or not at all."""
        write_whole(path, self.to_json().encode())

    def save_in(self, folder: str | os.PathLike[str]) -> str:
        """Write it under its `file_name`, but over no other question's file. Returns the path."""
        folder = as_path(folder, "folder")
        os.makedirs(folder, exist_ok=True)
        path = os.path.join(folder, self.file_name)
        write_unless_foreign(path, self.to_json().encode(), self._may_replace)
        return path

    def _may_replace(self, path: str) -> bool:
        try:
            return question(reading.load(path)) == question(self)
        except InputError:
            return False

    def _rows(self) -> list[tuple[str, str]]:
        rows = [(name, str(q.shortened(_SHOWN_DIGITS))) for name, q in self.quantities.items()]
        return rows + [(c.id, f"{c.statement}: {c.verdict}") for c in self.claims]

    def __repr__(self) -> str:
        rows = "".join("\n" + printable(f"  {name:<24}{text}") for name, text in self._rows())
        return f"<Certificate {self.title}, {self.digits} digits{rows}>"

    def _repr_html_(self) -> str:
        from html import escape  # loads every named entity

        rows = "".join(
            f"<tr><th>{escape(name)}</th><td><code>{escape(text)}</code></td></tr>"
            for name, text in self._rows()
        )
        return f"<table><caption>Certificate: {escape(self.title)}</caption>{rows}</table>"


_SUBCLASSES: dict[type, type] = {
    certificate.Certificate: Certificate,
    enclosure.Enclosure: Enclosure,
    parts.Bracket: Bracket,
    parts.Claim: Claim,
}


def with_conveniences(value: Any) -> Any:
    """What the reader gave, with each plain record in it replaced by the users' subclass."""
    if isinstance(value, Struct):
        fields = with_conveniences(structs.asdict(value))
        return _SUBCLASSES.get(type(value), type(value))(**fields)
    if isinstance(value, dict):
        return {name: with_conveniences(item) for name, item in value.items()}
    if isinstance(value, tuple) and value and isinstance(value[0], Struct):
        return tuple(map(with_conveniences, value))
    return value


def load(path: str | os.PathLike[str]) -> Certificate:
    """Read a certificate from a file, or from standard input for "-". This does not verify it."""
    loaded: Certificate = with_conveniences(reading.load(path))
    return loaded
