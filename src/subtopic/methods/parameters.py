"""Reading and checking the methods' own parameters."""

from collections.abc import Mapping
from dataclasses import fields
from numbers import Integral, Real
from typing import Any

from subtopic.errors import Message, UsageError

_TRUTHS = {"true": True, "yes": True, "on": True, "1": True}
_TRUTHS |= {"false": False, "no": False, "off": False, "0": False}


def parse(method: Any, params: Mapping[str, str]) -> dict[str, Any]:
    """Convert --param values from text to a method's keywords. The method then checks them."""
    defaults = {field.name.lower(): field for field in fields(method)}
    values = {}
    for typed, text in params.items():
        field = defaults.get(typed.strip().lower().replace("-", "_"))
        if field is None:
            raise UsageError(
                "no_parameter",
                "The method {method} has no parameter {name!r}. {remedy}.",
                method=method.name,
                name=typed,
                remedy=Message("its_parameters", "It has: {names}", names=", ".join(defaults))
                if defaults
                else Message("no_parameters", "Leave out {--param}"),
            )
        values[field.name] = _value(text.strip(), type(field.default))
    return values


def _value(text: str, kind: type) -> object:
    if kind is bool:
        return _TRUTHS.get(text.lower(), text)
    try:
        return int(text) if kind is int else float(text)
    except ValueError:
        return text


def check_flag(method: Any, name: str) -> None:
    if not isinstance(getattr(method, name), bool):
        raise wrong(method, name, "true or false")


def check_whole(method: Any, name: str, least: int, most: int) -> None:
    if not _within(getattr(method, name), Integral, least, most):
        raise wrong(method, name, f"a whole number from {least} to {most:,}")


def check_number(method: Any, name: str, least: float, most: float) -> None:
    if not _within(getattr(method, name), Real, least, most):
        raise wrong(method, name, f"a number from {least} to {most:,}")


def _within(value: Any, kind: type, least: float, most: float) -> bool:
    return not isinstance(value, bool) and isinstance(value, kind) and least <= value <= most  # type: ignore[operator]


def wrong(method: Any, name: str, expected: str) -> UsageError:
    template = "The {method} parameter {name} must be {expected}, not {value!r}."
    fields = {"method": method.name, "name": name, "value": getattr(method, name)}
    return UsageError("wrong_parameter", template, expected=expected, **fields)
