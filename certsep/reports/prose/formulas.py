"""Numbers, names and the trees of claims, as formulas.

A formula's text is in the syntax of claims. Its LaTeX may break across lines however long it is.
"""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from ...format import kinds
from ...format.decimals import to_text
from ...format.expressions import Node, Statement, Tree
from .document import Formula

BREAK = r"\allowbreak "
# In characters of text: neither can overrun a narrow column.
_LONGEST_UNBROKEN = 32
_LONGEST_RAISED = 24
_DIGITS_TO_A_GROUP = 10
_SYMBOLS = {
    "D2": "D_2",
    "D2b": "D_2^b",
    "D3": "D_3",
    "DH": "D_H",
    "DNTK": "D_{NTK}",
    "x0": "x_0",
    **{name: name for name in ("b_1", "b_2", "e_N", "p_k", "r_N")},
    "sigma_N": r"\sigma_N",
    "c_minus": "c_-",
    "power": r"\alpha",
    **{name: "\\" + name for name in ("ell", "epsilon", "kappa", "pi", "sigma", "theta")},
    **{name: "\\" + name for name in ("beta", "delta", "Lambda", "xi")},
}
_RENAMED = {
    "Y_minus": Formula("Y_-", "Y_-"),
    "Y_plus": Formula("Y_+", "Y_+"),
    "b_star": Formula("b_*", "b_*"),
    "r_next": Formula("r_{N+1}", "r_(N+1)"),
    "gap_f": Formula(r"|\mathrm{gap}(f)|", "|gap(f)|"),
    "norm_f": Formula(r"\mathrm{norm}(f)", "norm(f)"),
    "g_star": Formula("g(b_*)", "g(b_*)"),
    "g_b": Formula("g(b)", "g(b)"),
    "log_q": Formula(r"\log q", "log(q)"),
    "ratio_without_bias": Formula(r"|\mathrm{gap}|/N", "|gap|/N"),
    "ratio": Formula(r"|\mathrm{gap}|/N_b", "|gap|/Nb"),
    "weights": Formula(r"\textup{network}", "network"),
}
_RELATIONS = {
    "<=": r"\le",
    ">=": r"\ge",
    "<": "<",
    ">": ">",
    "=": "=",
    "~": r"\approx",
    "in": r"\in",
}
# How tightly a printed tree holds together.
_SUM, _PRODUCT, _NEGATION, _POWER, _ATOM = range(5)


def _breakable(digits: str) -> str:
    if len(digits) <= _LONGEST_UNBROKEN:
        return digits
    starts = range(0, len(digits), _DIGITS_TO_A_GROUP)
    return BREAK.join(digits[start : start + _DIGITS_TO_A_GROUP] for start in starts)


def numeral(text: str) -> Formula:
    """A decimal that is spelled as `text`, such as -1.5e-7."""
    digits, _, exponent = text.partition("e")
    if not exponent:
        return Formula(_breakable(digits), text)
    factor = "" if digits == "1" else rf"{_breakable(digits)} \times "
    return Formula(f"{factor}10^{{{int(exponent)}}}", text)


def number(value: Decimal | Fraction | int) -> Formula:
    """An exact number, with all its digits."""
    if isinstance(value, Decimal):
        return numeral(to_text(value))
    top, bottom = (numeral(f"{Decimal(term):f}") for term in value.as_integer_ratio())
    if value.denominator == 1:
        return top
    return _fitted(f"{top.latex}/{BREAK}{bottom.latex}", f"{top.text}/{bottom.text}")


@cache
def symbol(name: str) -> Formula:
    """A parameter, a constant or a quantity. A distance has its symbol, by either of its names."""
    if name in _RENAMED:
        return _RENAMED[name]
    if name not in _SYMBOLS and len(name) > 1:
        records = map(kinds.record, kinds.NAMES)
        name = {q.name: q.symbol for kind in records for q in kind.quantities}.get(name) or name
    spelled = name if len(name) == 1 else rf"\textup{{{name.replace('_', ' ')}}}"
    return Formula(_SYMBOLS.get(name, spelled), name)


def _fitted(latex: str, text: str) -> Formula:
    return Formula(latex if len(text) > _LONGEST_UNBROKEN else latex.replace(BREAK, ""), text)


def chain(first: Formula, *rest: Formula | str) -> Formula:
    """Formulas with relations between them, as in `chain(a, "<=", b, "<", c)`."""
    parts = [Formula(_RELATIONS[p], p) if isinstance(p, str) else p for p in (first, *rest)]
    return Formula(" ".join(p.latex for p in parts), " ".join(str(p.text) for p in parts))


