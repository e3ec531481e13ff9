"""Trusted: a whole file for Coq, in which a plan can add only numbers and the library's names.

The statement comes first, and nothing is imported after it. So no plan can change what is proved.
"""

import re
from fractions import Fraction
from typing import NamedTuple

from ...format.certificate import Certificate
from .statement import Clause, statement
from .steps import Argument, Array, Earlier, Nat, Plan, Step

_INTRODUCTION = """\
(* What a certsep certificate states, and its proof. Meaning.v and Statements.v define the terms.
   `certsep verify FILE --coq` has Coq check it. To do so by hand, build certsep's folder proofs
   with `coq_makefile -f _CoqProject -o Makefile && make`.
   Then run `coqc -Q proofs Certsep ThisFile.v`. *)
"""


class Theorem(NamedTuple):
    """The text, the library's modules that it loads, and what of the certificate it omits."""

    text: str
    modules: list[str]
    left: list[str]
    subjects: dict[int, str]  # what each line of the proof is about, by its number


def _name(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z]\w*(\.[A-Za-z]\w*)*", text, re.ASCII):
        raise ValueError(f"a plan has {text!r} for a name")
    return text


def _term(argument: Argument) -> str:
    match argument:
        case bool():
            return "true" if argument else "false"
        case int():
            # Coq reads a long number far sooner in hexadecimal.
            return f"({argument:d})%Z" if abs(argument) < 10**20 else f"({argument:#x})%Z"
        case Fraction(numerator=top, denominator=bottom):
            return f"(Qmake {_term(top)} {_term(bottom)[:-1]}positive)"
        case Nat(value):
            return f"{value:d}%nat" if 0 <= value <= 1000 else f"(Z.to_nat {_term(value)})"
        case Earlier(name):
            return f"{_name(name)}_range"
        case Array(name):
            return _name(name)
        case Step(module, name, bits, arguments):
            function = f"@Certsep.{_name(module)}.{_name(name)}' (Ranges.bits {bits:d})"
            return f"({' '.join([function, *map(_term, arguments)])})"
        case tuple():
            return f"({', '.join(map(_term, argument))})"
        case list():
            return f"[{'; '.join(map(_term, argument))}]"
    raise ValueError(f"a plan has a {type(argument).__name__} for a number")


def _tactic(clause: Clause, plan: Plan) -> str:
    if clause.variable:
        step = plan.steps[clause.about]
        sound = f"@Certsep.{_name(step.module)}.{_name(step.name)}_found"
        return f"Claims.find {_name(clause.about)}_range ({sound})"
    compare = f"Claims.compare (Ranges.bits {plan.bits:d})"
    if not clause.about.startswith("claims"):
        return compare
    tactics = [compare, *([f"Certsep.{_name(plan.lemmas)}.by_lemma"] if plan.lemmas else [])]
    if plan.evidence:
        tactics.append(f"Certsep.{_name(plan.evidence.module)}.by_rates evidence")
    return f"first [{' | '.join(tactics)}]"


def theorem(certificate: Certificate, plan: Plan) -> Theorem:
    """The theorem about as much of the certificate as the plan covers. With nothing, no text."""
    text, clauses, left = statement(certificate, [*plan.steps, *plan.claims])
    if not clauses or clauses[-1].variable:
        return Theorem("", [], left or ["the whole file"], {})
    defined = {f"{_name(name)}_range": step for name, step in plan.steps.items()}
    defined |= {"evidence": plan.evidence} if plan.evidence else {}
    used = {"Digits.Claims", *(step.module for step in defined.values()), plan.lemmas}
    modules = sorted(map(_name, filter(None, used)))
    lines = [_INTRODUCTION, text, "(* Coq checks the rest, so it needs no reading. *)\n"]
    if left:
        listed = re.sub(r"[^][\w., -]", "?", ", ".join(left), flags=re.ASCII)
        lines.insert(1, f"(* NOT COVERED: {listed} *)\n")
    lines.append(f"From Certsep Require {' '.join(modules)}.")
    lines += (f"Definition {name} := {_term(step)}." for name, step in defined.items())
    lines.append(f"Strategy expand [statement {' '.join(f'{name}_range' for name in plan.steps)}].")
    lines += [
        "",
        "Theorem certificate : statement.",
        "Proof.",
        "  cbv beta zeta delta [statement].",
    ]
    first = "\n".join(lines).count("\n") + 2
    for clause in clauses[:-1]:
        tactic = _tactic(clause, plan)
        lines.append(f"  {tactic}." if clause.variable else f"  split; [{tactic} |].")
    lines += [f"  {_tactic(clauses[-1], plan)}.", "Qed.", ""]
    subjects = {first + index: clause.about for index, clause in enumerate(clauses)}
    return Theorem("\n".join(lines), modules, left, subjects)
