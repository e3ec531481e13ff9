"""Where a certificate's enclosures come from."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from ...format.limits import MAX_DIGITS, SPARE_CHARACTERS
from ...format.steps import Step, Working
from ...results.certificate import Certificate
from ..prose.document import Block, Code, Formula, Formulas, Items, Paragraph, Prose, Theorem
from ..prose.formulas import chain, number, symbol
from ..prose.markup import prose
from ..prose.notation import meaning
from .citing import mentioned
from .steps import BASE_DIGITS, DIGITS, Ends, interval, step_blocks, steps_for
from .values import network_blocks, witness_networks
from .wording import EVALUATED

# Only a certificate of κ can have more.
_MOST_DIGITS = MAX_DIGITS + SPARE_CHARACTERS


class Accepted(NamedTuple):
    """An accepted certificate, and what the checker did with each quantity and each claim."""

    certificate: Certificate
    lemmas: Mapping[str, Collection[int]]
    working: Working

    @property
    def has_leak(self) -> bool:
        """Whether the activation is not quite the ReLU."""
        return bool(getattr(self.certificate.parameters, "c_minus", 0))

    def lemmas_for(self, ends: Ends) -> set[int]:
        """Those behind these ends of the file's quantities."""
        stepless = {name for name, _ in ends if not self.working.steps.get(name)}
        sets = [step.lemmas for step in steps_for(ends, self.working.steps)]
        return set[int]().union(*sets, *(self.lemmas.get(name, ()) for name in stepless))


def _evaluated(name: str, accepted: Accepted) -> Prose:
    sentences = map(prose, EVALUATED.get(name, ()))
    return next(([" ", s] for s in sentences if mentioned(s) <= set(accepted.lemmas[name])), "")


def _named(name: str, accepted: Accepted) -> Prose:
    (quantity,) = (each for each in accepted.certificate.scope.quantities if each.name == name)
    also: Prose = [", or ", symbol(name), ","] if quantity.symbol else ""
    return [Code(name), also, " is ", meaning(quantity), "."]


def _steps(steps: Iterable[Step], accepted: Accepted, digits: int, networks: bool) -> list[Block]:
    blocks: list[Block] = []
    for step in steps:
        if networks and step.rule == "witness":
            (network,) = witness_networks(accepted.certificate.witness)
            blocks += network_blocks(network, "The witness's network $f$")
        blocks += step_blocks(step, accepted.has_leak, digits)
    return blocks


def derivation(ends: Ends, accepted: Accepted, digits: int) -> list[Block]:
    """The steps to these ends of the file's quantities, and any network that they use."""
    certificate, blocks = accepted.certificate, list[Block]()
    for quantity in certificate.scope.quantities:
        name, stated = quantity.name, certificate.quantities.get(quantity.name)
        if stated is None or name == "sigma" or not any(name == each for each, _ in ends):
            continue
        if not accepted.working.steps.get(name):
            found = chain(
                symbol(name), "in", interval(stated, max(digits, BASE_DIGITS * (name == "kappa")))
            )
            words = [_named(name, accepted), _evaluated(name, accepted)]
            blocks.append(Paragraph([*words, " The checker confirmed that ", found, "."]))
        elif not quantity.symbol:
            blocks.append(Paragraph(_named(name, accepted)))
    return blocks + _steps(steps_for(ends, accepted.working.steps), accepted, digits, networks=True)


def _reason(name: str, accepted: Accepted) -> list[Block]:
    steps = steps_for({(name, "lower"), (name, "upper")}, accepted.working.steps)
    words = [_named(name, accepted), "" if steps else _evaluated(name, accepted)]
    return [Paragraph(words), *_steps(steps, accepted, DIGITS, networks=False)]


def bounds_section(accepted: Accepted) -> list[Block]:
    """Each quantity's bounds, and the steps that give them. Empty if there are none."""
    lines, reasons, note = list[Formula](), list[list[Block]](), ""
    for quantity in accepted.certificate.scope.quantities:
        if (stated := accepted.certificate.quantities.get(quantity.name)) is not None:
            name, short = symbol(quantity.name), stated.shortened(_MOST_DIGITS)
            lines += [
                chain(name, ">=", number(short.lower)),
                chain(name, "<=", number(short.upper)),
            ]
            reasons.append(_reason(quantity.name, accepted))
            if short != stated:
                note = f", rounded outward here to {_MOST_DIGITS} digits"
    method = "The checker took these steps, and each interval that it found lies within the bounds."
    statement: list[Block] = [Paragraph(f"These bounds hold{note}:"), Formulas(lines)]
    proof: list[Block] = [Paragraph(method), Items(reasons)]
    return [Theorem("bounds", "Enclosures", statement, proof)] if lines else []
