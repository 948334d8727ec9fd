"""What a request may hold. The OpenAPI description is made from these types."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, create_model

from subtopic.errors import InputError, Message
from subtopic.methods import METHODS
from subtopic.options import SPECS, Spec
from subtopic.readers.records import parse_json

MAX_BODY_BYTES = 32_000_000
# With these a small request could otherwise ask for a vast reply.
MAX_OVERLAP = 20
MAX_FORCED_SEGMENTS = 500_000


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


def _whole_number(value: object) -> object:
    """JSON has one kind of number, in which 3.0 is 3."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _field(name: str, spec: Spec) -> Any:
    choices = tuple(METHODS) if name == "method" else spec.choices
    kind: Any = Literal[*choices] if choices else spec.kind
    bounds: dict[str, Any] = {}
    if kind is int:
        most = MAX_OVERLAP if name == "overlap" else spec.most
        bounds = {"ge": int(not spec.may_be_zero), "le": most}
    elif kind is float:
        bounds = {"ge" if spec.may_be_zero else "gt": 0}
    checked = Annotated[kind, Field(**bounds), BeforeValidator(_whole_number)]
    return checked | None, Field(None, description=spec.help)


# A request can set no option that names a file, a model or an address.
_FIELDS = {name: _field(name, spec) for name, spec in SPECS.items() if not spec.is_local}
Options: Any = create_model("Options", __base__=Strict, **_FIELDS)


class SegmentRequest(Options):  # type: ignore[misc]
    """An input record, with `text` or `sentences`, and options. Null counts as absent."""

    model_config = ConfigDict(
        json_schema_extra={
            "anyOf": [
                {"required": ["text"], "properties": {"text": {"type": "string"}}},
                {"required": ["sentences"], "properties": {"sentences": {"type": "array"}}},
            ],
            "not": {
                "required": ["segments", "granularity"],
                "properties": {"segments": {"type": "number"}, "granularity": {"type": "number"}},
            },
            "examples": [
                {"text": "Knead the dough. Bake the dough. Oil the chain.", "segments": 2}
            ],
        }
    )

    text: str | None = None
    sentences: list[str] | None = Field(None, description="The text, already split into units.")
    id: str | int | None = None
    metadata: dict[str, Any] | None = Field(None, description="Passed through.")
    boundaries: Any = Field(None, description="Known breaks, for `keep_breaks`.")
    speakers: list[str] | None = Field(None, description="Each sentence's speaker.")
    times: list[float] | None = Field(None, description="When each sentence starts, in seconds.")
    words: list[list[str]] | None = Field(None, description="Each sentence's keywords.")


class Refusal(BaseModel):
    detail: str = Field(description="The cause and the remedy, on one line.")
    code: str = Field(description="The kind of refusal, such as `unknown_field`.")


class Health(BaseModel):
    status: Literal["ok"] = "ok"


Shape = TypeVar("Shape", bound=Strict)


def parse(body: bytes, shape: type[Shape]) -> Shape:
    """Read a body as a line of JSONL is read, so that the same texts are accepted."""
    remedy = Message("send_object", 'Send one JSON object in UTF-8, such as {{"text": "..."}}.')
    try:
        fields = parse_json(body.decode("utf-8-sig"), remedy)
    except UnicodeDecodeError as error:
        template = "the body is not UTF-8 (at byte {byte}). {remedy}"
        raise InputError("not_utf8", template, byte=error.start, remedy=remedy) from error
    if not isinstance(fields, dict):
        raise InputError("no_object", "the body is not an object. {remedy}", remedy=remedy)
    for name in fields:
        if name not in shape.model_fields:
            template = "unknown field {name!r}. The fields are: {known}."
            known = ", ".join(shape.model_fields)
            raise InputError("unknown_field", template, name=name[:80], known=known)
    try:
        return shape.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        name, *inside = fault["loc"]
        item = "".join(f"[{index}]" for index in inside if isinstance(index, int))
        template = '"{name}"{item}: {cause}.'
        raise InputError(
            "wrong_field", template, name=name, item=item, cause=fault["msg"]
        ) from error
