"""Each method turns a document into scores of its spans."""

from collections.abc import Mapping
from functools import cache
from pkgutil import resolve_name

from subtopic.errors import UsageError
from subtopic.methods.base import Method
from subtopic.methods.custom import BoundaryModel, Custom, is_boundary_model
from subtopic.methods.parameters import parse

# Each method's class, in the module of its name, which loads when it is wanted.
METHODS = {
    "hybrid": "Hybrid",
    "llm": "LLM",
    "fuzzy": "Fuzzy",
    "cohesion": "Cohesion",
    "lca": "LCA",
    "texttiling": "TextTiling",
    "c99": "C99",
}
DEFAULT = "hybrid"

MethodChoice = str | Method | BoundaryModel


@cache
def method_class(name: str) -> type[Method]:
    found: type[Method] = resolve_name(f"subtopic.methods.{name}:{METHODS[name]}")
    return found


def as_method(choice: MethodChoice) -> Method:
    """Return the method that a name, a method or the user's own boundary model stands for."""
    if isinstance(choice, Method):
        return choice
    if isinstance(choice, str):
        if choice in METHODS:
            return method_class(choice)()
    elif is_boundary_model(choice):
        return Custom(choice)
    raise UsageError(
        "wrong_method",
        "{--method} must be one of {names}, or an object with a name and "
        "probabilities(units), not {value}.",
        names=", ".join(METHODS),
        value=f"{choice!r:.60}",
    )


def make_method(name: str, params: Mapping[str, str]) -> Method:
    """Build a method from its name and its parameters as the user typed them."""
    if name not in METHODS:
        template = "There is no method {name!r}. Choose one of: {names}."
        raise UsageError("no_method", template, name=name, names=", ".join(METHODS))
    return method_class(name)(**parse(method_class(name), params))
