"""Each method turns a document into scores of its spans."""

from collections.abc import Mapping

from subtopic.errors import UsageError
from subtopic.methods.base import Method
from subtopic.methods.c99 import C99
from subtopic.methods.cohesion import Cohesion
from subtopic.methods.custom import BoundaryModel, Custom, is_boundary_model
from subtopic.methods.fuzzy import Fuzzy
from subtopic.methods.hybrid import Hybrid
from subtopic.methods.lca import LCA
from subtopic.methods.llm import LLM
from subtopic.methods.parameters import parse
from subtopic.methods.texttiling import TextTiling

METHODS: dict[str, type[Method]] = {
    method.name: method for method in (Hybrid, LLM, Fuzzy, Cohesion, LCA, TextTiling, C99)
}
DEFAULT = Hybrid.name

MethodChoice = str | Method | BoundaryModel


def as_method(choice: MethodChoice) -> Method:
    """Return the method that a name, a method or the user's own boundary model stands for."""
    if isinstance(choice, Method):
        return choice
    if isinstance(choice, str):
        if choice in METHODS:
            return METHODS[choice]()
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
    return METHODS[name](**parse(METHODS[name], params))
