"""A printed claim means what its tree does, in text and in LaTeX."""

import ast
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from certsep.format.expressions import FUNCTIONS, Node, parse
from certsep.reports.prose import formulas
from certsep.reports.prose.notation import MOST_RUNS, exact, vector
from certsep.reports.prose.rounding import digits_to_show, rounded
from certsep.reports.writers.ascii_math import to_ascii
from certsep.results.sides import Inequality

SCIENTIFIC = {Decimal("1.5e-7"): "1.5*10**-7", Decimal("1e-9"): "10**-9"}
leaves = st.sampled_from(["d", "kappa", "D2", "gap", Decimal(2), Decimal("0.25"), *SCIENTIFIC])
trees = st.recursive(
    leaves,
    lambda inner: (
        st.builds(Node, st.sampled_from("+-*/^"), st.tuples(inner, inner))
        | st.builds(Node, st.sampled_from(["neg", *FUNCTIONS]), st.tuples(inner))
    ),
    max_leaves=12,
)
LATEX_TO_PYTHON = {
    formulas.BREAK: "",
    r"\textup{gap}": "gap",
    **{rf"\operatorname{{{name}}}": name for name in (*FUNCTIONS, "pow")},
    **dict.fromkeys([r"\,", r"\cdot", r"\times"], "*"),
    r"\lvert": "abs(",
    r"\rvert": ")",
    "^": "**",
    "{": "(",
    "}": ")",
    "\\": "",
    "_": "",
}


def bracketed(tree):
    """Python, with brackets around everything."""
    if not isinstance(tree, Node):
        return SCIENTIFIC.get(tree, str(tree))
    operands = [f"({bracketed(operand)})" for operand in tree.operands]
    if len(operands) == 2:
        return tree.operation.replace("^", "**").join(operands)
    return tree.operation.replace("neg", "-") + operands[0]


class Powers(ast.NodeTransformer):
    def visit_Call(self, node):
        self.generic_visit(node)
        return ast.BinOp(node.args[0], ast.Pow(), node.args[1]) if node.func.id == "pow" else node


@given(trees)
def test_the_text_parses_to_the_same_tree(tree):
    assert parse(f"{formulas.expression(tree).text} < 0").left == tree


@given(trees)
def test_the_latex_reads_as_the_same_tree(tree):
    source = formulas.expression(tree).latex
    for latex, python in LATEX_TO_PYTHON.items():
        source = source.replace(latex, python)
    assert ast.dump(Powers().visit(ast.parse(source))) == ast.dump(ast.parse(bracketed(tree)))


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("two_layer <= kappa^d*d^2", r"D_2 \le \kappa^{d}\, d^{2}"),
        ("DH > 8.4e-656971225", r"D_H > 8.4 \times 10^{-656971225}"),
        ("1/2*d < 513*(1/8)", r"(1/2)\, d < 513 \cdot (1/8)"),
        ("path_norm >= d/1.5e9", r"\textup{path norm} \ge d/(1.5 \times 10^{9})"),
    ],
)
def test_statements(text, latex):
    assert formulas.statement(parse(text)).latex == latex


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (
            r"\frac{2}{\pi} \int_0^\infty f \, \frac{du}{u^2}",
            "(2/pi) integral_0^infinity f (du)/u^2",
        ),
        (r"e^{-\sigma^2t^2/2} x^{n+1}y", "e^(-sigma^2 t^2/2) x^(n+1) y"),
        (r"\frac{a+b}{2c} \le \sqrt{\frac{1}{\frac{d}{2}}}", "(a+b)/(2c) <= sqrt(1/(d/2))"),
        (r"\frac{a}{b}^2 + \frac{1}{xy}", "(a/b)^2 + 1/(xy)"),
        (r"D_2^b \ne \lfloor d/2 \rfloor \|\theta\|", "D2b != floor(d/2) ||theta||"),
        (r"\begin{aligned} a &= \pm 1, \\ b &= 2 \end{aligned}", "a = +-1,\nb = 2"),
    ],
)
def test_latex_as_ascii(latex, text):
    assert to_ascii(latex) == text


@given(st.fractions() | st.floats(allow_nan=False, allow_infinity=False).map(Fraction))
def test_a_parameter_is_printed_exactly(value):
    assert Fraction(exact(value).text) == value


def test_a_vector_counts_runs_and_says_where_it_stops():
    assert vector((Fraction(1, 3), *[Fraction(0)] * 9)).text == "(1/3, 0 [9 times])"
    ending = f"{MOST_RUNS - 1}, ... 2000 entries in all)"
    assert vector(tuple(map(Fraction, range(2000)))).text.endswith(ending)


numbers = st.integers(-(10**12), 10**12).map(lambda n: Decimal(10**12 + n // 10 ** (n % 12)))


@given(numbers, st.sampled_from(["<", "<=", ">", ">="]), numbers)
def test_the_fewest_digits_that_keep_an_inequality(left, relation, right):
    inequality = Inequality(left, relation, right)
    digits = digits_to_show(inequality, 2)
    assert rounded(inequality, digits).holds == inequality.holds
    assert digits == 2 or not rounded(inequality, digits - 1).holds
