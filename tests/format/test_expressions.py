"""The parser of statements, against Python's."""

import ast
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import certsep
from certsep.format import kinds
from certsep.format.expressions import bind, parse
from tests.format.samples import sample
from tests.format.statements import expressions, python_tree

relations = st.sampled_from(["<", "<=", ">", ">="])


@given(expressions("d", "D2"), relations, expressions("x_1"))
@example("-2^-3^2", "<", "1/2/3*4-5-6+7")
@example("2*-3^2", ">=", "2^-3*4 - -+1e-3")
def test_precedence_is_pythons(left, relation, right):
    expected = python_tree(left, Decimal), relation, python_tree(right, Decimal)
    assert parse(f"{left} {relation}{right}") == expected


tokens = st.sampled_from([*"1d+-*/^()<>=,.", "**", "<=", "2.5", "e", "sqrt", "log(", "1e3"])


@given(st.lists(tokens, max_size=4).map(" ".join), st.lists(tokens, max_size=3).map(" ".join))
def test_whatever_is_taken_is_one_comparison_in_python(left, right):
    text = f"{left} < {right}"
    try:
        statement = parse(text)
    except certsep.InputError as error:
        statement = str(error)
        assert statement.isprintable()
    else:
        assert len(ast.parse(text.replace("^", "**"), mode="eval").body.ops) == 1
        assert statement == (python_tree(left, Decimal), "<", python_tree(right, Decimal))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.1 + 0.2 - 0.3", 0),
        ("d^-2/(1/3)", Fraction(3, 49)),
        ("-2^2 + (-2)^3", -12),
        ("abs(1 - d)^(4/2)", 36),
        ("(1 + 1e-400) - 1", Fraction(1, 10**400)),
    ],
)
def test_rational_parts_are_exact(text, value):
    assert bind(parse(f"{text} < 0").left, {"d": Fraction(7)}) == value


def test_each_standard_statement_stands_once_in_the_source():
    files = Path(certsep.__file__).parent.rglob("*.py")
    # Migration holds the spellings of an older format.
    strings = [
        node.value.replace(" ", "")
        for path in files
        if path.name != "migration.py"
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    standards = [each for name in kinds.NAMES for each in kinds.record(name).theorems]
    standards += sample("kappa").scope.standards.values()
    assert len(standards) == len({standard.id for standard in standards})
    for standard in standards:
        assert strings.count(standard.statement.replace(" ", "")) <= 1, standard.id
    for part in ("kappa^d*d^2", "513*d^2+512*d+1", "(2-8*epsilon)/", "(sqrt(d)-1)^2/16"):
        assert sum(part in text for text in strings) == 1, part
