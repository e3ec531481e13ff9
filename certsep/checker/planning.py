"""The one door to `plans/`, which is not trusted. Numbers go in, and numbers come out.

Every bound holds for any answer of the shape that its caller names, or fails a `require`.
"""

import sys
from collections.abc import Callable
from typing import Annotated, ParamSpec, TypeVar

import msgspec

from .obligations import Unproved

Question = ParamSpec("Question")
Answer = TypeVar("Answer")

Count = Annotated[int, msgspec.Meta(ge=0)]
Real = Annotated[float, msgspec.Meta(ge=-sys.float_info.max, le=sys.float_info.max)]


def ask(
    shape: object,
    plan: Callable[Question, Answer],
    *numbers: Question.args,
    **named: Question.kwargs,
) -> Answer:
    """The plan's answer, which must have the type `shape`: numbers, in tuples."""
    try:
        answer: Answer = msgspec.convert(plan(*numbers, **named), shape)
    except msgspec.ValidationError as error:
        raise Unproved(f"a plan is malformed: {error}") from None
    return answer
