"""Errors, warnings and notes. Each has a code and fields, which a front end puts into words.

A message's template is English, on one line, and names the cause and the remedy:

    InputError("no_column", "no column is headed {name!r}. Set {--column}.", name=name)

`{--column}` is an option, and `{--unit:line}` one with a value. The command words them as flags and
Python as keywords. `{count:cut is|cuts are}` gives "1 cut is" or "2 cuts are". Whatever comes from
the user goes in a field, never in the template.
"""

import logging
import warnings
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import cached_property
from importlib import import_module
from string import Formatter
from types import ModuleType
from typing import Any, NamedTuple, Self

log = logging.getLogger("subtopic")


class Option(NamedTuple):
    """An option in a message. A field can hold one, or a list of them."""

    name: str  # its keyword
    value: object = None

    def keyword(self) -> str:
        return f"`{self.name}`" if self.value is None else f"`{self.name}={self.value!r}`"

    def flag(self) -> str:
        flag = "--" + self.name.replace("_", "-")
        return flag if self.value is None or self.value is True else f"{flag} {self.value}"


class Message:
    """Something to tell the user.

    Attributes:
        code: Names the kind of message, such as "encrypted".
        fields: Its values. `source` is the file or document that it is about, and `place` a
            message that says where in it. Both are worded before the rest.
    """

    args: Any = cached_property(lambda self: (str(self),))  # as other exceptions have it

    def __init__(self, code: str, template: str | None = None, /, **fields: Any) -> None:
        if template is None:  # other libraries make an exception again from its `args`
            code, template, fields = "other", "{text}", {"text": code}
        self.code, self.template, self.fields = code, template, fields

    def at(self, **fields: Any) -> Self:
        """Return a copy that has these fields too, such as `source`. Its own are kept."""
        return self._with(fields | self.fields)

    def without_place(self) -> Self:
        return self._with(self.fields | {"source": None, "place": None})

    def _with(self, fields: dict[str, Any]) -> Self:
        changed = copy(self)
        changed.fields = fields
        vars(changed).pop("args", None)
        return changed

    def worded(
        self,
        option: Callable[[Option], str] = Option.keyword,
        templates: Mapping[str, str] | None = None,
    ) -> str:
        """Return the message as text. `templates` holds another language's, by code."""
        wording = _Wording(option, templates or {})
        places = [self.fields.get(name) for name in ("source", "place")]
        text = wording.vformat(wording.templates.get(self.code, self.template), (), self.fields)
        known = (wording.format_field(place, "") for place in places if place not in (None, ""))
        return ": ".join([*known, text])

    def __str__(self) -> str:
        return self.worded()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.code!r}, {str(self)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.code, self.template), vars(self)


class SubtopicError(Message, Exception):
    """The base of every error raised on purpose."""


class InputError(SubtopicError, ValueError):
    """A document, corpus or model file cannot be used. The command exits with status 1."""


class UsageError(SubtopicError, ValueError):
    """An option is wrong, whatever the input. The command exits with status 2."""


class MissingExtraError(SubtopicError, ImportError):
    """A feature needs a package that is not installed."""


class SubtopicWarning(Message, UserWarning):
    """The work was done, but not quite as asked."""


def warn(code: str, template: str, /, **fields: Any) -> None:
    warnings.warn(SubtopicWarning(code, template, **fields), stacklevel=3)


def note(code: str, template: str, /, **fields: Any) -> None:
    """Log a routine choice, such as the encoding that a file was read in."""
    log.info(Message(code, template, **fields))


def import_extra(module: str, *, extra: str, purpose: str) -> ModuleType:
    """Import an optional dependency, or say which extra brings it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            "missing_extra",
            "{purpose} needs the '{extra}' extra ({cause}). "
            'Install subtopic[{extra}]: in its checkout, pip install ".[{extra}]"',
            purpose=purpose,
            extra=extra,
            cause=str(error),
        ) from error


class _Wording(Formatter):
    def __init__(self, option: Callable[[Option], str], templates: Mapping[str, str]) -> None:
        self.option, self.templates = option, templates

    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        name = str(key)
        return Option(name[2:].replace("-", "_")) if name.startswith("--") else kwargs[name]

    def format_field(self, value: Any, format_spec: str) -> str:
        match value:
            case Message():
                return value.worded(self.option, self.templates)
            case Option() if format_spec:
                given = int(format_spec) if format_spec.isdecimal() else format_spec
                return self.option(Option(value.name, given))
            case Option():
                return self.option(value)
            case int() if "|" in format_spec:
                return f"{value:,} {format_spec.split('|')[value != 1]}"
            case [Option(), *_]:
                return self.templates.get("and", " and ").join(map(self.option, value))
        return format(value, format_spec)
