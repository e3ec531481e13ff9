"""Which lemmas a proof mentions, and how it names several."""

from collections.abc import Iterable

from ..prose.document import Prose, Reference, listed


def references(content: object) -> set[Reference]:
    """The lemmas, and the parts of lemmas, that some prose or some blocks refer to."""
    if isinstance(content, Reference):
        return {content}
    return set().union(*map(references, content)) if isinstance(content, list | tuple) else set()


def mentioned(content: object) -> set[int]:
    """The numbers of those lemmas."""
    return {reference.number for reference in references(content)}


def cited(numbers: Iterable[int]) -> Prose:
    """As in "L2, L5 and L7"."""
    return listed([Reference(number) for number in sorted(set(numbers))])
