"""Which lemmas a proof mentions, and how it names several."""

from collections.abc import Collection, Iterable, Mapping

from ..prose.document import Prose, Reference, listed

# The lemmas that the checker used, for each quantity's name and each claim's id.
Used = Mapping[str, Collection[int]]


def mentioned(content: object) -> set[int]:
    """The lemmas that some prose, or some blocks, refer to."""
    if isinstance(content, Reference):
        return {content.number}
    return set().union(*map(mentioned, content)) if isinstance(content, list | tuple) else set()


def cited(numbers: Iterable[int]) -> Prose:
    """As in "L2, L5 and L7"."""
    return listed([Reference(number) for number in sorted(set(numbers))])
