"""A certificate at Python's prompt and in a notebook."""

from html import escape
from typing import TYPE_CHECKING

from ..format.errors import printable

if TYPE_CHECKING:
    from ..format.certificate import Certificate

_DIGITS = 12


def _rows(certificate: "Certificate") -> list[tuple[str, str]]:
    rows = [(name, str(q.shortened(_DIGITS))) for name, q in certificate.quantities.items()]
    return rows + [(c.id, f"{c.statement}: {c.verdict}") for c in certificate.claims]


def as_text(certificate: "Certificate") -> str:
    """A line for each quantity and claim."""
    rows = "".join("\n" + printable(f"  {name:<24}{text}") for name, text in _rows(certificate))
    return f"<Certificate {certificate.title}, {certificate.digits} digits{rows}>"


def as_html(certificate: "Certificate") -> str:
    """The same lines, as a table."""
    rows = "".join(
        f"<tr><th>{escape(name)}</th><td><code>{escape(text)}</code></td></tr>"
        for name, text in _rows(certificate)
    )
    return f"<table><caption>Certificate: {escape(certificate.title)}</caption>{rows}</table>"
