"""proofs/check passes an honest project, and fails each way of assuming what it should prove."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("coqc"), reason="needs Coq")

CHECK = Path(__file__).parents[1] / "proofs" / "check"
PROJECT = "-Q . Certsep\n\nStatements.v\nWork.v\nTheorems.v\n"
PREAMBLE = "From Certsep Require Import Statements.\nFrom Certsep Require Work.\n"
RESULT = "Theorem claim_holds : claim.\nProof. exact Work.proof. Qed.\n"
TRUTH = {"claim": "1 = 1", "work": "Definition proof : claim := eq_refl."}
CLASSICAL = "From Coq Require Import Classical_Prop.\n"
SEALED = """
Module Type Box. Parameter fact : claim. End Box.
Module Sealed : Box. Axiom hidden : claim. Definition fact := hidden. End Sealed.
"""
LOOP = "Fixpoint loop (n : nat) : claim := loop n. Definition proof := loop 0."


def check(folder, work, claim="1 = 2", results=RESULT, project=PROJECT, extra=(), **environment):
    files = {
        "_CoqProject": project,
        "Statements.v": f"Definition claim : Prop := {claim}.\nDefinition other : Prop := 1 = 2.\n",
        "Work.v": f"From Certsep Require Import Statements.\n{work}\n",
        "Theorems.v": PREAMBLE + results,
        **dict(extra),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    script = shutil.copy(CHECK, folder)
    return subprocess.run(
        [script], env=os.environ | environment, capture_output=True, text=True, timeout=300
    )


@pytest.mark.parametrize(
    "work",
    [TRUTH["work"], CLASSICAL + "Definition proof := NNPP claim (fun no => no eq_refl)."],
    ids=["no axiom", "classical logic"],
)
def test_an_honest_project_passes(tmp_path, work):
    result = check(tmp_path, work, claim="1 = 1")
    assert result.returncode == 0, result.stderr
    assert "proved: claim\n" in result.stdout


FAULTS = {
    "an axiom": ("assumes Certsep.Work.proof", {"work": "Axiom proof : claim."}),
    "an axiom in a sealed module": (
        "has no full name",
        {"work": SEALED + "Definition proof := Sealed.fact."},
    ),
    "a sealed axiom beside an allowed one": (
        "has no full name",
        {"work": CLASSICAL + SEALED + "Definition proof := NNPP _ (fun no => no Sealed.fact)."},
    ),
    "an axiom with an allowed name": (
        "assumes Certsep.Work.Coq.Logic.Classical_Prop.classic",
        {
            "work": "Module Coq. Module Logic. Module Classical_Prop. Axiom classic : claim.\n"
            "End Classical_Prop. End Logic. End Coq.\n"
            "Definition proof := Coq.Logic.Classical_Prop.classic."
        },
    ),
    "a declared module": (
        "assumes Certsep.Work.Given.fact",
        {"work": SEALED + "Declare Module Given : Box. Definition proof := Given.fact."},
    ),
    "another axiom of the library": (
        "assumes Coq.Logic.ProofIrrelevance.proof_irrelevance",
        {
            "claim": "forall (P : Prop) (p q : P), p = q",
            "work": "Require Import ProofIrrelevance. Definition proof := proof_irrelevance.",
        },
    ),
    "another axiom behind a soundness theorem": (
        "assumes Coq.Logic.ProofIrrelevance.proof_irrelevance",
        TRUTH
        | {
            "project": PROJECT + "Digits/Range.v\n",
            "extra": {
                "Digits/Range.v": "Require Import ProofIrrelevance.\n"
                "Definition x_found := proof_irrelevance."
            },
        },
    ),
    "an unused axiom": (
        "declares an axiom",
        TRUTH | {"work": TRUTH["work"] + " Conjecture spare : False."},
    ),
    "a hypothesis outside a section": (
        "do not build",
        {"work": "Hypothesis given : claim. Definition proof := given."},
    ),
    "an unfinished proof": ("banned word", {"work": "Lemma proof : claim. Admitted."}),
    "a wrong proof": ("do not build", {"work": TRUTH["work"]}),
    "no check of termination": ("banned word", {"work": "Unset Guard (* *)\nChecking. " + LOOP}),
    "a bypassed check": ("banned word", {"work": "#[bypass_check(guard)] " + LOOP}),
    "text from another file": ("banned word", {"work": 'Load "elsewhere".'}),
    "an option in the project": (
        "must hold only",
        TRUTH | {"project": PROJECT + "-arg -impredicative-set\n"},
    ),
    "a folder named as the library": (
        "must hold only",
        TRUTH | {"project": PROJECT + "-Q . Coq.Floats\n"},
    ),
    "an option in the environment": (
        "do not build",
        {
            "work": "Definition U := Type. Definition u : U := U. " + TRUTH["work"],
            "claim": "1 = 1",
            "COQFLAGS": "-type-in-type",
        },
    ),
    "an unlisted file": ("does not list: Spare.v", TRUTH | {"extra": {"Spare.v": ""}}),
    "no sources": ("lists no source", TRUTH | {"project": "-Q . Certsep\n"}),
    "no results": ("has no results", TRUTH | {"results": ""}),
    "a result with a hypothesis": (
        "not of the form",
        {
            "work": "",
            "results": "Section S. Hypothesis given : claim.\n"
            "Theorem claim_holds : claim.\nProof. exact given. Qed. End S.\n",
        },
    ),
    "a statement redefined": (
        "not of the form",
        {"work": "Definition proof := I.", "results": "Definition claim := True.\n" + RESULT},
    ),
    "an abandoned result": (
        "shows other results",
        TRUTH | {"results": RESULT + "Theorem other_holds : other.\nAbort.\n"},
    ),
}


@pytest.mark.parametrize(("cause", "project"), FAULTS.values(), ids=FAULTS)
def test_a_fault_fails(tmp_path, cause, project):
    result = check(tmp_path, **project)
    assert result.returncode == 1
    assert cause in result.stderr
    assert "proved:" not in result.stdout