def row(entries: Iterable[Formula]) -> Formula:
    """A vector."""
    parts = list(entries)
    latex, text = f",{BREAK}".join(p.latex for p in parts), ", ".join(str(p.text) for p in parts)
    return _fitted(f"({latex})", f"({text})")


class _Printed(NamedTuple):
    """One spelling of a tree, and how tightly it holds together."""

    source: str
    rank: int

    def within(self, rank: int, padding: str = "") -> str:
        return self.source if self.rank >= rank else f"({padding}{self.source}{padding})"

    def as_term(self, padding: str = "") -> str:
        return self.within(_ATOM if self.source.startswith("-") else _PRODUCT, padding)


def _leaf(tree: Decimal | Fraction | str) -> Formula:
    if isinstance(tree, str):
        return symbol(tree)
    return numeral(str(tree).lower()) if isinstance(tree, Decimal) else number(tree)


def _factor_rank(tree: Tree) -> int:
    """A quotient on the left keeps its brackets, or a reader would take a/b·c for a/(b·c)."""
    is_quotient = isinstance(tree, Fraction) or (isinstance(tree, Node) and tree.operation == "/")
    return _POWER if is_quotient else _PRODUCT


def _text(tree: Tree) -> _Printed:
    if not isinstance(tree, Node):
        text = str(_leaf(tree).text)
        return _Printed(text, _SUM if text.startswith("-") else _PRODUCT if "/" in text else _ATOM)
    operands = [*map(_text, tree.operands)]
    first, last = operands[0], operands[-1]
    match tree.operation:
        case "+" | "-" as sign:
            return _Printed(f"{first.source} {sign} {last.as_term()}", _SUM)
        case "*" | "/" as sign:
            before = first.within(_factor_rank(tree.operands[0]))
            return _Printed(f"{before}{sign}{last.within(_POWER)}", _PRODUCT)
        case "neg":
            return _Printed(f"-{last.within(_POWER)}", _NEGATION)
        case "^":
            return _Printed(f"{first.within(_ATOM)}^{last.within(_ATOM)}", _POWER)
    return _Printed(f"{tree.operation}({last.source})", _ATOM)


def _is_short(tree: Tree) -> bool:
    return len(_text(tree).source) <= _LONGEST_RAISED


def _latex(tree: Tree) -> _Printed:
    if not isinstance(tree, Node):
        latex = _leaf(tree).latex
        if r"\times" in latex or "/" in latex or latex.startswith("-"):
            return _Printed(latex, _SUM if latex.startswith("-") else _PRODUCT)
        return _Printed(latex, _POWER if "^" in latex else _ATOM)
    operands = [*map(_latex, tree.operands)]
    first, last = operands[0], operands[-1]
    left, right = tree.operands[0], tree.operands[-1]
    match tree.operation:
        case "+" | "-" as sign:
            return _Printed(f"{first.source} {sign} {last.as_term(BREAK)}", _SUM)
        case "*" | "/" as sign:
            before = first.within(_factor_rank(left), BREAK)
            after = last.within(_POWER, BREAK)
            needs_dot = after[0] in "(0123456789" or r"\textup" in before + after
            between = f"/{BREAK}" if sign == "/" else r" \cdot " if needs_dot else rf"\, {BREAK}"
            return _Printed(before + between + after, _PRODUCT)
        case "neg":
            return _Printed(f"-{last.within(_POWER, BREAK)}", _NEGATION)
        case "^" if _is_short(right):
            return _Printed(f"{first.within(_ATOM, BREAK)}^{{{last.source}}}", _POWER)
        case "sqrt" if _is_short(right):
            return _Printed(rf"\sqrt{{{last.source}}}", _POWER)
        case "abs":
            return _Printed(rf"\lvert {BREAK}{last.source} {BREAK}\rvert", _ATOM)
    # Neither a superscript nor a root can break, so a long one is written as a function.
    name = "pow" if tree.operation == "^" else tree.operation
    arguments = f", {BREAK}".join(operand.source for operand in operands)
    return _Printed(rf"\operatorname{{{name}}}({BREAK}{arguments}{BREAK})", _POWER)


def expression(tree: Tree) -> Formula:
    """One side of a claim."""
    return _fitted(_latex(tree).source, _text(tree).source)


def statement(tree: Statement) -> Formula:
    """A claim's two sides and their relation."""
    return chain(expression(tree.left), tree.relation, expression(tree.right))
