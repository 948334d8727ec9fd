"""Each method turns a document into scores of its spans."""

from collections.abc import Mapping

from subtopic.errors import UsageError
from subtopic.methods.base import Method
from subtopic.methods.cohesion import Cohesion
from subtopic.methods.fuzzy import Fuzzy
from subtopic.methods.hybrid import Hybrid
from subtopic.methods.lca import LCA
from subtopic.methods.parameters import parse

METHODS: dict[str, type[Method]] = {
    "hybrid": Hybrid,
    "fuzzy": Fuzzy,
    "cohesion": Cohesion,
    "lca": LCA,
}


def make_method(name: str, params: Mapping[str, str]) -> Method:
    """Build a method from its name and its parameters as the user typed them."""
    if name not in METHODS:
        raise UsageError(f"There is no method {name!r}. Choose one of: {', '.join(METHODS)}.")
    return METHODS[name](**parse(METHODS[name], params))
