"""The YAML or TOML that opens a page of a static site."""

import datetime
import math
import re
from typing import Any

from subtopic.errors import warn
from subtopic.readers import limits

# Comments and then a key, or nothing. Without a key, the dashes are a rule or an underline.
_FRONT_MATTER = re.compile(
    r"""\s*+(?P<fence>---|\+\+\+)[ \t]*+(?P<body>[\r\n](?:\s*+\#[^\r\n]*+)*+\s*+
        (?:(?:[^\s:=][^\r\n:=]{0,60}(?::\S{1,40})?(?::(?=\s)|=)|\[[\w.\[]+\]).*?[\r\n])??)
        (?:(?P=fence)|\.\.\.)[ \t]*+(?=[\r\n]|\Z)""",
    re.DOTALL | re.VERBOSE,
)
_TITLE = re.compile(r"""^title *[:=] *(["']?)(.+?)\1\r?$""", re.MULTILINE)


def read_front_matter(text: str, name: str) -> tuple[int, dict[str, Any]]:
    """Return where the front matter ends, or 0, and its fields as JSON values."""
    match = _FRONT_MATTER.match(text)
    if not match:
        return 0, {}
    body = match["body"]
    if not body.strip() and match["fence"] == "---" and body.count("\n") > 1:  # two rules
        return 0, {}
    try:
        if len(body) > limits.FRONT_MATTER_SIZE:
            raise ValueError(f"it is over the limit of {limits.FRONT_MATTER_SIZE:,} characters")
        fields = _parse_yaml(body) if match["fence"] == "---" else _parse_toml(body)
        if not isinstance(fields, dict):  # a heading or prose, between two rules
            return (0 if body.strip() else match.end()), {}
        metadata: dict[str, Any] = _plain(fields, room=[10 * limits.FRONT_MATTER_SIZE])
    except (ValueError, RecursionError) as error:
        warn(
            "bad_front_matter",
            "the front matter cannot be read ({cause}), so it stays in the text and gives no "
            "metadata but a title. Put quotes around any value that holds a colon.",
            source=name,
            cause=str(error),
        )
        title = _TITLE.search(body[: limits.FRONT_MATTER_SIZE])
        metadata = {"title": title[2].strip()} if title else {}
    return match.end(), metadata


def _parse_toml(body: str) -> object:
    import tomllib

    return tomllib.loads(body.replace("\r\n", "\n").replace("\r", "\n"))


def _parse_yaml(body: str) -> object:
    import yaml

    try:
        loader = yaml.SafeLoader(body)
        root = loader.get_single_node()
        if not isinstance(root, yaml.MappingNode):
            return None
        for key, value in root.value:
            # As typed: "title: 1.10" is no number, and "lang: no" is Norwegian.
            is_text = key.value in ("title", "lang") and isinstance(value, yaml.ScalarNode)
            if is_text and not value.tag.endswith(":null"):
                value.tag = loader.DEFAULT_SCALAR_TAG
        return loader.construct_document(root)
    except (yaml.YAMLError, LookupError, AttributeError, TypeError) as error:  # as from "!!bool x"
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or "a value is not valid YAML"
        raise ValueError(f"line {mark.line + 1}: {cause}" if mark else cause) from error


def _plain(value: object, room: list[int], depth: int = 1) -> Any:
    """Copy a value as JSON holds it. YAML's aliases can repeat one without end, hence `room`."""
    room[0] -= 1 + (len(value) if isinstance(value, str | bytes) else 0)
    if room[0] < 0 or depth > limits.JSON_DEPTH:
        raise ValueError("it is nested or repeated too much")
    match value:
        case dict():
            return {str(_plain(k, room)): _plain(v, room, depth + 1) for k, v in value.items()}
        case list() | tuple():
            return [_plain(item, room, depth + 1) for item in value]
        case datetime.date() | datetime.time():
            return value.isoformat()
        case float():
            return value if math.isfinite(value) else None
        case str() | int() | None:
            return value
        case _:
            return str(value)
