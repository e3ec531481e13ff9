"""Break the checker's proofs in one place at a time, and list the breaks that tests/checker misses.

    python tools/mutate_checker.py [MODULE ...]

A MODULE is a path below certsep/checker without `.py`, such as `rules/line`. plans/ is left out,
and so are the questions to it: a bound holds whatever a plan says. No file changes: each mutant
lives in a fork of one pytest session, and meets only tests that call the function that it breaks.
The exit status is 1 if a mutant survives. docs/checker.md describes the mutations.
"""

import ast
import importlib
import inspect
import mmap
import os
import resource
import signal
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import pytest
from hypothesis import Phase, settings

ROOT = Path(__file__).resolve().parents[1]
CHECKER = ROOT / "certsep" / "checker"
# A mutant may loop or grow for ever. A test gets this multiple of its time, and some seconds more.
SLOWDOWN, SPARE_SECONDS, MOST_BYTES = 5, 3, 3 * 2**30
# A mutant survives once it has passed tests that take this long, the quickest first.
MOST_SECONDS = 6
# These functions only describe a problem to a plan.
QUESTIONS = {"outline", "estimate", "log_size"}
OPPOSITES = {"lower": "upper", "lo": "hi", "down": "up", "min": "max"}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}


def replacements(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """Each way to break this node, with the name of its class of mutation."""
    match node:
        case ast.Expr(ast.Call(ast.Name(name))):
            if name.lstrip("_").startswith(("require", "confirm")):
                yield "condition", ast.Pass()
        case ast.Raise():
            yield "condition", ast.Pass()
        case ast.BoolOp(ast.And(), values):
            for dropped in values:
                kept = [value for value in values if value is not dropped]
                yield "condition", ast.BoolOp(ast.And(), [*kept, ast.Constant(True)])
        case ast.Compare(left, [first, second], [middle, right]):
            yield "condition", ast.Compare(left, [first], [middle])
            yield "condition", ast.Compare(middle, [second], [right])
        case ast.Return(ast.Compare()):
            yield "condition", ast.Return(ast.Constant(True))
        case ast.Call(ast.Attribute(value, "plus_minus")):
            yield "remainder", value
        case ast.Call(ast.Attribute(value, "up_to" | "min" | "max"), [other]):
            yield "remainder", value
            yield "remainder", other
        case ast.Call(ast.Name("min" | "max" as name), arguments, []):
            yield "direction", ast.Call(ast.Name(OPPOSITES[name], ast.Load()), arguments, [])
        case ast.Call(ast.Name("abs"), [value]) | ast.UnaryOp(ast.USub(), value):
            yield "sign", value
        case ast.IfExp(_, first, second):
            yield "branch", first
            yield "branch", second
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            yield "term", left
            yield "term", ast.UnaryOp(ast.USub(), right) if isinstance(sign, ast.Sub) else right
        case ast.BinOp(left, ast.Mult() | ast.Div() as operation, right):
            yield "factor", left
            if isinstance(operation, ast.Mult):
                yield "factor", right
        case ast.AugAssign(op=ast.Add() | ast.Sub()):
            yield "term", ast.Pass()
        case ast.Attribute(value, name, ast.Load()) if name in OPPOSITES:
            yield "direction", ast.Attribute(value, OPPOSITES[name], ast.Load())


def below(node: ast.AST, function: int) -> Iterator[tuple[ast.AST, int]]:
    """The nodes below this one that a proof rests on, and their function's first line."""
    if isinstance(node, ast.FunctionDef):
        function = min(part.lineno for part in (node, *node.decorator_list))
    for child in ast.iter_child_nodes(node):
        match child:
            case ast.JoinedStr() | ast.arguments() | ast.Call(ast.Name("ask")):
                continue
            case ast.FunctionDef(name) if name in QUESTIONS:
                continue
        yield child, function
        yield from below(child, function)


class Mutant(NamedTuple):
    kind: str
    old: Any
    new: ast.AST
    function: int
    """The first line of the function that it breaks, or 0 at the top level."""

    def __str__(self) -> str:
        place = f"{self.old.lineno}:{self.old.col_offset + 1}"
        return f"{place}: {ast.unparse(self.old)[:70]}  ->  {ast.unparse(self.new)[:50]}"


class Replace(ast.NodeTransformer):
    def __init__(self, mutant: Mutant) -> None:
        self.mutant = mutant

    def visit(self, node: ast.AST) -> ast.AST:
        return self.mutant.new if node is self.mutant.old else self.generic_visit(node)


def graft(old: Any, new: Any) -> None:
    """Give a function, or each method of a class, new code in place, for all who hold it."""
    getattr(old, "cache_clear", lambda: None)()
    if inspect.isclass(old):
        for name in vars(old).keys() & vars(new).keys():
            if not inspect.isclass(vars(old)[name]):
                graft(vars(old)[name], vars(new)[name])
    elif inspect.isfunction(old) and not hasattr(old, "__wrapped__"):
        old.__code__ = new.__code__
    elif wrapper := next((a for a in ("__wrapped__", "fget", "func") if hasattr(old, a)), None):
        graft(getattr(old, wrapper), getattr(new, wrapper))


def load(module: ModuleType, statement: ast.AST) -> None:
    """Put a statement of the top level into the loaded module."""
    scope: dict[str, Any] = {}
    exec(f"from __future__ import annotations\n{ast.unparse(statement)}", vars(module), scope)
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        graft(vars(module)[statement.name], scope[statement.name])
    else:
        vars(module).update(scope)


def install(module: ModuleType, tree: ast.Module, mutant: Mutant) -> None:
    for statement in tree.body:
        if any(node is mutant.old for node in ast.walk(statement)):
            load(module, Replace(mutant).visit(statement))


def reinstall(trees: dict[ModuleType, ast.Module]) -> None:
    """The control: load all that a mutant could change as a mutant is loaded, but unchanged."""
    for module, tree in trees.items():
        for statement in tree.body:
            if any(any(replacements(node)) for node, _ in below(statement, 0)):
                load(module, statement)


class MutationRun:
    """A pytest plugin that takes over the loop of tests."""

    def __init__(self, names: list[str]) -> None:
        self.names = names
        self.tally: Counter[tuple[str, str, str]] = Counter()
        self.callers: dict[tuple[str, int], set[pytest.Item]] = defaultdict(set)
        self.seconds: dict[pytest.Item, float] = {}
        self.in_child = False
        self.running = mmap.mmap(-1, 4)  # A child tells its parent which test it is in.

    def pytest_sessionstart(self) -> None:
        # One failure is enough, and it need not be shrunk.
        phases = [Phase.explicit, Phase.generate]
        settings.register_profile("mutation", settings(), phases=phases, report_multiple_bugs=False)
        settings.load_profile("mutation")

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> None:
        if self.in_child and call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            os._exit(1)

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        dotted = {name: f"certsep.checker.{name}".replace("/", ".") for name in self.names}
        modules = {name: importlib.import_module(dotted[name]) for name in self.names}
        trees = {module: ast.parse(inspect.getsource(module)) for module in modules.values()}
        for item in session.items:
            self.trace(item)
            if session.testsfailed:
                break
        if session.testsfailed or not session.items:
            pytest.exit("The tests must pass before any mutation.", 2)
        if self.outcome(partial(reinstall, trees), session.items) != "survived":
            pytest.exit("The tests must pass on unchanged code, or the counts mean nothing.", 2)
        for name, module in modules.items():
            print(f"\nmutating {name}", end="", flush=True)
            self.mutate(name, module, trees[module])
        return True

    def trace(self, item: pytest.Item) -> None:
        """Run a test, and note its time and the functions that it calls."""
        called: set[Any] = set()
        start = time.process_time()
        sys.settrace(lambda frame, *_: called.add(frame.f_code))
        item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        sys.settrace(None)
        self.seconds[item] = time.process_time() - start
        for code in called:
            self.callers[code.co_filename, code.co_firstlineno].add(item)

    def mutate(self, name: str, module: ModuleType, tree: ast.Module) -> None:
        kills: Counter[tuple[int, pytest.Item]] = Counter()
        for node, function in below(tree, 0):
            for kind, replacement in replacements(node):
                mutant = Mutant(kind, node, replacement, function)
                callers = self.callers[str(module.__file__), function] if function else self.seconds
                # Earlier killers go first, and then the quickest.
                tests = sorted(
                    callers,
                    key=lambda t: (-kills[mutant.function, t], self.seconds[t]),
                )
                totals = accumulate(self.seconds[test] for test in tests)
                tests = tests[: 1 + sum(total < MOST_SECONDS for total in totals)]
                result = self.outcome(partial(install, module, tree, mutant), tests)
                self.tally[name, kind, result] += 1
                if result == "killed":
                    kills[function, tests[int.from_bytes(self.running[:])]] += 1
                else:
                    print(f"\n{result} ({kind}) {name}.py:{mutant}", end="", flush=True)

    def outcome(self, change: Callable[[], None], tests: list[pytest.Item]) -> str:
        sys.stdout.flush()
        if (child := os.fork()) == 0:
            try:
                self.in_child = True
                for stream in (1, 2):
                    os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
                resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
                change()
                for index, test in enumerate(tests):
                    self.running[:] = index.to_bytes(4)
                    limit = SLOWDOWN * self.seconds[test] + SPARE_SECONDS
                    signal.setitimer(signal.ITIMER_PROF, limit)
                    test.ihook.pytest_runtest_protocol(item=test, nextitem=None)
                os._exit(0)
            finally:
                os._exit(2)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        return {0: "survived", 1: "killed", -signal.SIGPROF: "timed out"}.get(status, "crashed")


def main(names: list[str]) -> int:
    paths = (path.relative_to(CHECKER) for path in sorted(CHECKER.rglob("*.py")))
    proofs = [p.with_suffix("").as_posix() for p in paths if "plans" not in p.parts]
    run = MutationRun(names or [name for name in proofs if not name.endswith("__init__")])
    options = ["-qs", "--tb=short", "--assert=plain", "-p", "no:cacheprovider"]
    options += ["-k", "not no_wrong_plan"]  # Its own timer would cut a traced run short.
    if status := pytest.main([*options, str(ROOT / "tests" / "checker")], [run]):
        return status
    for part in (0, 1):  # By module, and then by class of mutation.
        totals: dict[str, Counter[str]] = defaultdict(Counter)
        for key, count in sorted(run.tally.items()):
            totals[key[part]][key[2]] += count
        for label, counts in totals.items():
            print(f"{label}: {counts.total()} mutants;", *(f"{n} {r}" for r, n in counts.items()))
    return int(any(result in ("survived", "crashed") for *_, result in run.tally))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
