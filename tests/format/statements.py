"""Drawn expressions, and their values by Python's own parser and mpmath."""

import ast
import operator

from hypothesis import strategies as st

from tests.prover.oracles import mp

SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}
_OPERATIONS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "neg": operator.neg,
    "sqrt": mp.sqrt,
    "log": mp.log,
    "exp": mp.exp,
    "abs": abs,
}
_NUMBERS = ["0", "1", "2", "3", "7", "10", "0.5", ".25", "2.", "1e-3", "1.5E+2", "0.1"]


def expressions(*names):
    """Text with as few brackets as chance gives, so that precedence decides its meaning."""
    signs = st.sampled_from(["+", " - ", "*", " / ", "^", "**"])
    wrappers = st.sampled_from(["({})", "-{}", "+{}", "sqrt({})", "log({})", "exp({})", "abs({})"])
    return st.recursive(
        st.sampled_from(_NUMBERS) | st.sampled_from(["pi", "kappa", *names]),
        lambda inner: (
            st.tuples(inner, signs, inner).map("".join) | st.builds(str.format, wrappers, inner)
        ),
        max_leaves=8,
    )


def python_tree(text, number=str):
    """Nested pairs of an operation and its operands."""
    source = text.replace("^", "**")

    def tree(node):
        match node:
            case ast.BinOp(left, sign, right):
                return SIGNS[type(sign)], (tree(left), tree(right))
            case ast.UnaryOp(sign, inner):
                return ("neg", (tree(inner),)) if isinstance(sign, ast.USub) else tree(inner)
            case ast.Call(ast.Name(name), [inner]):
                return name, (tree(inner),)
            case ast.Name(name):
                return name
        return number(ast.get_source_segment(source, node))

    return tree(ast.parse(source, mode="eval").body)


def value(text, **names):
    """None if it is not a real number, or if a part has more than 10⁶ digits."""
    names |= {"pi": +mp.pi, "kappa": 4 / mp.sqrt(27)}

    def evaluate(tree):
        if not isinstance(tree, tuple):
            return names.get(tree, tree)
        operation, operands = tree[0], [evaluate(operand) for operand in tree[1]]
        if operation in ("^", "exp") and abs(operands[-1]) > 10**12:
            raise OverflowError
        result = _OPERATIONS[operation](*operands)
        if isinstance(result, mp.mpc) or not mp.isfinite(result):
            raise ArithmeticError
        if result and abs(mp.mag(result)) > 3 * 10**6:
            raise OverflowError
        return mp.mpf(result)

    try:
        return mp.mpf(evaluate(python_tree(text, mp.mpf)))
    except ArithmeticError:
        return None
