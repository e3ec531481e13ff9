"""The checker's steps from a lemma to a bound, with the numbers that it put into them."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import ROUND_HALF_EVEN, Decimal

from ...format.decimals import downward
from ...format.enclosure import Enclosure
from ...format.expressions import Node, Statement, Tree, names, parse
from ...format.steps import Step, Steps
from ..prose.document import Block, Formula, Formulas, Paragraph, Prose, Reference, Table, listed
from ..prose.formulas import BREAK, chain, expression, number, statement, symbol
from ..prose.markup import prose
from .citing import cited
from .wording import RULES

DIGITS, BASE_DIGITS = 6, 15
Ends = set[tuple[str, str]]  # of quantities: each a name, and "lower" or "upper"
_CEILING, _TIE = 13, 44  # The lemmas.
_EXACT_DIGITS = 20  # A longer number is rounded, as any other.
# The ends of a tree's operands that give each end of its value: the same one, or the other.
_FLIPS = {"+": (0, 0), "-": (0, 1), "neg": (1,), "sqrt": (0,), "log": (0,), "exp": (0,)}
_POSITIVE_FLIPS = {"*": (0, 0), "/": (0, 1)}


def _is_positive(tree: Tree) -> bool:
    """Only a distance is known to be positive, among the quantities that can have two bounds."""
    if isinstance(tree, Node):
        return tree.operation in ("+", "*", "/", "^", "sqrt") and all(
            map(_is_positive, tree.operands)
        )
    if isinstance(tree, str):
        return tree not in ("gap", "value", "principal_value", "best_bias")
    return tree > 0


def _ends(tree: Tree, is_upper: bool) -> Ends:
    if not isinstance(tree, Node):
        return {(tree, "upper" if is_upper else "lower")} if isinstance(tree, str) else set()
    flips = _FLIPS.get(tree.operation) or (
        _is_positive(tree) and _POSITIVE_FLIPS.get(tree.operation)
    )
    if flips:
        pairs = zip(tree.operands, flips, strict=True)
        return {end for operand, flip in pairs for end in _ends(operand, is_upper != flip)}
    return {
        end for operand in tree.operands for side in (False, True) for end in _ends(operand, side)
    }


def deciding_ends(statement: Statement, verdict: str) -> Ends:
    """The names in a bound statement, each with the ends of it on which the verdict rests."""
    proves = (statement.relation[0] == "<") == (verdict == "proved")
    sides = (False, True) if verdict == "undecided" else (proves,)
    return {end for x in sides for end in _ends(statement.left, x) | _ends(statement.right, not x)}


def steps_for(ends: Ends, steps: Steps) -> list[Step]:
    """Those that lead to these ends, in order, and each once."""
    found = {}
    for name in steps:
        for step in steps[name]:
            if any((name, end) in ends and step.end in (None, end) for end in ("lower", "upper")):
                found[step.rule, *step.values.values()] = step
    return list(found.values())


def fact(lemma: int, verdict: str, tree: Statement, d: object) -> Prose:
    """Why a claim that a lemma states, or denies, is decided at d. In the plane L13.2 is silent."""
    in_plane = (
        lemma == _CEILING and d == 2 and len((names(tree.left) | names(tree.right)) - {"d"}) > 1
    )
    source = cited([lemma, _TIE]) if in_plane else Reference(lemma)
    return [
        "this follows from " if verdict == "proved" else "its negation follows from ",
        source,
        ".",
    ]


def shown(value: Enclosure, digits: int = DIGITS) -> tuple[str, Formula]:
    """A number as it is, or to the nearest few digits; or else bounds on it. With its relation."""
    if value.lower == value.upper and len(value.lower.as_tuple().digits) <= _EXACT_DIGITS:
        return "=", number(downward(_EXACT_DIGITS).normalize(value.lower))
    nearest = downward(digits).copy()
    nearest.rounding = ROUND_HALF_EVEN
    if nearest.plus(value.lower) == nearest.plus(value.upper):
        return "~", number(nearest.plus(value.upper))
    return "in", interval(value, digits)


def interval(value: Enclosure, digits: int = DIGITS) -> Formula:
    """Both ends, rounded outward."""
    short = value.shortened(digits)
    lower, upper = number(short.lower), number(short.upper)
    return Formula(f"[{lower.latex},{BREAK}{upper.latex}]", f"[{lower.text}, {upper.text}]")


def end_of(value: Enclosure, end: str, digits: int = DIGITS) -> Formula:
    """One end, rounded outward."""
    return number(getattr(value.shortened(digits), end))


def values(named: Mapping[str, Enclosure], formula: str = "") -> Prose:
    """As in "a = 0.3, S ~ 2.14". What the formula raises to the power d gets more digits."""
    digits = {
        name: BASE_DIGITS if f"{name}^d" in formula.replace("(", "") else DIGITS for name in named
    }
    return listed([chain(symbol(name), *shown(x, digits[name])) for name, x in named.items()])


def _rule(step: Step, has_leak: bool) -> tuple[Prose, Statement]:
    words, text = RULES[step.rule]
    powers = ("", "(1 + c)*", "(1 + c)^2*") if has_leak else ("",) * 3
    if has_leak and "{" in text:
        words = f"{words[:-1]}, and by L31.{1 + ('Lambda' in text)} for the leak{words[-1]}"
    tree = parse(text.format(*powers).replace(" = ", " < "))
    return prose(words), tree._replace(relation=text.split()[1])


def _result(step: Step, relation: str, digits: int = DIGITS) -> tuple[str, Formula]:
    if relation == "=":
        return "in", interval(step.result, digits)
    return relation, end_of(step.result, "lower" if relation == ">=" else "upper", digits)


def step_blocks(step: Step, has_leak: bool, digits: int = DIGITS) -> list[Block]:
    """The lemma, the numbers that go into its formula, and what comes out."""
    words, tree = _rule(step, has_leak)
    if isinstance(tree.right, Decimal):
        return [Paragraph([words, " ", statement(tree), "."])]
    numbers: Prose = (
        [" ", values(step.values, RULES[step.rule].statement), ", so"] if step.values else ""
    )
    line = chain(statement(tree), *_result(step, tree.relation, digits))
    return [Paragraph([words, numbers]), Formulas([line])]


def case_blocks(steps: Iterable[tuple[int, Sequence[Step]]]) -> list[Block]:
    """The steps of many cases: a table for each rule, with a row for each d."""
    by_rule: dict[str, dict[int, Step]] = {}
    for d, case in steps:
        for step in case:
            by_rule.setdefault(step.rule, {})[d] = step
    blocks: list[Block] = []
    for rows in by_rule.values():
        first = next(iter(rows.values()))
        words, tree = _rule(first, has_leak=False)
        last = chain(expression(tree.left), _result(first, tree.relation)[0])
        body = [
            [number(d), *(shown(x)[1] for x in row.values.values()), _result(row, tree.relation)[1]]
            for d, row in sorted(rows.items())
        ]
        blocks.append(Paragraph([words, " ", statement(tree), "."]))
        blocks.append(Table([*map(symbol, ["d", *first.values]), last], body))
    return blocks
