"""What the two reports of the audit share."""

import textwrap

import msgspec

from ..results.writing import to_json

_WIDTH = 99
_LABEL_WIDTH = 18


def paragraph(text: str, label: str | None = None) -> str:
    """The text wrapped, and indented beside its label if it has one."""
    margin = "" if label is None else f"  {label}".ljust(_LABEL_WIDTH)
    return textwrap.fill(
        text,
        _WIDTH,
        initial_indent=margin,
        subsequent_indent=" " * len(margin),
        break_on_hyphens=False,
    )


class Report(msgspec.Struct, frozen=True):
    """A result of the audit. It is truthy only if `ok`."""

    @property
    def ok(self) -> bool:
        """Whether every check in the report passed."""
        raise NotImplementedError

    def to_text(self) -> str:
        """The report in ASCII, in lines of fewer than 100 columns."""
        raise NotImplementedError

    def to_json(self) -> str:
        """`ok` and every field, with bounds as decimal strings. A field that is None is omitted."""
        return to_json({"ok": self.ok, **msgspec.structs.asdict(self)})

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return self.to_text().rstrip()
