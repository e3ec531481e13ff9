"""Break the checker in one place at a time, and list the breaks that tests/checker misses.

    python tools/mutate_checker.py [MODULE ...]

It works on a temporary copy, in one process at a time, and needs os.fork. The exit status is 1 if
a mutant survives. docs/checker.md describes the mutations and explains the survivors.
"""

import ast
import copy
import os
import shutil
import signal
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import pytest

import certsep

ROOT = Path(__file__).resolve().parents[1]
TESTS = ROOT / "tests" / "checker"
SECONDS_PER_MUTANT = 120
# These functions and variables only plan. The result is rigorous whatever they hold.
PLANNERS = {"terms_needed", "working_precision", "gamma", "dawson", "log_mmd", "at", "estimate"}
PLANS = {"nats", "shrink", "reach", "peak", "start", "negligible", "shift"}
OPPOSITES = {"lower": "upper", "lo": "hi", "down": "up", "min": "max"}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}


def is_plan(node: ast.AST) -> bool:
    match node:
        case ast.FunctionDef(name=name) | ast.Call(ast.Name("terms_needed" as name)):
            return name in PLANNERS
        case ast.Assign(targets=[ast.Name(name)]) | ast.AugAssign(target=ast.Name(name)):
            return name in PLANS
    return False


def proof_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes below this one, but for plans, annotations and the text of messages."""
    for child in ast.iter_child_nodes(node):
        if not is_plan(child) and not isinstance(child, ast.JoinedStr | ast.arguments):
            yield child
            yield from proof_nodes(child)


def replacements(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """Each way to break this node, with the name of its class of mutation."""
    match node:
        case ast.Expr(ast.Call(ast.Name(name))) if name.startswith(("require", "confirm")):
            yield "condition", ast.Pass()
        case ast.BoolOp(ast.And(), values):
            for dropped in values:
                kept = [value for value in values if value is not dropped]
                yield "condition", ast.BoolOp(ast.And(), [*kept, ast.Constant(True)])
        case ast.Compare(left, [first, second], [middle, right]):
            yield "condition", ast.Compare(left, [first], [middle])
            yield "condition", ast.Compare(middle, [second], [right])
        case ast.Return(ast.Compare() | ast.Call(ast.Attribute(ast.Name("tails")))):
            yield "condition", ast.Return(ast.Constant(True))
        case ast.Call(ast.Attribute(value, "plus_minus")):
            yield "remainder", value
        case ast.Call(ast.Attribute(value, "up_to" | "min" | "max"), [other]):
            yield "remainder", value
            yield "remainder", other
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            yield "term", left
            yield "term", ast.UnaryOp(ast.USub(), right) if isinstance(sign, ast.Sub) else right
        case ast.AugAssign(op=ast.Add() | ast.Sub()):
            yield "term", ast.Pass()
        case ast.Attribute(value, name, ast.Load()) if name in OPPOSITES:
            yield "direction", ast.Attribute(value, OPPOSITES[name], ast.Load())


class Replace(ast.NodeTransformer):
    def __init__(self, old: ast.AST, new: ast.AST) -> None:
        self.old, self.new = old, new

    def visit(self, node: ast.AST) -> ast.AST:
        return self.new if node is self.old else self.generic_visit(node)


def mutants(source: str) -> Iterator[tuple[str, str, str]]:
    """The class, the description and the source of each mutant of a module."""
    tree = ast.parse(source)
    for node in proof_nodes(tree):
        for kind, replacement in replacements(node):
            twin, old, new = copy.deepcopy((tree, node, replacement))
            change = f"{ast.unparse(old)[:70]}  ->  {ast.unparse(new)[:50]}"
            line = getattr(node, "lineno", 0)
            yield kind, f"{line}: {change}", ast.unparse(Replace(old, new).visit(twin))


def run_tests(module: str) -> int:
    """Stop at the first failure, and start with the module's own tests."""
    files = sorted(TESTS.glob("test_*.py"), key=lambda f: (f.stem != f"test_{module}", f.name))
    options = ["-xq", "--tb=no", "--assert=plain", "-p", "no:cacheprovider"]
    return pytest.main([*options, *map(str, files)])


def outcome(module: str) -> str:
    """Run the tests in a child, which inherits the oracle's cached values."""
    sys.stdout.flush()
    if (child := os.fork()) == 0:
        try:
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            signal.alarm(SECONDS_PER_MUTANT)
            os._exit(run_tests(module))
        finally:
            os._exit(pytest.ExitCode.INTERNAL_ERROR)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return {0: "survived", 1: "killed", 2: "killed", -signal.SIGALRM: "timed out"}.get(
        status, "crashed"
    )


def main(modules: list[str]) -> int:
    from hypothesis import Phase, settings

    sys.dont_write_bytecode = True
    tally: Counter[tuple[str, str]] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        package = Path(folder, "checker")
        shutil.copytree(ROOT / "certsep" / "checker", package, ignore=lambda *_: ["__pycache__"])
        certsep.__path__.insert(0, folder)
        if run_tests("") != 0:
            sys.exit("The tests must pass before any mutation.")
        # A failure need not be shrunk to be counted.
        settings.register_profile("mutation", settings(), phases=[Phase.explicit, Phase.generate])
        settings.load_profile("mutation")
        for name in list(sys.modules):
            warm = name in ("tests.checker.oracle", "tests.checker.samples")
            if name.startswith(("certsep.checker", "tests.checker.")) and not warm:
                parent, _, child = name.rpartition(".")
                del sys.modules[name]
                vars(sys.modules.get(parent, sys)).pop(child, None)
        if outcome("") != "survived":
            sys.exit("The tests must pass in a child process too.")
        for path in sorted(package.glob("*.py")):
            if modules and path.stem not in modules:
                continue
            source = path.read_text(encoding="utf-8")
            for kind, change, mutant in mutants(source):
                path.write_text(mutant, encoding="utf-8")
                result = outcome(path.stem)
                tally[kind, result] += 1
                if result != "killed":
                    print(f"{result} ({kind}) {path.name}:{change}")
            path.write_text(source, encoding="utf-8")
        if outcome("") != "survived":
            sys.exit("The tests no longer pass without a mutation, so the count means nothing.")
    for (kind, result), count in sorted(tally.items()):
        print(f"{kind}: {count} {result}")
    return int(any(result == "survived" for _, result in tally))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
