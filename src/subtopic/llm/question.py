"""One prompt, with the form of its reply and the room that it has."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from subtopic.llm.lines import estimate_tokens

T = TypeVar("T")

REPLY_SHARE, BRIEF_REPLY_SHARE = 0.2, 0.1  # of the context is left for the reply
LEAST_ROOM = 120  # tokens


@dataclass(frozen=True)
class Question(Generic[T]):
    prompt: str
    schema: Mapping[str, Any]  # of the JSON that the prompt asks for
    read: Callable[[str], T]  # checks a reply, and raises `UnusableReplyError`


def json_object(**properties: Mapping[str, Any]) -> dict[str, Any]:
    """Return an object's schema, in the strict form that servers take."""
    required = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties, **required}


def json_string(longest: int) -> dict[str, Any]:
    return {"type": "string", "maxLength": longest}


def room_for_text(context: int, instructions: str, *, is_brief: bool = False) -> int:
    """Return the tokens that a prompt has left beside its instructions and its reply."""
    share = BRIEF_REPLY_SHARE if is_brief else REPLY_SHARE
    return max(int(context * (1 - share)) - estimate_tokens(instructions), LEAST_ROOM)
